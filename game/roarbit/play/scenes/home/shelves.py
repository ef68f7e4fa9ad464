"""Some of a child's shelves, with a tab for each and a page of things at a time."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from roarbit.play.draw.canvas import box
from roarbit.play.draw.motion import Clock, springy
from roarbit.play.scenes.paging import Pages
from roarbit.play.shell.controls import Button
from roarbit.world.home import Home, Shelf, Thing


class Shelves:
    def __init__(self, clock: Clock, home: Home, icons: Mapping[Shelf, str], places: Sequence[FRect]) -> None:
        self._clock, self._icons, self._places = clock, icons, places
        self._things = {shelf: home.shelves[shelf] for shelf in icons}
        self._open(max(icons, key=lambda shelf: bool(self._things[shelf])))

    def _open(self, shelf: Shelf) -> None:
        self._shelf, self._pages = shelf, Pages(self._things[shelf], len(self._places))
        self._showing: tuple[Sequence[Thing], float] = [], 0.0

    def shown(self) -> list[tuple[Thing, FRect, float]]:
        """Each thing with its place, and how far it has popped up."""
        if self._pages.shown != self._showing[0]:
            self._showing = self._pages.shown, self._clock.now_s
        things, since_s = self._showing
        return [
            (thing, place, self._clock.since(since_s + 0.02 * at, 0.25, springy))
            for at, (thing, place) in enumerate(zip(things, self._places, strict=False))
        ]

    def buttons(self) -> list[Button]:
        tabs = [
            Button(
                shelf,
                box((530 + 220 * at, 62), *((210, 96) if shelf is self._shelf else (180, 76))),
                partial(self._open, shelf),
                icon=self._icons[shelf],
                label=str(len(things)),
                fill="gold" if shelf is self._shelf else "mist",
                radius=26,
            )
            for at, (shelf, things) in enumerate(self._things.items())
        ]
        return [*tabs, *self._pages.buttons(396)]
