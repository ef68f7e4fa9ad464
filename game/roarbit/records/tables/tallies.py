"""Sums of the attempts in each session. SQL only adds up: `practice.progress.counting` says what counts."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from roarbit.practice import Goal, Level, Support
from roarbit.practice.asks import Kind
from roarbit.practice.progress.attempts import Judge, LeftOut, local_time
from roarbit.practice.progress.counting import (
    counts,
    fits_goal,
    is_spoken,
    narrow_context_of,
    strand,
    support_of,
    towards_dose,
)
from roarbit.practice.progress.history import PlanHistory, Term
from roarbit.practice.progress.period import Period
from roarbit.records.storage.database import Database
from roarbit.records.tables.children import Child, Children
from roarbit_scoring.phonetics.sounds import goal_labels, playable_sounds
from roarbit_scoring.results import Verdict

_ALIKE = (
    "child, day, kind, game, sound, level, scorer_version, strictness, context, cued, modelled, "
    "pronunciation, taught, standing, standing_judge, left_out"
)
_FITS = """sound = ?4 AND level || ' ' || narrow_context IN (SELECT value FROM json_each(?5))
    AND support IN (SELECT value FROM json_each(?6))"""


@lru_cache(512)
def _values_that_fit(goal: Goal) -> tuple[str, str, str]:
    """A plain goal's values for `_FITS`: its sound, and each level with context, and support, that fits."""
    fitting = [
        (f"{level} {context}", support)
        for level, context, support in product(Level, goal_labels(goal.sound), Support)
        if fits_goal(goal, goal.sound, context, level, support)
    ]
    places, supports = (json.dumps(list(set(each))) for each in zip(*fitting, strict=True))
    return goal.sound, places, supports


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
    narrow_context: str
    support: str
    order_ms: int
    at_ms: int
    offset_min: int
    spent_ms: int
    tries: int
    unusable: int
    other_voice: int
    judged: int
    """How many of the tries count. `good`, `by_grown_up` and `by_slp` are among these."""
    good: int
    by_grown_up: int
    by_slp: int
    live: int
    """How many of the tries were made in a session that the SLP ran."""
    began_ms: int
    """When the session began, by the clock of the computer that it was played on."""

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


class GoalTally(NamedTuple):
    """The tallies of one session, under one scorer, that count towards a goal."""

    began_ms: int
    session: str
    day: str
    is_live: bool
    is_probe: bool
    scorer_version: str
    strictness: int
    judged: int
    good: int
    by_grown_up: int
    by_slp: int


@dataclass(frozen=True)
class Day:
    day: date
    sounds: tuple[str, ...]
    """The sounds of the day's plan. Every count of tries but `outside` is of these alone."""
    target: int
    """The daily dose of the day's plan."""
    dose: int
    good: int
    judged: int
    """The practice tries that count. Accuracy is `good` over `judged`."""
    listening: int
    other_voice: int
    """Tries that are left out, for they sound like someone else."""
    outside: int
    """Spoken tries of sounds that the plan does not have."""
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
        sounds, judged = plan.sounds, Counter[tuple[str, str]]()
        for each in found:
            judged[each.strand, each.sound] += each.judged
        of_sound = [each for each in found if each.sound in sounds]
        practice = [each for each in of_sound if each.strand == Kind.PRACTICE]
        return Day(
            day,
            sounds,
            plan.daily_dose,
            dose=sum(tries for alike, tries in judged.items() if towards_dose(plan, *alike)),
            good=sum(each.good for each in practice),
            judged=sum(each.judged for each in practice),
            listening=sum(each.judged for each in of_sound if not is_spoken(each.strand)),
            other_voice=sum(each.other_voice for each in of_sound),
            outside=sum(each.judged for each in found if is_spoken(each.strand) and each.sound not in sounds),
            minutes=sum(each.spent_ms for each in found) / 60_000,
        )

    return list(map(summed, period))


def _tallies_of(session: str, groups: list[Any]) -> list[Tally]:
    """One session's tallies. Each of `groups` sums attempts that are `_ALIKE`, in the order of play."""
    firsts: dict[tuple[Any, ...], list[int]] = {}
    sums: dict[tuple[Any, ...], list[tuple[int, ...]]] = defaultdict(list)
    for child, day, kind, game, sound, level, version, strictness, context, cued, modelled, *rest in groups:
        pronunciation, taught, standing, judge, left_out, *first, spent_ms, tries, live = rest
        how = context, narrow_context_of(sound, context, pronunciation, taught), support_of(cued, modelled)
        key = child, day, strand(kind, game), sound, level, version, strictness, session, *how
        judged = tries * counts(standing, left_out)
        firsts.setdefault(key, first)
        sums[key].append(
            (
                spent_ms,
                tries,
                tries * (standing == Verdict.UNUSABLE),
                tries * (left_out == LeftOut.OTHER_VOICE),
                judged,
                judged * (standing == Verdict.GOOD),
                judged * (judge == Judge.GROWN_UP),
                judged * (judge == Judge.SLP),
                live,
            )
        )
    began_ms = min((at_ms for _, at_ms, _ in firsts.values()), default=0)
    return [
        Tally._make((*key, *first, *map(sum, zip(*sums[key], strict=True)), began_ms))
        for key, first in firsts.items()
    ]


class Tallies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recount(self, sessions: Iterable[str]) -> None:
        sessions = list(sessions)
        self._database.run_many("DELETE FROM tallies WHERE session = ?", [(each,) for each in sessions])
        for session in sessions:
            # Beside min(), SQLite takes at_ms and offset_min from the row that has the minimum.
            groups = self._database.rows(
                f"""SELECT {_ALIKE}, min(order_ms) AS first, at_ms, offset_min, sum(spent_ms), count(*),
                    count(cueing)
                FROM attempts WHERE session = ? GROUP BY {_ALIKE} ORDER BY first""",
                session,
            )
            self._database.run_many(
                f"INSERT INTO tallies VALUES ({', '.join('?' * len(Tally._fields))})",
                _tallies_of(session, groups),
            )

    def of(self, child: Child, *, sessions: int = -1, skip: int = 0, until: date = date.max) -> list[Tally]:
        """The tallies of the latest `sessions` sessions, after skipping `skip` of them. Oldest first."""
        rows = self._database.rows(
            """SELECT * FROM tallies INDEXED BY tallies_by_session WHERE child = ?1 AND day <= ?4
            AND session IN (
                SELECT DISTINCT session FROM tallies INDEXED BY tallies_by_child
                WHERE child = ?1 AND day <= ?4 ORDER BY order_ms DESC LIMIT ?2 OFFSET ?3
            ) ORDER BY order_ms""",
            *(child.id, sessions, skip, until.isoformat()),
        )
        return list(map(Tally._make, rows))

    def first_of(self, child: Child, term: Term, until: date, tries: int) -> list[Tally]:
        """The tallies that count in a goal's sounds, from its first sessions, up to just past `tries`."""
        where = """child = ?1 AND sound IN (SELECT value FROM json_each(?2)) AND strand != 'listening'
            AND judged > 0 AND day <= ?3 AND began_ms >= ?4 AND began_ms < ?5"""
        select = f"""SELECT * FROM tallies INDEXED BY tallies_by_start WHERE {where} AND began_ms = (
                SELECT min(began_ms) FROM tallies INDEXED BY tallies_by_start WHERE {where}
            ) ORDER BY order_ms"""
        found: list[Tally] = []
        while sum(each.judged for each in found) <= tries:
            since_ms = found[-1].began_ms + 1 if found else term.since_ms
            values = child.id, json.dumps(term.goal.sounds), until.isoformat(), since_ms, term.until_ms
            if not (rows := self._database.rows(select, *values)):
                break
            found += map(Tally._make, rows)
        return found

    def of_session(self, session: str) -> list[Tally]:
        rows = self._database.rows("SELECT * FROM tallies WHERE session = ? ORDER BY order_ms", session)
        return list(map(Tally._make, rows))

    def _fitting(self, child: Child, term: Term, until: date, index: str, where: str) -> list[GoalTally]:
        """The tallies that fit a goal, from sessions that began in its term, in order of their clocks."""
        rows = [
            row
            for part in term.goal.parts
            for row in self._database.rows(
                f"""SELECT began_ms, session, max(day), max(live) > 0, strand = 'probe', scorer_version,
                    strictness, sum(judged), sum(good), sum(by_grown_up), sum(by_slp)
                FROM tallies INDEXED BY {index}
                WHERE child = ?1 AND began_ms >= ?2 AND began_ms < ?3 AND {_FITS} AND day <= ?7 AND {where}
                GROUP BY began_ms, session, scorer_version, strictness, strand""",
                *(child.id, term.since_ms, term.until_ms, *_values_that_fit(part), until.isoformat()),
            )
        ]
        return list(map(GoalTally._make, sorted(rows)))

    def towards(self, child: Child, term: Term, until: date) -> list[GoalTally]:
        """The practice that fits a goal, whoever judged it."""
        return self._fitting(child, term, until, "tallies_by_goal", "strand = 'practice' AND judged > 0")

    def judged_by_slp(self, child: Child, term: Term, until: date) -> list[GoalTally]:
        """The SLP's live practice and probes that fit a goal. Rated home practice is a biased sample."""
        where = "by_slp > 0 AND by_slp = judged AND (strand = 'probe' OR (strand = 'practice' AND live > 0))"
        return self._fitting(child, term, until, "tallies_by_slp", where)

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
        """The period from the child's first day of play to their latest."""
        [(first, last)] = self._database.rows(
            """SELECT (SELECT min(day) FROM tallies WHERE child = ?1),
                (SELECT max(day) FROM tallies WHERE child = ?1 AND day <= ?2)""",
            *(child.id, until.isoformat()),
        )
        return Period(date.fromisoformat(first), date.fromisoformat(last)) if last else None

    def latest_day(self, child: Child) -> date | None:
        """The date on the tries that were made last, which a wrong clock may have put anywhere."""
        day = self._database.value(
            "SELECT day FROM tallies INDEXED BY tallies_by_child "
            "WHERE child = ? ORDER BY order_ms DESC LIMIT 1",
            child.id,
        )
        return day and date.fromisoformat(day)

    def sounds(self, child: Child) -> list[str]:
        """The sounds that the child has tried."""
        tried = self._database.column("SELECT DISTINCT sound FROM tallies WHERE child = ?", child.id)
        return [sound for sound in playable_sounds() if sound in tried]

    def session_count(self, child: Child) -> int:
        return self._database.value("SELECT count(DISTINCT session) FROM tallies WHERE child = ?", child.id)

    def live_days(self) -> list[date]:
        """The days on which the SLP ran a session with any child, oldest first."""
        days = self._database.column("SELECT DISTINCT day FROM tallies WHERE live > 0 ORDER BY day")
        return list(map(date.fromisoformat, days))

    def live_sessions(self, day: date) -> list[tuple[str, str]]:
        """A (child id, session id) pair for each of the day's live sessions, in the order that they began."""
        return self._database.rows(
            "SELECT child, session FROM tallies WHERE live > 0 AND day = ? "
            "GROUP BY child, session ORDER BY min(order_ms)",
            day.isoformat(),
        )

    def other_voices(self, child: Child) -> int:
        """How many tries are left out as another voice."""
        return self._database.value("SELECT sum(other_voice) FROM tallies WHERE child = ?", child.id) or 0

    def days(self, child: Child, period: Period) -> list[Day]:
        return days_of(self.by_day(child, period), PlanHistory(Children(self._database).plans(child)), period)

    def week(self, child: Child, today: date) -> list[Day]:
        """The seven days that end with `today`."""
        return self.days(child, Period.ending(today, 7))
