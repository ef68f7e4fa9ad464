"""Two people who play each other: their colours, their scores, and whose move it is."""

from dataclasses import dataclass

from pygame import FRect

from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.turns.player import Player
from roarbit.world.games.rules import TwoPlayerMatch
from roarbit.world.games.tower import SIDE_PAINTS

SIDE_COLOURS = tuple(PARTY_COLOURS[paint] for paint in SIDE_PAINTS)
_PLATES = (FRect(684, 18, 232, 64), FRect(928, 18, 232, 64))
_PODIUM = (785, 330)


@dataclass(frozen=True)
class Contender:
    name: str
    badge: int | None = None
    """None for a grown-up, who moves without speaking."""

    @classmethod
    def of(cls, player: Player | None) -> "Contender":
        return cls(player.child.name, player.badge) if player else cls("Grown-up")

    def draw(self, canvas: Canvas, at: Point, width: float) -> None:
        if self.badge is None:
            canvas.panel(box(at, width), "mist", radius=200, edge=width / 30)
            canvas.icon("adult", at, width * 0.66)
        else:
            draw_badge(canvas, self.badge, at, width)


class Scoreboard:
    def __init__(self, show: Show, contenders: tuple[Contender, Contender]) -> None:
        self.contenders = contenders
        self.side, self.scores = 0, (0, 0)
        self._show = show
        self._passed_s = show.clock.now_s
        self._ended_s: float | None = None

    def follow(self, match: TwoPlayerMatch) -> None:
        """Call this after a move has been shown, so that the score does not give the result away."""
        if match.side != self.side and not match.finished:
            self._passed_s = self._show.clock.now_s
            self._show.narrator.effect("tap")
        self.side, self.scores = match.side, match.scores

    def celebrate(self) -> Story[None]:
        show = self._show
        self._ended_s = show.clock.now_s
        show.narrator.effect("fanfare")
        show.particles.confetti(_PODIUM)
        line = "match.tied" if self.scores[0] == self.scores[1] else "match.over"
        yield from together(show.narrator.say(line), wait(show.clock, 3))

    def draw(self, canvas: Canvas) -> None:
        if self._ended_s is not None:
            return self._draw_podium(canvas, self._show.clock.since(self._ended_s, 0.4, springy))
        for side, (contender, plate) in enumerate(zip(self.contenders, _PLATES, strict=True)):
            moves, colour = side == self.side, SIDE_COLOURS[side]
            drop = 8 * self._show.clock.since(self._passed_s, 0.3, springy) * moves
            plate, ink = plate.move(0, drop), "ink" if moves else "paper"
            canvas.panel(plate, colour if moves else "night", edge=5, line="paper" if moves else colour)
            contender.draw(canvas, (plate.left + 34, plate.centery), 50)
            canvas.text(contender.name, (plate.left + 114, plate.centery), 24, ink, fit=(100, 50))
            canvas.text(str(self.scores[side]), (plate.right - 36, plate.centery), 38, ink, fit=(56, 50))
        return None

    def _draw_podium(self, canvas: Canvas, zoom: float) -> None:
        canvas.veil(0.6 * min(zoom, 1))
        for side, contender in enumerate(self.contenders):
            x, y = _PODIUM[0] + 170 * (2 * side - 1), _PODIUM[1] + 40 * (1 - zoom)
            canvas.panel(box((x, y + 30), 290, 330), SIDE_COLOURS[side], radius=40, lip=10)
            contender.draw(canvas, (x, y - 40), 150)
            canvas.text(contender.name, (x, y + 66), 36, fit=(260, 48))
            canvas.text(str(self.scores[side]), (x, y + 130), 72)
            if self.scores[side] == max(self.scores):
                canvas.icon("trophy", (x, y - 200 + 6 * self._show.clock.wave(0.9)), 120, "gold", zoom=zoom)
