"""The lock on the grown-ups' screens: a sum on one family's computer, and a PIN on any other."""

import random
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

import pygame

from roarbit.errors import UserError
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.grown_ups.sheet import Sheet, write
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of
from roarbit.records import Records, StorageError
from roarbit.records.tables.pin import LONGEST, SHORTEST
from roarbit.turns.worker import Worker

_NUMBER_WORDS = {3: "three", 4: "four", 6: "six", 7: "seven", 12: "twelve", 13: "thirteen", 14: "fourteen"}
_WHY_A_PIN = f"A PIN of {SHORTEST} to {LONGEST} digits keeps children and other families out of the records."
_FORGOTTEN = "Forgotten? Run the command: roarbit pin --reset"


class _Asking(Enum):
    NOTHING = auto()
    SUM = auto()
    PIN = auto()
    NEW_PIN = auto()
    NEW_PIN_AGAIN = auto()


class Gate(Sheet):
    title = "For grown-ups"

    def __init__(
        self,
        show: Show,
        worker: Worker,
        opened: Callable[[], None],
        back: Callable[[], None],
        *,
        adding: bool = False,
    ) -> None:
        """With `adding`, as for a second child, the adult must choose a PIN now, before a child can."""
        super().__init__(show)
        self.factors = (0, 0)
        self._worker = worker
        self._opened = opened
        self._back = back
        self._adding = adding
        self._needs_pin = False
        self._first_typing = ""
        self._ask(_Asking.NOTHING)

    def _ask(self, what: _Asking, note: str = "") -> None:
        self._asking, self._note, self._typed = what, note, ""
        self.factors = random.choice((12, 13, 14)), random.choice((3, 4, 6, 7))

    def play(self) -> Story[None]:
        def look(records: Records) -> tuple[bool, bool]:
            return self._adding or records.pin.is_needed(), records.pin.is_set()

        self._needs_pin, is_set = yield from result_of(self._worker.submit(look))
        self._ask(_Asking.PIN if is_set else _Asking.SUM)

    def _type(self, digit: int) -> None:
        self._typed = (self._typed + str(digit))[:LONGEST]
        if self._asking is not _Asking.SUM or len(self._typed) < 2:
            return
        if self._typed != str(self.factors[0] * self.factors[1]):
            self._ask(_Asking.SUM)
        elif self._needs_pin:
            self._ask(_Asking.NEW_PIN, _WHY_A_PIN)
        else:
            self._opened()

    def _erase(self) -> None:
        self._typed = self._typed[:-1]

    def _submit_pin(self) -> None:
        typed, asking = self._typed, self._asking
        if len(typed) < SHORTEST:
            self._note = f"A PIN has {SHORTEST} to {LONGEST} digits."
        elif asking is _Asking.NEW_PIN:
            self._first_typing = typed
            self._ask(_Asking.NEW_PIN_AGAIN)
        elif asking is _Asking.NEW_PIN_AGAIN and typed != self._first_typing:
            self._ask(_Asking.NEW_PIN, "The two were not the same.")
        else:
            self._ask(_Asking.NOTHING)
            self.story = self._check(typed, is_new=asking is _Asking.NEW_PIN_AGAIN)

    def _check(self, pin: str, *, is_new: bool) -> Story[None]:
        def check(records: Records) -> bool:
            if is_new and not records.pin.is_set():
                records.pin.set(pin)
            return records.pin.matches(pin)

        try:
            right, note = (yield from result_of(self._worker.submit(check))), "That is not the PIN."
        except StorageError:
            raise
        except UserError as error:
            right, note = False, str(error)
        return self._opened() if right else self._ask(_Asking.PIN, f"{note} {_FORGOTTEN}")

    def buttons(self) -> list[Button]:
        if self._asking is _Asking.NOTHING:
            return [back_button(self._back)]
        digits = [
            Button(
                str(digit),
                box((640 + 130 * (at % 5 - 2), 460 + 116 * (at // 5)), 110, 100),
                partial(self._type, digit),
                label=str(digit),
                fill="paper",
                keys=(pygame.K_0 + digit, getattr(pygame, f"K_KP{digit}")),
                radius=22,
            )
            for at, digit in enumerate((*range(1, 10), 0))
        ]
        enter_keys = (pygame.K_RETURN, pygame.K_KP_ENTER)
        pin_keys = [
            Button(
                "erase", box((1040, 460), 100), self._erase, "back", fill="mist", keys=(pygame.K_BACKSPACE,)
            ),
            Button("enter", box((1040, 576), 100), self._submit_pin, "check", fill="go", keys=enter_keys),
        ]
        return [*digits, *pin_keys * (self._asking is not _Asking.SUM), back_button(self._back)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        questions = {
            _Asking.SUM: "What is {} times {}?".format(*map(_NUMBER_WORDS.get, self.factors)),
            _Asking.PIN: "Type the PIN",
            _Asking.NEW_PIN: "Choose a PIN",
            _Asking.NEW_PIN_AGAIN: "Type it once more",
        }
        if self._asking in questions:
            shown = (
                self._typed.ljust(2, "_")
                if self._asking is _Asking.SUM
                else ("•" * len(self._typed)).ljust(SHORTEST, "_")
            )
            canvas.text(questions[self._asking], (640, 170), 44)
            canvas.text(" ".join(shown), (640, 255), 64, "calm")
            write(canvas, self._note, 320, size=24, ink="accent", tall=66)
