"""Sessions, and what the latest of them show: the trend, and progress towards the goal."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import cached_property
from itertools import takewhile

from roarbit.clinic.review.counts import Count, Yardstick, grouped, yardstick
from roarbit.practice import Goal, Kind, Level
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.records import Tally

RECENT_SESSIONS = 3
_LEAST_CHANGE = 0.1
_STANDARD_ERRORS = 2


class Session:
    """One sitting's work on one sound."""

    def __init__(self, tallies: Sequence[Tally]) -> None:
        self.id, self.sound, self.day = tallies[0].session, tallies[0].sound, tallies[0].day
        self.tallies = tallies
        self.practised = [tally for tally in tallies if tally.kind == Kind.PRACTICE and tally.judged]
        self.practice = Count.of_tallies(self.practised)

    def count(self, kind: str) -> Count:
        return Count.of_tallies(tally for tally in self.tallies if tally.kind == kind)

    @property
    def time(self) -> datetime:
        return self.tallies[0].time

    @property
    def minutes(self) -> float:
        return sum(tally.spent_ms for tally in self.tallies) / 60_000

    @property
    def unjudged(self) -> int:
        return sum(tally.tries - tally.judged for tally in self.tallies)

    @cached_property
    def yardsticks(self) -> frozenset[Yardstick]:
        return frozenset(map(yardstick, self.practised))

    @property
    def level(self) -> Level | None:
        return usual_level([self])


def sessions_of(tallies: Iterable[Tally]) -> list[Session]:
    return list(map(Session, grouped(tallies, lambda tally: (tally.session, tally.sound)).values()))


def usual_level(sessions: Iterable[Session]) -> Level | None:
    tries: Counter[str] = Counter()
    for session in sessions:
        for tally in session.practised:
            tries[tally.level] += tally.judged
    return Level(max(tries, key=tries.__getitem__)) if tries else None


class Trend(Enum):
    RISING = "Rising"
    FALLING = "Falling"
    STEADY = "Steady"
    HARDER = "Harder level"
    EASIER = "Easier level"
    NEW_SCORER = "Scorer changed"
    TOO_EARLY = "Too early to say"


def _practice(sessions: Iterable[Session]) -> Count:
    return Count.total(session.practice for session in sessions)


@dataclass(frozen=True)
class Standing:
    sessions: list[Session]
    """Those of one sound that are long enough to tell anything, oldest first."""
    goal: Goal

    @classmethod
    def of(cls, sessions: Iterable[Session], sound: str, goal: Goal) -> "Standing":
        return cls(
            [each for each in sessions if each.sound == sound and each.practice.n >= LEAST_GOAL_TRIES], goal
        )

    @cached_property
    def run(self) -> int:
        return min(self.goal.run(session.practice[:2] for session in self.sessions), self.goal.sessions)

    @property
    def is_met(self) -> bool:
        return self.run == self.goal.sessions

    def reaches(self, session: Session) -> bool:
        return bool(self.goal.run([session.practice[:2]]))

    @cached_property
    def _comparable(self) -> list[Session]:
        """The latest sessions, as far back as the yardstick is the same. Newest first."""
        latest = self.sessions[: -2 * RECENT_SESSIONS - 1 : -1]
        if latest and len(latest[0].yardsticks) > 1:
            return latest[:1]
        return list(takewhile(lambda session: session.yardsticks == latest[0].yardsticks, latest))

    @property
    def recent_sessions(self) -> list[Session]:
        return self._comparable[:RECENT_SESSIONS]

    @cached_property
    def recent(self) -> Count:
        return _practice(self.recent_sessions)

    @property
    def level(self) -> Level | None:
        return usual_level(self.recent_sessions)

    @cached_property
    def earlier(self) -> Count:
        """What `recent` is compared with."""
        return _practice(self._comparable[RECENT_SESSIONS:])

    @cached_property
    def trend(self) -> Trend:
        """A rise or a fall only if neither the scorer, the level nor chance explains it."""
        now, before = self.level, usual_level(self._comparable[RECENT_SESSIONS:])
        if not (now and before):
            return Trend.NEW_SCORER if len(self._comparable) < len(self.sessions) else Trend.TOO_EARLY
        if now != before:
            return Trend.HARDER if RUNG[now] > RUNG[before] else Trend.EASIER
        change = self.recent.share - self.earlier.share
        both = Count.total((self.recent, self.earlier)).share
        error = math.sqrt(both * (1 - both) * (1 / self.recent.n + 1 / self.earlier.n))
        if abs(change) < max(_LEAST_CHANGE, _STANDARD_ERRORS * error):
            return Trend.STEADY
        return Trend.RISING if change > 0 else Trend.FALLING
