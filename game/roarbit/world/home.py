"""The home planet: what stands where. Toys with no room wait in the chest, and words are in a book."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from roarbit.practice import Prompt
from roarbit.world.state import Played, World
from roarbit.world.toys import Toy, built_toys

LANDS = ("meadow", "beach", "snow", "candy", "volcano", "moon")
COLUMNS, ROWS = 8, 4
SLOTS = COLUMNS * ROWS
_UNCLUTTERED_SLOTS, _LEAST_SCATTERED, _MOST_BUILT = 13, 4, 3
_Slot = Annotated[int, Meta(ge=0, lt=SLOTS)]


class Shelf(StrEnum):
    WORDS = "words"
    STICKERS = "stickers"
    TOYS = "toys"
    BUILT = "built"


@dataclass(frozen=True)
class Thing:
    id: str
    what: Prompt | int | Toy | Played
    """A taught word, the number of a sticker, a toy, or the round in which it was built."""

    @property
    def toy(self) -> Toy | None:
        """The toy that this thing acts as. None for a word or a sticker."""
        if isinstance(self.what, Played):
            return built_toys()[self.what.built]
        return self.what if isinstance(self.what, Toy) else None

    @property
    def seed(self) -> int:
        return zlib.crc32(self.id.encode(errors="replace"))


class Home:
    """What the child has placed stays put. Other toys, and the newest things built, are scattered."""

    def __init__(self, world: World, taught: Sequence[Prompt]) -> None:
        self._world = world
        words = {f"word/{word.text[:80]}": word for word in taught}
        self.shelves = {
            Shelf.WORDS: [Thing(id_, word) for id_, word in words.items()],
            Shelf.TOYS: [Thing(f"toy/{toy.name}", toy) for toy in reversed(world.toys)],
            Shelf.STICKERS: [Thing(f"treasure/{at}", at) for at in reversed(range(world.treasures))],
            Shelf.BUILT: [
                Thing(f"built/{each.at[:40]}", each) for each in reversed(world.rounds()) if each.built
            ],
        }
        """Everything that the child owns, the newest first."""
        self.lands: dict[str, dict[int, Thing]] = {land: {} for land in world.opened("land", LANDS)}
        self._arrange()

    @property
    def things(self) -> list[Thing]:
        return [thing for shelf in self.shelves.values() for thing in shelf]

    def _arrange(self) -> None:
        chosen = self._world.under("put", tuple[str, _Slot] | None)
        for thing in self.things:
            where = chosen.get(thing.id)
            # Two computers may have given one slot to two things.
            if where and where[0] in self.lands and (slot := self._free_slot(*where)) is not None:
                self.lands[where[0]][slot] = thing
        toys, built = (
            [thing for thing in self.shelves[shelf] if chosen.get(thing.id, True) and not self.where(thing)]
            for shelf in (Shelf.TOYS, Shelf.BUILT)
        )
        for land, slots in self.lands.items():
            # Toys that came one after another play together, so each land takes a run of them.
            room = min(SLOTS - len(slots), max(_UNCLUTTERED_SLOTS - len(slots), _LEAST_SCATTERED))
            some_built = built[: min(_MOST_BUILT, room // 2)]
            for thing in (*toys[: room - len(some_built)], *some_built):
                slots[self._free_slot(land, thing.seed % SLOTS) or 0] = thing
            del toys[: room - len(some_built)], built[: len(some_built)]

    def _free_slot(self, land: str, wanted: int) -> int | None:
        # A stride that shares no factor with the number of slots visits them all, and scatters.
        order = ((wanted + 11 * step) % SLOTS for step in range(SLOTS))
        return next((slot for slot in order if slot not in self.lands[land]), None)

    def where(self, thing: Thing) -> tuple[str, int] | None:
        found = ((land, at) for land, slots in self.lands.items() for at in slots if slots[at] is thing)
        return next(found, None)

    def move(self, thing: Thing, land: str, slot: int) -> None:
        """Moves a thing to a slot. Whatever stood there changes places with it."""
        origin, displaced = self.where(thing), self.lands[land].get(slot)
        if displaced and displaced is not thing:
            self._put(displaced, None)
        self._put(thing, (land, slot))
        if displaced and displaced is not thing and origin:
            self._put(displaced, origin)

    def bring(self, thing: Thing, land: str) -> None:
        """Brings a thing from the chest or another land to a free slot of this land."""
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
