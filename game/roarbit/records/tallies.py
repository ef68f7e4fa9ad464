"""Sums of the attempts in each session."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from roarbit.practice import Kind
from roarbit.records.attempts import local_time
from roarbit.records.children import Child
from roarbit.records.database import Database

_COUNTS = "left_out IS NULL AND standing IN ('good', 'close', 'not_yet')"


class Tally(NamedTuple):
    """The attempts of one session that share a day, a kind, a sound and a scorer."""

    child: str
    session: str
    kind: str
    sound: str
    scorer_version: str
    strictness: int
    day: str
    order_ms: int
    at_ms: int
    offset_min: int
    spent_ms: int
    tries: int
    unusable: int
    other_voice: int
    judged: int
    good: int
    by_grown_up: int
    by_slp: int

    @property
    def time(self) -> datetime:
        return local_time(self.at_ms, self.offset_min)


@dataclass(frozen=True)
class Day:
    day: date
    judged: int
    """Spoken tries that count."""
    good: int
    listening: int
    minutes: float


class Tallies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recount(self, sessions: Iterable[str]) -> None:
        ids = [(session,) for session in sessions]
        self._database.run_many("DELETE FROM tallies WHERE session = ?", ids)
        # Beside min(), SQLite takes at_ms and offset_min from the row that has the minimum.
        self._database.run_many(
            f"""INSERT INTO tallies
            SELECT child, session, kind, sound, scorer_version, strictness, day, min(order_ms), at_ms,
                offset_min, sum(spent_ms), count(*), sum(standing = 'unusable'),
                sum(left_out IS 'other_voice'), sum({_COUNTS}), sum({_COUNTS} AND standing = 'good'),
                sum({_COUNTS} AND standing_judge = 'grown_up'), sum({_COUNTS} AND standing_judge = 'slp')
            FROM attempts WHERE session = ? GROUP BY child, day, kind, sound, scorer_version, strictness""",
            ids,
        )

    def of(self, child: Child, *, latest: int = -1) -> list[Tally]:
        """Oldest first."""
        rows = self._database.rows(
            "SELECT * FROM tallies WHERE child = ? ORDER BY order_ms DESC LIMIT ?", child.id, latest
        )
        return [Tally._make(row) for row in reversed(rows)]

    def week(self, child: Child, today: date) -> list[Day]:
        return week_of(self.of(child), today)


def week_of(tallies: Iterable[Tally], today: date) -> list[Day]:
    """The seven days that end with `today`."""
    days: dict[str, list[Tally]] = {(today - timedelta(back)).isoformat(): [] for back in range(6, -1, -1)}
    for tally in tallies:
        if tally.day in days:
            days[tally.day].append(tally)
    return [
        Day(
            date.fromisoformat(day),
            judged=sum(tally.judged for tally in found if tally.kind != Kind.LISTENING),
            good=sum(tally.good for tally in found if tally.kind != Kind.LISTENING),
            listening=sum(tally.judged for tally in found if tally.kind == Kind.LISTENING),
            minutes=sum(tally.spent_ms for tally in found) / 60_000,
        )
        for day, found in days.items()
    ]
