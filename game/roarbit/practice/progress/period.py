"""A run of days, as reports and figures take it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from roarbit.errors import UserError


class PeriodError(UserError):
    """The dates that were typed make no period."""


@dataclass(frozen=True)
class Period:
    """A span of the child's local dates, with both ends included."""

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
        """The period between two dates that a user typed. An empty one leaves that end open."""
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
