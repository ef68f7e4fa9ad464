"""The middle of a mission's screen: the word, the bullseye and the row of tries."""

import math

import numpy as np
from pygame import Vector2

from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import Clock, springy
from roarbit.play.draw.verdicts import draw_verdict
from roarbit.play.draw.words import draw_word
from roarbit.practice import Ask
from roarbit.turns.player import Player
from roarbit_scoring.results import CLOSE_FROM, GOOD_FROM, Verdict

CARD = box((640, 268), 340, 350)
CHOICES = (box((490, 268), 270, 310), box((790, 268), 270, 310))
EAR = box((640, 562), 150)
_BULLSEYE_WIDTH = 196
# Where each score lands, as a share of the radius. A marker never straddles two rings.
_LANDINGS = {
    Verdict.GOOD: ((GOOD_FROM, 100), (0.2, 0)),
    Verdict.CLOSE: ((CLOSE_FROM, GOOD_FROM), (0.52, 0.43)),
    Verdict.NOT_YET: ((0, CLOSE_FROM), (0.82, 0.73)),
}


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
        self.ask, self.revealed, self._landing = ask, False, None

    def land(self, verdict: Verdict, score: float | None) -> None:
        scores, shares = _LANDINGS[verdict]
        share = np.interp(np.mean(scores) if score is None else score, scores, shares)
        offset = Vector2(0, -share * _BULLSEYE_WIDTH / 2).rotate(40 + 137 * len(self.stars))
        self._landing = verdict, (EAR.centerx + offset.x, EAR.centery + offset.y), self._clock.now_s

    def draw(self, canvas: Canvas) -> None:
        self._draw_steps(canvas)
        if not (ask := self.ask):
            return
        zoom = 0.6 + 0.4 * self._clock.since(self._shown_s, 0.3, springy)
        for at, (take, rect) in enumerate(zip(ask.choices, CHOICES, strict=False)):
            right = self.revealed and at == ask.right
            canvas.panel(
                rect,
                "gold" if right else "info" if at == self.pointed_at else "paper",
                radius=40,
                lip=10,
                zoom=zoom,
            )
            draw_word(canvas, self._player, take.word, rect, written=True, zoom=zoom)
            if right or at == self.pointed_at:
                canvas.icon("check" if right else "sound", (rect.right - 44, rect.top + 44), 56)
        if not ask.choices:
            canvas.panel(CARD, "paper", radius=40, lip=10, zoom=zoom)
            draw_word(canvas, self._player, ask.prompt, CARD, written=ask.written, zoom=zoom)
            canvas.icon("sound", (CARD.right - 40, CARD.top + 40), 40, "calm", zoom=zoom)
        if self._landing:
            self._draw_bullseye(canvas, *self._landing)

    def _draw_steps(self, canvas: Canvas) -> None:
        shown = min(self._length, 24)
        gap = min(46, 760 / shown)
        first = max(0, len(self.stars) - shown)
        canvas.panel(box((640, 46), gap * shown + 30, 54), "night", edge=0, alpha=0.55)
        for step in range(shown):
            at = (640 + gap * (step - (shown - 1) / 2), 46)
            if first + step >= len(self.stars):
                canvas.disc(at, 6, "faint")
            elif self.stars[first + step]:
                canvas.art("bits/star", at, gap * 0.92)
            else:
                canvas.disc(at, 11, "info")

    def _draw_bullseye(self, canvas: Canvas, verdict: Verdict, at: Point, since_s: float) -> None:
        canvas.art("bits/bullseye", EAR.center, _BULLSEYE_WIDTH)
        flown = self._clock.since(since_s, 0.22)
        canvas.art(
            "bits/marker", between(CARD.midbottom, at, flown, arc=30), 34, zoom=1 + math.sin(math.pi * flown)
        )
        zoom = self._clock.since(since_s, 0.3, springy)
        draw_verdict(canvas, verdict, (EAR.centerx + 140, EAR.centery - 40), 76, zoom=zoom)
