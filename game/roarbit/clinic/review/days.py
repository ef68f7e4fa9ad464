"""Dates in words."""

from datetime import date, datetime
from functools import lru_cache


@lru_cache(4096)
def short_day(day: date) -> str:
    return f"{day:%b} {day.day}"


@lru_cache(4096)
def long_day(day: date) -> str:
    return f"{short_day(day)}, {day.year}"


def span(first: date, last: date) -> str:
    if first == last:
        return long_day(last)
    return f"{(short_day if first.year == last.year else long_day)(first)} to {long_day(last)}"


def ago(day: date, today: date) -> str:
    days = (today - day).days
    if -1 <= days <= 1:  # a home may be a time zone ahead
        return "yesterday" if days == 1 else "today"
    return f"{days} days ago" if 0 < days < 30 else long_day(day)


def clock(time: datetime) -> str:
    return f"{time.hour % 12 or 12}:{time:%M} {'AM' if time.hour < 12 else 'PM'}"


def when(time: datetime | None, today: date) -> str:
    return f"{ago(time.date(), today)}, {clock(time)}" if time else "not yet"
