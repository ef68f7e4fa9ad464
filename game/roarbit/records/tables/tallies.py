"""Sums of the attempts in each session."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from roarbit.practice.progress.attempts import local_time
from roarbit.records.storage.database import Database
from roarbit.records.tables.children import Child
from roarbit_scoring.phonetics.sounds import sound_names

COUNTS = "left_out IS NULL AND standing IN ('good', 'close', 'not_yet')"


class Tally(NamedTuple):
    """The attempts of one session that share a day, a kind, a sound, a level and a scorer."""

    child: str
    session: str
    kind: str
    sound: str
    level: str
    context: str
    is_gfta: bool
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
    judged: int = 0
    """Spoken tries that count."""
    good: int = 0
    listening: int = 0
    minutes: float = 0.0

    @property
    def dose(self) -> int:
        """To set against the plan's daily dose."""
        return self.judged + self.listening


class Tallies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recount(self, sessions: Iterable[str]) -> None:
        ids = [(session,) for session in sessions]
        self._database.run_many("DELETE FROM tallies WHERE session = ?", ids)
        # Beside min(), SQLite takes at_ms and offset_min from the row that has the minimum.
        self._database.run_many(
            f"""INSERT INTO tallies
            SELECT child, session, kind, sound, level, context, game = 'gfta', scorer_version, strictness,
                day, min(order_ms), at_ms, offset_min, sum(spent_ms), count(*), sum(standing = 'unusable'),
                sum(left_out IS 'other_voice'), sum({COUNTS}), sum({COUNTS} AND standing = 'good'),
                sum({COUNTS} AND standing_judge = 'grown_up'), sum({COUNTS} AND standing_judge = 'slp')
            FROM attempts WHERE session = ?
            GROUP BY child, day, kind, sound, level, context, game = 'gfta', scorer_version, strictness""",
            ids,
        )

    def of(self, child: Child, *, sessions: int = -1, skip: int = 0, until: date = date.max) -> list[Tally]:
        """Those of the latest `sessions` sessions but for the `skip` very latest, oldest first."""
        rows = self._database.rows(
            """SELECT * FROM tallies WHERE +child = ?1 AND day <= ?4 AND session IN (
                SELECT DISTINCT session FROM tallies WHERE child = ?1 AND day <= ?4
                ORDER BY order_ms DESC LIMIT ?2 OFFSET ?3
            ) ORDER BY order_ms""",
            *(child.id, sessions, skip, until.isoformat()),
        )
        return list(map(Tally._make, rows))

    def first_day(self, child: Child) -> date | None:
        day = self._database.value("SELECT min(day) FROM tallies WHERE child = ?", child.id)
        return day and date.fromisoformat(day)

    def sounds(self, child: Child) -> list[str]:
        """Those that the child has tried."""
        tried = self._database.column("SELECT DISTINCT sound FROM tallies WHERE child = ?", child.id)
        return [sound for sound in sound_names() if sound in tried]

    def session_count(self, child: Child) -> int:
        return self._database.value("SELECT count(DISTINCT session) FROM tallies WHERE child = ?", child.id)

    def other_voices(self, child: Child) -> int:
        """How many tries are flagged, and left out."""
        return self._database.value("SELECT sum(other_voice) FROM tallies WHERE child = ?", child.id) or 0

    def days(self, child: Child, first: date, last: date) -> list[Day]:
        """Every day from `first` to `last`, with or without practice."""
        rows = self._database.rows(
            """SELECT day, sum(judged * (kind != 'listening')), sum(good * (kind != 'listening')),
                sum(judged * (kind = 'listening')), sum(spent_ms) / 60000.0
            FROM tallies WHERE child = ? AND day BETWEEN ? AND ? GROUP BY day""",
            *(child.id, first.isoformat(), last.isoformat()),
        )
        sums = {day: values for day, *values in rows}
        days = (first + timedelta(since) for since in range((last - first).days + 1))
        return [Day(day, *sums.get(day.isoformat(), ())) for day in days]

    def week(self, child: Child, today: date) -> list[Day]:
        """The seven days that end with `today`."""
        return self.days(child, today - timedelta(6), today)
