"""Rover: drive from room to room, find the keys, and reach the lost aliens by the shortest way."""

from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.caves import Cave, Room, dig

LEAST_TRIES = 15
"""The round ends with the cave in which this many have been made."""
SPARE_MOVES = 4
"""Beyond the shortest way. When these are used up too, the lost aliens walk to meet the rover."""
_CRYSTALS_A_RESCUE, _CRYSTALS_A_SPARE_MOVE = 5, 3
_ROOMS_A_WALK = 3


@dataclass(frozen=True)
class Search:
    """The rover's progress through one cave."""

    cave: Cave
    at: Room
    lost: tuple[Room, ...]
    crystals: frozenset[Room]
    lit: frozenset[Room]
    keys: frozenset[int] = frozenset()
    moves: int = 0
    plants: tuple[tuple[Room, Effort], ...] = ()
    """What has grown where a try was good, or nearer."""
    route: tuple[Room, ...] = ()
    """The rooms that the latest move entered."""

    @classmethod
    def begin(cls, cave: Cave) -> Self:
        search = cls(cave, cave.start, tuple(sorted(cave.lost)), cave.crystals, frozenset())
        return replace(search, lit=search._within(2) if cave.dark else frozenset(cave.ways))

    @property
    def spare(self) -> int:
        """The moves that are left before the lost aliens set out."""
        return max(0, self.cave.par + SPARE_MOVES - self.moves)

    def _within(self, rooms: int) -> frozenset[Room]:
        near = {self.at}
        for _ in range(rooms):
            near.update([way for room in near for way in self.cave.ways[room]])
        return frozenset(near)

    def drive(self, to: Room, effort: Effort) -> Self:
        """A good try also pulls in the crystals next door, and its lamp reaches farther."""
        cave = self.cave
        route = cave.drive(self.at, to, self.keys)
        at = route[-1]
        keys = self.keys | {cave.keys[at]} if at in cave.keys else self.keys
        lost = [room for room in self.lost if room not in route]
        if not self.spare:
            walks = cave.walks_from(at)
            lost = [walks[room][-1 - _ROOMS_A_WALK] for room in lost if len(walks[room]) > _ROOMS_A_WALK + 1]
        pulled = cave.open_ways(at, keys) if effort is Effort.GOOD else ()
        moved = replace(self, at=at, keys=keys, lost=tuple(lost), moves=self.moves + 1, route=tuple(route))
        return replace(
            moved,
            crystals=self.crystals.difference(route, pulled),
            lit=self.lit.union(route, moved._within(3 if effort is Effort.GOOD else 2)),
            plants=(*self.plants, (at, effort)) if effort else self.plants,
        )


@dataclass(frozen=True)
class Rover:
    seed: int
    difficulty: int
    search: Search
    done: tuple[Search, ...] = ()
    """The caves in which everyone has been found."""

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty, Search.begin(dig(seed, difficulty, 0)))

    def moves(self) -> list[Room]:
        return [] if self.finished else self.search.cave.open_ways(self.search.at, self.search.keys)

    def apply(self, move: Room, effort: Effort) -> Self:
        search = self.search.drive(move, effort)
        if search.lost:
            return replace(self, search=search)
        done = (*self.done, search)
        if sum(each.moves for each in done) < LEAST_TRIES:
            search = Search.begin(dig(self.seed, self.difficulty, len(done)))
        return replace(self, search=search, done=done)

    @property
    def finished(self) -> bool:
        return not self.search.lost

    @property
    def points(self) -> int:
        """Crystals. Most come from a short way, so that wandering never pays."""
        searches = self.done if self.finished else (*self.done, self.search)
        return sum(map(crystals_of, searches))


def crystals_of(search: Search) -> int:
    """Those picked up, those that grew on the way and, once everyone is found, the reward."""
    cave = search.cave
    grown = sum(effort for _, effort in search.plants[: cave.par])
    reward = _CRYSTALS_A_RESCUE + _CRYSTALS_A_SPARE_MOVE * search.spare
    return len(cave.crystals - search.crystals) + grown + (0 if search.lost else reward)
