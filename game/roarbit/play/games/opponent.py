"""Whoever sits across the table in a board game, and the two piles that show who is ahead."""

from pygame import FRect

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.games.mini_game import FIELD, MiniGame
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


def draw_player(canvas: Canvas, alien: Alien | None, feet: Point, width: float) -> None:
    """With no alien, it is a person."""
    if alien:
        alien.draw(canvas)
    else:
        at = (feet[0], feet[1] - width / 2)
        canvas.panel(box(at, width * 0.9), "info", radius=200, edge=4)
        canvas.icon("adult", at, width * 0.6)


class Opponent:
    def __init__(self, game: MiniGame, name: str | None) -> None:
        """With no `name`, it is a person."""
        self._game = game
        self._alien, self._head = (
            Alien(game.clock, name, feet, width, game.manner) if name else None
            for feet, width in ((SEAT, _WIDTH), ((_THEIRS_X, _HEADS_Y + 30), 62))
        )

    def feel(self, mood: Mood, *, hops: int = 0) -> None:
        if self._alien:
            self._alien.feel(mood, hops=hops)

    def shake_hands(self, mine: int, theirs: int) -> Story[None]:
        """It is a good loser and a kind winner."""
        show = self._game.show
        self.feel(Mood.HAPPY if theirs >= mine else Mood.WAVING, hops=3)
        if mine >= theirs:
            show.narrator.effect("fanfare")
            show.particles.confetti(FIELD.center)
        lost = "match.lost" if self._alien else "match.friend_won"
        for _ in show.narrator.say(
            "match.won" if mine > theirs else "match.tied" if mine == theirs else lost
        ):
            if self._alien:
                self._alien.voice_level = show.narrator.loudness
            yield
        yield from wait(show.clock, 0.8)

    def draw(self, canvas: Canvas) -> None:
        draw_player(canvas, self._alien, SEAT, _WIDTH)

    def draw_piles(self, canvas: Canvas) -> None:
        """The game draws what is in them, at each `pile_place`."""
        canvas.panel(_PILES, "night", edge=0, alpha=0.55)
        canvas.line((_PILES.centerx, _PILES.top + 16), (_PILES.centerx, _PILES.bottom - 16), 2, "faint")
        draw_badge(canvas, self._game.player.badge, (_MINE_X, _HEADS_Y), 62)
        draw_player(canvas, self._head, (_THEIRS_X, _HEADS_Y + 32), 66)
