"""A break in a mission."""

from collections.abc import Callable

import pygame

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.shell.controls import Button, labelled, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story


class Paused(Scene):
    def __init__(
        self,
        show: Show,
        backdrop: str,
        sound: str,
        resume: Callable[[], None],
        leave: Callable[[], None],
        lines: tuple[str, ...],
        overrule: Callable[[], None] | None,
    ) -> None:
        """`overrule` is None if there is no verdict to change."""
        super().__init__(show)
        self.backdrop = backdrop
        self._resume = resume
        self._leave = leave
        self._lines = lines
        self._overrule = overrule
        self._crew = crew_for(self.clock, sound, ((230, 620), (1050, 620)), 280, show.narrator.manner)
        for alien in self._crew:
            alien.feel(Mood.ASLEEP)

    def play(self) -> Story[None]:
        yield from self.narrator.say(*self._lines)

    def buttons(self) -> list[Button]:
        return [
            round_button("play", (640, 280), self._resume, fill="go", size=220, key=pygame.K_ESCAPE),
            round_button("home", (640, 490), self._leave, size=110),
            *(
                labelled("Change the last verdict", box((640, 640), 440, 64), press, icon="adult")
                for press in filter(None, [self._overrule])
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(0.55)
        for alien in self._crew:
            alien.draw(canvas)
        note = "Grown-ups: in a noisy room, hold the ear or the space bar to talk."
        canvas.text(note, (640, 60), 24, "paper", bold=False, plate="night")
