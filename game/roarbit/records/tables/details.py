"""What the log keeps of a result, beside the attempt."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from roarbit_scoring.results import SoundScore


class Details(Struct, frozen=True, forbid_unknown_fields=True):
    """The parts of the scorer's result that are not in an `Attempt`."""

    reason: Annotated[str, Meta(max_length=500)] | None = None
    sounds: Annotated[tuple[SoundScore, ...], Meta(max_length=300)] = ()
    voice: Annotated[tuple[float, ...], Meta(max_length=512)] = ()

    def as_dict(self) -> dict[str, Any]:
        return {"reason": self.reason, "sounds": msgspec.to_builtins(self.sounds)}

    def to_json(self) -> str:
        exact = json.dumps(msgspec.to_builtins(self, enc_hook=lambda number: number.item()))
        # Four decimals halve the size of exchange files, and JSON has no NaN.
        rounded = json.loads(
            exact, parse_float=lambda text: round(float(text), 4), parse_constant=lambda _: 0
        )
        return json.dumps(rounded, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | None) -> "Details":
        return cls() if text is None else msgspec.json.decode(text, type=cls, strict=False)
