"""Sessions, and the run of them that meets a goal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice, takewhile

from roarbit.clinic.review.counts import Count, grouped
from roarbit.practice import Goal, Kind, Level, Plan
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress.counting import Term, fits_goal
from roarbit.records import Child, Records, Tally
from roarbit.records.tables.tallies import DayTally


def usual_level(tallies: Iterable[Tally | DayTally]) -> Level | None:
    """That of most practice tries."""
    tries: Counter[str] = Counter()
    for tally in tallies:
        if tally.judged and tally.strand == Kind.PRACTICE:
            tries[tally.level] += tally.judged
    return Level(max(tries, key=tries.__getitem__)) if tries else None


class Session:
    """One sitting, or its work on one sound."""

    def __init__(self, tallies: Sequence[Tally]) -> None:
        self.id, self.sound, self.began_ms = tallies[0].session, tallies[0].sound, tallies[0].order_ms
        self.tallies = tallies

    def by_sound(self) -> list["Session"]:
        return list(map(Session, grouped(self.tallies, lambda tally: tally.sound).values()))

    def count(self, strand: str) -> Count:
        return Count.of_tallies(tally for tally in self.tallies if tally.strand == strand)

    def towards_goal(self, plan: Plan) -> list[Tally]:
        return [
            tally
            for tally in self.tallies
            if tally.strand == Kind.PRACTICE and fits_goal(plan, tally.sound, tally.context, tally.level)
        ]

    @property
    def time(self) -> datetime:
        return self.tallies[0].time

    @property
    def minutes(self) -> float:
        return sum(tally.spent_ms for tally in self.tallies) / 60_000

    @property
    def unjudged(self) -> int:
        return sum(tally.tries - tally.judged for tally in self.tallies)

    @property
    def level(self) -> Level | None:
        return usual_level(self.tallies)


def sessions_of(tallies: Iterable[Tally]) -> list[Session]:
    return list(map(Session, grouped(tallies, lambda tally: tally.session).values()))


def _newest_first(records: Records, child: Child, until: date, at_first: int) -> Iterator[Session]:
    """Reads little more of the history than is used."""
    skip, most = 0, at_first
    while sessions := sessions_of(records.tallies.of(child, sessions=most, skip=skip, until=until)):
        yield from reversed(sessions)
        skip, most = skip + most, 2 * most


@dataclass(frozen=True)
class Step:
    """One step of a run: a session, or short ones that together hold enough tries to tell."""

    first: date
    last: date
    sessions: int
    count: Count
    level: Level | None


def _steps(newest_first: Iterable[Session], plan: Plan) -> Iterator[Step]:
    tallies: list[Tally] = []
    days: list[date] = []
    for session in newest_first:
        if fitting := [tally for tally in session.towards_goal(plan) if tally.judged]:
            tallies += fitting
            days.append(session.time.date())
            if (count := Count.of_tallies(tallies)).n >= LEAST_GOAL_TRIES:
                yield Step(min(days), max(days), len(days), count, usual_level(tallies))
                tallies, days = [], []


@dataclass(frozen=True)
class Standing:
    """How near one goal is to being met."""

    term: Term
    steps: list[Step]
    """The latest, newest first: no more than the goal needs."""

    @classmethod
    def of(cls, records: Records, child: Child, term: Term, until: date = date.max) -> "Standing":
        needed = term.plan.goal.sessions
        sessions = takewhile(
            lambda session: session.began_ms >= term.since_ms, _newest_first(records, child, until, needed)
        )
        within = (session for session in sessions if session.began_ms < term.until_ms)
        return cls(term, list(islice(_steps(within, term.plan), needed)))

    @property
    def goal(self) -> Goal:
        return self.term.plan.goal

    def reaches(self, step: Step) -> bool:
        return 100 * step.count.good >= self.goal.percent * step.count.n

    @property
    def run(self) -> int:
        return len(list(takewhile(self.reaches, self.steps)))

    @property
    def is_met(self) -> bool:
        return self.run == self.goal.sessions

    @property
    def replaced_on(self) -> date | None:
        return self.term.days.last if self.term.days.last < date.max else None
