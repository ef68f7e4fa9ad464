"""Shows a long list one page at a time."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from roarbit.play.draw.canvas import box
from roarbit.play.shell.controls import Button

T = TypeVar("T")


class Pages(Generic[T]):
    def __init__(self, items: Sequence[T], size: int) -> None:
        self._items = items
        self._size = size
        self._count = max(1, math.ceil(len(items) / size))
        self._page = 0

    @property
    def shown(self) -> Sequence[T]:
        return self._items[self._page * self._size :][: self._size]

    def _turn(self, pages: int) -> None:
        self._page = (self._page + pages) % self._count

    def buttons(self, y: float) -> list[Button]:
        arrows = [
            Button(f"page {icon}", box((x, y), 84), partial(self._turn, pages), icon=icon, fill="info")
            for icon, x, pages in (("back", 76, -1), ("next", 1204, 1))
        ]
        return arrows if self._count > 1 else []
