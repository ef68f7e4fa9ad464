"""Where a child can fly, and the two or three places that are suggested."""

from datetime import datetime
from functools import cache
from typing import Any

from msgspec import Struct, convert

from roarbit.practice import Coach, Focus, Level, Mission
from roarbit.world.data import data
from roarbit.world.state import World

SUGGESTIONS = 3
_ACTIVITY_LENGTH = 12
_TESTS = (Focus.PROBE, Focus.GFTA)
_DAYS_BETWEEN_ASKING_AN_ADULT = 3
_ROUNDS_BEFORE_THE_MAP = 2


class Destination(Struct, frozen=True):
    id: str
    name: str
    focus: Focus | None = None
    """None for free play, in which nothing is asked or logged."""
    activity: str = ""
    backdrop: str = ""
    intro: str = ""
    """The line said on arrival."""
    keepsake: str = ""
    """What a round there leaves on the home planet, once the story has unlocked that keepsake."""

    @property
    def is_game(self) -> bool:
        return self.focus in (Focus.PRACTICE, Focus.PAIRS)

    @property
    def needs_adult(self) -> bool:
        return self.focus in (Focus.OWN_SENTENCES, Focus.TALK)

    def note_round(self, world: World, now: datetime, played: Any, *, is_match: bool = False) -> None:
        """`played` is a mini-game's finished round, or None. A match has no points."""
        built = "".join(world.opened("keepsake", [self.keepsake]))
        points = played.points if played and not is_match else 0
        world.finish(self.id, now, points, built, played.keepsake if built == "tower" else ())

    def mission(self, coach: Coach, world: World) -> Mission:
        assert self.focus
        return coach.mission(
            self.focus, world.today, game=self.id, length=_ACTIVITY_LENGTH if self.activity else None
        )


@cache
def places() -> tuple[Destination, ...]:
    return convert(data("places")["places"], tuple[Destination, ...])


def open_places(world: World, coach: Coach) -> list[Destination]:
    """The places on the map. Games are open even before the child has the sound.

    The tests are off the first day's map, though `suggestions` offers one that is due.
    """
    opened = world.opened("place", [place.id for place in places()])
    return [
        place
        for place in places()
        if place.id in opened
        and coach.is_open(place.focus or Focus.LESSON)
        and (place.focus not in _TESTS or world.day > 1)
    ]


def suggestions(world: World, coach: Coach, session: str | None) -> list[Destination]:
    """What is due, and then the game that has waited longest. The other games take turns beside them.

    A mission that needs an adult comes last, and only on some days, so that it neither blocks nor nags.
    """
    due = [place for focus in coach.due(world.today, session) for place in places() if place.focus == focus]
    if coach.plan.level == Level.LISTENING:
        return due
    rounds = world.rounds()
    last_played = {each.place: each.at for each in rounds}
    games = [place for place in open_places(world, coach) if place.is_game]
    waiting = min(games, key=lambda place: last_played.get(place.id, ""))
    if any(goal.pattern and coach.plan.sound in goal.sounds for goal in coach.plan.goals):
        # A pattern is unlearned by contrast, so minimal pairs lead, but never twice running.
        latest = {each.place for each in rounds[-1:]}
        waiting = next(
            (each for each in games if each.focus == Focus.PAIRS and each.id not in latest), waiting
        )
    games.remove(waiting)
    turn = len(rounds) % max(1, len(games))
    alone = [place for place in due if not place.needs_adult][: SUGGESTIONS - 1]
    with_adult = [
        place for place in due if place.needs_adult and world.day % _DAYS_BETWEEN_ASKING_AN_ADULT == 0
    ]
    with_adult = sorted(with_adult, key=lambda place: last_played.get(place.id, ""))[:1]
    return [*alone, waiting, *games[turn:], *games[:turn]][: SUGGESTIONS - len(with_adult)] + with_adult


def is_newcomer(world: World, coach: Coach) -> bool:
    """Whether the child is still taken straight to the first suggestion: a lesson, and then a game."""
    first_sitting = len(coach.progress.sessions_since_probe) <= 1 and not any(
        kind in coach.progress.last for kind in _TESTS
    )
    return first_sitting and world.day == 1 and len(world.rounds()) < _ROUNDS_BEFORE_THE_MAP
