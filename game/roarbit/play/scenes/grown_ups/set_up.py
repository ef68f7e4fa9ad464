"""A child's details, the two questions that change what is taught, and the microphone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from msgspec import structs
from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.field import Field
from roarbit.play.scenes.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, Sheet, action_rect, write
from roarbit.play.scenes.grown_ups.sound_check import SoundCheck
from roarbit.play.shell.controls import Button, back_button, labelled, option
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.practice import Plan, Profile
from roarbit.practice.plan import LEFT_OUT, SLUSHY, errors_of
from roarbit.records import Child, Records
from roarbit.records.names import LONGEST_NAME
from roarbit.turns.worker import Worker
from roarbit_scoring.phonetics.sounds import playable_sounds, sound_named, taught_sounds, teaching_of

_AGES = range(4, 13)
_TITLES = ("Who will play?", "Which sound?", "Two questions", "The microphone")
_QUESTIONS = {
    "gfta_retest": (
        "Will a speech-language pathologist test your child with the GFTA-3?",
        "If so, Roarbit never asks that test's r words. If you do not know, choose No.",
    ),
    "rhotic": (
        'Does your family say the r in "car"?',
        "Most North Americans do. If you do not, Roarbit teaches only an r that has a vowel after it.",
    ),
}
_ERRORS = {None: "Not sure", LEFT_OUT: "Nothing", SLUSHY: "It is slushy"}
_SLUSHY_NOTE = "The game cannot hear a slushy sound reliably, so a grown-up will judge each try with one tap."
_BY_EAR_NOTE = "The game cannot judge this sound reliably, so a grown-up will judge each try with one tap."
_NO_LESSONS_NOTE = " It has no lessons: ask your speech-language pathologist for a word list."
_GAP = 8
_PRIVACY = (
    "What is said while the ear is lit is recorded, for your speech-language pathologist. The recordings "
    "stay on this computer unless a grown-up exports them. The game never uses the internet."
)


def _row(labels: Sequence[str], chosen: str, top: float, height: float) -> list[FRect]:
    """Places for a row of buttons across the sheet. Longer labels and the ticked one get more width."""
    shares = [1 + len(label) / 6 + 0.7 * (label == chosen) for label in labels]
    unit = (WIDTH + _GAP) / sum(shares)
    return [
        FRect(LEFT + unit * sum(shares[:at]), top, unit * share - _GAP, height)
        for at, share in enumerate(shares)
    ]


class SetUp(Sheet):
    def __init__(
        self,
        show: Show,
        worker: Worker,
        microphone_check: Callable[[float], MicrophoneCheck],
        child: Child | None,
        done: Callable[[Child], None],
        back: Callable[[], None],
        go: Callable[[Scene], None],
    ) -> None:
        """With a `child`, changes that child's details."""
        super().__init__(show)
        self._worker = worker
        self._child = child
        self._done = done
        self._back = back
        self._go = go
        self._page = 0
        self._plan = self._stored_plan = Plan()
        self._profile = child.profile if child else Profile()
        self._name = Field(FRect(LEFT, 190, WIDTH, 70), LONGEST_NAME, child.name if child else "")
        self._microphone = microphone_check(150)
        self._hint = ""
        self._shows_every_sound = False

    @property
    def _pages(self) -> list[int]:
        """The questions are asked only where they change what is taught."""
        teaching = teaching_of(self._plan.sound)
        return [0, 1, 2, 3] if teaching.gfta or teaching.silent_after_vowels else [0, 1, 3]

    def _set(self, **changes: Any) -> None:
        self._profile, self._hint = replace(self._profile, **changes), ""

    def _turn(self, pages: int) -> None:
        if not self._name.text.strip() or self._profile.age is None:
            self._hint = "Choose an age." if self._name.text.strip() else "Type a name."
        elif self._page + pages < len(_TITLES):
            self._page = self._pages[self._pages.index(self._page) + pages]
            self.show.focus("")
        else:
            self._page, self.story = len(_TITLES), self._finish()

    def enter(self) -> None:
        self._page = min(self._page, len(_TITLES) - 1)
        super().enter()

    def play(self) -> Story[None]:
        if (child := self._child) and self._page == 0:
            plan = yield from result_of(self._worker.submit(lambda records: records.children.plan(child)))
            self._plan = self._stored_plan = plan

    def _choose_sound(self, sound: str) -> None:
        if sound != self._plan.sound:
            own = sound == self._stored_plan.sound
            changed = self._stored_plan.with_sound(sound)
            self._plan = self._stored_plan if own else changed

    def _choose_error(self, instead: str | None) -> None:
        self._plan = structs.replace(self._plan, instead=instead)

    def _check_sounds(self) -> None:
        def chosen(sound: str, instead: str | None) -> None:
            self._choose_sound(sound)
            self._choose_error(instead)
            self._go(self)

        self._go(SoundCheck(self.show, self._profile.age, chosen, partial(self._go, self)))

    def _save(self, records: Records) -> Child:
        profile, name = self._profile, self._name.text
        child = self._child or records.children.add(name)
        self._child = records.children.update(
            child, name=name, age=profile.age, gfta_retest=profile.gfta_retest, rhotic=profile.rhotic
        )
        if self._plan != self._stored_plan:
            records.children.choose_sound(self._child, self._plan.sound, self._plan.instead)
        return self._child

    def _finish(self) -> Story[None]:
        self._done((yield from result_of(self._worker.submit(self._save))))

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
        name = [self._name.button(self.show)] * (self._page == 0)
        return [*name, *self._answers(), onward, back_button(back)]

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
            unsure = labelled("Try some pictures", action_rect(0, 290).move(-266, 0), self._check_sounds)
            return [*self._sound_buttons(), unsure]
        if self._page == 2:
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

    def _sound_buttons(self) -> list[Button]:
        """The sounds that have no lessons are hidden until "Another sound" is pressed."""
        plan, taught = self._plan, taught_sounds()
        others = [sound for sound in playable_sounds() if sound not in taught]
        is_open = self._shows_every_sound or plan.sound in others
        errors = [None, *errors_of(plan.sound)]
        labels = [_ERRORS.get(error) or str(error) for error in errors]
        sounds = [
            *zip(taught, _row(taught, plan.sound, 186, 76), strict=True),
            *(zip(others, _row(others, plan.sound, 272, 60), strict=True) if is_open else ()),
        ]
        show_all = partial(setattr, self, "_shows_every_sound", True)
        return [
            *(
                option(
                    f"sound {sound}",
                    sound,
                    rect,
                    partial(self._choose_sound, sound),
                    chosen=sound == plan.sound,
                )
                for sound, rect in sounds
            ),
            *(
                []
                if is_open
                else [
                    option("other sound", "Another sound", FRect(LEFT, 272, 240, 60), show_all, chosen=False)
                ]
            ),
            *(
                option(
                    f"instead {error}",
                    label,
                    rect,
                    partial(self._choose_error, error),
                    chosen=error == plan.instead,
                )
                for error, label, rect in zip(
                    errors, labels, _row(labels, labels[errors.index(plan.instead)], 396, 68), strict=True
                )
            ),
        ]

    def _judging_note(self) -> str:
        sound = sound_named(self._plan.sound)
        if sound.needs_adult():
            return _BY_EAR_NOTE + _NO_LESSONS_NOTE * (sound.name not in taught_sounds())
        return _SLUSHY_NOTE * (self._plan.instead == SLUSHY)

    def draw(self, canvas: Canvas) -> None:
        page = min(self._page, len(_TITLES) - 1)
        self.title = _TITLES[page]
        super().draw(canvas)
        write(
            canvas,
            f"For a grown-up. Step {self._pages.index(page) + 1} of {len(self._pages)}",
            590,
            size=22,
            ink="faint",
        )
        if page == 0:
            write(canvas, "First name or nickname", 145, bold=True)
            self._name.draw(canvas, self.clock)
            write(canvas, "Age", 295, bold=True)
            write(
                canvas, self._hint or self._profile.age_note or "", 445, ink="accent" if self._hint else "ink"
            )
        elif page == 1:
            write(canvas, "The sound that your child is working on", 145, bold=True)
            write(canvas, "What comes out instead?", 355, bold=True)
            write(canvas, self._judging_note(), 480, size=24, ink="faint")
        elif page == 2:
            for row, (question, why) in enumerate(_QUESTIONS.values()):
                write(canvas, question, 140 + 215 * row, size=28, bold=True, tall=40)
                write(canvas, why, 184 + 215 * row, size=22, ink="faint", tall=32)
        else:
            self._microphone.draw(canvas)
            write(canvas, "What is recorded", 375, bold=True)
            write(canvas, _PRIVACY, 415)
