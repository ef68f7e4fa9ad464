"""Four in a row: a match of a few boards, against one of three aliens or a friend."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.grid import Cell, Grid

FULL_BOARD_FROM = 10
"""Below this difficulty the board is a row lower, and the child chooses among three columns by naming."""
_LEAST_TRIES, _LEAST_TRIES_FOR_TWO = 14, 20
"""The match ends with the board on which the tries reach this number."""
_GEMS_PER_THREE, _GEMS_PER_BLOCK, _GEMS_PER_TIE = 2, 3, 10
GEMS_PER_PRIZE, _MOST_PRIZES = 3, 3
_OFFERED = 3
_MUNCH_NOTICES = 0.4


class Rival(StrEnum):
    MUNCH = "munch"
    """Often overlooks a three, even its own."""
    PIP = "pip"
    """Wins and blocks, but plans nothing."""
    BOLT = "bolt"
    """Sets traps."""


_GEMS_PER_WIN = {Rival.MUNCH: 15, Rival.PIP: 25, Rival.BOLT: 40}


@dataclass(frozen=True)
class FourInARow:
    seed: int
    grid: Grid
    rival: Rival | None
    """None when two people play."""
    guided: bool
    """Whether only three columns are offered. One of them is always a good move."""
    efforts: tuple[tuple[Cell, Effort], ...] = ()
    """The effort that earned each of the child's discs on this board."""
    done: tuple[Grid, ...] = ()
    prizes: frozenset[Cell] = frozenset()
    """Holes in which good tries have left gems, for the child to land a disc on before the alien does."""
    side: int = 0
    tries: int = 0
    points: int = 0

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        strong = difficulty >= 15 and difficulty % 3 == 0
        rival = Rival.BOLT if strong else Rival.PIP if difficulty >= 5 else Rival.MUNCH
        dealt = cls(seed, Grid(rows=5), rival, guided=True)
        return dealt.on_a_full_board() if difficulty >= FULL_BOARD_FROM else dealt

    def on_a_full_board(self) -> Self:
        return replace(self, grid=Grid(rows=6), guided=False)

    @property
    def finished(self) -> bool:
        return self.grid.over

    def for_two(self) -> Self:
        return replace(self.on_a_full_board(), rival=None)

    @property
    def scores(self) -> tuple[int, int]:
        """The boards that each side has won."""
        return sum(bool(grid.four) for grid in self.done), sum(bool(grid.turned().four) for grid in self.done)

    def _rng(self) -> random.Random:
        return random.Random(self.seed * 1000 + self.tries)

    def moves(self) -> list[int]:
        columns = [] if self.finished else self.grid.open_columns()
        if not self.guided or len(columns) <= _OFFERED:
            return columns
        rng = self._rng()
        best = self.grid.best_column(1, rng)
        columns.remove(best)
        return sorted([best, *rng.sample(columns, _OFFERED - 1)])

    def apply(self, move: int, effort: Effort) -> Self:
        if self.rival is None:
            return replace(self, tries=self.tries + 1, side=1 - self.side)._drop(move, self.side)
        before, grid, cell = self.grid, self.grid.drop(move), self.grid.landing(move)
        gems = (
            effort
            + GEMS_PER_PRIZE * (cell in self.prizes)
            + _GEMS_PER_BLOCK * (move in before.turned().winning_columns())
            + _GEMS_PER_THREE * (grid.threats > before.threats)
        )
        efforts = (*self.efforts, (cell, effort))
        moved = replace(self, efforts=efforts, tries=self.tries + 1, points=self.points + gems)._drop(move, 0)
        if grid.over:
            return moved
        moved = moved._drop(moved._aliens_column(), 1)
        return moved._with_a_prize() if effort is Effort.GOOD else moved

    def _drop(self, column: int, side: int) -> Self:
        grid = self.grid.turned().drop(column).turned() if side else self.grid.drop(column)
        dropped = replace(self, grid=grid, prizes=self.prizes - {self.grid.landing(column)})
        return dropped._end_board() if grid.over else dropped

    def _with_a_prize(self) -> Self:
        """Leaves a prize in a hole that the next disc can reach."""
        free = [cell for cell in map(self.grid.landing, self.moves()) if cell not in self.prizes]
        if not free or len(self.prizes) == _MOST_PRIZES:
            return self
        return replace(self, prizes=self.prizes | {self._rng().choice(free)})

    def _aliens_column(self) -> int:
        grid, rng = self.grid.turned(), self._rng()
        if self.rival is Rival.BOLT:
            return grid.best_column(3, rng)
        forced = grid.winning_columns() or self.grid.winning_columns()
        if self.rival is Rival.MUNCH and not (forced and rng.random() < _MUNCH_NOTICES):
            return rng.choice(grid.open_columns())
        if forced:
            return forced[0]
        return max(
            grid.open_columns(), key=lambda at: grid.drop(at).threats - abs(at - 3) / 3 + 2 * rng.random()
        )

    def _end_board(self) -> Self:
        grid = self.grid
        won = _GEMS_PER_WIN[self.rival or Rival.MUNCH]
        gems = won if grid.four else 0 if grid.turned().four else _GEMS_PER_TIE
        closed = replace(self, done=(*self.done, grid), points=self.points + gems, prizes=frozenset())
        least = _LEAST_TRIES if self.rival else _LEAST_TRIES_FOR_TWO
        return closed if self.tries >= least else replace(closed, grid=Grid(grid.rows), efforts=())
