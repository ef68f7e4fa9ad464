"""The planets of `art/planets.toml`."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

from roarbit.play.draw import art
from roarbit.practice import Coach, Focus


@dataclass(frozen=True)
class Planet:
    name: str
    art: str
    backdrop: str
    activity: str
    focus: list[str]
    at: tuple[float, float]
    sound: str | None = None
    intro: str = ""
    """The line said on arrival."""


@cache
def planets() -> tuple[Planet, ...]:
    return tuple(Planet(**each | {"at": tuple(each["at"])}) for each in art.data("planets")["planets"])


def open_planets(coach: Coach, now: datetime) -> dict[str, Focus]:
    """What each open planet would practise, by the planet's name. The recommended ones come first."""
    choices = {sound: coach.choices(now, sound) for sound in {planet.sound for planet in planets()}}
    offers = {}
    for planet in planets():
        if offered := [Focus[name] for name in planet.focus if Focus[name] in choices[planet.sound]]:
            other_sound = planet.sound not in (None, coach.plan.sound)
            offers[planet.name] = (other_sound, choices[planet.sound].index(offered[0])), offered[0]
    return {name: offers[name][1] for name in sorted(offers, key=lambda name: offers[name][0])}
