"""Lets a family erase another family's child, whose record came in with an imported file."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, action_rect, write
from roarbit.play.scenes.paging import Pages
from roarbit.play.shell.controls import Button, labelled, option
from roarbit.play.shell.scene import Scene, Show

_ROWS = 4


class Strangers(Scene):
    def __init__(
        self, show: Show, names: Mapping[str, str], remove: Callable[[str], None], cancel: Callable[[], None]
    ) -> None:
        super().__init__(show)
        self._pages = Pages(list(names.items()), _ROWS)
        self._remove, self._cancel = remove, cancel
        self._chosen = ""

    def buttons(self) -> list[Button]:
        names = [
            option(
                f"stranger {name}",
                name,
                FRect(LEFT, 250 + 76 * row, WIDTH, 66),
                partial(setattr, self, "_chosen", id_),
                chosen=id_ == self._chosen,
            )
            for row, (id_, name) in enumerate(self._pages.shown)
        ]
        remove = labelled("Remove for good", action_rect(1), partial(self._remove, self._chosen), fill="gold")
        return [
            *names,
            *[remove] * bool(self._chosen),
            labelled("Cancel", action_rect(0), self._cancel),
            *self._pages.buttons(390),
        ]

    def draw(self, canvas: Canvas) -> None:
        said = (
            "These records have never been played on this computer. If one is not your child's, choose it. "
            "Its details, plan and word lists are then erased, and your own child's stay. Tell your SLP too."
        )
        write(canvas, said, 138, size=24, tall=100)
