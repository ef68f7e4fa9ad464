"""The toys of the home planet, and what they do to one another."""

from functools import cache
from typing import Literal

from msgspec import Struct, convert

from roarbit.world.data import data


class Toy(Struct, frozen=True):
    name: str
    takes: str
    gives: str
    motion: Literal["float", "stretch", "hop", "fly", "rock", "drive"]


@cache
def toys() -> tuple[Toy, ...]:
    return convert(data("toys")["toys"], tuple[Toy, ...])


@cache
def built_toys() -> dict[str, Toy]:
    return {toy.name: toy for toy in convert(data("toys")["built"], tuple[Toy, ...])}


def toys_earned(days_played: int) -> tuple[Toy, ...]:
    """Two on the first day, so that they can play together, and then one every other day."""
    return toys()[: (days_played + 3) // 2] if days_played else ()
