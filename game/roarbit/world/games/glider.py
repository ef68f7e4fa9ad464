"""Glider: lead a flock across the sky. The child chooses each leg, and the voice decides its height.

A glide passes through everything below the height that it starts from, so a higher one only ever adds gems.
"""

import random
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from roarbit.practice import Effort

FLIGHTS = 18
GEMS_IN_RINGS = {Effort.NEARER: 1, Effort.GOOD: 2}
"""The gems in each ring, keyed by the least effort that reaches it."""
MOST_BIRDS = 9
GEMS_PER_BIRD_AT_HOME = 2
STORMS_FROM, BUBBLES_FROM = 1, 3
"""The difficulty at which each kind of cloud comes in."""


class CloudKind(StrEnum):
    BIRDS = "birds"
    """The birds join the flock."""
    GEMS = "gems"
    """Each bird in the flock fetches one more gem."""
    STORM = "storm"
    """Rich in gems, but half of the flock flies off."""
    BUBBLE = "bubble"
    """It keeps the flock through the next storm."""


class Leg(NamedTuple):
    kind: CloudKind
    size: int = 0


@dataclass(frozen=True)
class Glide:
    seed: int
    difficulty: int
    flown: int = 0
    birds: int = 0
    has_bubble: bool = False
    gems: int = 0

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty)

    @property
    def finished(self) -> bool:
        return self.flown == FLIGHTS

    @property
    def points(self) -> int:
        return self.gems + GEMS_PER_BIRD_AT_HOME * self.birds * self.finished

    def moves(self) -> list[Leg]:
        rng = random.Random(f"{self.seed} {self.flown}")
        small, large = sorted(rng.sample(range(1, 6), 2))
        spares = [Leg(CloudKind.GEMS, small)]
        if self.flown >= 2 and self.difficulty >= STORMS_FROM:
            spares += [Leg(CloudKind.STORM, rng.randint(7, 10))] * min(self.difficulty, 3)
        if self.difficulty >= BUBBLES_FROM and not self.has_bubble:
            spares += [Leg(CloudKind.BUBBLE)] * 2
        room = MOST_BIRDS - self.birds
        first = (
            Leg(CloudKind.BIRDS, min(room, rng.choice((1, 1, 2)))) if room else Leg(CloudKind.GEMS, large + 1)
        )
        return rng.sample([first, Leg(CloudKind.GEMS, large), rng.choice(spares)], 3)

    def gems_of(self, leg: Leg) -> int:
        """The gems that a leg gives at any height."""
        return leg.size + self.birds if leg.kind in (CloudKind.GEMS, CloudKind.STORM) else 0

    def apply(self, move: Leg, effort: Effort) -> Self:
        in_rings = sum(gems for least, gems in GEMS_IN_RINGS.items() if effort >= least)
        flown = replace(self, flown=self.flown + 1, gems=self.gems + self.gems_of(move) + in_rings)
        match move.kind:
            case CloudKind.BIRDS:
                return replace(flown, birds=self.birds + move.size)
            case CloudKind.BUBBLE:
                return replace(flown, has_bubble=True)
            case CloudKind.STORM:
                return replace(
                    flown, birds=self.birds if self.has_bubble else self.birds // 2, has_bubble=False
                )
        return flown
