"""How near each goal is to being met."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice, takewhile

from roarbit.clinic.review.counts import Count, Yardstick, yardsticks
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.sessions import Session
from roarbit.practice import Goal, Kind
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress.counting import Term, fits_goal
from roarbit.records import Tally


@dataclass(frozen=True)
class GoalStep:
    """One step of a run: a session, or short ones that together hold enough tries to tell."""

    first: date
    last: date
    sessions: int
    count: Count
    tallies: Sequence[Tally]

    @property
    def yardsticks(self) -> set[Yardstick]:
        return yardsticks(self.tallies)


def fitting(session: Session, goal: Goal) -> list[Tally]:
    return [
        each
        for each in session.tallies
        if each.judged
        and each.strand == Kind.PRACTICE
        and fits_goal(goal, each.sound, each.context, each.level, each.support)
    ]


def _steps(sessions: Iterable[Session], goal: Goal) -> Iterator[GoalStep]:
    tallies: list[Tally] = []
    days: list[date] = []
    for session in sessions:
        if found := fitting(session, goal):
            tallies += found
            days.append(date.fromisoformat(found[0].day))
            if (count := Count.of_tallies(tallies)).n >= LEAST_GOAL_TRIES:
                yield GoalStep(min(days), max(days), len(days), count, tallies)
                tallies, days = [], []


def _within(term: Term, newest_first: Iterable[Session]) -> Iterator[Session]:
    since = takewhile(lambda session: session.began_ms >= term.since_ms, newest_first)
    return (session for session in since if term.holds_at(session.began_ms))


class Standing:
    """From the latest sessions alone."""

    def __init__(self, term: Term, newest_first: Iterable[Session]) -> None:
        self.term, self.goal = term, term.goal
        self.steps = list(islice(_steps(_within(term, newest_first), self.goal), self.goal.sessions))
        """Newest first: no more than the goal needs."""

    def reaches(self, step: GoalStep) -> bool:
        return 100 * step.count.good >= self.goal.percent * step.count.n

    @property
    def run(self) -> int:
        return len(list(takewhile(self.reaches, self.steps)))

    @property
    def is_met(self) -> bool:
        return self.run == self.goal.sessions

    @property
    def title(self) -> str:
        until = f" until {long_day(self.ended_on)}" if self.ended_on else ""
        return "Standard goal" if self.term.is_standard else f"Goal{until}"

    @property
    def ended_on(self) -> date | None:
        return self.term.days.last if self.term.days.last < date.max else None


class Course(Standing):
    """With all of the goal's history."""

    def __init__(self, term: Term, newest_first: Sequence[Session]) -> None:
        super().__init__(term, newest_first)
        sessions = list(_within(term, newest_first))
        self.history = list(_steps(sessions, self.goal))[::-1]
        """Oldest first."""
        self.baseline = next(_steps(reversed(sessions), self.goal), None)
        """The first tries that fitted. The goal may also have a baseline of the SLP's own."""

    @property
    def first_met_on(self) -> date | None:
        run = 0
        for step in self.history:
            if (run := run + 1 if self.reaches(step) else 0) == self.goal.sessions:
                return step.last
        return None
