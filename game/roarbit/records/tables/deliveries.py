"""Which recordings may leave this computer, and how much of each try has gone into exported files."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from roarbit.records.storage.database import Database
from roarbit.records.tables.children import Child, Children
from roarbit.records.tables.readers import Readers, Receipt

THINNED_BEFORE = "thinned_before"
KEPT_DAYS = 90
"""Thinning spares the recordings of so many days before a child's latest try."""
ROUTINE = "(kind != 'probe' AND level != 'talk')"
"""SQL for the tries whose recordings are no longer wanted once they are old."""
_JUDGED = "('good', 'close', 'not_yet')"
MAY_LEAVE_HOME = f"left_out IS NULL AND verdict IN {_JUDGED} AND standing IN {_JUDGED}"
"""SQL for the tries whose sound may be sent.

Any other may be somebody else's voice or family talk, whoever overruled it. The index
`attempts_awaiting_sound` repeats this condition.
"""


class Share(IntEnum):
    """How much of an attempt a file carries, or a computer holds."""

    NOTHING = 0
    TRY = 1
    WHOLE = 2
    """The try and its recording."""


class Delivery(NamedTuple):
    attempt: str
    origin: str
    owed: int
    """The `Share` that should reach every reader."""
    sent: int
    times: int
    """How many files have carried its recording."""


class Deliveries:
    """A `series` names the files of one whole history. Practice files are in the series ""."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, child: Child, series: str = "") -> list[Delivery]:
        """One for each attempt, newest first."""
        rows = self._database.rows(
            f"""SELECT id, origin, 1 + (has_recording AND {MAY_LEAVE_HOME}),
                coalesce(sent, 0), coalesce(times, 0)
            FROM attempts LEFT JOIN deliveries ON attempt = id AND series = ?2
            WHERE child = ?1 ORDER BY order_ms DESC""",
            *(child.id, series),
        )
        return list(map(Delivery._make, rows))

    def has_sent(self, child: Child) -> bool:
        return bool(
            self._database.value(
                "SELECT 1 FROM attempts JOIN deliveries ON attempt = id WHERE child = ? AND sent LIMIT 1",
                child.id,
            )
        )

    def note_sent(self, shares: Mapping[str, Share], series: str = "") -> None:
        with self._database.transaction():
            self._database.run_many(
                "INSERT INTO deliveries SELECT id, ?3, ?2, ?2 = 2 FROM attempts WHERE id = ?1 "
                "ON CONFLICT DO UPDATE SET sent = max(sent, ?2), times = times + (?2 = 2)",
                [(*each, series) for each in shares.items()],
            )

    def end_series(self, child: Child, *, but: str = "") -> None:
        self._database.run(
            "DELETE FROM deliveries WHERE series NOT IN ('', ?2) "
            "AND attempt IN (SELECT id FROM attempts WHERE child = ?1)",
            *(child.id, but),
        )

    def note_lost(self, child: Child, receipt: Receipt) -> int:
        """Marks what a reader lacks as not sent, and returns how many recordings that is.

        A try that is newer than all that the reader has may still be on its way, and is left alone.
        """
        deliveries = self.of(child)
        newest = next((at for at, each in enumerate(deliveries) if each.attempt in receipt), len(deliveries))
        lost = [each for each in deliveries[newest:] if receipt.get(each.attempt, 0) < each.owed]
        self._database.run_many(
            "UPDATE deliveries SET sent = min(sent, ?) WHERE attempt = ? AND series = ''",
            [(receipt.get(each.attempt, 0), each.attempt) for each in lost],
        )
        return sum(each.owed == Share.WHOLE for each in lost)

    def thinned_before(self, child: Child) -> str:
        """The day before which routine recordings are no longer wanted here, or ""."""
        latest = (date.today() - timedelta(KEPT_DAYS)).isoformat()  # the clock may have run ahead back then
        return min(Children(self._database).state(child, THINNED_BEFORE) or "", latest)

    def missing(self, child: Child) -> dict[date, int]:
        """For each day, oldest first, how many recordings should have come from home and have not.

        One that has been erased to make room, here or at home, is not missing.
        """
        lacking = self._database.rows(
            "SELECT id, day FROM attempts INDEXED BY attempts_awaiting_sound WHERE child = ? "
            f"AND was_recorded AND NOT has_recording AND {MAY_LEAVE_HOME} "
            f"AND NOT (day < ? AND {ROUTINE}) ORDER BY day",
            *(child.id, self.thinned_before(child)),
        )
        readers = Readers(self._database)
        receipts = [readers.receipt(home) for home in readers.of(child, "practice")] if lacking else []
        return Counter(
            date.fromisoformat(day)
            for attempt, day in lacking
            if max((each.get(attempt, 0) for each in receipts), default=0) != Share.TRY
        )
