"""Files to and from the SLP, and the way into the clinic's pages."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import platformdirs
import pygame
from pygame import FRect

from roarbit.errors import UserError
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.field import Field
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, action_rect, write
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.records import Child, CodeError, Records
from roarbit.turns.worker import Job, Worker

_LONGEST_CODE = 60


def _downloads() -> Path:
    folder = platformdirs.user_downloads_path()
    return folder if folder.is_dir() else Path.home()


class Sharing(Scene):
    def __init__(self, show: Show, worker: Worker, at_exit: ExitStack, child: Child) -> None:
        super().__init__(show)
        self.message = ""
        self._worker = worker
        self._at_exit = at_exit
        self._child = child
        self._locked: tuple[Path, Field] | None = None
        """A file that is waiting for its code."""
        self._clinic: subprocess.Popen | None = None

    def _start(self, job: Job[str], file: Path | None = None) -> None:
        def story() -> Story[None]:
            self.message, self._locked = "One moment...", None
            try:
                self.message = yield from result_of(self._worker.submit(job))
            except UserError as error:
                self.message = str(error)
                if file and isinstance(error, CodeError):
                    self._locked = file, Field(FRect(LEFT, 568, WIDTH - 270, 72), _LONGEST_CODE)
                    self.show.focus("Open it")

        self.story = story()

    def _export(self, records: Records) -> str:
        from roarbit.records.exchange import transfer

        file = _downloads() / transfer.file_name(self._child)
        sent = transfer.export_child(records, self._child, file)
        return (
            f"{sent.summary} It is {file}.\nE-mail it to your SLP. Tell them its code once, by voice or on "
            f"paper:  {sent.code}"
        )

    def _import(self, file: Path | None = None, code: str | None = None) -> None:
        plans = (each for each in _downloads().glob("*-plan-*.roarbit") if each.is_file())
        chosen = file or max(plans, key=lambda each: each.stat().st_mtime, default=None)

        def job(records: Records) -> str:
            from roarbit.records.exchange import transfer

            if chosen is None:
                raise UserError(f"No plan is in {_downloads()}. Save it there, or drop it on this window.")
            return f"Opened {chosen.name}. {transfer.import_file(records, chosen, code).summary}"

        self._start(job, chosen)

    def _open_clinic(self) -> None:
        if self._clinic:
            self._clinic.terminate()
        command = [sys.executable, "-P", "-m", "roarbit", "clinic"]
        self._clinic = self._at_exit.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        self._at_exit.callback(self._clinic.terminate)
        self.message = "The pages are opening in your browser. They stay open until you quit the game."

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._import(Path(event.file))
        return bool(self._locked and self._locked[1].handle(event))

    def buttons(self) -> list[Button]:
        rows = (
            ("Send practice", "send", lambda: self._start(self._export)),
            ("Open a plan", "receive", self._import),
            ("Clinic pages", "chart", self._open_clinic),
        )
        buttons = [
            labelled(label, FRect(LEFT, 150 + 88 * row, 296, 72), press, icon=icon, fill="info")
            for row, (label, icon, press) in enumerate(rows)
        ]
        if self._locked:
            file, code = self._locked
            buttons.append(
                labelled("Open it", action_rect(0), lambda: self._import(file, code.text), fill="go")
            )
        return buttons

    def draw(self, canvas: Canvas) -> None:
        notes = (
            "Saves one encrypted file with the recent tries and recordings, small enough to e-mail.",
            "Opens the newest plan in Downloads. You can also drop the SLP's file on this window.",
            "Charts, recordings, ratings and word lists, in the browser of this computer.",
        )
        for row, note in enumerate(notes):
            canvas.text(note, (LEFT + 320, 154 + 88 * row), 24, fit=(WIDTH - 320, 70), bold=False, left=True)
        write(canvas, self.message, 420, size=25, bold=True, tall=140 if self._locked else 220)
        if self._locked:
            self._locked[1].draw(canvas, self.clock)
