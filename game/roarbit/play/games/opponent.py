"""The alien opponent in a board game, and each side's pile of winnings. In a match it only watches."""

from pygame import FRect

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.games.mini_game import FIELD, MiniGame
from roarbit.play.games.scoreboard import SIDE_COLOURS
from roarbit.play.shell.story import Story, wait

SEAT = (1182, 690)
_WIDTH = 165
_PILES = FRect(1098, 112, 168, 366)
_MINE_X, _THEIRS_X, _HEADS_Y = 1141, 1223, 436
_LOWEST_Y, _HIGHEST_Y = 366, 144


def pile_place(number: int, of: int, *, mine: bool) -> Point:
    """`of` is the height of the higher pile, so that both have one scale."""
    rise = min(56, (_LOWEST_Y - _HIGHEST_Y) / max(1, of - 1))
    return _MINE_X if mine else _THEIRS_X, _LOWEST_Y - rise * number


class Opponent:
    def __init__(self, game: MiniGame, name: str) -> None:
        self._game = game
        self._alien, self._head = (
            Alien(game.clock, name, feet, width, game.manner)
            for feet, width in ((SEAT, _WIDTH), ((_THEIRS_X, _HEADS_Y + 30), 62))
        )

    def feel(self, mood: Mood, *, hops: int = 0) -> None:
        self._alien.feel(mood, hops=hops)

    def shake_hands(self, mine: int, theirs: int) -> Story[None]:
        """Ends the round in good spirit, whether the alien has won or lost."""
        show = self._game.show
        self.feel(Mood.HAPPY if theirs >= mine else Mood.WAVING, hops=3)
        if mine >= theirs:
            show.narrator.effect("fanfare")
            show.particles.confetti(FIELD.center)
        line = "match.won" if mine > theirs else "match.tied" if mine == theirs else "match.lost"
        for _ in show.narrator.say(line):
            self._alien.voice_level = show.narrator.loudness
            yield
        yield from wait(show.clock, 0.8)

    def draw(self, canvas: Canvas) -> None:
        self._alien.draw(canvas)

    def draw_piles(self, canvas: Canvas) -> None:
        """Draws the piles' frame and owners. The game draws their contents, at each `pile_place`."""
        canvas.panel(_PILES, "night", edge=0, alpha=0.55)
        canvas.line((_PILES.centerx, _PILES.top + 16), (_PILES.centerx, _PILES.bottom - 16), 2, "faint")
        if board := self._game.scoreboard:
            for contender, colour, x in zip(
                board.contenders, SIDE_COLOURS, (_MINE_X, _THEIRS_X), strict=True
            ):
                canvas.disc((x, _HEADS_Y), 37, colour)
                contender.draw(canvas, (x, _HEADS_Y), 60)
        else:
            draw_badge(canvas, self._game.player.badge, (_MINE_X, _HEADS_Y), 62)
            self._head.draw(canvas)
