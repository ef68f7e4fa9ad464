"""Glider: fly to one of the next three clouds. Shapes that match make a tail, and a full tail a kite.

The choice of cloud alone decides the tail. The try decides how many of the rings above it are flown through.
"""

import random
from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort

SHAPES = ("heart", "moon", "leaf", "bolt", "drop")
RAINBOW = "rainbow"
"""Matches any shape."""
BARE = ""
"""A cloud to rest on: the tail neither grows nor is lost."""
REACH = 3
IN_SIGHT = 5
FLIGHTS = 20
KITE_TAIL = 4
KITE_POINTS = 20
_MORE_SHAPES_AT = (3, 9)
_RAINBOWS_FROM, _BARE_FROM = 1, 3


@dataclass(frozen=True)
class Glide:
    clouds: tuple[str, ...]
    at: int = 0
    flown: int = 0
    tail: tuple[str, ...] = ()
    kites: tuple[str, ...] = ()
    points: int = 0

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        """The first clouds always hold a kite, so that the rule shows itself."""
        rng = random.Random(seed)
        shapes = rng.sample(SHAPES, 3 + sum(difficulty >= least for least in _MORE_SHAPES_AT))
        bag = [
            *shapes * 3,
            *[RAINBOW] * (len(shapes) - 2) * (difficulty >= _RAINBOWS_FROM),
            *[BARE] * 2 * (difficulty >= _BARE_FROM),
        ]
        clouds = [BARE]
        for _ in range(KITE_TAIL):
            clouds += rng.sample([shapes[0], rng.choice(shapes[1:])], 2)
        while len(clouds) <= FLIGHTS * REACH + IN_SIGHT:
            clouds += rng.sample(bag, len(bag))
        return cls(tuple(clouds))

    @property
    def wanted(self) -> str | None:
        """The shape that makes the tail longer; None if any will."""
        return next((shape for shape in self.tail if shape != RAINBOW), None)

    @property
    def finished(self) -> bool:
        return self.flown == FLIGHTS

    def moves(self) -> list[int]:
        """How many clouds ahead."""
        return list(range(1, REACH + 1))

    def tail_after(self, move: int) -> tuple[str, ...]:
        shape = self.clouds[self.at + move]
        if shape == BARE:
            return self.tail
        return (*self.tail, shape) if shape == RAINBOW or self.wanted in (None, shape) else (shape,)

    def ring_worth(self, move: int) -> int:
        return 1 if self.clouds[self.at + move] == BARE else len(self.tail_after(move))

    def apply(self, move: int, effort: Effort) -> Self:
        points = self.points + self.ring_worth(move) * (1 + effort)
        after = replace(
            self, at=self.at + move, flown=self.flown + 1, tail=self.tail_after(move), points=points
        )
        if len(after.tail) < KITE_TAIL:
            return after
        return replace(
            after, tail=(), kites=(*self.kites, after.wanted or RAINBOW), points=points + KITE_POINTS
        )
