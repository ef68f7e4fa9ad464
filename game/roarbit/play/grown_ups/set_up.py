"""A child's details, the two questions that change what is taught, and the microphone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame
from pygame import FRect

from roarbit.play.controls import Button, back_button, labelled, option
from roarbit.play.draw.canvas import Canvas
from roarbit.play.grown_ups.field import Field
from roarbit.play.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.grown_ups.sheet import LEFT, WIDTH, Sheet, action_rect, write
from roarbit.play.story import Story
from roarbit.practice import Profile
from roarbit.records import Child, Records
from roarbit.records.names import LONGEST_NAME

if TYPE_CHECKING:
    from roarbit.play.game import Game

_AGES = range(4, 13)
_TITLES = ("Who will play?", "Two questions", "The microphone")
_QUESTIONS = {
    "gfta_retest": (
        "Will a speech-language pathologist test your child with the GFTA-3?",
        "If so, Roarbit keeps that test's words out of practice. If you do not know, choose No.",
    ),
    "rhotic": (
        'Does your family say the r in "car"?',
        "Most North Americans do. If you do not, Roarbit teaches only an r that has a vowel after it.",
    ),
}
_PRIVACY = (
    "What is said while the ear is lit is recorded, for your speech-language pathologist. The recordings "
    "stay on this computer unless a grown-up exports them. The game never uses the internet."
)


class SetUp(Sheet):
    def __init__(
        self,
        game: "Game",
        child: Child | None,
        done: Callable[[Child], None],
        back: Callable[[], None] | None,
    ) -> None:
        """With a `child`, changes that child's details."""
        super().__init__(game)
        self._child = child
        self._done = done
        self._back = back
        self._page = 0
        self._profile = child.profile if child else Profile()
        self._name = Field(FRect(LEFT, 190, WIDTH, 70), LONGEST_NAME, child.name if child else "")
        self._microphone = MicrophoneCheck(game, 150)
        self._hint = ""

    def _set(self, **changes: Any) -> None:
        self._profile, self._hint = replace(self._profile, **changes), ""

    def _turn(self, pages: int) -> None:
        if not self._name.text.strip() or self._profile.age is None:
            self._hint = "Choose an age." if self._name.text.strip() else "Type a name."
        elif self._page + pages < len(_TITLES):
            self._page += pages
            self.game.controls.focus("")
        else:
            self._page, self.story = len(_TITLES), self._finish()

    def enter(self) -> None:
        self._page = min(self._page, len(_TITLES) - 1)

    def _save(self, records: Records) -> Child:
        profile, name = self._profile, self._name.text
        child = self._child or records.children.add(name)
        self._child = records.children.update(
            child, name=name, age=profile.age, gfta_retest=profile.gfta_retest, rhotic=profile.rhotic
        )
        return self._child

    def _finish(self) -> Story[None]:
        self._done((yield from self.game.desk.do(self._save)))

    def handle(self, event: pygame.Event) -> bool:
        return self._page == 0 and self._name.handle(event)

    def buttons(self) -> list[Button]:
        if self._page == len(_TITLES):
            return []
        last = self._page == len(_TITLES) - 1
        onward = labelled(
            "Play" if last else "Next", action_rect(0), partial(self._turn, 1), fill="go", first=True
        )
        back = partial(self._turn, -1) if self._page else self._back
        return [*self._answers(), onward, back_button(back) if back else back_button(self.game.quit, "power")]

    def _answers(self) -> list[Button]:
        if self._page == 0:
            return [
                option(
                    f"age {age}",
                    str(age),
                    FRect(LEFT + 103 * at, 340, 94, 80),
                    partial(self._set, age=age),
                    chosen=age == self._profile.age,
                )
                for at, age in enumerate(_AGES)
            ]
        if self._page == 1:
            return [
                option(
                    f"{name} {label}",
                    label,
                    FRect(LEFT + 190 * column, 230 + 215 * row, 170, 72),
                    partial(self._set, **{name: value}),
                    chosen=getattr(self._profile, name) == value,
                )
                for row, name in enumerate(_QUESTIONS)
                for column, (label, value) in enumerate((("Yes", True), ("No", False)))
            ]
        return self._microphone.buttons()

    def draw(self, canvas: Canvas) -> None:
        page = min(self._page, len(_TITLES) - 1)
        self.title = _TITLES[page]
        super().draw(canvas)
        write(canvas, f"For a grown-up. Step {page + 1} of {len(_TITLES)}", 590, size=22, ink="faint")
        if page == 0:
            write(canvas, "First name or nickname", 145, bold=True)
            self._name.draw(canvas, self.clock)
            write(canvas, "Age", 295, bold=True)
            write(
                canvas, self._hint or self._profile.age_note or "", 445, ink="accent" if self._hint else "ink"
            )
        elif page == 1:
            for row, (question, why) in enumerate(_QUESTIONS.values()):
                write(canvas, question, 140 + 215 * row, size=28, bold=True, tall=40)
                write(canvas, why, 184 + 215 * row, size=22, ink="faint", tall=32)
        else:
            self._microphone.draw(canvas)
            write(canvas, "What is recorded", 375, bold=True)
            write(canvas, _PRIVACY, 415)
