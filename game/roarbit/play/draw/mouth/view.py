"""What the three views of the mouth share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from pygame import FRect

from roarbit.play.draw.canvas import Point
from roarbit.play.draw.motion import Clock

TONGUE, LIP, HOLLOW, GROOVE = "#ff6f8f", "#f2557f", "#6b1f4d", "#d13f6b"


@dataclass(frozen=True)
class View:
    """Maps one drawing's own coordinates onto the stage."""

    origin: Point
    size: float

    @classmethod
    def of(cls, part: FRect, room: FRect) -> "View":
        """The view that makes `part` of a drawing as large as fits in `room`, aligned to its bottom."""
        size = min(room.width / part.width, room.height / part.height)
        return cls((room.centerx - part.centerx * size, room.bottom - part.bottom * size), size)

    def __call__(self, places: ArrayLike) -> np.ndarray:
        return np.asarray(places) * self.size + self.origin

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.size, self.origin[1] + y * self.size


def stream(path: np.ndarray, clock: Clock, count: int) -> np.ndarray:
    """Evenly spaced places that drift along a path."""
    lengths = np.cumsum([0, *np.hypot(*np.diff(path, axis=0).T)])
    drift = 0.5 if clock.reduced_motion else clock.now_s * count / 5 % 1
    wanted = (np.arange(count) + drift) / count * lengths[-1]
    return np.column_stack([np.interp(wanted, lengths, axis) for axis in path.T])
