"""The middle of a mission's screen: the word, the bullseye and the row of tries."""

import math
from itertools import product

import numpy as np
from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import Clock, springy
from roarbit.play.draw.tries import draw_tries
from roarbit.play.draw.verdicts import draw_verdict
from roarbit.play.draw.words import draw_word
from roarbit.practice import Ask, Effort, Level
from roarbit.practice.content.prompts import RUNG
from roarbit.turns.player import Player
from roarbit_scoring.results import CLOSE_FROM, GOOD_FROM, Verdict

CARD = box((640, 268), 340, 350)
CHOICES = (box((490, 268), 270, 310), box((790, 268), 270, 310))
_WIDE_CARD = box(CARD.center, 416, 350)
_COMPARED_CARD = box((190, 268), 170, 200)
EAR = box((640, 562), 150)
_BULLSEYE_WIDTH = 196
# Where each score lands, as a share of the radius. A marker never straddles two rings.
_LANDINGS = {
    Verdict.GOOD: ((GOOD_FROM, 100), (0.2, 0)),
    Verdict.CLOSE: ((CLOSE_FROM, GOOD_FROM), (0.52, 0.43)),
    Verdict.NOT_YET: ((0, CLOSE_FROM), (0.82, 0.73)),
}


def card_of(ask: Ask) -> FRect:
    return _WIDE_CARD if RUNG[ask.level] >= RUNG[Level.SENTENCE] else CARD


class Board:
    def __init__(self, clock: Clock, player: Player, length: int) -> None:
        self.ask: Ask | None = None
        self.revealed = False
        """Whether the child has picked, so that the right choice is marked."""
        self.pointed_at: int | None = None
        """The choice that is being said."""
        self.stars: list[bool] = []
        """For each step of the mission so far, whether it earned praise."""
        self._clock = clock
        self._player = player
        self._length = length
        self._shown_s = 0.0
        self._landing: tuple[Verdict, Point, float] | None = None

    @property
    def verdict(self) -> Verdict | None:
        return self._landing[0] if self._landing else None

    def show(self, ask: Ask | None) -> None:
        if not (ask and self.ask and ask.prompt == self.ask.prompt):
            self._shown_s = self._clock.now_s
        self.ask, self.revealed, self.pointed_at, self._landing = ask, False, None, None

    def land(self, verdict: Verdict, score: float | None) -> None:
        scores, shares = _LANDINGS[verdict]
        share = np.interp(np.mean(scores) if score is None else score, scores, shares)
        offset = Vector2(0, -share * _BULLSEYE_WIDTH / 2).rotate(40 + 137 * len(self.stars))
        self._landing = verdict, (EAR.centerx + offset.x, EAR.centery + offset.y), self._clock.now_s

    def draw(self, canvas: Canvas) -> None:
        draw_tries(canvas, [Effort.GOOD if star else Effort.TRIED for star in self.stars], self._length)
        if not (ask := self.ask):
            return
        zoom = 0.6 + 0.4 * self._clock.since(self._shown_s, 0.3, springy)
        if ask.choices:
            self._draw_choices(canvas, ask, zoom)
        else:
            self._draw_card(canvas, ask, zoom)
        if self._landing:
            self._draw_bullseye(canvas, *self._landing)

    def _draw_choices(self, canvas: Canvas, ask: Ask, zoom: float) -> None:
        """Draws two pictures or, when two aliens say the same word, a place for each of them to stand."""
        for at, (take, rect) in enumerate(zip(ask.choices, CHOICES, strict=False)):
            right = self.revealed and at == ask.right
            paint = "gold" if right else "info" if at == self.pointed_at else "paper"
            canvas.panel(rect, paint, radius=40, lip=10, zoom=zoom)
            if not ask.compares_takes:
                draw_word(canvas, self._player, take.word, rect, written=True, zoom=zoom)
            if right or at == self.pointed_at:
                corner = (rect.right - 22, rect.top + 14)
                canvas.panel(box(corner, 68), "paper", edge=4)
                canvas.icon("check" if right else "sound", corner, 44)
        if ask.compares_takes:
            canvas.panel(box(_COMPARED_CARD.center, 250), "mist", radius=200, edge=0, zoom=zoom)
            draw_word(canvas, self._player, ask.prompt, _COMPARED_CARD, written=True, zoom=zoom)

    def _draw_card(self, canvas: Canvas, ask: Ask, zoom: float) -> None:
        card = card_of(ask)
        canvas.panel(card, "paper", radius=40, lip=10, zoom=zoom)
        if ask.level == Level.OWN_SENTENCE:
            canvas.text("Make up a sentence with", (card.centerx, card.top + 44), 28, "faint", zoom=zoom)
            card = card.inflate(0, -64).move(0, 28)
            for side, dot in product((-1, 1), range(3)):
                canvas.disc((card.centerx + side * (130 + 22 * dot), card.centery - 24), 6, "calm")
        else:
            canvas.icon("sound", (card.right - 40, card.top + 40), 40, "calm", zoom=zoom)
        draw_word(canvas, self._player, ask.prompt, card, written=ask.written, zoom=zoom)

    def _draw_bullseye(self, canvas: Canvas, verdict: Verdict, at: Point, since_s: float) -> None:
        canvas.art("bits/bullseye", EAR.center, _BULLSEYE_WIDTH)
        flown = self._clock.since(since_s, 0.22)
        canvas.art(
            "bits/marker", between(CARD.midbottom, at, flown, arc=30), 34, zoom=1 + math.sin(math.pi * flown)
        )
        zoom = self._clock.since(since_s, 0.3, springy)
        draw_verdict(canvas, verdict, (EAR.centerx + 140, EAR.centery - 40), 76, zoom=zoom)
