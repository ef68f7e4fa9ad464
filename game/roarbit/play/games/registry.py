"""Every mini-game, by the name that the map and the log give it."""

import random
from typing import Any

from roarbit.play.games import four_in_a_row, glider, pairs, rover, silly_story, tower
from roarbit.play.games.mini_game import MiniGame
from roarbit.play.games.scoreboard import Contender, Scoreboard
from roarbit.play.shell.scene import Show
from roarbit.turns.player import Player

GAMES: dict[str, type[MiniGame]] = {
    "rover": rover.GAME,
    "tower": tower.GAME,
    "glider": glider.GAME,
    "pairs": pairs.GAME,
    "four_in_a_row": four_in_a_row.GAME,
    "silly_story": silly_story.GAME,
}
FOR_TWO = [name for name, kind in GAMES.items() if hasattr(kind.rules, "for_two")]


def new_game(name: str, show: Show, player: Player, difficulty: int) -> MiniGame:
    kind = GAMES[name]
    return kind(show, player, kind.rules.deal(random.getrandbits(32), difficulty))


def new_match(name: str, show: Show, players: tuple[Player, Player | None], difficulty: int) -> MiniGame:
    """A second player of None stands for a grown-up."""
    kind = GAMES[name]
    dealt: Any = kind.rules.deal(random.getrandbits(32), difficulty)
    game = kind(show, players[0], dealt.for_two())
    game.scoreboard = Scoreboard(show, (Contender.of(players[0]), Contender.of(players[1])))
    return game
