"""The story's chapters. They open by days practised, never by accuracy."""

from functools import cache

from msgspec import Struct, convert

from roarbit.world.data import data


class Actor(Struct, frozen=True, array_like=True):
    who: str
    x: float
    y: float
    width: float
    mood: str = ""
    """Only members of the crew have a mood."""
    to: tuple[float, float, float] | None = None
    """Where the actor moves while the line is said, and how much it grows."""


class Panel(Struct, frozen=True):
    backdrop: str
    actors: tuple[Actor, ...]
    effect: str = "step"


class Chapter(Struct, frozen=True):
    id: str
    day: int
    title: str
    cover: str
    """An OpenMoji code."""
    gifts: tuple[str, ...]
    """Each is a kind and a name, such as "land/beach"."""
    panels: tuple[Panel, ...]

    def line(self, panel: int) -> str:
        return f"story.{self.id}.{panel + 1}"


@cache
def chapters() -> tuple[Chapter, ...]:
    return convert(data("story")["chapters"], tuple[Chapter, ...])


@cache
def gift_days() -> dict[str, int]:
    return {gift: chapter.day for chapter in chapters() for gift in chapter.gifts}
