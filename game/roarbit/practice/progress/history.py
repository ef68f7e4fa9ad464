"""A child's plans over time, and the life of each goal in them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from roarbit.practice.plan import Goal, Plan
from roarbit.practice.progress.counting import Period


class DatedPlan(Struct, frozen=True):
    since_ms: float
    plan: Plan
    is_misdated: bool = False
    """Whether the clock that it was saved by was ahead. It then begins only with the next plan, or now."""


def day_of(ms: float) -> date:
    return date.min if ms <= 0 else date.max if ms == math.inf else date.fromtimestamp(ms / 1000)


class Term(NamedTuple):
    """A goal, and the time for which it was in the plan."""

    goal: Goal
    is_standard: bool
    """Whether it only stands in for a goal that nobody has written."""
    since_ms: float
    until_ms: float = math.inf
    corrected_on: date | None = None

    @property
    def days(self) -> Period:
        return Period(day_of(self.since_ms), day_of(self.until_ms))


@dataclass(eq=False)
class _Life:
    """One goal, in every plan that had it."""

    wordings: list[tuple[float, Goal]] = field(default_factory=list)
    until_ms: float = math.inf

    @property
    def goal(self) -> Goal:
        return self.wordings[-1][1]

    @property
    def corrected_on(self) -> date | None:
        times = [ms for (_, old), (ms, new) in pairwise(self.wordings) if old.criterion != new.criterion]
        return day_of(times[-1]) if times else None


def _lives_of(plan: Plan, running: list[_Life], ended_today: list[_Life]) -> list[_Life]:
    """One for each of the plan's goals. Where either has no id, a goal is known by what it asks for.

    A goal that is taken out and put back on one day was never gone.
    """
    lives: list[_Life] = []
    for goal in plan.aims:
        same_id = [life for life in (*running, *ended_today) if life.goal.key == goal.id]
        alike = [
            *(life for life in running if life in same_id or not (life.goal.id and goal.id)),
            *reversed(ended_today),
        ]
        candidates = (*(life for life in alike if life.goal.criterion == goal.criterion), *same_id)
        lives.append(next((life for life in candidates if life not in lives), _Life()))
    return lives


class PlanHistory:
    """The standard plan holds until the first one is saved."""

    def __init__(self, plans: Iterable[DatedPlan]) -> None:
        """Oldest first."""
        self._saved: list[tuple[float, date, Plan, list[_Life]]] = []
        self._latest_wordings: dict[str, Goal] = {}
        running: list[_Life] = []
        ended: list[_Life] = []
        for at_ms, plan in ((-math.inf, Plan()), *((each.since_ms, each.plan) for each in plans)):
            day = day_of(at_ms)
            ended = [life for life in ended if day_of(life.until_ms) == day]
            lives = _lives_of(plan, running, ended)
            for life in running:
                life.until_ms = at_ms
            for life, goal in zip(lives, plan.aims, strict=True):
                life.wordings.append((at_ms, goal))
                life.until_ms, self._latest_wordings[goal.id] = math.inf, goal
            ended, running = [life for life in (*ended, *running) if life not in lives], lives
            self._saved.append((at_ms, day, plan, lives))
        self.current = plan

    def _term(self, life: _Life, worded: Goal, plan: Plan) -> Term:
        """A correction says what the goal always was, so its criterion holds from the start."""
        latest = self._latest_wordings[life.goal.id] if life.goal.id else life.goal
        since_ms, is_standard = life.wordings[0][0], worded not in plan.goals
        return Term(worded.corrected_to(latest), is_standard, since_ms, corrected_on=life.corrected_on)

    def on(self, day: date) -> Plan:
        """The last that was in force on that day."""
        return next(plan for _, since, plan, _ in reversed(self._saved) if since <= day)

    @property
    def running(self) -> list[Term]:
        return self.terms_at(math.inf)

    def terms_at(self, at_ms: float) -> list[Term]:
        """As they stood then."""
        plan, lives = next(saved[2:] for saved in reversed(self._saved) if saved[0] <= at_ms)
        return [self._term(life, goal, plan) for life, goal in zip(lives, plan.aims, strict=True)]

    def terms_in(self, period: Period) -> list[Term]:
        """Those that were running at its end, as they stood then, and after them those that ended in it."""
        latest: dict[_Life, Term] = {}
        for _, since, plan, lives in reversed(self._saved):
            if since <= period.last:
                is_last = not latest
                for life, goal in zip(lives, plan.aims, strict=True):
                    if life not in latest and (is_last or day_of(life.until_ms) >= period.first):
                        until_ms = math.inf if is_last else life.until_ms
                        latest[life] = self._term(life, goal, plan)._replace(until_ms=until_ms)
        return list(latest.values())
