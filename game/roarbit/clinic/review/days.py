"""Periods, and dates in words."""

from dataclasses import dataclass
from datetime import date, timedelta

from roarbit.errors import UserError


def short_day(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_day(day: date) -> str:
    return f"{short_day(day)} {day.year}"


def span(first: date, last: date) -> str:
    if first == last:
        return long_day(last)
    return f"{(short_day if first.year == last.year else long_day)(first)} to {long_day(last)}"


def ago(day: date, today: date) -> str:
    days = (today - day).days
    if -1 <= days <= 1:  # a home may be a time zone ahead
        return "yesterday" if days == 1 else "today"
    return f"{days} days ago" if 0 < days < 30 else long_day(day)


@dataclass(frozen=True)
class Period:
    """Local dates, both included."""

    first: date = date.min
    last: date = date.max

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise UserError("The period ends before it starts.")

    @classmethod
    def of_weeks(cls, weeks: int, today: date) -> "Period":
        return cls(today - timedelta(7 * weeks - 1), today + timedelta(1))

    @classmethod
    def typed(cls, first: str | None, last: str | None) -> "Period":
        """An empty end is open."""
        return cls(_typed_day(first) if first else date.min, _typed_day(last) if last else date.max)


def _typed_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise UserError(f'"{text[:40]}" is not a date. Write the year first, as in 2027-01-31.') from None
