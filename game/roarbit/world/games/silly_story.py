"""Silly story: a word fills the gap on each page, and two more tries each put a joke on it.

The words come from the teaching rules. The move is how the word arrives, or the joke.
"""

import random
from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort

PAGES, TRIES_PER_PAGE = 6, 3
ENTRANCES = ("boom", "splash", "stink", "zap", "boing", "kiss")
GAGS = ("giant", "many", "wings", "eyes", "legs", "hat", "mustache", "tutu")
UNMARKED_FROM, REMEMBERED_FROM = 3, 7
"""The difficulties from which fresh jokes are not marked, and wishes show only as a page begins."""
_GEMS_PER_WISH, _GEMS_PER_FRESH_JOKE = 3, 2
_FRESH_AFTER = 6
"""A gag is fresh again this many moves after it was last chosen."""


@dataclass(frozen=True)
class SillyStory:
    seed: int
    difficulty: int
    jokes: tuple[str, ...] = ()
    """The jokes chosen so far: for each page, an entrance and then two gags."""
    points: int = 0

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty)

    @property
    def finished(self) -> bool:
        return len(self.jokes) == PAGES * TRIES_PER_PAGE

    @property
    def page(self) -> int:
        return len(self.jokes) // TRIES_PER_PAGE

    @property
    def step(self) -> int:
        return len(self.jokes) % TRIES_PER_PAGE

    def gags_on(self, page: int) -> tuple[str, ...]:
        return self.jokes[page * TRIES_PER_PAGE + 1 : (page + 1) * TRIES_PER_PAGE]

    def _shuffled(self, jokes: tuple[str, ...]) -> list[str]:
        return random.Random(f"{self.seed} {self.page}").sample(jokes, len(jokes))

    @property
    def wishes(self) -> list[str]:
        """The two gags that the listener hopes to see on this page."""
        return self._shuffled(GAGS)[0:6:3]

    def moves(self) -> list[str]:
        if self.finished:
            return []
        first = 3 * max(0, self.step - 1)
        return sorted(self._shuffled(GAGS if self.step else ENTRANCES)[first : first + 3])

    def is_fresh(self, joke: str) -> bool:
        return joke in GAGS and joke not in self.jokes[-_FRESH_AFTER:]

    def gems_for(self, joke: str) -> int:
        """Every entrance is worth the same, so that the child is free to choose the word."""
        return 1 + _GEMS_PER_WISH * (joke in self.wishes) + _GEMS_PER_FRESH_JOKE * self.is_fresh(joke)

    def apply(self, move: str, effort: Effort) -> Self:
        return replace(self, jokes=(*self.jokes, move), points=self.points + self.gems_for(move) + effort)
