"""The planets of `art/planets.toml`."""

from functools import cache

from msgspec import Struct, convert

from roarbit.play.draw import art
from roarbit.practice import Focus


class Planet(Struct, frozen=True):
    name: str
    art: str
    focus: Focus
    at: tuple[float, float]
    game: str = ""
    backdrop: str = ""
    activity: str = ""
    intro: str = ""
    """The line said on arrival."""


@cache
def planets() -> tuple[Planet, ...]:
    return convert(art.data("planets")["planets"], tuple[Planet, ...])
