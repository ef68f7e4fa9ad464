"""Which child's file is kept up to date in which shared folder, and what has been read from there."""

import time
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import IDS_OF
from roarbit.records.tables.children import Child

Sends = Literal["practice", "plan"]
"""A home sends practice, and a clinic plans."""


class Mailbox(NamedTuple):
    child: str
    """The id that the child has at that home, which may since have been joined to another."""
    folder: str
    sends: Sends
    state: str
    written_ms: int | None
    heard_ms: int | None

    @property
    def written(self) -> datetime | None:
        return datetime.fromtimestamp(self.written_ms / 1000) if self.written_ms else None

    @property
    def heard(self) -> datetime | None:
        """When the other side wrote the latest file that has been read."""
        return datetime.fromtimestamp(self.heard_ms / 1000) if self.heard_ms else None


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
        """Its file is due to be written, even if it was here already."""
        self._database.run(
            "INSERT INTO mailboxes (child, folder, sends) VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET state = ''",
            *(child, str(folder), sends),
        )

    def remove(self, mailbox: Mailbox) -> None:
        self._database.run(f"DELETE FROM mailboxes WHERE {_KEY}", *mailbox[:3])

    def state_of(self, child: Child) -> str:
        """Changes whenever the child's file would, and is far quicker to work out."""
        [state] = self._database.rows(
            f"""SELECT (SELECT count(*) FROM attempts WHERE child = ?1),
                (SELECT count(*) FROM judgements WHERE child = ?1),
                (SELECT sum(stamp) FROM documents WHERE child IN {IDS_OF} OR child = '')""",
            child.id,
        )
        return repr(state)

    def note_written(self, mailbox: Mailbox, state: str) -> None:
        now_ms = int(time.time() * 1000)
        self._database.run(
            f"UPDATE mailboxes SET state = ?, written_ms = ? WHERE {_KEY}", state, now_ms, *mailbox[:3]
        )

    def has_opened(self, fingerprint: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM opened_files WHERE fingerprint = ?", fingerprint))

    def note_opened(self, fingerprint: str, child: Child, folder: Path, written_s: float) -> None:
        self._database.run("INSERT OR REPLACE INTO opened_files VALUES (?, ?)", fingerprint, child.id)
        self._database.run(
            f"UPDATE mailboxes SET heard_ms = min(max(coalesce(heard_ms, 0), ?3), ?4) "
            f"WHERE child IN {IDS_OF} AND folder = ?2",
            *(child.id, str(folder), int(written_s * 1000), int(time.time() * 1000)),
        )
