"""The files of `roarbit_assets/world`."""

import tomllib
from functools import cache
from typing import Any

from roarbit_assets import ROOT


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "world" / f"{name}.toml").read_text(encoding="utf-8"))
