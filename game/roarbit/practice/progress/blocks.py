"""A block: the tries under one route or cue. The child's results move it from step to step."""

from roarbit_scoring.phonetics.teaching import Guide

TRIES_PER_CUE = 3
"""After this many tries with no gain, the cue is changed."""
_MOST_TRIES_WITHOUT_GAIN = 1 + 2 * TRIES_PER_CUE
"""This many tries with no gain end a block: one under the route alone, then a run under each of two cues."""
_MOST_TRIES = 20
_UP_FROM, _UP_OF = 2, 3
"""A block goes up a step when 2 of the last 3 tries were good."""
_DONE_FROM, _DONE_OF = 4, 5
"""A block is done when 4 of the last 5 tries at its last step were good."""
_DOWN_AFTER = 3
UNJUDGED_TO_MOVE_ON = 3


class Block:
    def __init__(self, guide: Guide, steps: int, day: str, step: int = 0) -> None:
        self.guide, self.day = guide, day
        self.step = step
        self.moved = 0
        """1 if the latest try took the block up a step, -1 if down, and otherwise 0."""
        self.tries = 0
        self.gains = 0
        self._last_step = steps - 1
        self._at_step: list[bool] = []
        self._tries_without_gain = self._unjudged = 0

    @property
    def is_fruitless(self) -> bool:
        return self._tries_without_gain >= _MOST_TRIES_WITHOUT_GAIN

    @property
    def is_over(self) -> bool:
        is_done = sum(self._at_step[-_DONE_OF:]) >= _DONE_FROM
        return (
            is_done or self.is_fruitless or self.tries >= _MOST_TRIES or self._unjudged >= UNJUDGED_TO_MOVE_ON
        )

    def add(self, *, good: bool, nearer: bool) -> None:
        self.tries, self.gains = self.tries + 1, self.gains + (good or nearer)
        self._tries_without_gain = 0 if good or nearer else self._tries_without_gain + 1
        self._at_step.append(good)
        self.moved = self._unjudged = 0
        if self.step < self._last_step and sum(self._at_step[-_UP_OF:]) >= _UP_FROM:
            self._move(1)
        elif self.step and self._at_step[-_DOWN_AFTER:] == [False] * _DOWN_AFTER:
            self._move(-1)

    def add_unjudged(self) -> None:
        """Skips a step that the judge keeps failing to hear, or the child would be stuck on it."""
        self.moved, self._unjudged = 0, self._unjudged + 1
        if self._unjudged >= UNJUDGED_TO_MOVE_ON and self.step < self._last_step:
            self._move(1)

    def _move(self, direction: int) -> None:
        self.step, self.moved, self._at_step, self._unjudged = self.step + direction, direction, [], 0
