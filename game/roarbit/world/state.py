"""One child's world, as keys and values.

Where two computers hold the same key, the later value wins. So whatever is earned has a key of its own that
never changes, and totals are counted from those. Only a choice, such as a hat, is ever replaced.

    day/DATE            the child practised on that day
    ending/DATE         they reached that day's goal
    chapter/ID          the date on which they were shown it
    round/PLACE/TIME    a finished round
    put/THING           [land, slot] on the home planet, or null for the chest
    wear/PART           a choice from the wardrobe; wear/seen says that it has been offered
    treasures           how many the first release gave

A value can come from anyone's file. One that makes no sense is passed over and left as it is.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert

from roarbit.practice import Coach
from roarbit.world.data import data
from roarbit.world.manner import Manner
from roarbit.world.story import Chapter, chapters, gift_days
from roarbit.world.toys import Toy, built_toys, toys_earned

TREASURES = 144
MOST_BLOCKS = 80
_Length = Annotated[float, Meta(ge=-1e6, le=1e6)]
Block = tuple[_Length, _Length, _Length, _Length, _Length]
"""A tower's block: its centre's x and y (upwards), its width and height, and its turn in degrees."""
_Count = Annotated[int, Meta(ge=0)]
Outfit = dict[str, str]


class _Result(Struct, frozen=True):
    points: Annotated[int, Meta(ge=-(10**9), le=10**9)] = 0
    blocks: Annotated[tuple[Block, ...], Meta(max_length=MOST_BLOCKS)] = ()
    built: str | None = None


@dataclass(frozen=True)
class Played:
    """A finished round."""

    place: str
    at: str
    points: int
    built: str
    """The kind of thing that it left on the home planet, if any."""
    blocks: tuple[Block, ...]
    """The blocks of the tower, if the round built one."""


class World:
    def __init__(
        self, items: dict[str, Any], today: date, save: Callable[[str, Any], object] = lambda *_: None
    ) -> None:
        """Each change is made in `items`, and also handed to `save`."""
        self.today = today
        self._items = items
        self._save = save

    def put(self, key: str, value: Any) -> None:
        if key not in self._items or self._items[key] != value:
            self._items[key] = value
            self._save(key, value)

    def under(self, kind: str, shape: Any) -> dict[str, Any]:
        """The values of one kind that are of the type `shape`, by the rest of their keys."""
        found = {}
        for key, value in self._items.items():
            if key.startswith(f"{kind}/"):
                with suppress(ValidationError):
                    found[key.removeprefix(f"{kind}/")] = convert(value, shape)
        return found

    @property
    def day(self) -> int:
        """Which day of practice today is, from 1. A day that was missed is not counted, and costs nothing."""
        return 1 + len(self.under("day", bool).keys() - {self.today.isoformat()})

    def note_practice(self, coach: Coach) -> None:
        """Counts the day of the latest try. The story starts at its beginning, however old the log is."""
        began = self.under("chapter", str).get(chapters()[0].id)
        if began and coach.progress.last:
            latest = max(coach.progress.last.values(), key=lambda mark: (mark.turn, mark.day)).day
            if latest >= began or latest == self.today.isoformat():
                self.put(f"day/{latest}", True)

    def opened(self, kind: str, names: Sequence[str]) -> list[str]:
        """Those of `names` that the story is not keeping for a later day."""
        day = self.day
        return [name for name in names if gift_days().get(f"{kind}/{name}", 1) <= day]

    @property
    def chapters(self) -> list[Chapter]:
        day = self.day
        return [chapter for chapter in chapters() if chapter.day <= day]

    @property
    def new_chapter(self) -> Chapter | None:
        shown = self.under("chapter", str)
        return next((chapter for chapter in self.chapters if chapter.id not in shown), None)

    def note_shown(self, chapter: Chapter) -> None:
        self.put(f"chapter/{chapter.id}", self.today.isoformat())

    def rounds(self, place: str | None = None) -> list[Played]:
        """The finished rounds at one place, or at all of them, the earliest first."""
        results = self.under(f"round/{place}" if place else "round", _Result)
        played = []
        for key, result in results.items():
            where, at = place or key.partition("/")[0], key.rpartition("/")[2]
            # A round with no `built` value built the thing that has its place's name.
            built = where if result.built is None else result.built
            played.append(Played(where, at, result.points, built * (built in built_toys()), result.blocks))
        return sorted(played, key=lambda each: (each.at, each.place))

    def finish(
        self, place: str, now: datetime, points: int = 0, built: str = "", blocks: Sequence[Block] = ()
    ) -> None:
        shapes = [[round(float(value), 2) for value in block] for block in blocks[:MOST_BLOCKS]]
        self.put(
            f"round/{place}/{now.isoformat()}", {"points": int(points), "built": built, "blocks": shapes}
        )

    def best(self, place: str) -> int | None:
        """The record at a place. A match against a friend has no points, and sets no record."""
        return max((each.points for each in self.rounds(place) if each.points), default=None)

    def difficulty(self, place: str, manner: Manner) -> int:
        """A mini-game's difficulty, which grows with the rounds played and not with the speech level."""
        rounds = len(self.rounds(place))
        return 3 + rounds // 2 if manner is Manner.OLDER else rounds // 3

    @property
    def ended(self) -> bool:
        return self.today.isoformat() in self.under("ending", bool)

    @property
    def is_first_ending_of_the_week(self) -> bool:
        monday = self.today - timedelta(self.today.weekday())
        return not any(str(monday) <= day < str(self.today) for day in self.under("ending", bool))

    def end_day(self) -> None:
        self.put(f"ending/{self.today}", True)

    @property
    def treasures(self) -> int:
        """The stickers earned, in a fixed order: one for a day's first round, and one at its goal."""
        first = 0
        with suppress(ValidationError):
            first = convert(self._items.get("treasures", 0), _Count)
        return min(TREASURES, first + self._days_played + len(self.under("ending", bool)))

    @property
    def _days_played(self) -> int:
        return len({each.at.partition("T")[0] for each in self.rounds()})

    @property
    def toys(self) -> tuple[Toy, ...]:
        return toys_earned(self._days_played)

    @property
    def has_captain(self) -> bool:
        """Whether the child has been to the wardrobe."""
        return bool(self.under("wear", Any))

    @property
    def wardrobe(self) -> dict[str, list[str]]:
        return {part: self.opened(part, choices) for part, choices in data("wardrobe").items()}

    @property
    def outfit(self) -> Outfit:
        worn = self.under("wear", str)
        return {
            part: worn[part] if worn.get(part) in choices else choices[0]
            for part, choices in data("wardrobe").items()
        }

    def wear(self, part: str, choice: str) -> None:
        self.put(f"wear/{part}", choice)
