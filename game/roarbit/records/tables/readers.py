"""The other computers that a child's records are exchanged with, and what each last said that it holds."""

import json
import time
from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from roarbit.practice.progress.attempts import DAY_MS
from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import IDS_OF
from roarbit.records.tables.children import Child

Sends = Literal["practice", "plan"]
"""What a computer sends: "practice" from a home, and "plan" from a clinic."""
Receipt = Mapping[str, int]
"""The `Share` that a computer holds of each try, and of each picture and recording of a word list."""

_SILENT_DAYS = 35
"""A reader who is silent for longer is no longer packed for. Its next file brings it all that it lacks."""


class Reader(NamedTuple):
    child: str
    """The record that its files are about."""
    computer: str
    sends: Sends
    stamp: int
    heard_ms: int
    awaited: int
    """How many of a home's tries have not arrived here."""


class Readers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, child: Child, sends: Sends | None = None) -> list[Reader]:
        """The child's readers, the most recently heard from first."""
        rows = self._database.rows(
            f"SELECT {', '.join(Reader._fields)} FROM readers WHERE child IN {IDS_OF} "
            "AND sends = coalesce(?2, sends) ORDER BY heard_ms DESC, computer",
            *(child.id, sends),
        )
        return list(map(Reader._make, rows))

    def active(self, child: Child, sends: Sends | None = None) -> list[Reader]:
        """The readers that were heard from lately or, if there is none, the latest one."""
        known, now_ms = self.of(child, sends), time.time() * 1000
        return [each for each in known if abs(now_ms - each.heard_ms) < _SILENT_DAYS * DAY_MS] or known[:1]

    def heard(self, child: Child, sends: Sends, record: str | None = None) -> datetime | None:
        """When a new file of this kind was last opened."""
        times = (each.heard_ms for each in self.of(child, sends) if record in (None, each.child))
        return next((datetime.fromtimestamp(ms / 1000) for ms in times if ms), None)

    def receipt(self, reader: Reader) -> Receipt:
        return json.loads(
            self._database.value("SELECT receipt FROM readers WHERE child = ? AND computer = ?", *reader[:2])
        )

    def note(self, record: str, computer: str, sends: Sends, stamp: int, receipt: Receipt) -> bool:
        """Stores a receipt if its file is that computer's latest, and says whether it was.

        A file that does not name its computer is always taken to be the latest.
        """
        with self._database.transaction():
            if computer:
                self._database.run(
                    "DELETE FROM readers WHERE child = ? AND computer = '' AND sends = ?", record, sends
                )
            return bool(
                self._database.run(
                    "INSERT INTO readers VALUES (?1, ?2, ?3, ?4, ?5, 0, ?6) ON CONFLICT DO UPDATE "
                    "SET sends = ?3, stamp = ?4, heard_ms = ?5, receipt = ?6 "
                    "WHERE stamp < ?4 OR computer = ''",
                    *(record, computer, sends, stamp, int(time.time() * 1000), json.dumps(receipt)),
                )
            )

    def recount(self, id_: str) -> None:
        """Works out `Reader.awaited` again. Call it whenever tries have arrived."""
        self._database.run(
            "UPDATE readers SET awaited = ("
            "SELECT count(*) FROM json_each(receipt) AS held "
            "WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE attempts.id = held.key)"
            f") WHERE child IN {IDS_OF} AND sends = 'practice'",
            id_,
        )

    def awaited(self, child: Child) -> int:
        """How many tries a home says that it has, and that are not here."""
        return max((each.awaited for each in self.active(child, "practice")), default=0)
