"""The natural end of a day's play."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from roarbit.play.controls import Button, round_button
from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.particles import twinkle
from roarbit.play.scene import Scene
from roarbit.play.story import Story, wait

if TYPE_CHECKING:
    from roarbit.play.game import Game


class Goodnight(Scene):
    backdrop = "bloom"

    def __init__(self, game: "Game", back: Callable[[], None]) -> None:
        super().__init__(game)
        self._back = back
        self._crew = [
            *crew_for(self.clock, "r", ((510, 630), (770, 630)), 250),
            *crew_for(self.clock, "k", ((260, 630), (1020, 630)), 220),
        ]

    def play(self) -> Story[None]:
        self.game.particles.confetti((640, 200), 90)
        for alien in self._crew:
            alien.feel(Mood.WAVING, hops=3)
        yield from self.game.narrator.say("goal_reached")
        yield from wait(self.clock, 2)
        for alien in self._crew:
            alien.feel(Mood.ASLEEP)

    def buttons(self) -> list[Button]:
        return [
            round_button("moon", (640, 170), self.game.quit, fill="gold", size=180),
            round_button("home", (62, 60), self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        twinkle(canvas, self.clock, 300)
        for alien in self._crew:
            alien.draw(canvas)
