"""Files to and from the SLP, by e-mail or a shared folder, and the way into the clinic's pages."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pygame
from pygame import FRect

from roarbit import paths
from roarbit.errors import UserError
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.field import Field
from roarbit.play.scenes.grown_ups.folder_picker import FolderPicker
from roarbit.play.scenes.grown_ups.opening import ERASED_CHILDS_FILE
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, action_rect, write
from roarbit.play.scenes.grown_ups.strangers import Strangers
from roarbit.play.shell.clinic import ClinicPages
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of, until
from roarbit.records import Child, CodeError, ErasedError, Records, erasing
from roarbit.records.exchange import envelope, shared_folder, transfer
from roarbit.records.exchange.courier import Courier
from roarbit.records.exchange.keys import LONGEST_CODE, keys_of, known_keys
from roarbit.records.tables.mailboxes import Mailbox
from roarbit.turns.worker import Job, Worker

_TOP, _ROW = 138, 76
_TELL_CODE = "Tell them the code once, by voice or on paper:  "
_LEFT_BEHIND = (
    "The folder is no longer used, but it cannot be reached, so your file is still in it. "
    "Roarbit takes it out as soon as it can."
)


def _downloads() -> Path:
    folder = platformdirs.user_downloads_path()
    return folder if folder.is_dir() else Path.home()


def _when(time: datetime | None) -> str:
    return f"{time:%b} {time.day}, {time.hour % 12 or 12}:{time:%M %p}" if time else "not yet"


class _SharingState(NamedTuple):
    """What the tab shows of the records."""

    mailbox: Mailbox | None = None
    code: str = ""
    heard: datetime | None = None
    is_left_behind: bool = False
    strangers: Mapping[str, str] = {}


class _LockedError(UserError):
    def __init__(self, message: str, file: Path) -> None:
        super().__init__(message)
        self.file = file


class Sharing(Scene):
    def __init__(
        self, show: Show, worker: Worker, courier: Courier, clinic: ClinicPages, child: Child
    ) -> None:
        super().__init__(show)
        self.message = ""
        self._worker = worker
        self._courier = courier
        self._clinic = clinic
        self._child = child
        self._is_busy = False
        self._state = _SharingState()
        self._picker: FolderPicker | Strangers | None = None
        """A chooser that replaces the tab until something is chosen."""
        self._locked: tuple[Path, Field] | None = None
        """A file that is waiting for its code."""

    def play(self) -> Story[None]:
        """Keeps what is shown of the shared folder up to date."""
        self._is_busy = False
        while True:
            rounds = self._courier.rounds
            self._state = yield from result_of(self._worker.submit(self._read_state))
            yield from until(partial(lambda seen: self._courier.rounds != seen, rounds))

    def _read_state(self, records: Records) -> _SharingState:
        mailbox = next(iter(records.mailboxes.of(self._child, "practice")), None)
        return _SharingState(
            mailbox,
            keys_of(records, records.children.id_of(self._child))[0].code if mailbox else "",
            records.readers.heard(self._child, "plan"),
            bool(shared_folder.left_behind(records)),
            erasing.strangers(records, self._child),
        )

    def _start(self, job: Job[str]) -> None:
        def story() -> Story[None]:
            try:
                self.message = yield from result_of(self._worker.submit(job))
            except UserError as error:
                self.message = str(error)
                if isinstance(error, _LockedError):
                    self._locked = error.file, Field(FRect(LEFT, 568, WIDTH - 270, 72), LONGEST_CODE)
                    self.show.focus("Open it")
            yield from self.play()

        if not self._is_busy:
            self._is_busy, self._locked, self._picker, self.story = True, None, None, story()

    def _export(self, records: Records) -> str:
        file = paths.unused_name(_downloads() / transfer.file_name(self._child.label))
        sent = transfer.export_child(records, self._child, file)
        return f"{sent.summary} It is {file}.\nEmail it to your SLP. {_TELL_CODE}{sent.code}"

    def _import(self, file: Path | None = None, code: str | None = None) -> None:
        def job(records: Records) -> str:
            chosen = file or self._newest_plan(records)
            try:
                return f"Opened {chosen.name}. {transfer.import_file(records, chosen, code).summary}"
            except CodeError as error:
                raise _LockedError(str(error), chosen) from error
            except ErasedError as error:
                raise UserError(ERASED_CHILDS_FILE) from error

        self._start(job)

    def _newest_plan(self, records: Records) -> Path:
        """The newest plan file in Downloads. A sibling's is taken only if there is no other."""
        others = (each for each in records.children.all() if each.id != self._child.id)
        theirs = {key.salt for each in others for key in known_keys(records, each.id)}
        plans = [each for each in _downloads().glob("*-plan-*.roarbit") if each.is_file()]
        if not plans:
            raise UserError(f"No plan is in {_downloads()}. Save it there, or drop it on this window.")
        return max(plans, key=lambda each: (not envelope.salts_of(each) & theirs, each.stat().st_mtime))

    def _share(self, folder: Path | None) -> None:
        def job(records: Records) -> str:
            left = shared_folder.share_from_home(records, self._child, folder)
            self._courier.hurry()
            return (
                ""
                if folder or left
                else "The folder is no longer used, and your file has been taken out of it."
            )

        self._start(job)

    def _pick(self) -> None:
        self._picker = FolderPicker(self.show, self._share, partial(setattr, self, "_picker", None))

    def _remove(self, id_: str) -> None:
        def job(records: Records) -> str:
            if name := erasing.strangers(records, self._child).get(id_):
                erasing.erase_record(records, id_)
            return (
                f"{name} has been erased from this computer." if name else "That record is in use, and stays."
            )

        self._start(job)

    def _show_strangers(self) -> None:
        self._picker = Strangers(
            self.show, self._state.strangers, self._remove, partial(setattr, self, "_picker", None)
        )

    def _open_clinic(self) -> None:
        def story() -> Story[None]:
            self._clinic.open()
            self.message = "The pages are opening in your browser. They stay open until you quit the game."
            yield from until(lambda: self._clinic.address)
            self.message += f" If they do not appear, type this address into it:\n{self._clinic.address}"
            yield from self.play()

        if not self._is_busy:
            self.story = story()

    def update(self) -> None:
        super().update()
        if self._picker:
            self._picker.update()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            dropped = Path(event.file)
            (self._share if isinstance(self._picker, FolderPicker) and dropped.is_dir() else self._import)(
                dropped
            )
        return bool(self._locked and self._locked[1].handle(event))

    def buttons(self) -> list[Button]:
        if self._picker:
            return self._picker.buttons()
        rows = (
            ("Send practice", "send", lambda: self._start(self._export)),
            ("Open a plan", "receive", self._import),
            ("Stop sharing", "folder", partial(self._share, None))
            if self._state.mailbox
            else ("Share a folder", "folder", self._pick),
            ("Clinic pages", "chart", self._open_clinic),
        )
        buttons = [
            labelled(label, FRect(LEFT, _TOP + _ROW * row, 296, 66), press, icon=icon, fill="info")
            for row, (label, icon, press) in enumerate(rows)
        ]
        if self._locked:
            file, code = self._locked
            buttons += [
                labelled("Open it", action_rect(0), lambda: self._import(file, code.text), fill="go"),
                code.button(self.show),
            ]
        elif self._state.strangers:
            buttons.append(labelled("Not your child?", action_rect(0), self._show_strangers))
        return buttons

    @property
    def status(self) -> str:
        mailbox, code, heard, is_left_behind, _ = self._state
        last_heard = f"Last heard from your SLP: {_when(heard)}."
        if not mailbox:
            return _LEFT_BEHIND if is_left_behind else last_heard * bool(heard)
        places = (Path(mailbox.folder), Path())
        troubles = [
            each.message for each in self._courier.troubles if {each.path, each.path.parent} & {*places}
        ]
        first_file = f"Your SLP needs a code to open your first file. {_TELL_CODE}{code}"
        return "\n".join(
            [f"Practice last sent: {_when(mailbox.written)}. {last_heard}", *troubles[:1], first_file]
        )

    def draw(self, canvas: Canvas) -> None:
        if self._picker:
            self._picker.draw(canvas)
            return
        notes = (
            "Saves one encrypted file of tries and recordings, small enough to email.",
            "Opens the newest plan in Downloads. You can also drop the SLP's file on this window.",
            f"Practice and plans go by themselves through {self._state.mailbox.folder}"
            if self._state.mailbox
            else "Practice and plans then go by themselves, through your Drive, Dropbox or OneDrive.",
            "Charts, recordings, ratings and word lists, in the browser of this computer.",
        )
        for row, note in enumerate(notes):
            canvas.text(
                note, (LEFT + 320, _TOP + _ROW * row), 23, fit=(WIDTH - 320, 66), bold=False, left=True
            )
        busy = "One moment" + "." * (1 + int(self.clock.now_s * 3) % 3)
        said = busy if self._is_busy else self.message or self.status
        write(
            canvas,
            said,
            _TOP + 4 * _ROW + 12,
            size=24,
            bold=True,
            tall=106 if self._locked or self._state.strangers else 190,
        )
        if self._locked:
            self._locked[1].draw(canvas, self.clock)
