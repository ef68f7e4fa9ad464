"""The natural end of a day's play."""

from collections.abc import Callable

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.particles import twinkle
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, wait


class Goodnight(Scene):
    backdrop = "bloom"

    def __init__(
        self, show: Show, sound: str, back: Callable[[], None], quit_game: Callable[[], None]
    ) -> None:
        super().__init__(show)
        self._back = back
        self._quit = quit_game
        self._crew = crew_for(self.clock, sound, ((510, 630), (770, 630)), 250)

    def play(self) -> Story[None]:
        self.show.particles.confetti((640, 200), 90)
        for alien in self._crew:
            alien.feel(Mood.WAVING, hops=3)
        yield from self.narrator.say("goal_reached")
        yield from wait(self.clock, 2)
        for alien in self._crew:
            alien.feel(Mood.ASLEEP)

    def buttons(self) -> list[Button]:
        return [
            round_button("moon", (640, 170), self._quit, fill="gold", size=180),
            round_button("home", (62, 60), self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        twinkle(canvas, self.clock, 300)
        for alien in self._crew:
            alien.draw(canvas)
