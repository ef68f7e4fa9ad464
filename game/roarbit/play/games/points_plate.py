"""A round's gems in the corner of the field, and those that fly there."""

from dataclasses import dataclass

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, between
from roarbit.play.draw.motion import Clock, smooth

_PLATE = FRect(1010, 26, 150, 56)
_ICON_AT = (1044, 54)
_FLIGHT_S, _GAP_S = 0.6, 0.05
_MOST_IN_FLIGHT = 10


@dataclass(frozen=True)
class _FlyingGem:
    start: Point
    start_s: float
    worth: int


class PointsPlate:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._points = 0
        self._gems: list[_FlyingGem] = []
        self._bumped_s = -1.0

    def show(self, points: int) -> None:
        """Sets the total. Gems that are still flying are left out of the number until they land."""
        self._points = points

    def send(self, start: Point, worth: int) -> None:
        count = min(worth, _MOST_IN_FLIGHT)
        self._points += worth
        self._gems += [
            _FlyingGem(start, self._clock.now_s + at * _GAP_S, len(range(at, worth, count)))
            for at in range(count)
        ]

    def draw(self, canvas: Canvas) -> None:
        shares = [(gem, self._clock.since(gem.start_s, _FLIGHT_S, smooth)) for gem in self._gems]
        flying = [(gem, share) for gem, share in shares if share < 1]
        if len(flying) < len(shares):
            self._gems, self._bumped_s = [gem for gem, _ in flying], self._clock.now_s
        zoom = 1.3 - 0.3 * self._clock.since(self._bumped_s, 0.2)
        landed = max(0, self._points - sum(gem.worth for gem in self._gems))
        canvas.panel(_PLATE, "night", edge=0, alpha=0.7)
        canvas.art("bits/gem", _ICON_AT, 42, zoom=zoom)
        canvas.text(str(landed), (1108, 54), 36, "paper", zoom=zoom)
        for gem, share in flying:
            if share:
                canvas.art("bits/gem", between(gem.start, _ICON_AT, share, arc=70), 42)
