"""No microphone, no permission or no speaker."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from roarbit.audio import advice
from roarbit.audio.listener import Microphone
from roarbit.play.controls import Button, back_button, labelled
from roarbit.play.draw.canvas import Canvas
from roarbit.play.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.grown_ups.sheet import Sheet, action_rect, write
from roarbit.play.scene import Scene
from roarbit.play.story import Story, until

if TYPE_CHECKING:
    from roarbit.play.game import Game


class MicrophoneTrouble(Sheet):
    """Play goes on by itself when the microphone is back."""

    title = "The aliens cannot hear"

    def __init__(self, game: "Game", mission: Scene, leave: Callable[[], None]) -> None:
        super().__init__(game)
        self._mission = mission
        self._leave = leave
        self._check = MicrophoneCheck(game, 250)
        self._was_missing = game.listener.microphone is Microphone.MISSING

    def play(self) -> Story[None]:
        # A microphone that is plugged in again may be silent until somebody speaks.
        back = (Microphone.LIVE, Microphone.MUTE) if self._was_missing else (Microphone.LIVE,)
        yield from self.game.narrator.say("get_a_grown_up")
        yield from until(lambda: self.game.listener.microphone in back)
        self.game.go(self._mission)

    def _judge_by_ear(self) -> None:
        self.game.grown_up_judges = True
        self.game.go(self._mission)

    def buttons(self) -> list[Button]:
        return [
            labelled("Try again", action_rect(0, 300), self.game.listener.reopen, icon="again", fill="go"),
            labelled("I will be the judge", action_rect(1, 300), self._judge_by_ear, icon="ear"),
            *self._check.buttons(),
            back_button(self._leave, "home"),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        write(
            canvas, advice.NO_MICROPHONE if self._was_missing else advice.ONLY_ZEROS, 130, size=28, tall=110
        )
        self._check.draw(canvas)
        note = "You can also play with no microphone: you listen to each try, and tell the aliens how it was."
        write(canvas, note, 470, ink="faint", tall=70)


class SpeakerTrouble(Sheet):
    title = "No speaker was found"

    def __init__(self, game: "Game", then: Callable[[], None]) -> None:
        super().__init__(game)
        self._then = then
        self._tried = False

    def _retry(self) -> None:
        self._tried = True
        if self.game.speaker.connect():
            self._then()

    def buttons(self) -> list[Button]:
        return [
            labelled("Try again", action_rect(0, 300), self._retry, icon="again", fill="go"),
            labelled("Play without sound", action_rect(1, 300), self._then),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        write(canvas, advice.NO_SPEAKER, 140, size=30)
        write(canvas, "Without sound, read each word aloud before the ear lights up.", 270, ink="faint")
        write(canvas, "There is still no speaker." * self._tried, 350, ink="accent")
