"""The files in `roarbit_assets/words`, read once."""

import tomllib
from functools import cache
from typing import Any

from roarbit_assets import ROOT


@cache
def word_data(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "words" / f"{name}.toml").read_text(encoding="utf-8"))
