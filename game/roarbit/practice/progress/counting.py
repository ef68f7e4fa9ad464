"""What counts towards each figure. The game, the clinic's pages and every download go by these rules.

- An attempt *counts* if it stands as good, close or not yet, and has not been left out. Only good is correct.
- A *spoken try* is one that counts, and is not a listening tap.
- The *dose* is a day's spoken tries of the plan's sound, shaping included.
- *Accuracy* is correct tries over practice tries. Shaping, probes, placement and the GFTA-3 words are apart.
- A *goal* takes only the practice tries that fit the plan of their time.
- A *session* is a sitting, ended by a break of `sittings.BREAK_MS`.

The rules take plain values, so that they serve an attempt, a row of history and a sum of attempts alike.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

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
    return GFTA if game == GFTA and kind != Kind.SHAPING else kind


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


@dataclass(frozen=True)
class Period:
    """Dates as they were where the child played, both included."""

    first: date = date.min
    last: date = date.max

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise UserError("The period ends before it starts.")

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
        raise UserError(f'"{text[:40]}" is not a date. Write the year first, as in 2027-01-31.') from None
