"""One line of typed text."""

import pygame
from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import Clock
from roarbit.play.shell.controls import Button
from roarbit.play.shell.scene import Show


class Field:
    def __init__(self, rect: FRect, longest: int, text: str = "") -> None:
        self.text = text
        self._rect = rect
        self._longest = longest
        pygame.key.start_text_input()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self.text = (self.text + "".join(filter(str.isprintable, event.text)))[: self._longest]
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self.text = self.text[:-1]
        return event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE

    def button(self, show: Show) -> Button:
        """A tap on the field brings keys to the screen."""
        return Button("type", self._rect, lambda: show.open_keyboard(lambda: self.text), radius=18)

    def draw(self, canvas: Canvas, clock: Clock) -> None:
        rect = self._rect
        canvas.panel(rect, "paper", radius=18, edge=4, line="calm")
        canvas.icon("keyboard", (rect.right - 44, rect.centery), 52, "calm")
        written = canvas.text(
            self.text, (rect.left + 20, rect.top + 12), 36, left=True, fit=(rect.width - 110, 48)
        )
        if clock.wave(1.0) >= 0:
            canvas.panel(FRect(written.right + 2, rect.top + 14, 4, rect.height - 28), "calm", edge=0)
