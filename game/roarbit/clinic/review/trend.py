"""What a child's latest tries show, however they are spread over sittings."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from enum import Enum
from functools import cached_property

from roarbit.clinic.review.counts import Count, Yardstick, grouped, yardsticks
from roarbit.clinic.review.sessions import usual_level
from roarbit.practice import Kind, Level
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.progress.counting import is_spoken
from roarbit.records.tables.tallies import DayTally

DAYS_LOOKED_AT = 28
TRIES_TO_TELL = 20
_LEAST_RUN_DAYS, _LEAST_RUN_TRIES = 3, 30
_LEAST_CHANGE = 0.15
_STANDARD_ERRORS = 2.5
_LEAST_CLIMB = 0.5  # in rungs
# The game aims to keep a child at 60 to 80%, so a harder level or another scorer explains only so much.
_MOST_EXPLAINED_FALL = 0.35
_LOWEST_EXPLAINED = 0.5
_STUCK_AT = 0.2
_LOW_UNDER = 0.4
"""A child who stays under this for weeks is stuck too, though the game keeps them in lessons."""
_MOSTLY_SHAPING = 2 / 3
_PLATEAU_DAYS = 21
_RUNGS = {level.value: rung for level, rung in RUNG.items()}


class Trend(Enum):
    RISING = "Rising"
    FALLING = "Falling"
    STEADY = "Steady"
    HARDER = "Harder level"
    EASIER = "Easier level"
    NEW_SCORER = "Scorer changed"
    TOO_EARLY = "Too early to say"


class RunOfDays:
    """The spoken tries of some days in a row."""

    def __init__(self, tallies: Sequence[DayTally]) -> None:
        self.tallies = tallies
        self.practised = [tally for tally in tallies if tally.strand == Kind.PRACTICE]

    @cached_property
    def practice(self) -> Count:
        return Count.of_tallies(self.practised)

    @cached_property
    def guided(self) -> Count:
        """Practice and shaping together. It is no accuracy, and only tells whether the sound ever comes."""
        return Count.of_tallies(each for each in self.tallies if each.strand in (Kind.PRACTICE, Kind.SHAPING))

    @property
    def first(self) -> date:
        return date.fromisoformat(min(tally.day for tally in self.tallies))

    @cached_property
    def last(self) -> date:
        return date.fromisoformat(max(tally.day for tally in self.tallies))

    @property
    def spoken(self) -> int:
        return sum(tally.judged for tally in self.tallies)

    @property
    def shaping(self) -> int:
        return sum(tally.judged for tally in self.tallies if tally.strand == Kind.SHAPING)

    @property
    def level(self) -> Level | None:
        return usual_level(self.practised)

    @cached_property
    def rung(self) -> float:
        return sum(_RUNGS[tally.level] * tally.judged for tally in self.practised) / self.practice.n

    @cached_property
    def yardsticks(self) -> set[Yardstick]:
        return yardsticks(self.practised)


def _runs_of_days(newest_first: Iterable[list[DayTally]]) -> Iterator[RunOfDays]:
    """Cuts the days into runs with enough days and tries to compare. A lone run may have fewer."""
    tallies: list[DayTally] = []
    days, is_first = 0, True
    for day in newest_first:
        tallies, days = tallies + day, days + 1
        if days >= _LEAST_RUN_DAYS and sum(tally.judged for tally in tallies) >= _LEAST_RUN_TRIES:
            yield RunOfDays(tallies)
            tallies, days, is_first = [], 0, False
    if is_first:
        yield RunOfDays(tallies)


def _change(before: Count, now: Count) -> float:
    """The change in accuracy, or zero if it is small or chance explains it."""
    both, change = Count.total((before, now)).share, now.share - before.share
    error = math.sqrt(both * (1 - both) * (1 / before.n + 1 / now.n))
    return change if abs(change) >= max(_LEAST_CHANGE, _STANDARD_ERRORS * error) else 0


def _trend(before: RunOfDays, now: RunOfDays) -> Trend:
    if min(before.practice.n, now.practice.n) < TRIES_TO_TELL:
        return Trend.TOO_EARLY
    change, climb = _change(before.practice, now.practice), now.rung - before.rung
    is_rescored = len(before.yardsticks | now.yardsticks) > 1
    if change < 0:
        is_slight = -change < _MOST_EXPLAINED_FALL and now.practice.share >= _LOWEST_EXPLAINED
        if not (is_slight and (is_rescored or climb >= _LEAST_CLIMB)):
            return Trend.FALLING
    if abs(climb) >= _LEAST_CLIMB:
        return Trend.HARDER if climb > 0 else Trend.EASIER
    return Trend.NEW_SCORER if is_rescored else Trend.RISING if change else Trend.STEADY


class RecentTries:
    """One sound's spoken tries, over the `DAYS_LOOKED_AT` days that end with the child's latest."""

    def __init__(self, tallies: Iterable[DayTally], sound: str) -> None:
        spoken = (each for each in tallies if each.sound == sound and each.judged and is_spoken(each.strand))
        self.days = list(grouped(spoken, lambda tally: tally.day).values())
        """Each day's tallies, oldest first."""
        self.recent, *self._earlier = _runs_of_days(reversed(self.days))

    @cached_property
    def _comparison(self) -> tuple[Trend, RunOfDays]:
        """The trend and its baseline: the days just before, or all earlier weeks if they show a slow fall."""
        before = self._earlier[0] if self._earlier else RunOfDays([])
        if (trend := _trend(before, self.recent)) not in (Trend.FALLING, Trend.RISING):
            weeks = RunOfDays([tally for run in self._earlier for tally in run.tallies])
            if _trend(weeks, self.recent) is Trend.FALLING:
                return Trend.FALLING, weeks
        return trend, before

    @property
    def trend(self) -> Trend:
        """Rising only if neither the scorer, the level nor chance explains it. A deep fall always shows."""
        return self._comparison[0]

    @property
    def before(self) -> RunOfDays:
        """What the trend compares the recent tries with."""
        return self._comparison[1]

    @property
    def lacks_the_sound(self) -> bool:
        recent = self.recent
        is_mostly_shaping = (
            recent.spoken >= TRIES_TO_TELL and recent.shaping >= _MOSTLY_SHAPING * recent.spoken
        )
        return is_mostly_shaping and recent.guided.share <= _STUCK_AT

    @property
    def is_failing_lessons(self) -> bool:
        lessons = Count.of_tallies(each for each in self.recent.tallies if each.strand == Kind.SHAPING)
        return lessons.n >= TRIES_TO_TELL and lessons.share <= _STUCK_AT

    @property
    def is_stuck(self) -> bool:
        return self.recent.practice.n >= TRIES_TO_TELL and self.recent.practice.share <= _STUCK_AT

    @cached_property
    def _weeks_ago(self) -> list[RunOfDays]:
        """The runs of days that began three weeks or more before the latest try, newest first."""
        return [each for each in self._earlier if (self.recent.last - each.first).days >= _PLATEAU_DAYS]

    @cached_property
    def low_since(self) -> RunOfDays | None:
        """The run of three weeks ago or more, if few of its tries were right, and no more are now."""
        if (now := self.recent.guided).n < TRIES_TO_TELL or now.share >= _LOW_UNDER:
            return None
        then = next((each for each in self._weeks_ago if each.guided.n >= TRIES_TO_TELL), None)
        return then if then and then.guided.share < _LOW_UNDER and _change(then.guided, now) <= 0 else None

    @property
    def plateau_since(self) -> RunOfDays | None:
        """The run of three weeks ago or more, if the child has since gained in neither accuracy nor level."""
        then = next((each for each in self._weeks_ago if each.practice.n >= TRIES_TO_TELL), None)
        if not (then and then.level and (level := self.recent.level)) or RUNG[level] > RUNG[then.level]:
            return None
        return then if _trend(then, self.recent) in (Trend.STEADY, Trend.EASIER) else None
