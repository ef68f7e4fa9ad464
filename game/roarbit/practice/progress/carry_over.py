"""How far the sound has come out of drill, and into stories and talk."""

from collections import deque
from dataclasses import dataclass, field

from roarbit.practice.content.prompts import STORY_LEVELS, Level

_TRIES_KEPT, _FEWEST_TRIES, _PASSED_FROM = 15, 10, 0.7
"""A level is passed when, of its last 15 tries, there are at least 10 and 70% are good."""


@dataclass(slots=True)
class CarryOver:
    """These levels are apart from the ladder, so that a hard minute of talk lowers nothing in the games."""

    latest: dict[Level, deque[bool]] = field(
        default_factory=lambda: {level: deque(maxlen=_TRIES_KEPT) for level in STORY_LEVELS}
    )
    passed: set[Level] = field(default_factory=set)
    """The levels that have gone well at some time. Each opens the next for good."""
    read_at: dict[str, int] = field(default_factory=dict)
    """The turn at which each line of a story was last read."""

    def add(self, level: Level, text: str, turn: int, good: bool) -> None:
        latest = self.latest[level]
        latest.append(good)
        if len(latest) >= _FEWEST_TRIES and sum(latest) >= _PASSED_FROM * len(latest):
            self.passed.add(level)
        if level == Level.STORY:
            self.read_at[text] = turn
