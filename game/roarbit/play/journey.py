"""Which screen leads to which."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from roarbit.errors import UserError
from roarbit.play.game import Game
from roarbit.play.grown_ups.corner import Corner
from roarbit.play.grown_ups.gate import Gate
from roarbit.play.grown_ups.set_up import SetUp
from roarbit.play.grown_ups.trouble import SpeakerTrouble
from roarbit.play.mission.scene import MissionScene
from roarbit.play.planets import Planet, planets
from roarbit.play.player import Player
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.star_map import StarMap
from roarbit.play.scenes.treasures import NewTreasure
from roarbit.play.scenes.who import WhoIsPlaying
from roarbit.practice import Focus, Mission
from roarbit.records import Child

_UNATTENDED = (Focus.PAIRS, Focus.LADDER, Focus.GFTA, Focus.HOLD)
_TREASURE_FROM = 3
"""Tries that a mission needs to earn one. It can be shorter, for a child who may only try a few."""


def named_mission(player: Player, words: Sequence[str], recordings: int) -> Mission:
    """The mission of `roarbit play --words` or `--input`."""
    now = datetime.now()
    if words:
        return player.coach.words(words, now)
    if focus := next((each for each in _UNATTENDED if each in player.coach.choices(now)), None):
        return player.coach.mission(focus, now, length=recordings)
    raise UserError(f"Only listening games are open to {player.child.name} today. Name some --words.")


class Journey:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._saucer_at = (70.0, 420.0)
        self._visited: set[str] = set()

    def begin(self, child: Child | None = None) -> None:
        first = partial(self.play_as, child) if child else self.who_is_playing
        if self.game.speaker.connected:
            first()
        else:
            self.game.go(SpeakerTrouble(self.game, first))

    def begin_with(self, player: Player, mission: Mission) -> None:
        """Plays one mission and quits."""
        planet = replace(planets()[0], intro="")
        self.game.go(MissionScene(self.game, player, planet, mission, lambda _: self.game.quit()))

    def who_is_playing(self) -> None:
        self.game.go(WhoIsPlaying(self))

    def set_up(self, child: Child | None = None, back: Callable[[], None] | None = None) -> None:
        self.game.go(SetUp(self.game, child, self.play_as, back))

    def add_child(self) -> None:
        self.game.go(Gate(self.game, partial(self.set_up, None, self.who_is_playing), self.who_is_playing))

    def corner(self, child: Child) -> None:
        back = partial(self.play_as, child)

        def enter() -> None:
            self.game.go(Corner(self.game, child, back, partial(self.set_up, child, enter)))

        self.game.go(Gate(self.game, enter, back))

    def play_as(self, child: Child) -> None:
        self.game.go(StarMap(self, child, self._saucer_at))

    def visit(self, player: Player, planet: Planet, focus: Focus, saucer_at: tuple[float, float]) -> None:
        self._saucer_at = saucer_at
        mission = player.coach.mission(focus, datetime.now(), sound=planet.sound)
        if mission.focus == Focus.LISTENING:
            planet = replace(planet, activity="echo", intro="intro_echo")
        if planet.name in self._visited:
            planet = replace(planet, intro="")
        self._visited.add(planet.name)
        short_of_goal = player.done_today < player.goal
        game, to_map = self.game, partial(self.play_as, player.child)

        def after() -> None:
            if short_of_goal and player.done_today >= player.goal:
                game.go(Goodnight(game, to_map))
            else:
                to_map()

        def leave(finished: bool) -> None:
            if finished and mission.done >= _TREASURE_FROM:
                game.go(NewTreasure(game, player, after))
            else:
                after()

        game.go(MissionScene(game, player, planet, mission, leave))
