"""The SLP picks one to four children, or a saved group."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.paging import Pages
from roarbit.play.scenes.picker import Picker
from roarbit.play.shell.controls import Button, back_button, labelled, option
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.records import Child, Records
from roarbit.records.tables.groups import MOST_CHILDREN, Group, name_for
from roarbit.turns.badges import unarchived_badges
from roarbit.turns.worker import Job, Worker

_GROUPS_SHOWN = 4
_GROUPS_AT_Y = 142


class GroupScene(Scene):
    def __init__(
        self,
        show: Show,
        worker: Worker,
        start: Callable[[Sequence[Child]], None],
        alone: Callable[[Child, bool], None],
        back: Callable[[], None],
    ) -> None:
        """`alone` is also told whether a PIN is set."""
        super().__init__(show)
        self.chosen: list[Child] = []
        self._worker = worker
        self._start, self._alone = start, alone
        self._has_pin = False
        self._back = back
        self._picker = Picker(FRect(24, 190, 1232, 430), self._toggle)
        self._groups: list[Group] = []
        self._pages = Pages(self._groups, _GROUPS_SHOWN)

    def play(self, first: Job[object] = id) -> Story[None]:
        def load(records: Records) -> tuple[dict[Child, int], list[Group], bool]:
            first(records)
            found = unarchived_badges(records)
            groups = (
                replace(each, children=tuple(filter(found.__contains__, each.children)))
                for each in records.groups.all()
            )
            return found, [each for each in groups if each.children], records.pin.is_set()

        self._picker.badges, self._groups, self._has_pin = yield from result_of(self._worker.submit(load))
        self._pages = Pages(self._groups, _GROUPS_SHOWN)

    def _toggle(self, child: Child) -> None:
        if child in self.chosen:
            self.chosen.remove(child)
        elif len(self.chosen) < MOST_CHILDREN:
            self.chosen.append(child)
        self._picker.typed = ""

    @property
    def _saved(self) -> Group | None:
        return next((group for group in self._groups if set(group.children) == set(self.chosen)), None)

    def _save_or_forget(self) -> None:
        saved, chosen = self._saved, tuple(self.chosen)
        self.story = self.play(
            lambda records: (
                records.groups.delete(saved.id) if saved else records.groups.save(name_for(chosen), chosen)
            )
        )

    def handle(self, event: pygame.Event) -> bool:
        return self._picker.handle(event)

    def buttons(self) -> list[Button]:
        groups = [
            option(
                f"group {group.name}",
                group.name,
                FRect(140 + 252 * at, _GROUPS_AT_Y - 32, 240, 64),
                partial(setattr, self, "chosen", list(group.children)),
                chosen=group == self._saved,
            )
            for at, group in enumerate(self._pages.shown)
        ]
        actions = [
            labelled("Start", FRect(1010, 634, 240, 72), lambda: self._start(tuple(self.chosen)), fill="go"),
            labelled(
                "Forget this group" if self._saved else "Save as a group",
                FRect(700, 634, 294, 72),
                self._save_or_forget,
            ),
        ]
        return [
            *self._picker.buttons(self.show),
            *groups,
            *self._pages.buttons(_GROUPS_AT_Y + 10),
            *actions * bool(self.chosen),
            *(
                labelled(
                    "Ten minutes alone", FRect(390, 634, 294, 72), partial(self._alone, child, self._has_pin)
                )
                for child in self.chosen * (len(self.chosen) == 1)
            ),
            back_button(self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.text("A live session: choose one to four children", (640, 48), 38, "paper", outline=True)
        self._picker.draw(canvas, self.chosen)
        note = (
            self._picker.hint if self._picker.typed else " then ".join(child.label for child in self.chosen)
        )
        canvas.text(
            note or self._picker.hint,
            (30, 646),
            24,
            "paper",
            left=True,
            bold=False,
            fit=(350 if len(self.chosen) == 1 else 650, 60),
        )
