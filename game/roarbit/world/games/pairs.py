"""Pairs: turn two cards and keep them if they match, against an alien who forgets.

A child can name one of three prompts, so three cards are offered for each try. The second three always
hold the first card's mate: a guess finds it one time in three, and remembering finds it every time.
"""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from roarbit.practice import Effort

CREATURES = 10
SWAPS_FROM, HATS_FROM = 6, 12
"""The difficulties from which the alien moves cards about, and at which faces differ only by a hat."""
STARS_A_PAIR = 5
_OFFERED = 3
_LEAST_TRIES = 14
"""The round ends with the table on which this many have been made."""
_MOST_MISSES = 3
"""After so many misses in a row, only the mate and one other card are offered."""


class Face(NamedTuple):
    creature: int
    hat: bool = False


@dataclass(frozen=True)
class Table:
    """A card is known by its place in `faces`. All the sets here are of such places."""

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
        """The alien muddles itself too."""
        faces = list(self.faces)
        faces[first], faces[second] = faces[second], faces[first]
        return replace(self, faces=tuple(faces), remembered=self.remembered - {first, second})


@dataclass(frozen=True)
class Pairs:
    seed: int
    difficulty: int
    table: Table
    offered: tuple[int, ...] = ()
    up: int | None = None
    """The first card of the child's turn."""
    peek: int | None = None
    """The card that a good first try shows to the child alone, until the next try."""
    answer: tuple[int, int] | None = None
    """The two cards that the alien has just turned."""
    swapped: tuple[int, int] | None = None
    """The two that it then moved."""
    mine: tuple[Face, ...] = ()
    theirs: tuple[Face, ...] = ()
    tries: int = 0
    misses: int = 0
    points: int = 0

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        rng = random.Random(seed)
        return cls(seed, difficulty, Table.lay(rng, difficulty))._offer_first(rng)

    @property
    def memory(self) -> float:
        """The chance that the alien remembers a card that it sees."""
        return min(0.95, 0.25 + 0.05 * self.difficulty)

    @property
    def finished(self) -> bool:
        return not self.table.left

    def moves(self) -> tuple[int, ...]:
        return self.offered

    def apply(self, move: int, effort: Effort) -> Self:
        rng = random.Random(self.seed * 1000 + self.tries + 1)
        tried = replace(
            self, tries=self.tries + 1, points=self.points + effort, peek=None, answer=None, swapped=None
        )
        if self.up is None:
            return tried._turn_first(move, effort, rng)
        turned = tried._turn_second(self.up, move, rng)
        if turned.table.left:
            turned = turned._answer(rng)
        if not turned.table.left and turned.tries < _LEAST_TRIES:
            turned = replace(turned, table=Table.lay(rng, self.difficulty if self.difficulty < 4 else 0))
        return turned._offer_first(rng)

    def _offer_first(self, rng: random.Random) -> Self:
        """One of them has a mate that has been seen, if any has."""
        table = self.table
        cards = rng.sample(sorted(table.left), len(table.left))
        promising = [card for card in cards if table.mate(card) in table.seen][:1]
        return replace(self, offered=tuple(sorted([*dict.fromkeys(promising + cards)][:_OFFERED])))

    def _turn_first(self, card: int, effort: Effort, rng: random.Random) -> Self:
        table, mate = self.table, self.table.mate(card)
        others = rng.sample(sorted(table.left - {card, mate}), len(table.left) - 2)
        decoys = others[: _OFFERED - 1 - (self.misses >= _MOST_MISSES)]
        unseen = [each for each in others[len(decoys) :] if each not in table.seen]
        peek = unseen[0] if unseen and effort is Effort.GOOD else None
        table = replace(table, seen=table.seen | {card, card if peek is None else peek})
        return replace(self, table=table, up=card, peek=peek, offered=tuple(sorted([mate, *decoys])))

    def _turn_second(self, first: int, second: int, rng: random.Random) -> Self:
        turned = replace(self, up=None, table=self._turn((first, second), rng), misses=self.misses + 1)
        if first in turned.table.left:
            return turned
        mine = (*self.mine, self.table.faces[first])
        return replace(turned, mine=mine, misses=0, points=self.points + STARS_A_PAIR)

    def _turn(self, cards: tuple[int, int], rng: random.Random) -> Table:
        return self.table.turn(cards, {card for card in cards if rng.random() < self.memory})

    def _answer(self, rng: random.Random) -> Self:
        """It takes a pair that it knows, or tries a card that it does not know and hopes."""
        table = self.table
        cards = rng.sample(sorted(table.left), len(table.left))
        known = [card for card in cards if {card, table.mate(card)} <= table.remembered]
        unknown = [card for card in cards if card not in table.remembered]
        first = (known or unknown)[0]
        second = table.mate(first) if table.mate(first) in table.remembered else unknown[1]
        turned = replace(self, table=self._turn((first, second), rng), answer=(first, second))
        if first not in turned.table.left:
            return replace(turned, theirs=(*self.theirs, table.faces[first]))
        if self.difficulty < SWAPS_FROM or rng.random() < 0.5:
            return turned
        swapped = tuple(rng.sample(sorted(turned.table.left & turned.table.seen), 2))
        return replace(turned, table=turned.table.swap(*swapped), swapped=(swapped[0], swapped[1]))
