"""Tower: knock the stars out of old forts, and then build a tower of your own to keep."""

from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.building import Site
from roarbit.world.games.forts import Cell, Fort
from roarbit.world.games.physics import Ball

SHOTS = 9
_SHOTS_A_FORT = 3
FORT_STAR, SKY_STAR = 2, 10
"""In points."""
_HEIGHT_A_POINT = 15


@dataclass(frozen=True)
class Tower:
    seed: int
    difficulty: int
    fort: Fort
    site: Site
    shots: int = SHOTS
    """Those that are left. After the last, building begins."""
    forts_done: int = 0
    shots_here: int = 0
    """A fort makes way for the next when its stars are gone, or after three shots."""
    won: int = 0
    """The points for stars and for tries."""
    ball: Ball | None = None
    """The latest one."""

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty, Fort.build(seed, difficulty, 0), Site.plan(seed, difficulty))

    def moves(self) -> list[Cell] | list[int]:
        """A square to aim at, or a column to build in."""
        if self.shots:
            return list(self.fort.aims)
        return [] if self.finished else list(self.site.columns)

    def apply(self, move: Cell | int, effort: Effort) -> Self:
        if isinstance(move, int):
            site = self.site.put(move, effort)
            won = SKY_STAR * (len(self.site.stars) - len(site.stars))
            return replace(self, site=site, won=self.won + won + effort)
        fort, ball = self.fort.shot(move, effort)
        won = self.won + effort + FORT_STAR * (self.fort.stars - fort.stars)
        shot = replace(
            self, fort=fort, ball=ball, shots=self.shots - 1, shots_here=self.shots_here + 1, won=won
        )
        if fort.stars and shot.shots_here < _SHOTS_A_FORT:
            return shot
        done = self.forts_done + 1
        return replace(shot, fort=Fort.build(self.seed, self.difficulty, done), forts_done=done, shots_here=0)

    @property
    def finished(self) -> bool:
        return not self.site.to_come

    @property
    def points(self) -> int:
        return self.won + (round(self.site.height / _HEIGHT_A_POINT) if self.finished else 0)

    @property
    def keepsake(self) -> list[tuple[int, int, int, int, int]]:
        """The tower, for the home planet: each block's centre, size and degrees anticlockwise, with y up."""
        return [(round(b.x), round(b.y), b.width, b.height, round(b.degrees)) for b in self.site.blocks]
