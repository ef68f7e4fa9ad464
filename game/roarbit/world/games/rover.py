"""Rover: drive from room to room, find the keys, and reach the lost aliens by the shortest way."""

from dataclasses import dataclass, replace
from typing import Self

from roarbit.practice import Effort
from roarbit.world.games.caves import Cave, Room, dig

LEAST_TRIES = 15
"""The round ends with the cave in which the tries reach this number."""
SPARE_MOVES = 3
"""What the battery holds beyond the shortest way. When it is flat, the cave is over and earns no reward."""
_GEMS_PER_RESCUE, _GEMS_PER_SPARE_MOVE = 10, 3


@dataclass(frozen=True)
class Search:
    """The rover's progress through one cave."""

    cave: Cave
    at: Room
    lost: tuple[Room, ...]
    gems: frozenset[Room]
    lit: frozenset[Room]
    keys: frozenset[int] = frozenset()
    moves: int = 0
    plants: tuple[tuple[Room, Effort], ...] = ()
    """What has grown where a try was good, or nearer."""
    route: tuple[Room, ...] = ()
    """The rooms that the latest move entered."""

    @classmethod
    def begin(cls, cave: Cave) -> Self:
        search = cls(cave, cave.start, tuple(sorted(cave.lost)), cave.gems, frozenset())
        return replace(search, lit=search._within(2) if cave.dark else frozenset(cave.ways))

    @property
    def spare(self) -> int:
        """The moves that are left in the battery."""
        return self.cave.par + SPARE_MOVES - self.moves

    @property
    def is_over(self) -> bool:
        return not (self.lost and self.spare)

    def _within(self, rooms: int) -> frozenset[Room]:
        near = {self.at}
        for _ in range(rooms):
            near.update([way for room in near for way in self.cave.ways[room]])
        return frozenset(near)

    def drive(self, to: Room, effort: Effort) -> Self:
        """A good try also pulls in the gems next door, and its lamp reaches farther."""
        cave = self.cave
        route = cave.drive(self.at, to, self.keys)
        at = route[-1]
        keys = self.keys | {cave.keys[at]} if at in cave.keys else self.keys
        lost = [room for room in self.lost if room not in route]
        pulled = cave.open_ways(at, keys) if effort is Effort.GOOD else ()
        moved = replace(self, at=at, keys=keys, lost=tuple(lost), moves=self.moves + 1, route=tuple(route))
        return replace(
            moved,
            gems=self.gems.difference(route, pulled),
            lit=self.lit.union(route, moved._within(3 if effort is Effort.GOOD else 2)),
            plants=(*self.plants, (at, effort)) if effort else self.plants,
        )


@dataclass(frozen=True)
class Rover:
    seed: int
    difficulty: int
    search: Search
    done: tuple[Search, ...] = ()
    """The caves that are over."""

    @classmethod
    def deal(cls, seed: int, difficulty: int) -> Self:
        return cls(seed, difficulty, Search.begin(dig(seed, difficulty, 0)))

    def moves(self) -> list[Room]:
        return [] if self.finished else self.search.cave.open_ways(self.search.at, self.search.keys)

    def apply(self, move: Room, effort: Effort) -> Self:
        search = self.search.drive(move, effort)
        if not search.is_over:
            return replace(self, search=search)
        done = (*self.done, search)
        if sum(each.moves for each in done) < LEAST_TRIES:
            search = Search.begin(dig(self.seed, self.difficulty, len(done)))
        return replace(self, search=search, done=done)

    @property
    def finished(self) -> bool:
        return self.search.is_over

    @property
    def points(self) -> int:
        """The gems won. Most come from taking a short way, so that wandering never pays."""
        searches = self.done if self.finished else (*self.done, self.search)
        return sum(map(gems_of, searches))


def gems_of(search: Search) -> int:
    """One cave's gems: those picked up, those that grew on the way and, once all are found, the reward."""
    cave = search.cave
    grown = sum(effort for _, effort in search.plants[: cave.par])
    reward = _GEMS_PER_RESCUE + _GEMS_PER_SPARE_MOVE * search.spare
    return len(cave.gems - search.gems) + grown + (0 if search.lost else reward)
