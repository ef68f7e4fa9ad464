"""Puts a child's attempts in order, and into sessions, from any number of computers with any clocks."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

BREAK_MS = 30 * 60_000
"""A session is a sitting. A longer wait than this between two attempts ends it."""


class Logged(NamedTuple):
    """The fields of an attempt that say when it was made."""

    computer: str
    serial: int
    id: str
    at_ms: int
    is_live: bool = False


def is_break(earlier_ms: int, later_ms: int) -> bool:
    return abs(later_ms - earlier_ms) > BREAK_MS


def _longest_rising(times: Sequence[int]) -> set[int]:
    """The indexes of the longest increasing subsequence, by patience sorting."""
    ends: list[int] = []
    before = []
    for index, time in enumerate(times):
        length = bisect_left(ends, time, key=times.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    rise, index = set(), ends[-1]
    while index >= 0:
        rise.add(index)
        index = before[index]
    return rise


def _rising_times(runs: Sequence[Sequence[int]]) -> list[int]:
    """A rising time for each reading of a clock that was sometimes wrong, given in the order taken.

    The clock is believed in as many runs as can agree. The others are fitted in where they were taken.
    """
    believed = _longest_rising([run[0] for run in runs])
    first = min(believed)
    last = runs[first][0] - sum(map(len, runs[:first])) - 1
    times = []
    for index, run in enumerate(runs):
        for reading in run:
            last = max(reading, last + 1) if index in believed else last + 1
            times.append(last)
    return times


def never_falling_times(readings: Sequence[int], now: int) -> list[int]:
    """Corrects readings of clocks that were sometimes wrong, so that the times never fall.

    The longest rising series of readings that are not in the future is believed. Every other reading moves
    only as far as its neighbours require, so that it takes no time from them.
    """
    past = [index for index, reading in enumerate(readings) if reading <= now]
    believed = sorted(past[at] for at in _longest_rising([readings[each] for each in past])) if past else []
    times: list[int] = []
    for index, reading in enumerate(readings):
        later = believed[bisect_left(believed, index) :][:1]
        times.append(min([max([reading, *times[-1:]]), now, *(readings[at] for at in later)]))
    return times


def arrange(attempts: Iterable[Logged]) -> dict[str, tuple[int, str]]:
    """Each attempt's `order_ms` and `session`, by its id. Live and other tries never share a session."""
    by_computer = defaultdict(list)
    for attempt in sorted(attempts):
        by_computer[attempt.computer].append(attempt)
    ordered: list[tuple[int, str, Logged]] = []
    for logged in by_computer.values():
        sittings: list[list[int]] = []
        for attempt in logged:
            if not sittings or is_break(sittings[-1][-1], attempt.at_ms):
                sittings.append([])
            sittings[-1].append(attempt.at_ms)
        ordered += [(ms, each.id, each) for ms, each in zip(_rising_times(sittings), logged, strict=True)]
    places = {}
    under_way: dict[bool, tuple[str, int]] = {}
    for order_ms, id_, each in sorted(ordered):
        session, last_ms = under_way.get(each.is_live, (id_, each.at_ms))
        session = id_ if is_break(last_ms, each.at_ms) else session
        places[id_], under_way[each.is_live] = (order_ms, session), (session, each.at_ms)
    return places
