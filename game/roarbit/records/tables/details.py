"""What the log keeps of a result, beside the attempt."""

import json
from dataclasses import dataclass
from typing import Any

from roarbit_scoring.results import SoundScore, Verdict


@dataclass(frozen=True)
class Details:
    """The rest of the scorer's result."""

    reason: str | None = None
    sounds: tuple[SoundScore, ...] = ()
    voice: tuple[float, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        sounds = [vars(sound) | {"evidence": dict(sound.evidence)} for sound in self.sounds]
        return {"reason": self.reason, "sounds": sounds}

    def to_json(self) -> str:
        exact = json.dumps(self.as_dict() | {"voice": self.voice}, default=float)
        # Four decimals halve the size of exchange files, and JSON has no NaN.
        rounded = json.loads(
            exact, parse_float=lambda text: round(float(text), 4), parse_constant=lambda _: 0
        )
        return json.dumps(rounded, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | None) -> "Details":
        if text is None:
            return cls()
        given = json.loads(text)
        sounds = (SoundScore(**sound | {"verdict": Verdict(sound["verdict"])}) for sound in given["sounds"])
        return cls(given["reason"], tuple(sounds), tuple(given["voice"]))
