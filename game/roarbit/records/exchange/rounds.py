"""One round of the shared folders: read what is new, then write what has changed.

Home's file holds all that any clinic's receipt lacks, and each side checks that its own file is as it left
it. So nothing is lost if a file is late, half synced, copied, replaced by an older one or deleted.
"""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from roarbit import paths
from roarbit.errors import UserError
from roarbit.records.exchange import envelope, shared_folder, transfer
from roarbit.records.exchange.packing import Scope, receipts_for
from roarbit.records.exchange.receiving import Received, import_parcel
from roarbit.records.exchange.synced_places import ONLINE_ONLY, folders_among, why_unreadable
from roarbit.records.storage.errors import CodeError, StorageError
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.links import note_home
from roarbit.records.tables.mailboxes import Mailbox
from roarbit.records.tables.readers import Sends

_BETWEEN_UPLOADS_S = 300
"""The least time between writes during play, when every try would change home's file."""
_DAY_S = 86_400
"""A file is written afresh after this long, which tells the other side that this one is still there."""
MOST_FOLDERS = 1_000
_DISMISSED = "dismissed"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


class Trouble(NamedTuple):
    """A problem with one file or folder. Every round tries it again, and nothing is lost meanwhile."""

    path: Path
    message: str
    needs_code: bool = False
    is_erased: bool = False
    """Whether it is the file of a child who was erased here."""

    @property
    def id(self) -> str:
        return _digest(f"{self.path}/{self.message}")


def dismissed(records: Records) -> set[str]:
    """The ids of the troubles that the SLP does not want to be told of again."""
    return set(records.settings.get(_DISMISSED) or ())


def set_dismissed(records: Records, ids: set[str]) -> None:
    records.settings.put(_DISMISSED, sorted(ids))


def _fingerprint(file: Path) -> tuple[str, str]:
    stat = file.stat()
    return _digest(str(file)), f"{stat.st_size}/{stat.st_mtime_ns}"


def receive(
    records: Records, file: Path, sends: Sends, code: str | None = None, *, bring_back: bool = False
) -> Received:
    """Imports one file of the other side's. A clinic will write its answer into the same folder."""
    fingerprint = _fingerprint(file)
    parcel, key = transfer.open_bytes(records, paths.first_bytes(file, envelope.MOST_BYTES + 1), code)
    with records.database.transaction():
        received = import_parcel(records, parcel, key, bring_back=bring_back)
        record = next(filter(records.children.current_id, parcel.ids))
        if sends == "plan":
            moved = [
                each
                for each in records.mailboxes.all(sends)
                if each.child == record and not shared_folder.is_there(Path(each.folder))
            ]
            for mailbox in moved:
                records.mailboxes.remove(mailbox)
            if parcel.sender is None:
                records.readers.note(record, "", "practice", 0, {})
            note_home(records.database, record)
            records.mailboxes.add(record, file.parent, sends)
        records.mailboxes.note_opened(*fingerprint, record)
    return received


class _Round:
    def __init__(self, records: Records, sends: Sends) -> None:
        self._records = records
        self._sends = sends
        self._pattern = f"roarbit-*-{'practice' if sends == 'plan' else 'plan'}*.roarbit"
        """Matches the other side's files, and their conflict copies, which add to the name."""
        self.troubles: list[Trouble] = []

    @contextmanager
    def _noting_trouble(self, path: Path, *, is_reading: bool = True) -> Iterator[None]:
        try:
            yield
        except StorageError:
            raise
        except envelope.IncompleteError:
            self.troubles.append(Trouble(path, "A file has not arrived whole yet."))
        except (UserError, OSError) as error:
            cause = error.__cause__ if is_reading and isinstance(error.__cause__, OSError) else error
            message = why_unreadable(path, cause) if isinstance(cause, OSError) else str(error)
            self.troubles.append(Trouble(path, message, isinstance(error, CodeError)))

    def is_there(self, folder: Path) -> bool:
        """Notes a trouble if the folder is missing. It is never made again: its drive may be unplugged."""
        with self._noting_trouble(folder):
            if folder.is_dir():
                return True
            raise UserError(
                f"The shared folder {folder} cannot be found. Has it been renamed, or is the program "
                "that syncs it not running?"
            )
        return False

    def read(self, folder: Path) -> list[Path]:
        """Imports the other side's files in the folder. Returns all of the folder's entries."""
        entries = []
        with self._noting_trouble(folder):
            entries = sorted(folder.iterdir())
        for entry in entries:
            with self._noting_trouble(entry):
                if fnmatch(entry.name, self._pattern) and entry.is_file():
                    self._read_file(entry)
                elif fnmatch(entry.name, f".{self._pattern}.icloud"):
                    raise UserError(f"A file in {folder.name} {ONLINE_ONLY}")
        return entries

    def read_all_under(self, root: Path) -> None:
        """Reads `root` and up to `MOST_FOLDERS` folders in all, breadth first."""
        folders = [root]
        for at, folder in enumerate(folders):
            if at == MOST_FOLDERS:
                said = f"{root.name} holds over {at:,} folders, and some are not read. Choose a smaller one."
                self.troubles.append(Trouble(root, said))
                return
            with self._noting_trouble(folder):
                inside = folders_among(self.read(folder))
                folders += [each for each in inside if not _is_loop(each) and each not in folders]

    def _read_file(self, file: Path) -> None:
        records = self._records
        if records.mailboxes.has_opened(*_fingerprint(file)):
            return
        salts = envelope.salts_of(file)
        if salts.intersection(records.database.column("SELECT salt FROM codes")):
            receive(records, file, self._sends)
        elif self._sends == "practice":
            return  # a home passes over other families' plans
        elif paths.first_bytes(file, len(envelope.MAGIC)) != envelope.MAGIC:
            raise envelope.IncompleteError
        elif salts & records.erased.ids():
            said = "A child whom you erased is still being shared. Ask the family to press Stop sharing."
            self.troubles.append(Trouble(file, said, needs_code=True, is_erased=True))
        else:
            raise CodeError("A child's first file needs its code.")

    def _state_of(self, child: Child) -> str:
        """A digest that changes whenever the child's file would."""
        receipts = receipts_for(self._records, child, Scope.SHARED) if self._sends == "practice" else []
        return _digest(f"{self._records.mailboxes.state_of(child)}{sorted(map(repr, receipts))}")

    def write(self, mailbox: Mailbox, *, at_once: bool) -> None:
        records, file = self._records, shared_folder.file_of(self._records, mailbox)
        if (child := records.children.get(mailbox.child)) is None:
            return
        state, (last_state, _, last_digest) = self._state_of(child), mailbox.state.partition(" ")
        age_s = abs(time.time() - (mailbox.written_ms or 0) / 1000)
        is_due = age_s > _DAY_S or (state != last_state and (at_once or age_s > _BETWEEN_UPLOADS_S))
        with self._noting_trouble(file, is_reading=False):
            if is_due or _digest_on_disk(file) != last_digest:
                scope = Scope.PLAN if self._sends == "plan" else Scope.SHARED
                contents = transfer.sealed(records, child, scope, mailbox.child)
                with paths.replacing(file) as part:
                    part.write_bytes(contents)
                records.mailboxes.note_written(mailbox, f"{state} {envelope.digest_of(contents)}")
                # Another window may have stopped the sharing, or erased the child, meanwhile.
                shared_folder.delete_unused_files(records, file)
                for left in file.parent.glob(paths.PARTIAL_FILE_GLOB):
                    if time.time() - left.stat().st_mtime > _DAY_S:
                        left.unlink()


def _is_loop(folder: Path) -> bool:
    return folder.is_symlink() and any(folder.samefile(above) for above in folder.parents)


def _digest_on_disk(file: Path) -> str | None:
    with suppress(UserError):
        return envelope.digest_of(paths.first_bytes(file, envelope.MOST_BYTES))
    return None


def make_round(records: Records, sends: Sends, *, at_once: bool = True) -> list[Trouble]:
    """Reads and writes each shared folder once. Unless `at_once`, a home leaves time between its writes."""
    round_ = _Round(records, sends)
    shared_folder.delete_unused_files(records)
    if sends == "plan":
        if not ((root := shared_folder.clinic_folder(records)) and round_.is_there(root)):
            return round_.troubles
        round_.read_all_under(root)
    for mailbox in records.mailboxes.all(sends):
        if round_.is_there(folder := Path(mailbox.folder)):
            if sends == "practice":
                round_.read(folder)
            round_.write(mailbox, at_once=at_once or sends == "plan")
    return list(dict.fromkeys(round_.troubles))
