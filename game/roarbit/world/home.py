"""The home planet: what stands where. Whatever has no room waits in the chest."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest
from typing import Annotated

from msgspec import Meta

from roarbit.practice import Prompt
from roarbit.world.places import places
from roarbit.world.state import Played, World

LANDS = ("meadow", "beach", "snow", "candy", "volcano", "moon")
COLUMNS, ROWS = 8, 4
SLOTS = COLUMNS * ROWS
_UNCLUTTERED, _LEAST_NEWCOMERS = 15, 4
_Slot = Annotated[int, Meta(ge=0, lt=SLOTS)]


class Shelf(StrEnum):
    WORDS = "words"
    TREASURES = "treasures"
    BUILT = "built"


@dataclass(frozen=True)
class Thing:
    id: str
    what: Prompt | int | Played
    """A taught word, the number of a treasure, or the round in which it was built."""

    @property
    def seed(self) -> int:
        return zlib.crc32(self.id.encode(errors="replace"))


class Home:
    """What the child has put somewhere stays there. The newest of the rest stand about for a while."""

    def __init__(self, world: World, taught: Sequence[Prompt]) -> None:
        self._world = world
        kept = {place.id for place in places() if place.keepsake}
        words = {f"word/{word.text[:80]}": word for word in taught}
        self.shelves = {
            Shelf.WORDS: [Thing(id_, word) for id_, word in words.items()],
            Shelf.TREASURES: [Thing(f"treasure/{at}", at) for at in reversed(range(world.treasures))],
            Shelf.BUILT: [
                Thing(f"built/{each.at[:40]}", each)
                for each in reversed(world.rounds())
                if each.place in kept
            ],
        }
        """Everything that the child owns, the newest first."""
        self.lands: dict[str, dict[int, Thing]] = {land: {} for land in world.opened("land", LANDS)}
        self._arrange()

    @property
    def things(self) -> list[Thing]:
        """The shelves mixed, the newest of each first."""
        words, treasures, built = self.shelves.values()
        rows = zip_longest(treasures, built, words[::3], words[1::3], words[2::3])
        return [thing for row in rows for thing in row if thing]

    def _arrange(self) -> None:
        chosen = self._world.under("put", tuple[str, _Slot] | None)
        loose = []
        for thing in self.things:
            where = chosen.get(thing.id)
            # Two computers may have given one slot to two things.
            if where and where[0] in self.lands and (slot := self._free_slot(*where)) is not None:
                self.lands[where[0]][slot] = thing
            elif where or thing.id not in chosen:
                loose.append(thing)
        for land, slots in self.lands.items():
            room = min(SLOTS - len(slots), max(_UNCLUTTERED - len(slots), _LEAST_NEWCOMERS))
            for thing in loose[:room]:
                slots[self._free_slot(land, thing.seed % SLOTS) or 0] = thing
            del loose[:room]

    def _free_slot(self, land: str, wanted: int) -> int | None:
        # A stride that shares no factor with the number of slots visits them all, and scatters.
        order = ((wanted + 11 * step) % SLOTS for step in range(SLOTS))
        return next((slot for slot in order if slot not in self.lands[land]), None)

    def where(self, thing: Thing) -> tuple[str, int] | None:
        found = ((land, at) for land, slots in self.lands.items() for at in slots if slots[at] is thing)
        return next(found, None)

    def move(self, thing: Thing, land: str, slot: int) -> None:
        """Whatever stood there changes places with it."""
        origin, displaced = self.where(thing), self.lands[land].get(slot)
        if displaced and displaced is not thing:
            self._put(displaced, None)
        self._put(thing, (land, slot))
        if displaced and displaced is not thing and origin:
            self._put(displaced, origin)

    def bring(self, thing: Thing, land: str) -> None:
        """From the chest or another land, to any free slot."""
        where, middle = self.where(thing), COLUMNS + COLUMNS // 2
        slot = where[1] if where and where[0] == land else self._free_slot(land, middle)
        self.move(thing, land, middle if slot is None else slot)

    def put_away(self, thing: Thing) -> None:
        self._put(thing, None)

    def _put(self, thing: Thing, where: tuple[str, int] | None) -> None:
        if origin := self.where(thing):
            del self.lands[origin[0]][origin[1]]
        if where:
            self.lands[where[0]][where[1]] = thing
        self._world.put(f"put/{thing.id}", where and list(where))
