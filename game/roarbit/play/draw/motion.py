"""The game's time, and movement in it. Reduced motion is honoured here, once."""

import math
from collections.abc import Callable

from roarbit.play.draw.canvas import Point, between

Ease = Callable[[float], float]


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def springy(share: float) -> float:
    """Overshoots a little, and settles."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


def accelerating(share: float) -> float:
    return share**3


class Clock:
    def __init__(self) -> None:
        self.now_s = 0.0
        self.reduced_motion = False

    def wave(self, period_s: float, phase: float = 0.0) -> float:
        """From -1 to 1, for idle swaying."""
        return 0.0 if self.reduced_motion else math.sin(2 * math.pi * (self.now_s / period_s + phase))

    def since(self, start_s: float, seconds: float, ease: Ease = smooth) -> float:
        """How far a movement that began at `start_s` has come, from 0 to 1."""
        if self.now_s < start_s:
            return 0.0
        return 1.0 if self.reduced_motion else ease(min(1.0, (self.now_s - start_s) / seconds))


class Tween:
    """A number that eases towards a target."""

    def __init__(self, clock: Clock, value: float = 0.0) -> None:
        self._clock = clock
        self._from = self.target = value
        self._start_s, self._seconds = clock.now_s, 1.0

    @property
    def value(self) -> float:
        return self._from + (self.target - self._from) * self._clock.since(self._start_s, self._seconds)

    def to(self, target: float, seconds: float = 0.3) -> None:
        if target != self.target:
            self._from, self.target = self.value, target
            self._start_s, self._seconds = self._clock.now_s, seconds


class Flight:
    """A point that moves to a target along an arc."""

    def __init__(self, clock: Clock, at: Point) -> None:
        self._clock = clock
        self._from = self.target = at
        self._start_s, self._seconds, self._arc = clock.now_s, 1.0, 0.0

    @property
    def at(self) -> Point:
        return between(
            self._from, self.target, self._clock.since(self._start_s, self._seconds), arc=self._arc
        )

    @property
    def ground(self) -> Point:
        """The position without the arc, where a shadow falls."""
        return between(self._from, self.target, self._clock.since(self._start_s, self._seconds))

    def to(self, target: Point, seconds: float = 0.5, *, arc: float = 0.0) -> "Flight":
        self._from, self.target = self.at, target
        self._start_s, self._seconds, self._arc = self._clock.now_s, seconds, arc
        return self
