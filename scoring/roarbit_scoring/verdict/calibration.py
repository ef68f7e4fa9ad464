"""What was set and measured for one sound, on speakers who did not train the judge."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.sounds import sound_named


@dataclass(frozen=True)
class Regression:
    intercept: float
    weights: dict[str, float]

    def __call__(self, values: dict[str, float]) -> float:
        return self.intercept + sum(weight * values[name] for name, weight in self.weights.items())


@dataclass(frozen=True)
class Calibration:
    pass_line: float
    """The log odds of a right sound at which an attempt passes."""
    passes: float
    """The share called good, among right sounds that get a verdict in quiet and in homes."""
    clearness: Regression
    """The log odds that a verdict is correct, from `judge.clearness_values`."""
    papers: dict[str, Regression]
    """For each paper's method, the regression that gives the quality."""

    @classmethod
    def load(cls, folder: Path) -> "Calibration":
        return msgspec.json.decode((folder / "calibration.json").read_bytes(), type=cls)

    def save(self, folder: Path) -> None:
        (folder / "calibration.json").write_bytes(
            msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"
        )


@cache
def pass_rate(sound: str) -> float:
    """The shipped judge's `Calibration.passes`; 1 for a sound that an adult judges."""
    return 1.0 if sound_named(sound).needs_adult() else Calibration.load(ROOT / "sounds" / sound).passes
