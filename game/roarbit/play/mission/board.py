"""The middle of a mission's screen: the word, the ear, the bullseye and the row of tries."""

import math

import numpy as np
from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import Clock, springy
from roarbit.play.player import Player
from roarbit.practice import Ask, Prompt, Twin
from roarbit_scoring.phonetics.sounds import teaching_of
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
VERDICT_ICONS = {Verdict.GOOD: "star", Verdict.CLOSE: "almost", Verdict.NOT_YET: "leaf"}
VERDICT_FILLS = {Verdict.GOOD: "gold", Verdict.CLOSE: "info", Verdict.NOT_YET: "mist"}


def draw_word(
    canvas: Canvas, player: Player, word: Prompt | Twin, rect: FRect, *, written: bool, zoom: float = 1
) -> None:
    """A word's picture and spelling, inside `rect`."""
    picture = player.picture(word)
    text_height = rect.height * (0.8 if not picture else 0.36 if " " in word.text else 0.26) * written
    if picture:
        side = min(rect.width, rect.height - text_height) * 0.9
        canvas.picture(
            picture, (rect.centerx, rect.top + (rect.height - text_height) / 2 + 6), side, zoom=zoom
        )
    if written:
        at = (rect.centerx, rect.bottom - text_height / 2 - rect.height * 0.06 if picture else rect.centery)
        marks = teaching_of(word.sound).letters if isinstance(word, Prompt) else ""
        size = rect.height * (0.18 if picture else 0.3)
        canvas.text(word.text, at, size, fit=(rect.width * 0.88, text_height), marks=marks, zoom=zoom)


class Board:
    def __init__(self, clock: Clock, player: Player, length: int) -> None:
        self.ask: Ask | None = None
        self.listening = False
        self.revealed: Prompt | Twin | None = None
        """The choice that the alien said, once the child has picked."""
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
        self.ask, self.revealed, self._landing, self.listening = ask, None, None, False

    def land(self, verdict: Verdict, score: float | None) -> None:
        scores, shares = _LANDINGS[verdict]
        share = np.interp(np.mean(scores) if score is None else score, scores, shares)
        offset = Vector2(0, -share * _BULLSEYE_WIDTH / 2).rotate(40 + 137 * len(self.stars))
        self._landing = verdict, (EAR.centerx + offset.x, EAR.centery + offset.y), self._clock.now_s

    def draw(self, canvas: Canvas, loudness: float) -> None:
        self._draw_steps(canvas)
        if not (ask := self.ask):
            return
        zoom = 0.6 + 0.4 * self._clock.since(self._shown_s, 0.3, springy)
        for word, rect in zip(ask.choices, CHOICES, strict=True) if ask.choices else [(ask.prompt, CARD)]:
            canvas.panel(rect, "gold" if word == self.revealed else "paper", radius=40, lip=10, zoom=zoom)
            draw_word(canvas, self._player, word, rect, written=ask.model or bool(ask.choices), zoom=zoom)
            if word == self.revealed:
                canvas.icon("check", (rect.right - 44, rect.top + 44), 56)
        if not ask.choices:
            canvas.icon("sound", (CARD.right - 40, CARD.top + 40), 40, "calm", zoom=zoom)
        if self._landing:
            self._draw_bullseye(canvas, *self._landing)
        elif self.listening:
            self._draw_ear(canvas, loudness)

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

    def _draw_ear(self, canvas: Canvas, loudness: float) -> None:
        canvas.disc(EAR.center, 84 + 3 * self._clock.wave(1.2) + 26 * loudness, "#b8ffdc")
        canvas.panel(EAR, "go", radius=200, lip=8)
        canvas.icon("ear", (EAR.centerx, EAR.centery - 4), 96)
        for bar in range(1, 5):
            lit = loudness > (bar - 0.6) / 5
            for side in (-1, 1):
                rect = box((EAR.centerx + side * (104 + 20 * bar), EAR.centery), 12, 16 + 14 * bar * lit)
                canvas.panel(rect, "go" if lit else "mist", edge=2, alpha=1 if lit else 0.6)

    def _draw_bullseye(self, canvas: Canvas, verdict: Verdict, at: Point, since_s: float) -> None:
        canvas.art("bits/bullseye", EAR.center, _BULLSEYE_WIDTH)
        flown = self._clock.since(since_s, 0.22)
        canvas.art(
            "bits/marker", between(CARD.midbottom, at, flown, arc=30), 34, zoom=1 + math.sin(math.pi * flown)
        )
        badge = box((EAR.centerx + 140, EAR.centery - 40), 76)
        zoom = self._clock.since(since_s, 0.3, springy)
        canvas.panel(badge, VERDICT_FILLS[verdict], radius=200, zoom=zoom)
        canvas.icon(VERDICT_ICONS[verdict], badge.center, 50, zoom=zoom)
