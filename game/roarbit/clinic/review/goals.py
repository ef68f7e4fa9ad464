"""How near each goal is to being met, worked out forwards: no later session changes an earlier step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from roarbit.clinic.review.counts import Count, Yardstick, grouped, yardsticks
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.sessions import Session
from roarbit.practice import Goal, Kind, Level
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress.counting import fits_goal, is_spoken
from roarbit.practice.progress.history import Term
from roarbit.records import Tally
from roarbit.records.tables.tallies import GoalTally

_MOST_TRIES_BEFORE_A_BASELINE = 50
"""Half a day's dose. A figure that comes after more work than this is no longer where the child began."""


@dataclass(slots=True)
class GoalStep:
    """One step of a run: a session, or short ones that together hold enough tries to tell."""

    tallies: list[GoalTally]
    good: int = 0
    n: int = 0

    @property
    def first(self) -> date:
        return date.fromisoformat(min(each.day for each in self.tallies))

    @property
    def last(self) -> date:
        return date.fromisoformat(max(each.day for each in self.tallies))

    @property
    def sessions(self) -> int:
        return len({each.session for each in self.tallies})

    @property
    def count(self) -> Count:
        return Count.of_tallies(self.tallies)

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


def _steps(tallies: Iterable[GoalTally]) -> Iterator[GoalStep]:
    """A short session waits for the next of its own kind: live tries are never pooled with any others."""
    waiting: dict[bool, GoalStep] = {}
    for found in grouped(tallies, lambda each: each.session).values():
        step = waiting.pop(found[0].is_live, None) or GoalStep([])
        step.tallies += found
        for each in found:
            step.good, step.n = step.good + each.good, step.n + each.judged
        if step.n >= LEAST_GOAL_TRIES:
            yield step
        else:
            waiting[found[0].is_live] = step


class Standing:
    def __init__(self, term: Term, tallies: Iterable[GoalTally]) -> None:
        """`tallies` are those that count towards the goal, oldest first."""
        self.term, self.goal = term, term.goal
        self.history = list(_steps(tallies))
        """Oldest first."""
        self.run = 0
        """How many of the latest steps reach the goal, up to as many as it asks for."""
        self.met_on: date | None = None
        for step in self.history:
            self.run = min(self.run + 1, self.goal.sessions) if self.reaches(step) else 0
            if self.run == self.goal.sessions and not self.met_on:
                self.met_on = step.last

    def reaches(self, step: GoalStep) -> bool:
        return self.goal.is_reached_by(step.good, step.n)

    @property
    def steps(self) -> list[GoalStep]:
        """Newest first: no more than the goal needs."""
        return self.history[: -self.goal.sessions - 1 : -1]

    @property
    def is_met(self) -> bool:
        """A goal that has been met stays met."""
        return self.met_on is not None

    @property
    def has_slipped(self) -> bool:
        return self.is_met and self.run < self.goal.sessions

    @property
    def state(self) -> str:
        run = f"{self.run} of {self.goal.sessions}"
        if not self.met_on:
            return f"Not yet met ({run})"
        return f"Met on {long_day(self.met_on)}" + f", but not kept up since ({run})" * self.has_slipped

    @property
    def title(self) -> str:
        until = f" until {long_day(self.ended_on)}" if self.ended_on else ""
        return "Standard goal" if self.term.is_standard else f"Goal{until}"

    @property
    def ended_on(self) -> date | None:
        return self.term.days.last if self.term.days.last < date.max else None


@dataclass(frozen=True)
class Beginning:
    """Where a child stood when a goal was set that they could not yet be asked."""

    day: date
    level: Level | None
    """None in lessons."""
    count: Count

    def __str__(self) -> str:
        where = f"at {self.level.label}, {self.count}," if self.level else "in lessons"
        return f"the child began {where} on {long_day(self.day)}"


class Course(Standing):
    """With where the child began. The goal may also have a baseline of the SLP's own."""

    def __init__(self, term: Term, tallies: Iterable[GoalTally], sessions: Iterable[Session]) -> None:
        super().__init__(term, tallies)
        self.baseline: GoalStep | None = None
        """The first step, if it came before the work had got under way."""
        self.beginning: Beginning | None = None
        first, before = self.history[:1], list[Tally]()
        for session in sorted(sessions, key=lambda each: each.began_ms):
            if first and session.id == first[0].tallies[-1].session:
                self.baseline = first[0]
                return
            if term.since_ms <= session.began_ms < term.until_ms:
                of_sound = (each for each in session.tallies if each.sound == self.goal.sound)
                before += [each for each in of_sound if each.judged and is_spoken(each.strand)]
            if sum(each.judged for each in before) > _MOST_TRIES_BEFORE_A_BASELINE:
                self.beginning = _beginning(before)
                return


def _beginning(tallies: Sequence[Tally]) -> Beginning:
    level = Session(tallies).level
    at_level = (each for each in tallies if each.strand == Kind.PRACTICE and each.level == level)
    return Beginning(date.fromisoformat(tallies[0].day), level, Count.of_tallies(at_level))
