"""The base class of every screen, and the few services that every screen uses."""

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
    """The services that every scene gets. Anything more, such as the worker, is a separate argument."""

    clock: Clock
    narrator: Narrator
    particles: Particles
    focus: Callable[[str], None]
    """Moves the keyboard's focus to the button of this name; "" for the scene's first."""
    open_keyboard: Callable[[Callable[[], str]], None]
    """Opens the on-screen keyboard. Its argument returns the text typed so far."""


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
        """Called once a frame."""
        if self.story:
            next(self.story, None)

    def handle(self, event: pygame.Event) -> bool:
        """Returns True if the event was used up, so that the buttons do not get it."""
        return False

    def buttons(self) -> list[Button]:
        return []

    def draw(self, canvas: Canvas) -> None:
        """Draws what lies between the backdrop and the buttons."""
