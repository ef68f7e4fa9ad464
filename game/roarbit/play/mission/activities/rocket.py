"""The voice fuels a rocket, and a live gauge shows how near a held r is."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import gathering
from roarbit.play.mission.activities.activity import STEPS, Activity
from roarbit_scoring.results import CLOSE_FROM, GOOD_FROM

_GAUGE = FRect(850, 170, 64, 400)
_WIDTH = 260
_TANK = (0, 52, 48, 116)
"""Its centre from the rocket's, and its size."""
_COUNTDOWN_S, _CLIMB_S = 1.3, 1.4
_NEEDLE_FOLLOWS = 0.25


class Rocket(Activity):
    centre = (1100, 420)
    finale_sound = "launch"
    _needle = 0.0

    def draw(self, canvas: Canvas) -> None:
        meter = self.game.listener.meter
        self._needle += _NEEDLE_FOLLOWS * ((meter or 0) - self._needle)
        if self.ask and self.ask.prompt.pronunciation == "R":
            self._draw_gauge(canvas)
        climbed = self.clock.since(self.finished_s + _COUNTDOWN_S, _CLIMB_S, gathering)
        burning = meter is not None or self.clock.now_s >= self.finished_s
        x, y = self.centre[0] + 2.5 * self.clock.wave(0.09) * burning, self.centre[1] - 1100 * climbed
        canvas.art("props/pad", (self.centre[0], 640), 300)
        if burning:
            canvas.art("props/flame", (x, y + 225), 90, zoom=0.8 + 0.1 * self.clock.wave(0.15))
        canvas.art("props/rocket", (x, y), _WIDTH, paint=self.paint())
        tank = box((x + _TANK[0], y + _TANK[1]), *_TANK[2:])
        full = min(1, sum(map(self.grown, range(STEPS))) / STEPS)
        with canvas.clipped(
            FRect(tank.left, tank.bottom - tank.height * full, tank.width, tank.height * full)
        ):
            canvas.art("props/fuel", tank.center, tank.width)

    def _draw_gauge(self, canvas: Canvas) -> None:
        def height(score: float) -> float:
            return _GAUGE.bottom - 14 - (_GAUGE.height - 28) * score / 100

        canvas.panel(_GAUGE, "glass", radius=32, line="paper")
        inside = _GAUGE.inflate(-22, -22)
        with canvas.clipped(FRect(inside.left, height(self._needle), inside.width, inside.height)):
            fill = "gold" if self._needle >= GOOD_FROM else "info" if self._needle >= CLOSE_FROM else "calm"
            canvas.panel(inside, fill, radius=21, edge=0)
        canvas.panel(box((_GAUGE.centerx, height(GOOD_FROM)), 84, 8), "paper", edge=2)
        canvas.art(
            "bits/star", (_GAUGE.centerx, _GAUGE.top - 24), 64, zoom=1 + 0.3 * (self._needle >= GOOD_FROM)
        )
