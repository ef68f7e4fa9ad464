"""The second half of Tower: blocks to balance, and gems in the sky to reach."""

import random
from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.physics import Brick, Material, Simulation

BLOCKS = 9
COLUMN = 60
"""The distance between the places at which a block can be put down."""
REACH = 50
"""How near a block must come to a gem."""
_COLUMNS_PER_SIDE = 5
_TALLEST = 450
_DROP_HEIGHT = 8
_BALANCE_MARGIN = 14
_WIDE, _NARROW = ((240, 36), (190, 46), (190, 46), (140, 58)), ((100, 62), (76, 76))


@dataclass(frozen=True)
class Site:
    half_width: int
    """Half the width of the island."""
    to_come: tuple[Brick, ...]
    gems: tuple[tuple[float, float], ...]
    """The gems that have not been reached."""
    blocks: tuple[Brick, ...] = ()

    @classmethod
    def plan(cls, seed: int, difficulty: int) -> Self:
        """Hangs the gems beside a model tower of these blocks, which would stand even with no glue."""
        rng = random.Random(f"{seed} site")
        half_width = max(130, 290 - 30 * difficulty)
        sizes = _WIDE * 2 + _NARROW * min(difficulty // 2, 2)
        reach = min(half_width, COLUMN * (1 + difficulty))
        while not (model := _model_tower(rng, [rng.choice(sizes) for _ in range(BLOCKS)], half_width, reach)):
            pass
        side, gems = rng.choice((-1, 1)), []
        for block in model[2::2] if difficulty < 3 else model[::2]:
            side = -side if abs(block.x - model[0].x) < COLUMN else 1 if block.x > model[0].x else -1
            beyond = block.width / 2 + min(4 * difficulty - 20, 22)
            gems.append((block.x + side * beyond, block.top + 26))
        return cls(half_width, tuple(replace(block, x=0, y=0) for block in model), tuple(gems))

    @property
    def ground(self) -> tuple[float, float]:
        return -self.half_width, self.half_width

    @property
    def columns(self) -> range:
        """The columns to build in: those over the island, and as far out as the tower leans."""
        extent = max([self.half_width, *(abs(block.x) + block.half_span[0] for block in self.blocks)])
        most = min(_COLUMNS_PER_SIDE, int(extent // COLUMN))
        return range(-most, most + 1)

    @property
    def height(self) -> float:
        return max((block.top for block in self.blocks), default=0)

    def lowered(self, column: int, effort: Effort = Effort.TRIED) -> Brick:
        """The next block, as it is let go just above whatever lies under it."""
        block, x = self.to_come[0], column * COLUMN
        under = [each for each in self.blocks if abs(each.x - x) < each.half_span[0] + block.width / 2 - 1]
        floor = max((each.top for each in under), default=0)
        return replace(block, x=x, y=floor + block.height / 2 + _DROP_HEIGHT, effort=effort)

    def put(self, column: int, effort: Effort) -> Self:
        """Drops the next block. Once all is still, a good try glues whatever stands."""
        blocks = Simulation(self.ground, (*self.blocks, self.lowered(column, effort))).finish().blocks
        blocks = tuple(
            replace(each, fixed=each.fixed or effort is Effort.GOOD) for each in blocks if each.y > 0
        )
        gems = tuple(gem for gem in self.gems if all(each.distance_to(*gem) > REACH for each in blocks))
        return replace(self, to_come=self.to_come[1:], gems=gems, blocks=blocks)


def _model_tower(
    rng: random.Random, sizes: list[tuple[int, int]], half_width: int, reach: int
) -> list[Brick]:
    """A tower built from the top down, each block as far to one side as balance allows. Empty on failure."""
    if sum(height for _, height in sizes) > _TALLEST:
        return []
    places, moment, weight, lean = [0], 0.0, 0, rng.choice((-1, 1))
    for (width, height), (below, _) in zip(sizes[:0:-1], sizes[-2::-1], strict=True):
        moment, weight = moment + places[-1] * width * height, weight + width * height
        if abs(moment / weight - places[-1]) > width / 2 - _BALANCE_MARGIN:
            return []
        near = range(places[-1] - 3 * COLUMN, places[-1] + 4 * COLUMN, COLUMN)
        steady = [x for x in near if abs(moment / weight - x) <= below / 2 - _BALANCE_MARGIN]
        if not steady:
            return []
        lean *= -1 if rng.random() < 0.3 else 1
        places.append(max(steady) if lean > 0 else min(steady))
    room = int((half_width - COLUMN) // COLUMN) // 2
    shift = rng.randint(-room, room) * COLUMN - places[-1]
    tower: list[Brick] = []
    floor, first_paint = 0, rng.randrange(6)
    for (width, height), x in zip(sizes, reversed(places), strict=True):
        tower.append(
            Brick(
                Material.HOUSE, width, height, x + shift, floor + height / 2, paint=first_paint + len(tower)
            )
        )
        floor += height
    centre = sum(b.x * b.width * b.height for b in tower) / sum(b.width * b.height for b in tower)
    stands = abs(centre - tower[0].x) < tower[0].width / 2 - _BALANCE_MARGIN and abs(centre) < half_width
    return tower if stands and all(abs(block.x) <= reach for block in tower) else []
