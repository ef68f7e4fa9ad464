"""Pairs: turn any two cards and keep them if they match, against an alien who forgets, or a friend."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from roarbit.practice import Effort

CREATURES = 10
SWAPS_FROM, HATS_FROM = 6, 12
"""The difficulties from which the alien moves cards about, and at which faces differ only by a hat."""
GEMS_PER_PAIR = 5
_LEAST_TRIES = 14
"""The round ends with the table on which the tries reach this number."""
_MISSES_BEFORE_A_HINT = 3
_DIFFICULTY_PER_PEEK = 7
_MEMORY_GAINED_PER_MISS = 0.12


class Face(NamedTuple):
    creature: int
    hat: bool = False


@dataclass(frozen=True)
class CardTable:
    """A card is known by its index in `faces`. All the sets here hold such indexes."""

    faces: tuple[Face, ...]
    left: frozenset[int]
    seen: frozenset[int] = frozenset()
    """What the child has had a chance to see."""
    remembered: frozenset[int] = frozenset()
    """What the alien has not forgotten."""

    @classmethod
    def lay(cls, rng: random.Random, difficulty: int) -> Self:
        count = 6 if difficulty < 4 else 8 if difficulty < 9 else 10
        creatures = rng.sample(range(CREATURES), count)
        alike = min(count // 2, max(0, difficulty - HATS_FROM + 2)) * (difficulty >= HATS_FROM)
        faces = 2 * [
            *map(Face, creatures[: count - alike]),
            *(Face(each, True) for each in creatures[:alike]),
        ]
        rng.shuffle(faces)
        return cls(tuple(faces), frozenset(range(2 * count)))

    def mate(self, card: int) -> int:
        first = self.faces.index(self.faces[card])
        return self.faces.index(self.faces[card], first + 1) if first == card else first

    def turn(self, cards: tuple[int, int], noticed: set[int]) -> Self:
        left = self.left.difference(cards) if self.mate(cards[0]) == cards[1] else self.left
        return replace(self, left=left, seen=self.seen.union(cards), remembered=self.remembered | noticed)

    def swap(self, first: int, second: int) -> Self:
        """Swaps two cards. The alien forgets them both."""
        faces = list(self.faces)
        faces[first], faces[second] = faces[second], faces[first]
        return replace(self, faces=tuple(faces), remembered=self.remembered - {first, second})


@dataclass(frozen=True)
class Pairs:
    seed: int
    difficulty: int
    table: CardTable
    has_alien: bool = True
    side: int = 0
    up: int | None = None
    """The first card of this turn."""
    peek: int | None = None
    """The card that a good first try shows to the child alone, until the next try."""
    answer: tuple[int, int] | None = None
    """The two cards that the alien has just turned."""
    swapped: tuple[int, int] | None = None
    """The two cards that the alien then swapped."""
    piles: tuple[tuple[Face, ...], tuple[Face, ...]] = ((), ())
    tries: int = 0
    misses: int = 0
    """People's turns since one of them last found a pair."""
    points: int = 0

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty, CardTable.lay(random.Random(seed), difficulty))

    def for_two(self) -> Self:
        return replace(self, has_alien=False)

    @property
    def scores(self) -> tuple[int, int]:
        return len(self.piles[0]), len(self.piles[1])

    @property
    def memory(self) -> float:
        """The chance that the alien remembers a card that it sees. It rises in a round that drags."""
        return 0.25 + 0.05 * self.difficulty + _MEMORY_GAINED_PER_MISS * self.misses + self.tries / 60

    @property
    def finished(self) -> bool:
        return not self.table.left

    @property
    def hinted(self) -> list[int]:
        """After a run of misses, the mate of the card that is up and one other card."""
        if self.up is None or self.misses < _MISSES_BEFORE_A_HINT:
            return []
        mate = self.table.mate(self.up)
        others = sorted(self.table.left - {self.up, mate})
        return sorted([mate, *self._rng().sample(others, min(1, len(others)))])

    def _rng(self) -> random.Random:
        return random.Random(self.seed * 1000 + self.tries + 1)

    def moves(self) -> list[int]:
        return sorted(self.table.left - {self.up})

    def apply(self, move: int, effort: Effort) -> Self:
        rng = self._rng()
        tried = replace(
            self, tries=self.tries + 1, points=self.points + effort, peek=None, answer=None, swapped=None
        )
        if self.up is None:
            return tried._turn_first(move, effort, rng)
        turned = tried._turn_second(self.up, move, rng)
        if not self.has_alien:
            return replace(turned, side=1 - self.side)
        if turned.table.left:
            turned = turned._aliens_turn(rng)
        if not turned.table.left and turned.tries < _LEAST_TRIES:
            return replace(turned, table=CardTable.lay(rng, 0))
        return turned

    def _turn_first(self, card: int, effort: Effort, rng: random.Random) -> Self:
        table = self.table
        unseen = sorted(table.left - table.seen - {card})
        peek = rng.choice(unseen) if unseen and effort is Effort.GOOD else None
        table = replace(table, seen=table.seen | {card, card if peek is None else peek})
        return replace(self, table=table, up=card, peek=peek)

    def _turn_second(self, first: int, second: int, rng: random.Random) -> Self:
        turned = replace(self, up=None, table=self._turn((first, second), rng), misses=self.misses + 1)
        if first in turned.table.left:
            return turned
        return replace(turned._keep(first, self.side), misses=0, points=self.points + GEMS_PER_PAIR)

    def _turn(self, cards: tuple[int, int], rng: random.Random) -> CardTable:
        return self.table.turn(cards, {card for card in cards if rng.random() < self.memory})

    def _keep(self, card: int, side: int) -> Self:
        pile = (*self.piles[side], self.table.faces[card])
        return replace(self, piles=(self.piles[0], pile) if side else (pile, self.piles[1]))

    def _aliens_turn(self, rng: random.Random) -> Self:
        """The alien's turn: it takes a pair that it knows, or tries a card that it does not know."""
        table = self.table
        cards = rng.sample(sorted(table.left), len(table.left))
        # At higher difficulties, the alien first peeks at a few cards.
        peeks = [card for card in cards if card not in table.remembered][
            : self.difficulty // _DIFFICULTY_PER_PEEK
        ]
        table = replace(table, remembered=table.remembered.union(peeks))
        known = [card for card in cards if {card, table.mate(card)} <= table.remembered]
        unknown = [card for card in cards if card not in table.remembered]
        first = (known or unknown)[0]
        second = table.mate(first) if table.mate(first) in table.remembered else unknown[1]
        turned = replace(self, table=table, answer=(first, second))
        turned = replace(turned, table=turned._turn((first, second), rng))
        if first not in turned.table.left:
            return turned._keep(first, 1)
        if self.difficulty < SWAPS_FROM:
            return turned
        swapped = tuple(rng.sample(sorted(turned.table.left & turned.table.seen), 2))
        return replace(turned, table=turned.table.swap(*swapped), swapped=(swapped[0], swapped[1]))
