"""The first half of Tower: rickety forts with gems in them, and a sling."""

import random
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeAlias

from roarbit.practice import Effort
from roarbit.world.games.physics import GRAVITY, STEP_S, Ball, Brick, Material, Simulation

Cell: TypeAlias = tuple[int, int]
CELL = 92
"""The child aims by tapping a square of this size."""
GROUND = (-140, 460)
SLING = (-385, 150)
POPPERS_FROM, STONE_FROM, BUMPERS_FROM = 1, 3, 6
"""The difficulty at which each kind of block comes in."""
_STACKS_AT = (-46, 150, 346)
_BALL_SPEED = 700
_BALL_MASSES = {Effort.TRIED: 6, Effort.NEARER: 9, Effort.GOOD: 14}
_POST, _PLANK, _CRATE, _GEM = (26, 92), (140, 24), (68, 68), (56, 56)


@dataclass(frozen=True)
class Fort:
    blocks: tuple[Brick, ...]

    @classmethod
    def build(cls, seed: int, difficulty: int, number: int) -> Self:
        rng = random.Random(f"{seed} fort {number}")
        storeys = [rng.randint(1, 2), rng.randint(2, 3), 3 + (difficulty > 3 and rng.random() < 0.5)]
        rng.shuffle(storeys)
        popper_in = rng.randrange(3) if difficulty >= POPPERS_FROM and rng.random() < 0.7 else None
        blocks = [
            block
            for at, (x, count) in enumerate(zip(_STACKS_AT, storeys, strict=True))
            for block in _stack(rng, x, count, stony=difficulty >= STONE_FROM, popper=at == popper_in)
        ]
        if difficulty >= BUMPERS_FROM and rng.random() < 0.7:
            blocks.append(Brick(Material.STONE, 30, 110, -175, rng.choice((190, 270, 350)), fixed=True))
        return cls(tuple(blocks))

    @property
    def gems(self) -> int:
        return sum(block.stuff is Material.GEM for block in self.blocks)

    @cached_property
    def aims(self) -> dict[Cell, tuple[float, float]]:
        """For each square that holds a loose block, the middle of one: a gem or a popper, if it has any."""
        prizes_last = sorted(self.blocks, key=lambda block: block.stuff in (Material.GEM, Material.POPPER))
        aims = {
            (round(block.x / CELL), int(block.y // CELL)): (block.x, block.y)
            for block in prizes_last
            if block.stuff is Material.GEM or (not block.fixed and block.y > 30 and block.x > GROUND[0])
        }
        return dict(sorted(aims.items()))

    def ball_for(self, cell: Cell, effort: Effort) -> Ball:
        x, y = self.aims[cell]
        seconds = max(0.6, (x - SLING[0]) / _BALL_SPEED)
        rise = (y - SLING[1]) / seconds + GRAVITY * (seconds - STEP_S) / 2
        return Ball(SLING, ((x - SLING[0]) / seconds, rise), _BALL_MASSES[effort])

    def shot(self, cell: Cell, effort: Effort) -> tuple[Self, Ball]:
        """A better try throws a heavier ball, unless a lighter one would by luck win more gems."""
        best: tuple[Self, Ball] | None = None
        for power in reversed(list(Effort)[: effort + 1]):
            ball = self.ball_for(cell, power)
            after = replace(self, blocks=Simulation(GROUND, self.blocks, ball).finish().blocks)
            if not best or after.gems < best[0].gems:
                best = after, ball
            if not after.gems:
                break
        assert best
        return best


def _stack(rng: random.Random, x: float, storeys: int, *, stony: bool, popper: bool) -> list[Brick]:
    """Gates, some with a prize inside, then perhaps a crate, and a gem on top."""
    blocks, floor = [], 0.0

    def put(stuff: Material, size: tuple[int, int], offset: float = 0) -> float:
        blocks.append(Brick(stuff, *size, x + offset, floor + size[1] / 2))
        return size[1]

    popper_on = rng.randrange(max(1, storeys - 1)) if popper else None
    for storey in range(storeys):
        stuff = (
            Material.STONE if stony and storey < 2 and rng.random() < 0.5 - 0.25 * storey else Material.WOOD
        )
        if storey and storey == storeys - 1:
            floor += put(stuff, _CRATE)
            continue
        if storey == popper_on:
            put(Material.POPPER, _GEM)
        elif rng.random() < 0.6:
            put(Material.GEM, _GEM)
        put(stuff, _POST, -52)
        floor += put(stuff, _POST, 52)
        floor += put(stuff, _PLANK)
    put(Material.GEM, _GEM)
    return blocks
