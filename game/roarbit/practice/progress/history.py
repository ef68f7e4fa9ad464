"""A child's plans over time, and the span of each goal in them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from roarbit.practice.plan import Goal, Plan
from roarbit.practice.progress.period import Period


class DatedPlan(Struct, frozen=True):
    since_ms: float
    plan: Plan
    is_misdated: bool = False
    """Whether the plan was saved by a clock that was ahead. If so, it begins with the next plan, or now."""


def day_of(ms: float) -> date:
    return date.min if ms <= 0 else date.max if ms == math.inf else date.fromtimestamp(ms / 1000)


class Term(NamedTuple):
    """A goal, and the time for which it was in the plan."""

    goal: Goal
    is_standard: bool
    """Whether this is the standard goal, which stands in when nobody has written one."""
    since_ms: float
    until_ms: float = math.inf
    corrected_on: date | None = None

    @property
    def days(self) -> Period:
        return Period(day_of(self.since_ms), day_of(self.until_ms))


@dataclass(eq=False)
class _GoalSpan:
    """One goal, followed through every plan that had it."""

    wordings: list[tuple[float, Goal]] = field(default_factory=list)
    until_ms: float = math.inf

    @property
    def goal(self) -> Goal:
        return self.wordings[-1][1]

    @property
    def corrected_on(self) -> date | None:
        times = [ms for (_, old), (ms, new) in pairwise(self.wordings) if old.criterion != new.criterion]
        return day_of(times[-1]) if times else None


def _spans_of(plan: Plan, running: list[_GoalSpan], ended_today: list[_GoalSpan]) -> list[_GoalSpan]:
    """The span of each of the plan's goals. Goals match by id or, if either has none, by criterion.

    A goal that is taken out and put back on one day was never gone.
    """
    spans: list[_GoalSpan] = []
    for goal in plan.working_goals:
        same_id = [span for span in (*running, *ended_today) if span.goal.key == goal.id]
        alike = [
            *(span for span in running if span in same_id or not (span.goal.id and goal.id)),
            *reversed(ended_today),
        ]
        candidates = (*(span for span in alike if span.goal.criterion == goal.criterion), *same_id)
        spans.append(next((span for span in candidates if span not in spans), _GoalSpan()))
    return spans


class PlanHistory:
    """The standard plan holds until the first one is saved."""

    def __init__(self, plans: Iterable[DatedPlan]) -> None:
        """`plans` are oldest first."""
        self._saved: list[tuple[float, date, Plan, list[_GoalSpan]]] = []
        self._latest_wordings: dict[str, Goal] = {}
        running: list[_GoalSpan] = []
        ended: list[_GoalSpan] = []
        for at_ms, plan in ((-math.inf, Plan()), *((each.since_ms, each.plan) for each in plans)):
            day = day_of(at_ms)
            ended = [span for span in ended if day_of(span.until_ms) == day]
            spans = _spans_of(plan, running, ended)
            for span in running:
                span.until_ms = at_ms
            for span, goal in zip(spans, plan.working_goals, strict=True):
                span.wordings.append((at_ms, goal))
                span.until_ms, self._latest_wordings[goal.id] = math.inf, goal
            ended, running = [span for span in (*ended, *running) if span not in spans], spans
            self._saved.append((at_ms, day, plan, spans))
        self.current = plan

    def _term(self, span: _GoalSpan, worded: Goal, plan: Plan) -> Term:
        """A correction says what the goal always was, so its criterion holds from the start."""
        latest = self._latest_wordings[span.goal.id] if span.goal.id else span.goal
        since_ms, is_standard = span.wordings[0][0], worded not in plan.goals
        return Term(worded.corrected_to(latest), is_standard, since_ms, corrected_on=span.corrected_on)

    def on(self, day: date) -> Plan:
        """The last plan that was in force on that day."""
        return next(plan for _, since, plan, _ in reversed(self._saved) if since <= day)

    @property
    def running(self) -> list[Term]:
        return self.terms_at(math.inf)

    def terms_at(self, at_ms: float) -> list[Term]:
        """The terms of the plan that was in force at that time."""
        plan, spans = next(saved[2:] for saved in reversed(self._saved) if saved[0] <= at_ms)
        return [self._term(span, goal, plan) for span, goal in zip(spans, plan.working_goals, strict=True)]

    def terms_in(self, period: Period) -> list[Term]:
        """The terms running at the period's end, as they stood then, followed by those that ended in it."""
        latest: dict[_GoalSpan, Term] = {}
        for _, since, plan, spans in reversed(self._saved):
            if since <= period.last:
                is_last = not latest
                for span, goal in zip(spans, plan.working_goals, strict=True):
                    if span not in latest and (is_last or day_of(span.until_ms) >= period.first):
                        until_ms = math.inf if is_last else span.until_ms
                        latest[span] = self._term(span, goal, plan)._replace(until_ms=until_ms)
        return list(latest.values())
