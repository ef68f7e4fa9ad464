"""Walks through the computer's folders until a grown-up chooses one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, action_rect, write
from roarbit.play.scenes.paging import Pages
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.records.exchange.synced_places import folders_in, starting_points

_COLUMNS, _ROWS = 3, 4
_GAP = 16
_WIDE = (WIDTH - _GAP * (_COLUMNS - 1)) / _COLUMNS


class FolderPicker(Scene):
    def __init__(self, show: Show, choose: Callable[[Path], None], cancel: Callable[[], None]) -> None:
        super().__init__(show)
        self._choose, self._cancel = choose, cancel
        self._thread = ThreadPoolExecutor(1, "folders")
        """Folders are listed in the background, because a synced folder can be slow to list."""
        self._inside: Pages[Path]
        self._open([])

    def _open(self, trail: list[Path]) -> None:
        def listing() -> Story[None]:
            found = self._thread.submit(partial(folders_in, trail[-1]) if trail else starting_points)
            self._inside = Pages((yield from result_of(found)), _COLUMNS * _ROWS)

        self._trail = trail
        self._inside = Pages([], 1)
        self.story = listing()

    def buttons(self) -> list[Button]:
        trail = self._trail
        buttons = [
            Button(
                str(folder),
                FRect(LEFT + (_WIDE + _GAP) * (at % _COLUMNS), 232 + 80 * (at // _COLUMNS), _WIDE, 68),
                partial(self._open, [*trail, folder]),
                icon="folder",
                label=(folder.name or str(folder))[:40],
                fill="paper",
                radius=22,
            )
            for at, folder in enumerate(self._inside.shown)
        ]
        if trail:
            buttons += [
                labelled("Use this folder", action_rect(0), partial(self._choose, trail[-1]), fill="go"),
                labelled("Up", action_rect(1), partial(self._open, trail[:-1])),
            ]
        return [
            *buttons,
            labelled("Cancel", action_rect(2 * bool(trail)), self._cancel),
            *self._inside.buttons(390),
        ]

    def draw(self, canvas: Canvas) -> None:
        write(
            canvas, "Open the folder that you share with your SLP, or drop it on this window.", 138, tall=40
        )
        write(
            canvas,
            str(self._trail[-1]) if self._trail else "Places on this computer",
            182,
            bold=True,
            tall=38,
        )
