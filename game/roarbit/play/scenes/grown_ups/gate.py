"""A sum that keeps young children out of the grown-ups' screens. It is no lock."""

import random
from collections.abc import Callable
from functools import partial

import pygame

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.grown_ups.sheet import Sheet
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show

_WORDS = {3: "three", 4: "four", 6: "six", 7: "seven", 12: "twelve", 13: "thirteen", 14: "fourteen"}


class Gate(Sheet):
    title = "For grown-ups"

    def __init__(self, show: Show, opened: Callable[[], None], back: Callable[[], None]) -> None:
        super().__init__(show)
        self._opened = opened
        self._back = back
        self._ask()

    def _ask(self) -> None:
        self.factors = random.choice((12, 13, 14)), random.choice((3, 4, 6, 7))
        self._typed = ""

    def _type(self, digit: int) -> None:
        self._typed += str(digit)
        if self._typed == str(self.factors[0] * self.factors[1]):
            self._opened()
        elif len(self._typed) == 2:
            self._ask()

    def buttons(self) -> list[Button]:
        return [
            *(
                Button(
                    str(digit),
                    box((640 + 130 * (at % 5 - 2), 430 + 120 * (at // 5)), 110, 100),
                    partial(self._type, digit),
                    label=str(digit),
                    fill="paper",
                    keys=(pygame.K_0 + digit, getattr(pygame, f"K_KP{digit}")),
                    radius=22,
                )
                for at, digit in enumerate((*range(1, 10), 0))
            ),
            back_button(self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text("What is {} times {}?".format(*map(_WORDS.get, self.factors)), (640, 200), 44)
        canvas.text(" ".join(self._typed.ljust(2, "_")), (640, 295), 64, "calm")
