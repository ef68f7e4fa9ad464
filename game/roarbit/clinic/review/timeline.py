"""Puts attempts into the columns of a chart, so that no column mixes two yardsticks."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from roarbit.clinic.review.counts import grouped
from roarbit.clinic.review.days import long_day, short_day
from roarbit.records import Attempt

_MOST_COLUMNS = 42
_STARTS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
}


class TimeSlot(NamedTuple):
    label: str
    title: str
    phase: int
    """Goes up at each change of yardstick. No line joins two phases."""


class Timeline:
    """A column for each day, week or month that has attempts, in the order of play.

    Columns are evenly spaced, as on a session graph, so a clock that was wrong cannot squash the chart.
    """

    def __init__(self, attempts: Sequence[Attempt]) -> None:
        seen = dict.fromkeys((each.day, each.scorer_version, each.strictness) for each in attempts)
        days = {day: date.fromisoformat(day) for day, *_ in seen}
        fitting = (
            unit for unit, start in _STARTS.items() if len(set(map(start, days.values()))) <= _MOST_COLUMNS
        )
        self.unit = next(fitting, "month")
        self.columns: list[TimeSlot] = []
        self._places: dict[tuple[str, str, int], int] = {}
        last, phase = None, -1
        yardsticks, yardstick = {}, next((key[1:] for key in seen if key[1]), ("", 0))
        for key in seen:  # tries that a person judged with no scorer go with those before them
            yardsticks[key] = yardstick = key[1:] if key[1] else yardstick
        columns = grouped(seen, lambda key: (_STARTS[self.unit](days[key[0]]), yardsticks[key]))
        for (start, yardstick), keys in columns.items():
            last, phase = yardstick, phase + (yardstick != last)
            self._places |= dict.fromkeys(keys, len(self.columns))
            self.columns.append(TimeSlot(*self._names(start), phase))

    def _names(self, start: date) -> tuple[str, str]:
        if self.unit == "month":
            return f"{start:%b} {start.year}", f"{start:%B} {start.year}"
        return short_day(start), ("Week of " if self.unit == "week" else "") + long_day(start)

    @property
    def changes(self) -> int:
        """How often the yardstick changed."""
        return self.columns[-1].phase if self.columns else 0

    def spread(self, attempts: Iterable[Attempt]) -> dict[int, list[Attempt]]:
        """The attempts by column, left to right."""
        places = self._places
        spread = grouped(attempts, lambda each: places[each.day, each.scorer_version, each.strictness])
        return dict(sorted(spread.items()))
