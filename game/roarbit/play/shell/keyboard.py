"""An on-screen keyboard, for a computer that has none. It sends the same events as real keys."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.shell.controls import Button, labelled

_PLAIN = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-.")
_ACCENTED = ("áàâäãåæçéè", "êëíìîïñóòô", "öõøúùûüýÿğ", "ışšžčłńśź")
_SHEET, _TEXT = FRect(60, 60, 1160, 630), FRect(100, 92, 1080, 76)
_KEY = (100, 88)


class ScreenKeyboard:
    def __init__(self, send: Callable[[pygame.Event], object]) -> None:
        self._send = send
        self._text: Callable[[], str] | None = None
        self._capital = self._accented = False

    def open(self, text: Callable[[], str]) -> None:
        """`text` gives what has been typed so far."""
        self._text, self._capital, self._accented = text, not text(), False

    def close(self) -> None:
        self._text = None

    def _type(self, letter: str) -> None:
        self._send(pygame.Event(pygame.TEXTINPUT, text=letter))
        self._capital, self._accented = letter == " ", False

    def _switch(self, mode: str) -> None:
        setattr(self, mode, not getattr(self, mode))

    def buttons(self) -> list[Button]:
        """The list is empty while the keyboard is closed."""
        if not self._text:
            return []
        rows = [row.upper() if self._capital else row for row in (_ACCENTED if self._accented else _PLAIN)]
        letters = [
            labelled(
                letter,
                box((154 + 108 * at, 234 + 98 * row), *_KEY),
                partial(self._type, letter),
                fill="paper",
            )
            for row, keys in enumerate(rows)
            for at, letter in enumerate(keys)
        ]
        erase = partial(self._send, pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0))
        done = FRect(968, 582, 208, 88)
        return [
            *letters,
            Button("erase", box((1126, 528), *_KEY), erase, icon="back", fill="mist", radius=22),
            labelled("a / A", FRect(104, 582, 154, 88), partial(self._switch, "_capital")),
            labelled("é ñ", FRect(266, 582, 154, 88), partial(self._switch, "_accented")),
            labelled("Space", FRect(428, 582, 532, 88), partial(self._type, " "), fill="paper"),
            Button(
                "Done",
                done,
                self.close,
                label="Done",
                fill="go",
                keys=(pygame.K_ESCAPE,),
                radius=22,
                first=True,
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        if self._text:
            canvas.veil(0.6)
            canvas.panel(_SHEET, "sheet", radius=36)
            canvas.panel(_TEXT, "paper", radius=18, edge=4, line="calm")
            canvas.text(f"{self._text()}_", (_TEXT.left + 20, _TEXT.top + 14), 38, left=True, fit=(1040, 50))
