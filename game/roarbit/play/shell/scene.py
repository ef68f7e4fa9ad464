"""One screen, and the little that every screen uses."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.particles import Particles
from roarbit.play.shell.controls import Button
from roarbit.play.shell.narrator import Narrator
from roarbit.play.shell.story import Story


@dataclass(frozen=True)
class Show:
    """Time, sound and sparks. A scene is handed anything more, such as the worker, by name."""

    clock: Clock
    narrator: Narrator
    particles: Particles
    focus: Callable[[str], None]
    """Moves the keyboard's focus to the button of this name; "" for the scene's first."""
    open_keyboard: Callable[[Callable[[], str]], None]
    """Shows keys on the screen, over the text that its argument gives. The scene hears them as real keys."""


class Scene:
    backdrop = "space"

    def __init__(self, show: Show) -> None:
        self.show = show
        self.clock = show.clock
        self.narrator = show.narrator
        self.story: Story[None] | None = None

    @property
    def quiet(self) -> bool:
        """Whether the music must be silent, because a model is being said or the child is speaking."""
        return False

    def enter(self) -> None:
        """Called each time that the scene is shown, also on a return to it."""
        self.story = self.play()

    def play(self) -> Story[None]:
        yield from ()

    def update(self) -> None:
        """Once a frame."""
        if self.story:
            next(self.story, None)

    def handle(self, event: pygame.Event) -> bool:
        """True keeps the event from the buttons."""
        return False

    def buttons(self) -> list[Button]:
        return []

    def draw(self, canvas: Canvas) -> None:
        """What lies between the backdrop and the buttons."""
