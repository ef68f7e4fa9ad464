"""Activities in which each try adds one piece."""

import math

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.scenes.mission.activities.activity import STEPS, Activity
from roarbit.play.scenes.mission.crew import Crew
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import Ask, Prompt, Reply
from roarbit.turns.player import Player

_FLOWERS = ("round", "star", "bell")
_CONSTELLATIONS = (
    (
        (900, 420), (950, 330), (1030, 300), (1110, 340), (1190, 300),
        (1220, 390), (1150, 450), (1060, 420), (990, 470), (900, 420),
    ),
    (
        (1060, 270), (1095, 350), (1185, 355), (1115, 410), (1140, 490),
        (1060, 445), (980, 490), (1005, 410), (935, 355), (1025, 350),
    ),
)  # fmt: skip


class Garden(Activity):
    def draw(self, canvas: Canvas) -> None:
        for step in range(STEPS):
            front = step >= STEPS // 2
            x, ground = 880 + 82 * (step % 5) + 36 * front, 570 + 80 * front
            grown, tall = self.grown(step), (250 if step % 2 else 190) * (0.62 if front else 1)
            if grown:
                sway = 4 * self.clock.wave(3, step / 7) + 10 * self.dance(step / 5)
                canvas.art("props/stem", (x, ground - tall * grown / 2), tall / 2.2, zoom=grown)
                flower = _FLOWERS[(step + self.variety) % len(_FLOWERS)]
                at = (x + sway, ground - tall * grown)
                canvas.art(f"props/flower-{flower}", at, 104, zoom=grown, paint=self.paint(step))
            canvas.art("props/seed", (x, ground - 8), 64)


class Echo(Activity):
    def draw(self, canvas: Canvas) -> None:
        for step in sorted(range(STEPS), key=lambda step: step % 2):
            width = (58 if step % 2 else 92) + 9 * (4 - abs(step - 4))
            x, y = 950 + 31 * step, (650 if step % 2 else 600) - width * 0.9 - 12 * abs(self.dance(step / 5))
            if grown := self.grown(step):
                canvas.art("bits/glow", (x, y), 200, ink=self.paint(step), alpha=0.6)
                canvas.art("props/crystal", (x, y), width, zoom=0.7 + 0.3 * grown, paint=self.paint(step))
            else:
                canvas.art("props/crystal", (x, y), width, zoom=0.7, paint="faint")


class Scan(Activity):
    """Every answer lights a spark, so that a probe gives nothing away."""

    def draw(self, canvas: Canvas) -> None:
        stars = [(x - 50, y - 90) for x, y in _CONSTELLATIONS[self.variety % len(_CONSTELLATIONS)]]
        for step, at in enumerate(stars):
            if step and self.grown(step):
                canvas.dots(stars[step - 1], at, "info", gap=14)
        for step, at in enumerate(stars):
            canvas.disc(at, 5, "mist")
            zoom = self.grown(step) * (1 + 0.15 * self.dance(step / math.pi))
            canvas.art("bits/spark", at, 46, zoom=zoom, ink="info")
        canvas.art("props/satellite", (1050, 570 + 6 * self.clock.wave(3)), 250)


class Book(Activity):
    """Each line that is read leaves its picture on the page."""

    def __init__(self, show: Show, player: Player, crew: Crew) -> None:
        super().__init__(show, player, crew)
        self._read: dict[Prompt, float] = {}

    def react(self, ask: Ask, reply: Reply) -> Story[None]:
        self._read.setdefault(ask.prompt, self.clock.now_s)
        yield from super().react(ask, reply)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(box((1060, 400), 350, 480), "#fffaea", radius=20, edge=4, lip=8)
        for number, (line, read_s) in enumerate(self._read.items()):
            if picture := self.player.picture(line):
                at = (980 + 160 * (number % 2), 246 + 74 * number + 8 * self.dance(number / 5))
                canvas.picture(picture, at, 132, zoom=self.clock.since(read_s, 0.4, springy))
