"""The board of Four in a row, and how an alien finds a move on it.

A side's discs are the bits of one integer, a column at a time from the bottom, with a spare bit on top of
each column. That is the layout of John Tromp's solver: a line is found with a few shifts.
"""

import random
from dataclasses import dataclass
from functools import cache
from typing import Self

COLUMNS = 7
_STRIDE = 7
_STEPS = (1, _STRIDE, _STRIDE - 1, _STRIDE + 1)
_BOTTOM_ROW = sum(1 << column * _STRIDE for column in range(COLUMNS))
_COLUMN_MASKS = [((1 << _STRIDE) - 1) << column * _STRIDE for column in range(COLUMNS)]
_MIDDLE_FIRST = (3, 2, 4, 1, 5, 0, 6)
_CENTRE, _MIDDLE = _COLUMN_MASKS[3], _COLUMN_MASKS[2] | _COLUMN_MASKS[3] | _COLUMN_MASKS[4]
_WON = 1000

Cell = tuple[int, int]
"""A column, and a row counted from the bottom."""


def cells_of(discs: int) -> list[Cell]:
    return [divmod(at, _STRIDE) for at in range(discs.bit_length()) if discs >> at & 1]


@cache
def _board_mask(rows: int) -> int:
    return _BOTTOM_ROW * ((1 << rows) - 1)


def _completing_cells(discs: int) -> int:
    """Every place, on the board or off it, where one more disc would make four."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in _STEPS[1:]:
        before, after = discs << step, discs >> step
        found |= before & before << step & (before << 2 * step | after)
        found |= after & after >> step & (after >> 2 * step | before)
    return found


@dataclass(frozen=True)
class Grid:
    """`mine` and `theirs` are as the child sees them, until the grid is `turned`."""

    rows: int
    mine: int = 0
    theirs: int = 0

    def turned(self) -> Self:
        return type(self)(self.rows, self.theirs, self.mine)

    @property
    def _landings(self) -> int:
        return ((self.mine | self.theirs) + _BOTTOM_ROW) & _board_mask(self.rows)

    def open_columns(self) -> list[int]:
        landings = self._landings
        return [column for column in range(COLUMNS) if landings & _COLUMN_MASKS[column]]

    def landing(self, column: int) -> Cell:
        return column, ((self.mine | self.theirs) & _COLUMN_MASKS[column]).bit_count()

    def drop(self, column: int) -> Self:
        return type(self)(self.rows, self.mine | self._landings & _COLUMN_MASKS[column], self.theirs)

    def winning_columns(self) -> list[int]:
        wins = _completing_cells(self.mine) & self._landings
        return [column for column in range(COLUMNS) if wins & _COLUMN_MASKS[column]]

    @property
    def threats(self) -> int:
        """How many empty holes would complete a four of mine, now or later."""
        return (
            _completing_cells(self.mine) & _board_mask(self.rows) & ~(self.mine | self.theirs)
        ).bit_count()

    @property
    def four(self) -> int:
        """My discs that are in a line of four."""
        found = 0
        for step in _STEPS:
            pairs = self.mine & self.mine >> step
            starts = pairs & pairs >> 2 * step
            found |= starts | starts << step | starts << 2 * step | starts << 3 * step
        return found

    @property
    def over(self) -> bool:
        return bool(self.four or self.turned().four or not self._landings)

    def best_column(self, depth: int, rng: random.Random) -> int:
        """An alien's move. It wins or blocks if it can, and otherwise looks `depth` discs ahead, from 1."""
        if forced := self.winning_columns() or self.turned().winning_columns():
            return forced[0]
        holes, landings, best, best_worth = _board_mask(self.rows), self._landings, 0, -2.0 * _WON
        for column in _MIDDLE_FIRST:
            if disc := landings & _COLUMN_MASKS[column]:
                noise = 2.5 * rng.random()
                worth = noise - _negamax(
                    self.theirs, self.mine | disc, holes, depth - 1, -_WON, noise - best_worth
                )
                if worth > best_worth:
                    best, best_worth = column, worth
        return best


def _negamax(mover: int, other: int, holes: int, depth: int, alpha: float, beta: float) -> float:
    """The position's value to `mover`, by negamax with alpha-beta pruning. A forced block costs no depth."""
    taken = mover | other
    landings, empty = (taken + _BOTTOM_ROW) & holes, holes & ~taken
    own = _completing_cells(mover) & empty
    if own & landings:
        return _WON
    against = _completing_cells(other) & empty
    forced = against & landings
    safe = (forced or landings) & ~(against >> 1)
    if not safe or forced & forced - 1:
        return -_WON // 2 - depth if landings else 0
    if forced:
        return -_negamax(other, mover | forced, holes, depth, -beta, -alpha)
    if not depth:
        return (
            4 * (own.bit_count() - against.bit_count())
            + 2 * ((mover & _CENTRE).bit_count() - (other & _CENTRE).bit_count())
            + (mover & _MIDDLE).bit_count()
            - (other & _MIDDLE).bit_count()
        )
    for column in _MIDDLE_FIRST:
        if disc := safe & _COLUMN_MASKS[column]:
            alpha = max(alpha, -_negamax(other, mover | disc, holes, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
    return alpha
