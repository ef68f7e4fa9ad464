"""Tower: knock the gems out of old forts, and then build a tower of your own to keep."""

from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.building import Site
from roarbit.world.games.forts import Cell, Fort
from roarbit.world.games.physics import Ball

SHOTS = 9
_SHOTS_PER_FORT = 3
FORT_GEM, SKY_GEM = 2, 10
"""The points for each kind of gem."""
_HEIGHT_PER_POINT = 15
SIDE_PAINTS = (5, 2)
"""The number of each side's paint."""


@dataclass(frozen=True)
class Tower:
    seed: int
    difficulty: int
    fort: Fort
    site: Site
    shots: int = SHOTS
    """The shots that are left. After the last, building begins."""
    forts_done: int = 0
    shots_here: int = 0
    """A fort makes way for the next when its gems are gone, or after three shots."""
    won: int = 0
    """The points for gems and for tries."""
    ball: Ball | None = None
    """The ball of the latest shot."""
    scores: tuple[int, int] = (0, 0)
    """The gems that each side's moves have won."""
    is_for_two: bool = False

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty, Fort.build(seed, difficulty, 0), Site.plan(seed, difficulty))

    def moves(self) -> list[Cell] | list[int]:
        """A square to aim at, or a column to build in."""
        if self.shots:
            return list(self.fort.aims)
        return [] if self.finished else list(self.site.columns)

    def for_two(self) -> Self:
        """The blocks take the sides' colours in turn."""
        blocks = tuple(
            replace(each, paint=SIDE_PAINTS[1 - at % 2]) for at, each in enumerate(self.site.to_come)
        )
        return replace(self, is_for_two=True, site=replace(self.site, to_come=blocks))

    @property
    def side(self) -> int:
        """One side has the first shot, and the other the first block."""
        return (self.shots + len(self.site.to_come)) % 2 * self.is_for_two

    def apply(self, move: Cell | int, effort: Effort) -> Self:
        moved = self._build(move, effort) if isinstance(move, int) else self._shoot(move, effort)
        won = moved.won - self.won
        scores = self.scores[0] + won * (1 - self.side), self.scores[1] + won * self.side
        return replace(moved, won=moved.won + effort, scores=scores)

    def _build(self, column: int, effort: Effort) -> Self:
        site = self.site.put(column, effort)
        return replace(self, site=site, won=self.won + SKY_GEM * (len(self.site.gems) - len(site.gems)))

    def _shoot(self, cell: Cell, effort: Effort) -> Self:
        fort, ball = self.fort.shot(cell, effort)
        won = self.won + FORT_GEM * (self.fort.gems - fort.gems)
        shot = replace(
            self, fort=fort, ball=ball, shots=self.shots - 1, shots_here=self.shots_here + 1, won=won
        )
        if fort.gems and shot.shots_here < _SHOTS_PER_FORT:
            return shot
        done = self.forts_done + 1
        return replace(shot, fort=Fort.build(self.seed, self.difficulty, done), forts_done=done, shots_here=0)

    @property
    def finished(self) -> bool:
        return not self.site.to_come

    @property
    def points(self) -> int:
        return self.won + (round(self.site.height / _HEIGHT_PER_POINT) if self.finished else 0)

    @property
    def keepsake(self) -> list[tuple[int, int, int, int, int]]:
        """The tower, for the home planet: each block's centre, size and degrees anticlockwise, with y up."""
        return [(round(b.x), round(b.y), b.width, b.height, round(b.degrees)) for b in self.site.blocks]
