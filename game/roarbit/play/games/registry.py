"""Every mini-game, by the name that the map and the log give it."""

import random

from roarbit.play.games import four_in_a_row, glider, pairs, rover, silly_story, tower
from roarbit.play.games.mini_game import MiniGame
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


def new_game(name: str, show: Show, player: Player, difficulty: int) -> MiniGame:
    kind = GAMES[name]
    return kind(show, player, kind.rules.deal(random.getrandbits(32), difficulty))
