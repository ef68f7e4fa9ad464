"""Live pictures of how near a sound is to its target. They only guide, so none shows a star or "right"."""

import math
from pathlib import Path

import numpy as np
from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.curves import stroke
from roarbit.play.draw.motion import Clock, Tween

_RISES_S, _FALLS_S = 0.07, 0.22
_TRAIL_S = 2.4
_POINT_EVERY_S = 0.04
_NEW_FLIGHT_AFTER_S = 0.9
_AIM_FROM = 80
_CHEER_S = 1.3


class SmoothedMeter:
    """Smooths the nearness. It falls slowly, so that a brief sound or a catch in the voice can be seen."""

    def __init__(self, clock: Clock, falls_s: float = _FALLS_S) -> None:
        self.value = 0.0
        self._falls_s = falls_s
        self._clock = clock
        self._followed_s = clock.now_s

    def follow(self, nearness: float | None) -> float:
        """Called once a frame. Returns the seconds since the last call."""
        elapsed_s, self._followed_s = self._clock.now_s - self._followed_s, self._clock.now_s
        gap = (nearness or 0) - self.value
        self.value += gap * (1 - math.exp(-elapsed_s / (_RISES_S if gap > 0 else self._falls_s)))
        return elapsed_s


def draw_gauge(canvas: Canvas, rect: FRect, nearness: float, display: float) -> None:
    """A strip for a try inside a mini-game, as faint as `Ask.display` says."""
    canvas.panel(rect, "night", edge=3, alpha=display)
    left, right = rect.left + 24, rect.right - 40
    for step in range(11):
        size = 6 + step
        lit = "info" if nearness > step * 10 else "faint"
        canvas.panel(box((left + (right - left) * step / 10, rect.centery), size), lit, edge=0, alpha=display)
    canvas.art("bits/flag", (rect.right - 16, rect.centery - 6), 26, alpha=display)
    canvas.art("bits/saucer", (left + (right - left) * nearness / 100, rect.centery - 2), 54, alpha=display)


class Sky:
    """A ship flies for as long as the sound lasts, higher the nearer the sound is, and leaves a trail."""

    def __init__(self, clock: Clock, rect: FRect, *, numbered: bool) -> None:
        self.rect = rect
        self.meter = SmoothedMeter(clock)
        self.own: list[float] = []
        self.model: list[float] = []
        """The model's trail, drawn dotted for the child to follow."""
        self.best: float | None = None
        self._clock = clock
        self._goal_picture: Path | bytes | None = None
        self._cheered_s = -math.inf
        self._numbered = numbered
        self._plot = FRect(rect.left + 72, rect.top + 46, rect.width - 230, rect.height - 96)
        self._trail = self.own
        self._flown_s = self._sounded_s = 0.0
        self._landed: float | None = None
        self._sounding = False
        self._flag = Tween(clock)

    def begin(self, *, model: bool = False) -> None:
        self._trail = self.model if model else self.own
        self._trail.clear()
        self._flown_s, self._landed, self._sounding = 0.0, None, False

    def follow(self, nearness: float | None) -> None:
        """Called once a frame, with None when there is no sound."""
        elapsed_s = self.meter.follow(self._landed if nearness is None else nearness)
        if nearness is None:
            return
        if not self._sounding or self._clock.now_s - self._sounded_s > _NEW_FLIGHT_AFTER_S:
            self.begin(model=self._trail is self.model)
            self.meter.value, self._sounding = min(self.meter.value, nearness), True
        self._sounded_s = self._clock.now_s
        self._flown_s += min(elapsed_s, 0.1)
        while self._flown_s >= _POINT_EVERY_S:
            self._flown_s -= _POINT_EVERY_S
            self._trail.append(self.meter.value)
        del self._trail[: -round(_TRAIL_S / _POINT_EVERY_S)]

    def aim_at(self, picture: Path | bytes | None) -> None:
        """Sets the picture that waits for the ship at the top of the sky."""
        self._goal_picture = picture

    def cheer(self) -> None:
        self._cheered_s = self._clock.now_s

    def land(self, nearness: float) -> None:
        """Holds the ship at the nearness of the whole try, once the sound has ended."""
        self._landed = nearness

    def mark_best(self, nearness: float | None) -> None:
        self.best = nearness
        self._flag.to(nearness or 0, 0.6)

    def _place(self, point: float, nearness: float) -> Point:
        plot = self._plot
        return (
            plot.left + plot.width * point * _POINT_EVERY_S / _TRAIL_S,
            plot.bottom - plot.height * nearness / 100,
        )

    @property
    def ship_at(self) -> Point:
        return self._place(len(self._trail) + self._flown_s / _POINT_EVERY_S, self.meter.value)

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        canvas.panel(rect, "#241a66", radius=36)
        aim_y = self._place(0, _AIM_FROM)[1]
        aim = FRect(rect.left + 14, rect.top + 14, rect.width - 28, aim_y - rect.top - 14)
        canvas.panel(aim, "#4a3fb0", radius=24, edge=0)
        for height in (20, 40, 60):
            y = self._place(0, height)[1]
            canvas.line((rect.left + 24, y), (rect.right - 24, y), 2, "glass")
        canvas.art("glider/ground", (rect.centerx, rect.bottom - 34), rect.width - 10)
        if self.best is not None:
            y = self._place(0, self._flag.value)[1]
            canvas.line((rect.left + 120, y), (rect.right - 150, y), 3, "calm")
            canvas.art("bits/flag", (rect.right - 136, y - 10), 42)
            if self._numbered:
                canvas.text(f"best {self.best:.0f}", (rect.right - 142, y + 30), 20, "paper")
        for point, nearness in list(enumerate(self.model))[::2]:
            canvas.disc(self._place(point, nearness), 4, "paper")
        if len(self.own) > 1:
            stroke(canvas, np.array([self._place(*each) for each in enumerate(self.own)]), "info", 8)
        if self._goal_picture:
            jump = math.sin(math.pi * self._clock.since(self._cheered_s, _CHEER_S, float))
            at = (rect.right - 72 - 150 * jump, aim.centery + 6 + 70 * jump + 3 * self._clock.wave(2.4))
            canvas.art("bits/glow", at, 130, ink="paper", alpha=0.85, zoom=1 + jump)
            canvas.picture(self._goal_picture, at, 100, zoom=1 + 1.1 * jump)
        x, y = self.ship_at
        if self.meter.value > 4:
            canvas.art("props/flame", (x, y + 34), 28, zoom=0.5 + self.meter.value / 160)
        canvas.art("bits/saucer", (x, y - 6), 92)
