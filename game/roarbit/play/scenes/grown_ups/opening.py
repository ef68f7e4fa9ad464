"""Opens a file that was double-clicked: a plan at home, or practice at the clinic."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from roarbit.errors import UserError
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.field import Field
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, Sheet, action_rect, write
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of
from roarbit.records import CodeError, ErasedError, Records
from roarbit.records.exchange import transfer
from roarbit.records.exchange.keys import LONGEST_CODE
from roarbit.turns.worker import Worker

ERASED_CHILDS_FILE = (
    "This is the file of a child who was erased from this computer, so nothing was taken from it. "
    "To bring them back, open it on the clinic's pages."
)


class Opening(Sheet):
    title = "A Roarbit file"

    def __init__(
        self,
        show: Show,
        worker: Worker,
        file: Path,
        go_on: Callable[[], None],
        open_clinic: Callable[[], None],
    ) -> None:
        super().__init__(show)
        self.message = ""
        self._worker = worker
        self._file = file
        self._go_on = go_on
        self._open_clinic = open_clinic
        self._code: Field | None = None

    def _open(self, code: str | None, records: Records) -> str:
        """Nobody has given the PIN here, so at a clinic the message names no child."""
        try:
            summary = transfer.import_file(records, self._file, code).summary
        except ErasedError as error:
            raise UserError(ERASED_CHILDS_FILE) from error
        return (
            "The file has been opened. The clinic's pages show what it held."
            if records.pin.guards_children()
            else summary
        )

    def play(self) -> Story[None]:
        code, self._code, self.message = self._code and self._code.text, None, ""
        try:
            self.message = yield from result_of(self._worker.submit(partial(self._open, code or None)))
        except UserError as error:
            self.message = str(error)
            self._code = (
                Field(FRect(LEFT, 400, WIDTH, 72), LONGEST_CODE) if isinstance(error, CodeError) else None
            )

    def handle(self, event: pygame.Event) -> bool:
        return bool(self._code and self._code.handle(event))

    def buttons(self) -> list[Button]:
        if self._code:
            return [
                labelled("Open it", action_rect(0), self.enter, fill="go"),
                labelled("Not now", action_rect(1), self._go_on),
                self._code.button(self.show),
            ]
        onward = [
            labelled("Play", action_rect(0), self._go_on, fill="go"),
            labelled("Clinic pages", action_rect(1), self._open_clinic, icon="chart"),
        ]
        return onward * bool(self.message)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        write(canvas, self._file.name, 130, ink="faint", tall=36)
        write(canvas, self.message or "One moment...", 190, size=30, tall=190)
        if self._code:
            self._code.draw(canvas, self.clock)
