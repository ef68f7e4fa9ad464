"""What has been sent to the clinic, and what the clinic says that it has."""

from collections.abc import Iterable, Mapping
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from roarbit.records.storage.database import Database
from roarbit.records.tables.children import Child

_JUDGED = "('good', 'close', 'not_yet')"
MAY_LEAVE_HOME = f"left_out IS NULL AND verdict IN {_JUDGED} AND standing IN {_JUDGED}"
"""Whose sound may be sent. Any other may be somebody else's voice or family talk, whoever overruled it.

The index `attempts_awaiting_sound` repeats this condition.
"""


class Share(IntEnum):
    """How much of an attempt."""

    NOTHING = 0
    TRY = 1
    WHOLE = 2
    """The try and its recording."""


class Delivery(NamedTuple):
    attempt: str
    order_ms: int
    owed: int
    """The `Share` that should reach the clinic."""
    sent: int
    confirmed: int
    times: int
    """How many files have carried its recording."""


class Deliveries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, child: Child) -> list[Delivery]:
        """One for each attempt, newest first."""
        rows = self._database.rows(
            f"""SELECT id, order_ms, 1 + (has_recording AND {MAY_LEAVE_HOME}),
                coalesce(sent, 0), coalesce(confirmed, 0), coalesce(times, 0)
            FROM attempts LEFT JOIN deliveries ON attempt = id WHERE child = ? ORDER BY order_ms DESC""",
            child.id,
        )
        return list(map(Delivery._make, rows))

    def note_sent(self, shares: Mapping[str, Share]) -> None:
        with self._database.transaction():
            self._database.run_many(
                "INSERT INTO deliveries SELECT id, ?2, 0, ?2 = 2 FROM attempts WHERE id = ?1 "
                "ON CONFLICT (attempt) DO UPDATE SET sent = max(sent, ?2), times = times + (?2 = 2)",
                shares.items(),
            )

    def receipt(self, child: Child) -> list[tuple[str, Share]]:
        """How much this computer has of each attempt."""
        rows = self._database.rows("SELECT id, has_recording FROM attempts WHERE child = ?", child.id)
        return [(id_, Share.WHOLE if whole else Share.TRY) for id_, whole in rows]

    def note_receipt(self, child: Child, receipt: Iterable[tuple[str, Share]]) -> None:
        """What the clinic lacks counts as not sent, unless it is newer than all that it has.

        That may still be on its way, and goes again anyway until it is confirmed.
        """
        held, deliveries = dict(receipt), self.of(child)
        newest = next((at for at, each in enumerate(deliveries) if each.attempt in held), len(deliveries))
        changed = []
        for at, each in enumerate(deliveries):
            confirmed = held.get(each.attempt, Share.NOTHING)
            sent = each.sent if at < newest else confirmed
            if (sent, confirmed) != (each.sent, each.confirmed):
                changed.append((each.attempt, sent, confirmed, each.times))
        self._database.run_many("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?)", changed)

    def missing(self, child: Child) -> dict[date, int]:
        """For each day, oldest first, how many recordings should have come from home and have not."""
        rows = self._database.rows(
            "SELECT day, count(*) FROM attempts INDEXED BY attempts_awaiting_sound "
            f"WHERE child = ? AND was_recorded AND NOT has_recording AND {MAY_LEAVE_HOME} GROUP BY day",
            child.id,
        )
        return {date.fromisoformat(day): count for day, count in rows}
