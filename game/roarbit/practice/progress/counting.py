"""What counts towards each figure. The game, the clinic's pages and every download go by these rules.

- An attempt *counts* if it stands as good, close or not yet, and has not been left out. Only good is correct.
- A *spoken try* is one that counts, and is not a listening tap.
- The *dose* is a day's spoken tries of the plan's sound, shaping included.
- *Accuracy* is correct tries over practice tries. Shaping, probes, placement and the GFTA-3 words are apart.
- A *goal* takes only the practice tries that fit the plan of their time.
- A *session* is a sitting, ended by a break of `sittings.BREAK_MS`.

The rules take plain values, so that they serve an attempt, a row of history and a sum of attempts alike.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Protocol

from roarbit.errors import UserError
from roarbit.practice.content.prompts import RUNG, Level
from roarbit.practice.plan import Plan
from roarbit.practice.progress.attempts import JUDGED, Kind

GFTA = "gfta"
"""The `game` of the mission that asks the GFTA-3 words."""


def counts(verdict: str, left_out: str | None = None) -> bool:
    """`verdict` is the one that stands."""
    return left_out is None and verdict in JUDGED


def is_spoken(kind: str) -> bool:
    return kind != Kind.LISTENING


def towards_dose(plan: Plan, kind: str, sound: str) -> bool:
    """For an attempt that counts. A day goes by the last plan that was in force on it."""
    return is_spoken(kind) and sound == plan.sound


def strand(kind: str, game: str) -> str:
    """The figure that an attempt is in: that of its kind, or `GFTA`. Strands are never pooled."""
    return GFTA if game == GFTA and kind not in (Kind.SHAPING, Kind.LISTENING) else kind


def towards_accuracy(kind: str, game: str) -> bool:
    """For an attempt that counts."""
    return strand(kind, game) == Kind.PRACTICE


def fits_goal(plan: Plan, sound: str, context: str, level: str) -> bool:
    """For a try that counts towards accuracy. A session goes by the plan that was in force when it began.

    A level above the plan's fits too. The sound alone fits only a plan for just that.
    """
    if sound != plan.sound:
        return False
    if level == Level.SOUND:
        return plan.level == Level.SOUND
    in_context = not plan.contexts or context in plan.contexts
    return in_context and (plan.level is None or RUNG[Level(level)] >= RUNG[plan.level])


class Term(NamedTuple):
    """A stretch of time in which the goal stayed the same, with the last plan that had it."""

    plan: Plan
    since_ms: float
    until_ms: float

    @property
    def days(self) -> "Period":
        return Period(_day_of(self.since_ms), _day_of(self.until_ms))


def _day_of(ms: float) -> date:
    return date.min if ms <= 0 else date.max if ms == math.inf else date.fromtimestamp(ms / 1000)


def _aim(plan: Plan) -> object:
    return plan.sound, set(plan.contexts), plan.level, plan.goal


class _Dated(Protocol):
    @property
    def since_ms(self) -> int: ...
    @property
    def plan(self) -> Plan: ...


class PlanHistory:
    """The standard plan holds until the first one is saved."""

    def __init__(self, plans: Iterable[_Dated]) -> None:
        """Each plan with the time from which it held, oldest first."""
        saved = [(each.since_ms, each.plan) for each in plans]
        self._days = [(date.min, Plan()), *((_day_of(ms), plan) for ms, plan in saved)]
        self.terms = [Term(Plan(), -math.inf, math.inf)]
        """A change of dose, lists or feedback begins no new term, so a run of sessions goes on through it."""
        for since_ms, plan in saved:
            if _aim(plan) == _aim(self.terms[-1].plan):
                self.terms[-1] = self.terms[-1]._replace(plan=plan)
            else:
                self.terms[-1:] = self.terms[-1]._replace(until_ms=since_ms), Term(plan, since_ms, math.inf)

    @property
    def current(self) -> Plan:
        return self.terms[-1].plan

    def on(self, day: date) -> Plan:
        """The last that was in force on that day."""
        return next(plan for since, plan in reversed(self._days) if since <= day)

    def term_at(self, at_ms: float) -> Term:
        return next(term for term in reversed(self.terms) if term.since_ms <= at_ms)

    def terms_in(self, period: "Period") -> list[Term]:
        return [
            term for term in self.terms if term.days.first <= period.last and term.days.last >= period.first
        ]


class PeriodError(UserError):
    """The dates that were typed make no period."""


@dataclass(frozen=True)
class Period:
    """Dates as they were where the child played, both included."""

    first: date = date.min
    last: date = date.max

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise PeriodError("The period ends before it starts.")

    @classmethod
    def ending(cls, last: date, days: int) -> "Period":
        return cls(last - timedelta(min(days, last.toordinal()) - 1), last)

    @classmethod
    def typed(cls, first: str | None, last: str | None) -> "Period":
        """An empty end is open."""
        return cls(_typed_day(first) if first else date.min, _typed_day(last) if last else date.max)

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __iter__(self) -> Iterator[date]:
        return map(date.fromordinal, range(self.first.toordinal(), self.last.toordinal() + 1))


def _typed_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise PeriodError(f'"{text[:40]}" is not a date. Write the year first, as in 2027-01-31.') from None
