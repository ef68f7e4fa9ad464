"""Rover's caves: rooms on a grid, the tunnels between them, and the shortest way through."""

import random
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TypeAlias

Room: TypeAlias = tuple[int, int]
"""Column and row."""
Tunnel: TypeAlias = frozenset[Room]

ICE_FROM, TWO_DOORS_FROM, WARPS_FROM, TWO_LOST_FROM, DARK_FROM = 2, 4, 6, 8, 10
"""The difficulty at which each rule comes in."""
KEY_SHAPES = 3
_MOST_WAYS_OUT = 3
_MOST_CANDIDATES = 60


@dataclass(frozen=True, eq=False)
class Cave:
    columns: int
    rows: int
    ways: Mapping[Room, tuple[Room, ...]]
    start: Room
    lost: frozenset[Room] = frozenset()
    doors: Mapping[Tunnel, int] = field(default_factory=dict)
    """Each door's number, which is that of the key that opens it."""
    keys: Mapping[Room, int] = field(default_factory=dict)
    gems: frozenset[Room] = frozenset()
    ice: frozenset[Room] = frozenset()
    """The rover slides straight on through these, if it can."""
    warps: Mapping[Room, Room] = field(default_factory=dict)
    dark: bool = False

    def open_ways(self, room: Room, keys: frozenset[int]) -> list[Room]:
        return [
            way
            for way in self.ways[room]
            if (door := self.doors.get(frozenset((room, way)))) is None or door in keys
        ]

    def drive(self, start: Room, to: Room, keys: frozenset[int]) -> list[Room]:
        """The rooms that one move enters."""
        route, step = [to], (to[0] - start[0], to[1] - start[1])
        while route[-1] in self.ice:
            ahead = (route[-1][0] + step[0], route[-1][1] + step[1])
            if ahead not in self.open_ways(route[-1], keys):
                break
            route.append(ahead)
        return [*route, self.warps[route[-1]]] if route[-1] in self.warps else route

    def shortest_way(self, start: Room, keys: frozenset[int], lost: frozenset[Room]) -> list[Room] | None:
        """The fewest moves that reach everyone who is `lost`."""
        queue: deque[tuple[Room, frozenset[int], frozenset[Room], list[Room]]] = deque(
            [(start, keys, lost, [])]
        )
        seen = {(start, keys, lost)}
        while queue:
            room, keys, lost, moves = queue.popleft()
            if not lost:
                return moves
            for way in self.open_ways(room, keys):
                route = self.drive(room, way, keys)
                end = route[-1]
                state = (end, keys | {self.keys[end]} if end in self.keys else keys, lost.difference(route))
                if state not in seen:
                    seen.add(state)
                    queue.append((*state, [*moves, way]))
        return None

    @cached_property
    def par(self) -> int:
        """The number of moves in the shortest way from the start; 0 if there is none."""
        return len(self.shortest_way(self.start, frozenset(), self.lost) or ())

    def walks_from(self, start: Room, keys: frozenset[int] | None = None) -> dict[Room, list[Room]]:
        """The walk to each room, the nearest first. Doors stop it only if `keys` are given."""
        walks, queue = {start: [start]}, deque([start])
        while queue:
            room = queue.popleft()
            for way in self.ways[room] if keys is None else self.open_ways(room, keys):
                if way not in walks:
                    walks[way] = [*walks[room], way]
                    queue.append(way)
        return walks


@lru_cache(16)
def dig(seed: int, difficulty: int, number: int) -> Cave:
    """The cave of this number in a round. A round's first cave is its easiest."""
    rng = random.Random(f"{seed} {number}")
    least = min(4 + difficulty // 3 + min(number, 2), 9)
    fitting = (cave for cave in _candidates(rng, difficulty, number) if cave.par)
    for tried, cave in enumerate(fitting):
        if least <= cave.par <= least + 1 or tried >= _MOST_CANDIDATES:
            break
    return cave


def _candidates(rng: random.Random, difficulty: int, number: int) -> Iterator[Cave]:
    def has(rule_from: int) -> bool:
        """A new rule is in every cave; later it takes turns with the others."""
        return difficulty >= rule_from and (difficulty < rule_from + 2 or rng.random() < 0.45)

    columns, rows = (
        (4, 3) if difficulty < 1 else (5, 3) if difficulty < 3 else (5, 4) if difficulty < 8 else (6, 4)
    )
    doors = 2 if has(TWO_DOORS_FROM) else int(difficulty + number > 0)
    lost, icy, warped, dark = 1 + has(TWO_LOST_FROM), has(ICE_FROM), has(WARPS_FROM), has(DARK_FROM)
    while True:
        ways = _tunnels(rng, columns, rows)
        cave = Cave(columns, rows, ways, rng.choice(list(ways)), dark=dark)
        far = list(cave.walks_from(cave.start))[3:]
        cave = replace(cave, lost=frozenset(rng.sample(far, lost)))
        for shape in rng.sample(range(KEY_SHAPES), doors):
            cave = _with_door(rng, cave, shape)
        if cave.doors or not doors:
            yield _with_warps_ice_and_gems(rng, cave, icy=icy, warped=warped)


def _tunnels(rng: random.Random, columns: int, rows: int) -> dict[Room, tuple[Room, ...]]:
    """A maze, and then enough loops that most rooms offer a choice."""
    ways: dict[Room, list[Room]] = {(x, y): [] for x in range(columns) for y in range(rows)}
    walls = [((x, y), to) for x, y in ways for to in ((x + 1, y), (x, y + 1)) if to in ways]
    rng.shuffle(walls)
    joined = {room: {room} for room in ways}
    loops = len(ways) // 4
    for making_loops in (False, True):
        for one, other in walls:
            crowded = max(len(ways[one]), len(ways[other])) >= _MOST_WAYS_OUT
            if crowded or other in ways[one] or (other in joined[one] and not (making_loops and loops)):
                continue
            loops -= other in joined[one]
            ways[one].append(other)
            ways[other].append(one)
            if other not in joined[one]:
                merged = joined[one] | joined[other]
                joined.update(dict.fromkeys(merged, merged))
    if len(joined[0, 0]) < len(ways):
        return _tunnels(rng, columns, rows)
    return {room: tuple(sorted(out)) for room, out in ways.items()}


def _with_door(rng: random.Random, cave: Cave, shape: int) -> Cave:
    """Shuts a goal off with at most two doors of one shape, and leaves their key off the straight way."""
    goal = min(cave.keys or cave.lost)
    straight = cave.walks_from(cave.start)[goal]
    held = frozenset(cave.keys.values())
    shut = cave
    for _ in range(2):
        walk = shut.walks_from(cave.start, held).get(goal, [])
        if free := [frozenset(pair) for pair in pairwise(walk[1:]) if frozenset(pair) not in shut.doors]:
            shut = replace(shut, doors={**shut.doors, rng.choice(free[-2:]): shape})
    reached = shut.walks_from(cave.start, frozenset())
    places = [room for room in reached if room not in (*straight, *cave.lost, *cave.keys)]
    if shut is cave or goal in shut.walks_from(cave.start, held) or not places:
        return cave
    return replace(shut, keys={**cave.keys, rng.choice(places[:4]): shape})


def _with_warps_ice_and_gems(rng: random.Random, cave: Cave, *, icy: bool, warped: bool) -> Cave:
    free = [room for room in cave.ways if room not in (cave.start, *cave.lost, *cave.keys)]
    rng.shuffle(free)
    warps = {}
    if warped and len(pads := [room for room in free if cave.open_ways(room, frozenset())]) > 1:
        other = max(pads[1:], key=lambda room: abs(room[0] - pads[0][0]) + abs(room[1] - pads[0][1]))
        warps = {pads[0]: other, other: pads[0]}
    free = [room for room in free if room not in warps]
    through = [
        room for room in free if any(_opposite(way, room) in cave.ways[room] for way in cave.ways[room])
    ]
    ice = frozenset(through[: len(cave.ways) // 6] if icy else ())
    gems = [room for room in free if room not in ice][: len(cave.ways) // 3]
    return replace(cave, warps=warps, ice=ice, gems=frozenset(gems))


def _opposite(way: Room, room: Room) -> Room:
    return 2 * room[0] - way[0], 2 * room[1] - way[1]
