"""The small regressions that turn evidence into scores. `training.fitting.calibrate` fits them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np

from roarbit_scoring.results import CLOSE_FROM, GOOD_FROM

# The regression's value at scores 0, CLOSE_FROM, GOOD_FROM and 100. The pass line is at zero.
_QUALITY_KNOTS = (-13.0, -2.5, 0.0, 4.5)
STRICTNESS_STEP = 0.9


@dataclass(frozen=True)
class Regression:
    intercept: float
    weights: Mapping[str, float]
    offsets: Mapping[str, float] = field(default_factory=dict)
    """Added for a place of each kind."""
    vetoes: Mapping[str, "Regression"] = field(default_factory=dict)
    """By error: each tells the sound from that error alone, and the lowest value counts."""

    def __call__(self, values: Mapping[str, float], kind: str = "") -> float:
        weighted = sum(weight * values[name] for name, weight in self.weights.items())
        own = self.intercept + self.offsets.get(kind, 0.0) + weighted
        return min([own, *(veto(values, kind) for veto in self.vetoes.values())])


def load_regressions(path: Path) -> dict[str, Regression]:
    """One sound's, by method."""
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Regression])


def score_of(quality: float) -> float:
    """0 to 100, to one decimal, never rounded up across a line."""
    return int(10 * np.interp(quality, _QUALITY_KNOTS, (0, CLOSE_FROM, GOOD_FROM, 100))) / 10
