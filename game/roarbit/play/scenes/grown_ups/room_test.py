"""Tests the room: someone speaks from the child's seat, and is told what to change and if it helped."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from roarbit.audio.endpointer import Expectation
from roarbit.audio.listener import Listener
from roarbit.audio.room_test import HELD, WORDS, RoomResult, room_result
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.verdicts import draw_ear
from roarbit.play.scenes.grown_ups.sheet import LEFT, SHEET, WIDTH, Sheet, action_rect, write
from roarbit.play.shell.controls import Button, back_button, labelled
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of
from roarbit.turns.worker import Worker
from roarbit_scoring.acoustics.samples import Floats

if TYPE_CHECKING:
    from roarbit_scoring import Scorer
    from roarbit_scoring.acoustics.network import Frames

_ANY_SPEECH = Expectation(lambda *_: False, pause_s=0.45, longest_s=4, sustained=True)
_PATIENCE_S = 9.0
_WORST_SHOWN = 0.92
_NOT_HEARD = "Roarbit heard no words. Go back and choose another microphone, or turn its level up."


def _frames_of(scorer: "Scorer", samples: Floats, _records: object) -> "Frames | None":
    return scorer.listen(samples)


class RoomTest(Sheet):
    title = "Test the room"

    def __init__(self, show: Show, listener: Listener, worker: Worker, back: Callable[[], None]) -> None:
        super().__init__(show)
        self.results: list[RoomResult] = []
        self.asking: str | None = None
        self._listener, self._worker, self._back = listener, worker, back
        self._is_silent = False

    @property
    def quiet(self) -> bool:
        return True

    def play(self) -> Story[None]:
        self.asking, self._is_silent = "", False
        scorer = yield from result_of(self._worker.load_scorer())
        words = []
        for word in WORDS:
            if (frames := (yield from self._hear(scorer, word))) is None:
                self.asking, self._is_silent = None, True
                return
            words.append(frames)
        held = yield from self._hear(scorer, HELD)
        self.results.append(room_result(scorer, words, held))
        self.asking = None

    def _hear(self, scorer: "Scorer", prompt: str) -> Story["Frames | None"]:
        """The frames of the next speech, or None if none comes in time. No audio is stored."""
        self.asking, until_s, frames = prompt, self.clock.now_s + _PATIENCE_S, None
        self._listener.expect(_ANY_SPEECH)
        while frames is None and (self.clock.now_s < until_s or self._listener.in_word):
            if utterance := self._listener.take():
                frames = yield from result_of(
                    self._worker.submit(partial(_frames_of, scorer, utterance.samples))
                )
            yield
        self._listener.expect(None)
        return frames

    def _again(self) -> None:
        self.story = self.play()

    def buttons(self) -> list[Button]:
        if self.asking is not None:
            return [back_button(self._back)]
        is_fine = bool(self.results) and self.results[-1].trouble is None and not self._is_silent
        return [
            labelled(
                "Test again", action_rect(0), self._again, icon="again", fill="mist" if is_fine else "go"
            ),
            labelled("Done", action_rect(1), self._back, fill="go" if is_fine else "mist"),
            back_button(self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.asking is not None:
            self._draw_prompt(canvas, self.asking)
        elif self._is_silent:
            write(canvas, _NOT_HEARD, 150, size=30)
        else:
            self._draw_results(canvas)

    def _draw_prompt(self, canvas: Canvas, prompt: str) -> None:
        write(
            canvas,
            "Sit where your child will sit, with the room as it usually is. Nothing is kept.",
            130,
            ink="faint",
        )
        if prompt:
            how = "Hold this for two seconds:" if prompt == HELD else "Say this in an ordinary voice:"
            canvas.text(how, (SHEET.centerx, 240), 30)
            canvas.text(prompt, (SHEET.centerx, 330), 84, bold=True)
            draw_ear(canvas, self.clock, box((SHEET.centerx, 490), 130), self._listener.loudness)
            write(
                canvas, f"{[*WORDS, HELD].index(prompt) + 1} of {len(WORDS) + 1}", 590, size=22, ink="faint"
            )

    def _draw_results(self, canvas: Canvas) -> None:
        *earlier, now = self.results
        before = earlier[-1] if earlier else None
        write(canvas, "How well Roarbit can hear", 135, bold=True)
        rows = [("Before", before), ("Now", now)] if before else [("Now", now)]
        for at, (label, result) in enumerate(rows):
            top, share = 185 + 58 * at, max((result.can_tell - _WORST_SHOWN) / (1 - _WORST_SHOWN), 0.06)
            bar = FRect(LEFT + 110, top, WIDTH - 360, 40)
            write(canvas, label, top + 4)
            canvas.panel(bar, "mist", radius=14, edge=0)
            canvas.panel(
                FRect(bar.topleft, (bar.width * share, 40)),
                "calm" if result.trouble else "go",
                radius=14,
                edge=0,
            )
            canvas.text(result.grade, (bar.right + 24, top + 4), 26, left=True)
        helped = "That helped. " * bool(before and now.is_better_than(before))
        write(canvas, helped + ("What would help most" if now.trouble else "All is well"), 325, bold=True)
        write(canvas, now.advice(before) + " Then test again." * bool(now.trouble), 370, size=28, tall=180)
