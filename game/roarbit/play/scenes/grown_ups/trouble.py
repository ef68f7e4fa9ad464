"""The screens for a microphone that is missing, silent or forbidden, and for a missing speaker."""

from collections.abc import Callable

from roarbit.audio import advice
from roarbit.audio.listener import Listener, Microphone
from roarbit.audio.speaker import Speaker
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.scenes.grown_ups.sheet import Sheet, action_rect, write
from roarbit.play.shell.controls import Button, back_button, labelled
from roarbit.play.shell.scene import Show
from roarbit.play.shell.settings import Preferences
from roarbit.play.shell.story import Story, until


class MicrophoneTrouble(Sheet):
    """Play goes on by itself when the microphone is back."""

    title = "The aliens cannot hear"

    def __init__(
        self,
        show: Show,
        listener: Listener,
        preferences: Preferences,
        resume: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(show)
        self._listener = listener
        self._preferences = preferences
        self._resume = resume
        self._leave = leave
        self._check = MicrophoneCheck(listener, preferences, 250)
        self._was_missing = listener.microphone in (Microphone.MISSING, Microphone.DENIED)
        self._advice = advice.of(listener.microphone)

    def play(self) -> Story[None]:
        # A microphone that is plugged in again may be silent until somebody speaks.
        back = (Microphone.LIVE, Microphone.MUTE) if self._was_missing else (Microphone.LIVE,)
        yield from self.narrator.say("get_a_grown_up")
        yield from until(lambda: self._listener.microphone in back)
        self._resume()

    def _judge_by_ear(self) -> None:
        self._preferences.adult_judges = True
        self._resume()

    def buttons(self) -> list[Button]:
        return [
            labelled("Try again", action_rect(0, 300), self._listener.reopen, icon="again", fill="go"),
            labelled("I will be the judge", action_rect(1, 300), self._judge_by_ear, icon="ear"),
            *self._check.buttons(),
            back_button(self._leave, "home"),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        write(canvas, self._advice, 130, size=28, tall=110)
        self._check.draw(canvas)
        note = "You can also play with no microphone: you listen to each try, and tell the aliens how it was."
        write(canvas, note, 470, ink="faint", tall=70)


class SpeakerTrouble(Sheet):
    title = "No speaker was found"

    def __init__(self, show: Show, speaker: Speaker, then: Callable[[], None]) -> None:
        super().__init__(show)
        self._speaker = speaker
        self._then = then
        self._tried = False

    def _retry(self) -> None:
        self._tried = True
        if self._speaker.connect():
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
