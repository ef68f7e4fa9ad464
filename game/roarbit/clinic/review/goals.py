"""How near each goal is to being met, worked out forwards: no later session changes an earlier step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from msgspec.structs import replace

from roarbit.clinic.review.counts import Count, Yardstick, grouped, yardsticks
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.sessions import Session
from roarbit.practice import Goal, Kind
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress.counting import fits_goal, is_within
from roarbit.practice.progress.history import Term
from roarbit.records import Child, Records, Tally
from roarbit.records.tables.clinical import Entry, EntrySource
from roarbit.records.tables.tallies import GoalTally

_DAYS_BETWEEN_PROBES = 7
_WEEKS_TO_CHECKS = (2, 6, 14, 26)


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
        and fits_goal(goal, each.sound, each.narrow_context, each.level, each.support)
    ]


def _steps(groups: Iterable[list[GoalTally]]) -> Iterator[GoalStep]:
    """Pools short sessions until a step has enough tries. Live tries are never pooled with others."""
    waiting: dict[bool, GoalStep] = {}
    for found in groups:
        step = waiting.pop(found[0].is_live, None) or GoalStep([])
        step.tallies += found
        for each in found:
            step.good, step.n = step.good + each.good, step.n + each.judged
        if step.n >= LEAST_GOAL_TRIES:
            yield step
        else:
            waiting[found[0].is_live] = step


def _by_day(tallies: Iterable[GoalTally]) -> Iterator[list[GoalTally]]:
    """Groups all that the SLP judged on one day as one session. A day with a full probe uses it alone."""
    for _, found in sorted(grouped(tallies, lambda each: each.day).items()):
        probes = [each for each in found if each.is_probe]
        counted = probes if sum(each.judged for each in probes) >= LEAST_GOAL_TRIES else found
        yield [each._replace(is_live=True) for each in counted]


def _as_tally(entry: Entry) -> GoalTally:
    day, by_parent = entry.day.isoformat(), entry.trials * (entry.source is EntrySource.HOMEWORK)
    counts = entry.trials, entry.good, by_parent, entry.trials - by_parent
    return GoalTally(0, day, day, True, entry.source is EntrySource.PROBE, "", 0, *counts)


class Run:
    """The steps of one kind of evidence for a goal, and how many of them in a row reach it."""

    def __init__(self, goal: Goal, sessions: Iterable[list[GoalTally]]) -> None:
        self._goal = goal
        self.history = list(_steps(sessions))
        """Oldest first."""
        self.length = 0
        """How many of the latest steps reach the goal, up to as many as it asks for."""
        self.completed_on: date | None = None
        for step in self.history:
            self.length = min(self.length + 1, goal.sessions) if goal.is_reached_by(step.good, step.n) else 0
            if self.length == goal.sessions and not self.completed_on:
                self.completed_on = step.last

    @property
    def steps(self) -> list[GoalStep]:
        """The latest steps, newest first, and no more than the goal needs."""
        return self.history[: -self._goal.sessions - 1 : -1]


class GoalEvidence:
    """All that is known of one child's goals, up to a day."""

    def __init__(self, records: Records, child: Child, until: date) -> None:
        self.records, self.child, self.until = records, child, until
        entries = records.clinical.entries.of(child).values()
        self.entries = sorted((each for each in entries if each.day <= until), key=lambda each: each.day)
        self.old_rule_until = records.clinical.old_rule_until(child)

    def entered_for(self, term: Term) -> list[Entry]:
        """The entries for a goal, at any level. One made for this very goal may be from before its term."""
        goal = term.goal
        return [
            each
            for each in self.entries
            if (each.work.key == goal.key or each.day in term.days)
            and is_within(replace(each.work, level=goal.level, support=goal.support), goal)
        ]


class Standing:
    def __init__(self, term: Term, evidence: GoalEvidence) -> None:
        self.term, self.goal = term, term.goal
        tallies, asked = evidence.records.tallies, (evidence.child, term, evidence.until)
        self.entries = evidence.entered_for(term)
        fitting = [_as_tally(each) for each in self.entries if is_within(each.work, self.goal)]
        sessions = grouped(tallies.towards(*asked), lambda each: each.session)
        self.practice = Run(self.goal, sessions.values())
        """Practice in the game, whoever judged it."""
        slp_tallies = (*tallies.judged_by_slp(*asked), *(each for each in fitting if each.by_slp))
        self.own = Run(self.goal, _by_day(slp_tallies))
        """What the SLP judged: probes, live sessions and entries."""
        self.homework = [GoalStep([each], each.good, each.judged) for each in fitting if not each.by_slp]
        completed_on = self.practice.completed_on or date.max
        self.is_by_old_rule = completed_on <= evidence.old_rule_until and not (
            self.own.completed_on or self.goal.counts_scorer
        )
        runs = [self.own, self.practice] if self.goal.counts_scorer or self.is_by_old_rule else [self.own]
        self.deciding = min(runs, key=lambda run: (run.completed_on or date.max, -run.length))

    def reaches(self, step: GoalStep) -> bool:
        return self.goal.is_reached_by(step.good, step.n)

    @property
    def at_home(self) -> list[GoalStep]:
        """The steps of practice that were not with the SLP, oldest first."""
        return [step for step in self.practice.history if not step.tallies[0].is_live]

    @property
    def met_on(self) -> date | None:
        return self.deciding.completed_on

    @property
    def run(self) -> int:
        return self.deciding.length

    @property
    def is_met(self) -> bool:
        """A goal that has been met stays met."""
        return self.met_on is not None

    @property
    def has_slipped(self) -> bool:
        return self.is_met and self.run < self.goal.sessions

    @property
    def is_due_a_probe(self) -> bool:
        """Whether practice has reached the goal, and the SLP has judged nothing for it lately."""
        if self.is_met or self.practice.length < self.goal.sessions:
            return False
        since = (self.practice.history[-1].last - step.last for step in self.own.history[-1:])
        return all(each.days >= _DAYS_BETWEEN_PROBES for each in since)

    def check_due_on(self) -> date | None:
        """When a met goal is next due a check. The checks come at widening intervals, for half a year."""
        if not self.met_on or self.has_slipped:
            return None
        latest = max([self.met_on, *(step.last for step in self.own.history[-1:])])
        days = (self.met_on + timedelta(weeks=each) for each in _WEEKS_TO_CHECKS)
        return next((day for day in days if day > latest), None)

    @property
    def state(self) -> str:
        run = f"{self.run} of {self.goal.sessions}"
        if not self.met_on:
            return (
                f"Not yet met ({run})" + ", but practice has reached it: time to probe" * self.is_due_a_probe
            )
        by = (
            " by practice" * (self.deciding is self.practice)
            + ", under the earlier rule" * self.is_by_old_rule
        )
        return f"Met on {long_day(self.met_on)}{by}" + f", but not kept up since ({run})" * self.has_slipped

    @property
    def title(self) -> str:
        until = f" until {long_day(self.ended_on)}" if self.ended_on else ""
        return "Standard goal" if self.term.is_standard else f"Goal{until}"

    @property
    def ended_on(self) -> date | None:
        return self.term.days.last if self.term.days.last < date.max else None
