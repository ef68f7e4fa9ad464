"""Sums of the attempts in each session. They follow the rules in `practice.progress.counting`."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from roarbit.practice import Goal, Level, Support
from roarbit.practice.asks import Kind
from roarbit.practice.progress.attempts import local_time
from roarbit.practice.progress.counting import Period, PlanHistory, fits_goal, is_spoken, towards_dose
from roarbit.records.storage.database import Database
from roarbit.records.tables.children import Child, Children
from roarbit_scoring.phonetics.sounds import context_labels, playable_sounds

_COUNTS = "left_out IS NULL AND standing IN ('good', 'close', 'not_yet')"
_STRAND = "iif(game = 'gfta' AND kind NOT IN ('shaping', 'listening'), 'gfta', kind)"
_SUPPORT = "iif(cued, 'cued', iif(modelled, 'imitated', 'independent'))"
_FITS = """strand = 'practice' AND sound = ?4 AND level IN (SELECT value FROM json_each(?5))
    AND context IN (SELECT value FROM json_each(?6)) AND support IN (SELECT value FROM json_each(?7))"""


@lru_cache(512)
def _fitting(goal: Goal) -> tuple[str, ...]:
    """The values for `_FITS`: the sound, and each level, context and support that the rule can accept."""
    fitting = [
        (level, context, support)
        for level, context, support in product(Level, context_labels(goal.sound), Support)
        if fits_goal(goal, goal.sound, context, level, support)
    ]
    return goal.sound, *(json.dumps(list(set(each))) for each in zip(*fitting, strict=True))


class Tally(NamedTuple):
    """The attempts of one session that are alike in every field up to `support`."""

    child: str
    day: str
    strand: str
    sound: str
    level: str
    scorer_version: str
    strictness: int
    session: str
    context: str
    support: str
    order_ms: int
    at_ms: int
    offset_min: int
    spent_ms: int
    tries: int
    unusable: int
    other_voice: int
    judged: int
    """Those that count."""
    good: int
    by_grown_up: int
    by_slp: int
    live: int
    """Those made in a session that the SLP ran."""
    began_ms: int
    """When the session began."""

    @property
    def time(self) -> datetime:
        return local_time(self.at_ms, self.offset_min)


class DayTally(NamedTuple):
    """Tallies, summed over a day's sessions, contexts and supports."""

    day: str
    strand: str
    sound: str
    level: str
    scorer_version: str
    strictness: int
    spent_ms: int
    tries: int
    unusable: int
    other_voice: int
    judged: int
    good: int
    by_grown_up: int
    by_slp: int
    live: int


@dataclass(frozen=True)
class Day:
    day: date
    sounds: tuple[str, ...]
    """Those of the day's plan. The counts of tries are of these alone."""
    target: int
    """The daily dose of the day's plan."""
    dose: int
    good: int
    judged: int
    """The practice tries. Accuracy is those that are good, over these."""
    listening: int
    other_voice: int
    """Tries that are left out, for they sound like someone else."""
    minutes: float

    @property
    def is_reached(self) -> bool:
        return self.dose >= self.target


def days_of(tallies: Iterable[DayTally], plans: PlanHistory, period: Period) -> list[Day]:
    """Every day of the period, with or without practice."""
    by_day = defaultdict(list)
    for tally in tallies:
        by_day[tally.day].append(tally)

    def summed(day: date) -> Day:
        plan, found = plans.on(day), by_day[day.isoformat()]
        of_sound = [each for each in found if each.sound in plan.sounds]
        practice = [each for each in of_sound if each.strand == Kind.PRACTICE]
        return Day(
            day,
            plan.sounds,
            plan.daily_dose,
            dose=sum(each.judged for each in found if towards_dose(plan, each.strand, each.sound)),
            good=sum(each.good for each in practice),
            judged=sum(each.judged for each in practice),
            listening=sum(each.judged for each in of_sound if not is_spoken(each.strand)),
            other_voice=sum(each.other_voice for each in of_sound),
            minutes=sum(each.spent_ms for each in found) / 60_000,
        )

    return list(map(summed, period))


class Tallies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recount(self, sessions: Iterable[str]) -> None:
        ids = [(session,) for session in sessions]
        self._database.run_many("DELETE FROM tallies WHERE session = ?", ids)
        # Beside min(), SQLite takes at_ms and offset_min from the row that has the minimum.
        self._database.run_many(
            f"""INSERT INTO tallies
            SELECT child, day, {_STRAND} AS strand, sound, level, scorer_version, strictness, session,
                context, {_SUPPORT} AS support, min(order_ms), at_ms, offset_min, sum(spent_ms),
                count(*), sum(standing = 'unusable'), sum(left_out IS 'other_voice'),
                sum({_COUNTS}), sum({_COUNTS} AND standing = 'good'),
                sum({_COUNTS} AND standing_judge = 'grown_up'), sum({_COUNTS} AND standing_judge = 'slp'),
                count(cueing), (SELECT min(order_ms) FROM attempts WHERE session = ?1)
            FROM attempts WHERE session = ?1
            GROUP BY child, day, strand, sound, level, scorer_version, strictness, context, support""",
            ids,
        )

    def of(self, child: Child, *, sessions: int = -1, skip: int = 0, until: date = date.max) -> list[Tally]:
        """Those of the latest `sessions` sessions but for the `skip` very latest, oldest first."""
        return self._of_sessions("day <= ?4", child.id, sessions, skip, until.isoformat())

    def towards(self, child: Child, goal: Goal, *, sessions: int = -1, skip: int = 0) -> list[Tally]:
        """As `of`, but only the tallies that count towards a goal, and only the sessions that have some."""
        sound, levels, contexts, supports = _fitting(goal)
        has_reached_its_level = self._database.value(
            "SELECT 1 FROM tallies INDEXED BY tallies_by_level WHERE child = ? AND strand = 'practice' "
            "AND sound = ? AND level IN (SELECT value FROM json_each(?)) LIMIT 1",
            *(child.id, sound, levels),
        )
        if not has_reached_its_level:  # as is so for months, and would take the longest to find below
            return []
        return self._of_sessions(_FITS, child.id, sessions, skip, sound, levels, contexts, supports)

    def _of_sessions(self, where: str, *values: object) -> list[Tally]:
        rows = self._database.rows(
            f"""SELECT * FROM tallies INDEXED BY tallies_by_session WHERE child = ?1 AND {where}
            AND session IN (
                SELECT DISTINCT session FROM tallies INDEXED BY tallies_by_child WHERE child = ?1 AND {where}
                ORDER BY order_ms DESC LIMIT ?2 OFFSET ?3
            ) ORDER BY order_ms""",
            *values,
        )
        return list(map(Tally._make, rows))

    def by_day(self, child: Child, period: Period) -> list[DayTally]:
        """Oldest first."""
        rows = self._database.rows(
            """SELECT day, strand, sound, level, scorer_version, strictness, sum(spent_ms), sum(tries),
                sum(unusable), sum(other_voice), sum(judged), sum(good), sum(by_grown_up), sum(by_slp),
                sum(live)
            FROM tallies WHERE child = ? AND day BETWEEN ? AND ?
            GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6""",
            *(child.id, period.first.isoformat(), period.last.isoformat()),
        )
        return list(map(DayTally._make, rows))

    def played(self, child: Child, until: date = date.max) -> Period | None:
        """From the child's first day to their latest."""
        [(first, last)] = self._database.rows(
            """SELECT (SELECT min(day) FROM tallies WHERE child = ?1),
                (SELECT max(day) FROM tallies WHERE child = ?1 AND day <= ?2)""",
            *(child.id, until.isoformat()),
        )
        return Period(date.fromisoformat(first), date.fromisoformat(last)) if last else None

    def sounds(self, child: Child) -> list[str]:
        """Those that the child has tried."""
        tried = self._database.column("SELECT DISTINCT sound FROM tallies WHERE child = ?", child.id)
        return [sound for sound in playable_sounds() if sound in tried]

    def session_count(self, child: Child) -> int:
        return self._database.value("SELECT count(DISTINCT session) FROM tallies WHERE child = ?", child.id)

    def live_days(self) -> list[date]:
        """Those on which the SLP ran a session with any child, oldest first."""
        days = self._database.column("SELECT DISTINCT day FROM tallies WHERE live > 0 ORDER BY day")
        return list(map(date.fromisoformat, days))

    def live_sessions(self, day: date) -> list[tuple[str, str]]:
        """The ids of each child and their session, in the order that they began."""
        return self._database.rows(
            "SELECT child, session FROM tallies WHERE live > 0 AND day = ? "
            "GROUP BY child, session ORDER BY min(order_ms)",
            day.isoformat(),
        )

    def other_voices(self, child: Child) -> int:
        """How many tries are flagged, and left out."""
        return self._database.value("SELECT sum(other_voice) FROM tallies WHERE child = ?", child.id) or 0

    def days(self, child: Child, period: Period) -> list[Day]:
        return days_of(self.by_day(child, period), PlanHistory(Children(self._database).plans(child)), period)

    def week(self, child: Child, today: date) -> list[Day]:
        """The seven days that end with `today`."""
        return self.days(child, Period.ending(today, 7))
