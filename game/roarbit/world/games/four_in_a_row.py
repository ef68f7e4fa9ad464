"""Four in a row: a match of a few boards, against one of three aliens or a person."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.grid import Cell, Grid

FULL_BOARD_FROM = 10
"""Below this difficulty the board is a row lower, and the child chooses among three columns by naming."""
_LEAST_TRIES = 14
"""The match ends with the board on which this many have been made."""
_STARS_A_THREE, _STARS_A_BLOCK, _STARS_A_TIE = 2, 3, 10
_OFFERED = 3
_MUNCH_NOTICES = 0.4


class Rival(StrEnum):
    MUNCH = "munch"
    """Often overlooks a three, even its own."""
    PIP = "pip"
    """Wins and blocks, but plans nothing."""
    BOLT = "bolt"
    """Sets traps."""
    PERSON = "person"


_STARS_A_WIN = {Rival.MUNCH: 15, Rival.PIP: 25, Rival.BOLT: 40, Rival.PERSON: 15}


@dataclass(frozen=True)
class FourInARow:
    seed: int
    grid: Grid
    rival: Rival
    guided: bool
    """Whether three columns are offered, a sound move among them, and not all."""
    efforts: tuple[tuple[Cell, Effort], ...] = ()
    """Of each of the child's discs on this board."""
    done: tuple[Grid, ...] = ()
    waiting: bool = False
    """Whether it is the person's turn, which they take with `answer`."""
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

    @property
    def wins(self) -> tuple[int, int]:
        """The child's, and the rival's."""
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
        before, grid = self.grid, self.grid.drop(move)
        blocked = move in before.turned().winning_columns()
        stars = effort + _STARS_A_BLOCK * blocked + _STARS_A_THREE * (grid.threats > before.threats)
        efforts = (*self.efforts, (before.landing(move), effort))
        dropped = replace(self, grid=grid, efforts=efforts, tries=self.tries + 1, points=self.points + stars)
        if grid.over:
            return dropped._close()
        if self.rival is Rival.PERSON:
            return replace(dropped, waiting=True)
        return dropped.answer(dropped._aliens_column())

    def answer(self, column: int) -> Self:
        answered = replace(self, grid=self.grid.turned().drop(column).turned(), waiting=False)
        return answered._close() if answered.grid.over else answered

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

    def _close(self) -> Self:
        grid = self.grid
        stars = _STARS_A_WIN[self.rival] if grid.four else 0 if grid.turned().four else _STARS_A_TIE
        closed = replace(self, done=(*self.done, grid), points=self.points + stars)
        return closed if self.tries >= _LEAST_TRIES else replace(closed, grid=Grid(grid.rows), efforts=())
