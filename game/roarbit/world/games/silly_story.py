"""Silly story: three tries fill each panel of a comic, and a small crowd laughs.

The words come from the teaching rules. The move is the joke that goes with them.
"""

import random
from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort

PANELS = 6
GAGS = ("giant", "many", "wings", "eyes", "legs", "hat")
"""What happens to the thing that fills the blank."""
GUESTS = ("snout", "stalks", "fuzz", "beak", "fangs", "tiny")
"""Who butts in. They are nothing that a child could name in place of the prompt."""
BANGS = ("boom", "splash", "stink", "zap", "boing", "kiss")
"""The sound effect that ends the panel."""
STEPS = (GAGS, GUESTS, BANGS)
UNMARKED_FROM, REMEMBERED_FROM = 3, 7
"""The difficulties from which fresh jokes are not marked, and wishes show only as a panel begins."""
_LAUGHS_A_WISH, _LAUGHS_A_FRESH_JOKE = 3, 2
_OFFERED = 3


@dataclass(frozen=True)
class SillyStory:
    seed: int
    difficulty: int
    jokes: tuple[str, ...] = ()
    """Those chosen so far, one from each of `STEPS` in turn."""
    points: int = 0
    """Laughs."""

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty)

    @property
    def finished(self) -> bool:
        return len(self.jokes) == PANELS * len(STEPS)

    @property
    def panel(self) -> int:
        return len(self.jokes) // len(STEPS)

    @property
    def step(self) -> int:
        return len(self.jokes) % len(STEPS)

    def _drawn(self, step: int) -> list[str]:
        """The first is wished for. No joke is wished for twice."""
        wish = random.Random(f"{self.seed} {step}").sample(STEPS[step], PANELS)[self.panel % PANELS]
        others = [joke for joke in STEPS[step] if joke != wish]
        return [wish, *random.Random(f"{self.seed} {step} {self.panel}").sample(others, _OFFERED - 1)]

    @property
    def wishes(self) -> list[str]:
        """What the crowd hopes to see in this panel, one for each step."""
        return [self._drawn(step)[0] for step in range(len(STEPS))]

    def moves(self) -> list[str]:
        return [] if self.finished else sorted(self._drawn(self.step))

    def is_fresh(self, joke: str) -> bool:
        return joke not in self.jokes

    def laughs_at(self, joke: str) -> int:
        wished = joke == self._drawn(self.step)[0]
        return 1 + _LAUGHS_A_WISH * wished + _LAUGHS_A_FRESH_JOKE * self.is_fresh(joke)

    def apply(self, move: str, effort: Effort) -> Self:
        return replace(self, jokes=(*self.jokes, move), points=self.points + self.laughs_at(move) + effort)
