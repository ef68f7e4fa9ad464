"""Every child at once, as tiles that are as large as their number allows. Typing narrows them."""

import math
from collections.abc import Callable, Collection
from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.records import Child
from roarbit.records.names import LONGEST_NAME, name_key

MOST_SHOWN = 60
_LARGEST = 260
_SHAPE = 0.86
"""A tile's width over its height."""


class Picker:
    def __init__(self, area: FRect, pick: Callable[[Child], None]) -> None:
        self.badges: dict[Child, int] = {}
        self.typed = ""
        self._area = area
        self._pick = pick

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT and event.text.isprintable() and event.text.strip():
            typed = (self.typed + event.text)[:LONGEST_NAME]
            self.typed = typed if self._matching(typed) else self.typed
            return True
        if event.type == pygame.KEYDOWN and self.typed and event.key in (pygame.K_BACKSPACE, pygame.K_ESCAPE):
            self.typed = self.typed[:-1] if event.key == pygame.K_BACKSPACE else ""
            return True
        return False

    def _matching(self, typed: str) -> list[Child]:
        return [child for child in self.badges if name_key(typed) in name_key(child.label).replace(" ", "")]

    def _tiles(self) -> list[tuple[Child, FRect]]:
        shown, area = self._matching(self.typed)[:MOST_SHOWN], self._area

        def height(rows: int) -> float:
            return min(_LARGEST, area.height / rows, area.width / math.ceil(len(shown) / rows) / _SHAPE)

        if not shown:
            return []
        rows = max(range(1, len(shown) + 1), key=height)
        columns, tall = math.ceil(len(shown) / rows), height(rows)
        wide = min(area.width / columns, tall * (1.3 if rows > 1 else _SHAPE))
        places = (
            (
                area.centerx + wide * (at % columns - (columns - 1) / 2),
                area.centery + tall * (at // columns - (rows - 1) / 2),
            )
            for at in range(len(shown))
        )
        return [(child, box(at, wide * 0.92, tall * 0.92)) for child, at in zip(shown, places, strict=True)]

    def buttons(self, show: Show) -> list[Button]:
        tiles = [
            Button(child.id, rect, partial(self._pick, child), radius=rect.height / 7)
            for child, rect in self._tiles()
        ]
        keys = round_button("keyboard", (166, 60), lambda: show.open_keyboard(lambda: self.typed))
        return [*tiles, *[keys] * (len(self.badges) > MOST_SHOWN)]

    def draw(self, canvas: Canvas, chosen: Collection[Child] = ()) -> None:
        for child, rect in self._tiles():
            tall = rect.height
            canvas.panel(rect, "gold" if child in chosen else "paper", radius=tall / 7, lip=tall / 28, edge=3)
            draw_badge(canvas, self.badges[child], (rect.centerx, rect.top + tall * 0.36), tall * 0.58)
            at, room = (rect.centerx, rect.bottom - tall * 0.19), (rect.width * 0.92, tall * 0.3)
            canvas.text(child.label, at, max(18, tall * 0.15), fit=room)
            if child in chosen:
                canvas.icon("check", (rect.right - tall * 0.16, rect.top + tall * 0.16), tall * 0.26)

    @property
    def hint(self) -> str:
        many = len(self.badges) > MOST_SHOWN / 6
        return f"Names with: {self.typed}" if self.typed else "Type part of a name to find it." * many
