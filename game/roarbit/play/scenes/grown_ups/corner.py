"""The grown-ups' corner: this week's practice, the settings, and files for the SLP."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.sheet import LEFT, Sheet
from roarbit.play.shell.controls import Button, back_button, option
from roarbit.play.shell.scene import Scene, Show


class Corner(Sheet):
    def __init__(self, show: Show, tabs: dict[str, Scene], back: Callable[[], None]) -> None:
        super().__init__(show)
        self._back = back
        self._tabs = tabs
        self.tab = next(iter(tabs.values()))

    def _open(self, tab: Scene) -> None:
        self.tab = tab
        tab.enter()

    def enter(self) -> None:
        self.tab.enter()

    def update(self) -> None:
        self.tab.update()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.tab = self._tabs["Your SLP"]
        return self.tab.handle(event)

    def buttons(self) -> list[Button]:
        tabs = [
            option(
                name,
                name,
                FRect(LEFT + 312 * at, 52, 296, 68),
                partial(self._open, tab),
                chosen=tab is self.tab,
            )
            for at, (name, tab) in enumerate(self._tabs.items())
        ]
        return [*tabs, *self.tab.buttons(), back_button(self._back)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.tab.draw(canvas)
