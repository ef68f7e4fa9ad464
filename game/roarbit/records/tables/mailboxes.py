"""Which child's file is kept up to date in which shared folder, and what has been read from there."""

import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import IDS_OF
from roarbit.records.tables.children import Child
from roarbit.records.tables.readers import Sends


class Mailbox(NamedTuple):
    child: str
    """The id that the child has at that home, which may since have been joined to another."""
    folder: str
    sends: Sends
    state: str
    """Digests of the child's records and of the file, as they were when it was last written."""
    written_ms: int | None

    @property
    def written(self) -> datetime | None:
        return datetime.fromtimestamp(self.written_ms / 1000) if self.written_ms else None


_KEY = "child = ? AND folder = ? AND sends = ?"


class Mailboxes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, sends: Sends) -> list[Mailbox]:
        return list(map(Mailbox._make, self._database.rows("SELECT * FROM mailboxes WHERE sends = ?", sends)))

    def of(self, child: Child, sends: Sends | None = None) -> list[Mailbox]:
        rows = self._database.rows(
            f"SELECT * FROM mailboxes WHERE child IN {IDS_OF} AND sends = coalesce(?2, sends)",
            child.id,
            sends,
        )
        return list(map(Mailbox._make, rows))

    def add(self, child: str, folder: Path, sends: Sends) -> None:
        self._database.run(
            "INSERT OR IGNORE INTO mailboxes (child, folder, sends) VALUES (?, ?, ?)",
            child,
            str(folder),
            sends,
        )

    def remove(self, mailbox: Mailbox) -> None:
        """Also forgets which files were read, so that a clinic finds the home again if it is still there."""
        self._database.run(f"DELETE FROM mailboxes WHERE {_KEY}", *mailbox[:3])
        self._database.run("DELETE FROM opened_files WHERE child = ?", mailbox.child)

    def state_of(self, child: Child) -> str:
        """A summary that is quick to work out, and changes whenever the child's records here do."""
        [state] = self._database.rows(
            f"""SELECT count(*), sum(has_recording),
                (SELECT count(*) FROM judgements WHERE child = ?1),
                (SELECT count(*) FROM media),
                (SELECT sum(stamp) FROM documents WHERE child IN {IDS_OF} OR child = '')
            FROM attempts WHERE child = ?1""",
            child.id,
        )
        return repr(state)

    def note_written(self, mailbox: Mailbox, state: str) -> None:
        now_ms = int(time.time() * 1000)
        self._database.run(
            f"UPDATE mailboxes SET state = ?, written_ms = ? WHERE {_KEY}", state, now_ms, *mailbox[:3]
        )

    def has_opened(self, place: str, fingerprint: str) -> bool:
        return (
            self._database.value("SELECT fingerprint FROM opened_files WHERE place = ?", place) == fingerprint
        )

    def note_opened(self, place: str, fingerprint: str, record: str) -> None:
        self._database.run("INSERT OR REPLACE INTO opened_files VALUES (?, ?, ?)", place, fingerprint, record)
