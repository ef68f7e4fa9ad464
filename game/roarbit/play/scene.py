"""One screen."""

from typing import TYPE_CHECKING

import pygame

from roarbit.play.controls import Button
from roarbit.play.draw.canvas import Canvas
from roarbit.play.story import Story

if TYPE_CHECKING:
    from roarbit.play.game import Game


class Scene:
    backdrop = "space"

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.clock = game.clock
        self.story: Story[None] | None = None
        """Advanced once a frame."""

    def enter(self) -> None:
        """Called each time that the scene is shown, also on a return to it."""
        self.story = self.play()

    def play(self) -> Story[None]:
        yield from ()

    def handle(self, event: pygame.Event) -> bool:
        """True keeps the event from the buttons."""
        return False

    def buttons(self) -> list[Button]:
        return []

    def draw(self, canvas: Canvas) -> None:
        """What lies between the backdrop and the buttons."""
