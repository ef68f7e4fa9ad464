"""Exchange through a folder that another program, such as Dropbox, keeps the same on two computers.

Each computer writes only its own file for each child, and reads the other side's. Home's file holds all that
the clinic's receipt has not confirmed, so a file that is late, half there, copied or deleted loses nothing.
"""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from roarbit import paths
from roarbit.errors import UserError
from roarbit.records.exchange import envelope, transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage.errors import CodeError, StorageError
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.mailboxes import Mailbox, Sends
from roarbit.records.tables.settings import LocalSettings

_CLINIC_FOLDER = "clinic_folder"
_BETWEEN_UPLOADS_S = 300
"""A child who is playing changes home's file with every try."""
_ABANDONED_S = 86_400


class Trouble(NamedTuple):
    """It is tried again in every round, and nothing is lost meanwhile."""

    path: Path
    message: str
    needs_code: bool = False


def _checked(records: Records, folder: Path) -> Path:
    folder = folder.expanduser()
    if not (folder.is_absolute() and folder.is_dir()):
        raise UserError(f"There is no folder {folder}. Give the whole path of one that exists.")
    if folder.resolve().is_relative_to(records.database.folder.resolve()):
        raise UserError("That is Roarbit's own data folder, which must never be shared. Choose another.")
    return folder


def file_of(records: Records, mailbox: Mailbox) -> Path:
    """Its name says nothing of the child, and is no other computer's."""
    label = hashlib.sha256(f"{LocalSettings(records.database).computer}/{mailbox.child}".encode()).hexdigest()
    return Path(mailbox.folder) / f"roarbit-{label[:12]}-{mailbox.sends}.roarbit"


def withdraw(records: Records, mailbox: Mailbox) -> None:
    """Stops writing there, and takes this computer's file away if the folder can be reached."""
    records.mailboxes.remove(mailbox)
    with suppress(OSError):
        file_of(records, mailbox).unlink()


def share_from_home(records: Records, child: Child, folder: Path | None) -> None:
    """None stops the sharing."""
    folder = folder and _checked(records, folder)
    with records.database.transaction():
        for mailbox in records.mailboxes.of(child, "practice"):
            withdraw(records, mailbox)
        if folder:
            records.mailboxes.add(records.children.id_of(child), folder, "practice")


def clinic_folder(records: Records) -> Path | None:
    folder = LocalSettings(records.database).get(_CLINIC_FOLDER)
    return Path(folder) if folder else None


def choose_clinic_folder(records: Records, folder: Path | None) -> None:
    """The clinic reads it and the folders just inside it. None stops the sharing."""
    folder = folder and _checked(records, folder)
    with records.database.transaction():
        LocalSettings(records.database).put(_CLINIC_FOLDER, folder and str(folder))
        for mailbox in records.mailboxes.all("plan"):
            if folder not in (Path(mailbox.folder), Path(mailbox.folder).parent):
                withdraw(records, mailbox)


def _fingerprint(file: Path) -> str:
    stat = file.stat()
    described = f"{file}/{stat.st_size}/{stat.st_mtime_ns}"
    return hashlib.sha256(described.encode(errors="replace")).hexdigest()[:32]


def receive(records: Records, file: Path, sends: Sends, code: str | None = None) -> transfer.Received:
    """Imports one file of the other side's. A clinic will answer in the folder where it lay."""
    fingerprint, written_s = _fingerprint(file), file.stat().st_mtime
    contents = paths.start_of(file, envelope.MOST_BYTES + 1)
    parcel, key = transfer.open_bytes(records, contents, code)
    with records.database.transaction():
        received = transfer.import_parcel(records, parcel, key)
        if sends == "plan":
            records.mailboxes.add(parcel.ids[0], file.parent, sends)
        records.mailboxes.note_opened(fingerprint, received.child, file.parent, written_s)
    return received


class _Round:
    def __init__(self, records: Records, sends: Sends) -> None:
        self._records = records
        self._sends = sends
        self.troubles: list[Trouble] = []

    @contextmanager
    def _noting_trouble(self, path: Path) -> Iterator[None]:
        try:
            yield
        except StorageError:
            raise
        except envelope.IncompleteError:
            self.troubles.append(Trouble(path, "A file has not arrived whole yet."))
        except UserError as error:
            self.troubles.append(Trouble(path, str(error), isinstance(error, CodeError)))
        except OSError as error:
            self.troubles.append(Trouble(path, f"{path} cannot be read ({error.strerror})."))

    def is_there(self, folder: Path) -> bool:
        """A missing one is never made again: its drive may only be unplugged."""
        with self._noting_trouble(folder):
            if folder.is_dir():
                return True
            raise UserError(
                f"The shared folder {folder} cannot be found. Is the program that syncs it running?"
            )
        return False

    def read(self, folder: Path, pattern: str) -> None:
        """Conflict copies are read too: they keep the name, and add to it."""
        salts = set(self._records.database.column("SELECT salt FROM codes"))
        with self._noting_trouble(folder):
            for file in sorted(
                filter(Path.is_file, folder.glob(pattern)), key=lambda each: each.stat().st_mtime
            ):
                with self._noting_trouble(file):
                    self._read_file(file, salts)

    def _read_file(self, file: Path, salts: set[str]) -> None:
        if self._records.mailboxes.has_opened(_fingerprint(file)):
            return
        if envelope.salts_of(file) & salts:
            receive(self._records, file, self._sends)
        elif self._sends == "plan":  # a home passes over other families' plans
            if paths.start_of(file, len(envelope.MAGIC)) != envelope.MAGIC:
                raise envelope.IncompleteError
            raise CodeError("A child's first file needs its code.")

    def write(self, mailbox: Mailbox, *, at_once: bool) -> None:
        records, file = self._records, file_of(self._records, mailbox)
        if (child := records.children.get(mailbox.child)) is None:
            return
        state = records.mailboxes.state_of(child)
        if self._sends == "practice":
            state += str(sum(each.confirmed for each in records.deliveries.of(child)))
        is_recent = abs(time.time() - (mailbox.written_ms or 0) / 1000) < _BETWEEN_UPLOADS_S
        with self._noting_trouble(file):
            if envelope.is_whole(file) and (state == mailbox.state or (is_recent and not at_once)):
                return
            contents = transfer.sealed(records, child, Scope.PLAN if self._sends == "plan" else Scope.SHARED)
            with paths.replacing(file) as part:
                part.write_bytes(contents)
            records.mailboxes.note_written(mailbox, state)
            for left in file.parent.glob(paths.PARTS):
                if time.time() - left.stat().st_mtime > _ABANDONED_S:
                    left.unlink()


def make_round(records: Records, sends: Sends, *, at_once: bool = True) -> list[Trouble]:
    """Reads what is new, then writes what has changed. Unless `at_once`, a home waits between uploads."""
    round_ = _Round(records, sends)
    if sends == "practice":
        for mailbox in records.mailboxes.all(sends):
            if round_.is_there(folder := Path(mailbox.folder)):
                round_.read(folder, "roarbit-*-plan*.roarbit")
                round_.write(mailbox, at_once=at_once)
    elif (root := clinic_folder(records)) and round_.is_there(root):
        for depth in ("", "*/"):
            round_.read(root, f"{depth}roarbit-*-practice*.roarbit")
        for mailbox in records.mailboxes.all(sends):
            # A family's folder that has been renamed is found again by its file.
            if Path(mailbox.folder).is_dir():
                round_.write(mailbox, at_once=True)
    return round_.troubles
