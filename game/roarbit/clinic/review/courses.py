"""Each goal from where the child began to where they stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from roarbit.clinic.review.counts import Count
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.goals import GoalEvidence, GoalStep, Standing
from roarbit.clinic.review.sessions import Session, sessions_of
from roarbit.practice import Kind, Level
from roarbit.practice.progress.history import PlanHistory, Term
from roarbit.practice.progress.period import Period
from roarbit.records import Tally

_MOST_TRIES_BEFORE_A_BASELINE = 50
"""Half a day's dose. A figure that comes after more work than this is no longer where the child began."""


@dataclass(frozen=True)
class Beginning:
    """Where a child stood when a goal was set that they could not yet be asked."""

    day: date
    level: Level | None
    """None if the child had only lessons."""
    count: Count

    @classmethod
    def of(cls, tallies: Sequence[Tally]) -> "Beginning":
        level = Session(tallies).level
        at_level = (each for each in tallies if each.strand == Kind.PRACTICE and each.level == level)
        return cls(date.fromisoformat(tallies[0].day), level, Count.of_tallies(at_level))

    def __str__(self) -> str:
        where = f"at {self.level.label}, {self.count}," if self.level else "in lessons"
        return f"the child began {where} on {long_day(self.day)}"


class Course(Standing):
    """A goal's standing, with where the child began. The goal may also have a baseline that the SLP typed."""

    def __init__(self, term: Term, evidence: GoalEvidence) -> None:
        super().__init__(term, evidence)
        self.baseline: GoalStep | None = None
        """The first step that the SLP judged, or else the first of practice, if it came early enough."""
        self.beginning: Beginning | None = None
        first = evidence.records.tallies.first_of(
            evidence.child, term, evidence.until, _MOST_TRIES_BEFORE_A_BASELINE
        )
        for step in self.own.history[:1]:
            earlier = (each.judged for each in first if each.day < step.last.isoformat())
            if sum(earlier) <= _MOST_TRIES_BEFORE_A_BASELINE:
                self.baseline = step
                return
        before = list[Tally]()
        for session in sessions_of(first):
            if self.practice.history and session.id == self.practice.history[0].tallies[-1].session:
                self.baseline = self.practice.history[0]
                return
            before += session.tallies
            if sum(each.judged for each in before) > _MOST_TRIES_BEFORE_A_BASELINE:
                self.beginning = Beginning.of(before)
                return


def courses_in(period: Period, plans: PlanHistory, evidence: GoalEvidence, sound: str = "") -> list[Course]:
    """Each goal of the period as it stood at the end: all of them, or only those of `sound`.

    A goal that has ended is shown only if the SLP wrote it, and it has evidence in the period.
    """
    terms = (term for term in plans.terms_in(period) if not sound or sound in term.goal.sounds)
    return [
        course
        for course in (Course(term, evidence) for term in terms)
        if not course.ended_on
        or (
            not course.term.is_standard
            and any(step.last in period for step in (*course.practice.steps, *course.own.steps))
        )
    ]
