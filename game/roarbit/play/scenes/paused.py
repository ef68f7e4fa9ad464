"""A break in a mission."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from roarbit.play.controls import Button, round_button
from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scene import Scene
from roarbit.play.story import Story

if TYPE_CHECKING:
    from roarbit.play.game import Game


class Paused(Scene):
    def __init__(
        self, game: "Game", mission: Scene, sound: str, leave: Callable[[], None], lines: tuple[str, ...]
    ) -> None:
        super().__init__(game)
        self.backdrop = mission.backdrop
        self._resume = partial(game.go, mission)
        self._leave = leave
        self._lines = lines
        self._crew = crew_for(self.clock, sound, ((230, 620), (1050, 620)), 280)
        for alien in self._crew:
            alien.feel(Mood.ASLEEP)

    def play(self) -> Story[None]:
        yield from self.game.narrator.say(*self._lines)

    def buttons(self) -> list[Button]:
        return [
            round_button("play", (640, 280), self._resume, fill="go", size=220, key=pygame.K_ESCAPE),
            round_button("home", (640, 490), self._leave, size=110),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(0.55)
        for alien in self._crew:
            alien.draw(canvas)
        note = "Grown-ups: F2 overrules the last verdict. In a noisy room, hold the space bar to talk."
        canvas.text(note, (640, 60), 24, "paper", bold=False, plate="night")
