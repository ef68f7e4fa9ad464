"""When an error outlasts the cues, a grown-up is fetched and given one thing to do."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.mouth.picture import draw_mouth
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, until
from roarbit.practice import Cue

_CARD = FRect(130, 110, 1020, 480)
_MOUTH = FRect(160, 150, 380, 400)
_PATIENCE_S = 35
"""The card stays long enough to fetch someone, and then goes, in case the child is alone."""


class HelpCard:
    def __init__(self, show: Show, text: str, cue: Cue) -> None:
        self.text = text
        self._show, self._cue = show, cue
        self._shown_s = show.clock.now_s
        self._is_read = False

    def play(self) -> Story[None]:
        clock = self._show.clock
        yield from self._show.narrator.say("teach.grown_up")
        yield from until(lambda: self._is_read or clock.now_s > self._shown_s + _PATIENCE_S)

    def _go_on(self) -> None:
        self._is_read = True
        self._show.narrator.hush()

    def buttons(self) -> list[Button]:
        return [round_button("play", (1060, 510), self._go_on, fill="go", size=110, first=True)]

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(0.6)
        canvas.panel(_CARD, "paper", radius=40, lip=10)
        draw_mouth(canvas, self._show.clock, _MOUTH, self._cue, self._shown_s + 1)
        canvas.panel(box((626, 192), 88), "info", radius=200)
        canvas.icon("adult", (626, 192), 58)
        canvas.text("Grown-up: one thing to try", (688, 170), 34, "accent", left=True)
        canvas.text(self.text, (582, 256), 30, bold=False, left=True, fit=(530, 190))
        canvas.text("Do it for the next few tries.", (582, 494), 24, "faint", bold=False, left=True)
