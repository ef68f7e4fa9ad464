"""A mini-game that up to four children play together, each on their own goal, with the SLP as judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas
from roarbit.play.games.companion import Companion
from roarbit.play.games.mini_game import MiniGame
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.turn_scene import Exits
from roarbit.play.shell.controls import Button, option
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.records import Cueing
from roarbit.turns.engine import Seat, Turns
from roarbit.turns.states import State

_CUEING = {
    Cueing.NONE: ("No cue (7)", pygame.K_7),
    Cueing.SOME: ("Some (8)", pygame.K_8),
    Cueing.FULL: ("Full (9)", pygame.K_9),
}


class LiveScene(GameScene):
    def __init__(self, show: Show, turns: Turns, seats: Sequence[Seat], exits: Exits, game: MiniGame) -> None:
        super().__init__(show, turns, seats[0], exits, game, first_time=False)
        self._seats = seats

    def between(self) -> Story[None]:
        """A real try passes the turn on. A pause or an overrule does not pass it again."""
        turn = self.turns.turn
        if turn and turn.reply and turn.reply.effort is not None:
            self.seat = self._seats[(self._seats.index(turn.seat) + 1) % len(self._seats)]
            self.player = self.seat.player
            self.companion = Companion(self.show, self.player)
        return super().between()

    def buttons(self) -> list[Button]:
        if self.turns.state is not State.JUDGING:
            return super().buttons()
        cueing = [
            replace(
                option(
                    f"cueing {each}",
                    label,
                    FRect(700 + 186 * at, 668, 176, 48),
                    partial(setattr, self.seat, "cueing", each),
                    chosen=each == self.seat.cueing,
                ),
                keys=(key,),
            )
            for at, (each, (label, key)) in enumerate(_CUEING.items())
        ]
        return super().buttons() + cueing

    def draw_adult_note(self, canvas: Canvas) -> None:
        draw_badge(canvas, self.player.badge, (146, 56), 64)
        canvas.text(self.player.child.name, (184, 38), 28, "paper", left=True, outline=True, fit=(124, 40))
        if self.turns.state is State.JUDGING:
            canvas.text("Correct (1), close (2), not yet (3)", (500, 692), 22, "paper", plate="night")
            self.draw_recording(canvas)
