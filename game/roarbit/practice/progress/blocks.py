"""A block: the tries under one route or cue. Each of its steps is left on evidence, and never by count."""

from roarbit_scoring.phonetics.teaching import Guide

TRIES_A_CUE = 3
"""With no gain, before the cue is changed."""
FRUITLESS = 1 + 2 * TRIES_A_CUE
"""Tries with no gain that end a block: one as the route says, and then two cues' turns."""
_LONGEST = 20
_UP_FROM, _UP_OF = 2, 3
_DONE_FROM, _DONE_OF = 4, 5
_DOWN_AFTER = 3
UNJUDGED_TO_MOVE_ON = 3


class Block:
    def __init__(self, guide: Guide, steps: int, day: str, step: int = 0) -> None:
        self.guide, self.day = guide, day
        self.step = step
        self.moved = 0
        """1 if the latest try took it up a step, and -1 if down."""
        self.tries = 0
        self.gains = 0
        self._last_step = steps - 1
        self._at_step: list[bool] = []
        self._fruitless = self._unjudged = 0

    @property
    def is_fruitless(self) -> bool:
        return self._fruitless >= FRUITLESS

    @property
    def is_over(self) -> bool:
        is_done = sum(self._at_step[-_DONE_OF:]) >= _DONE_FROM
        return is_done or self.is_fruitless or self.tries >= _LONGEST or self._unjudged >= UNJUDGED_TO_MOVE_ON

    def add(self, *, good: bool, nearer: bool) -> None:
        self.tries, self.gains = self.tries + 1, self.gains + (good or nearer)
        self._fruitless = 0 if good or nearer else self._fruitless + 1
        self._at_step.append(good)
        self.moved = self._unjudged = 0
        if self.step < self._last_step and sum(self._at_step[-_UP_OF:]) >= _UP_FROM:
            self._move(1)
        elif self.step and self._at_step[-_DOWN_AFTER:] == [False] * _DOWN_AFTER:
            self._move(-1)

    def add_unjudged(self) -> None:
        """A step that the judge cannot hear in this room is passed by, or the child would stay on it."""
        self.moved, self._unjudged = 0, self._unjudged + 1
        if self._unjudged >= UNJUDGED_TO_MOVE_ON and self.step < self._last_step:
            self._move(1)

    def _move(self, way: int) -> None:
        self.step, self.moved, self._at_step, self._unjudged = self.step + way, way, [], 0
