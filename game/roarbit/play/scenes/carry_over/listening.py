"""What both screens of free speech share: an ear that takes speech in pieces, and a crew that listens."""

from collections.abc import Callable

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Listener, Microphone
from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.verdicts import draw_ear
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story
from roarbit.turns.live_scorer import FREE_SPEECH
from roarbit.turns.player import Player

EAR = box((640, 580), 130)
_TO_FINISH_A_WORD_S = 2.0


class FreeSpeechScene(Scene):
    backdrop = "library"

    def __init__(self, show: Show, listener: Listener, player: Player) -> None:
        super().__init__(show)
        self.player = player
        self.hearing = False
        self.crew = crew_for(self.clock, player.sound, ((130, 680), (320, 690)), 180, show.narrator.manner)
        self._listener = listener

    @property
    def quiet(self) -> bool:
        return True

    def listen(self, is_over: Callable[[], bool], take: Callable[[Utterance], None]) -> Story[None]:
        """Passes each utterance to `take` until `is_over`, and then waits briefly for a word to end."""
        listener, self.hearing, ends_s = self._listener, True, None
        listener.expect(FREE_SPEECH)
        for alien in self.crew:
            alien.feel(Mood.LISTENING)
        while ends_s is None or (listener.in_word and self.clock.now_s < ends_s):
            if ends_s is None and is_over():
                ends_s = self.clock.now_s + _TO_FINISH_A_WORD_S
            yield
            if utterance := listener.take():
                take(utterance)
        listener.expect(None)
        self.hearing = False
        for alien in self.crew:
            alien.feel(Mood.CALM)

    def draw(self, canvas: Canvas) -> None:
        for alien in self.crew:
            alien.draw(canvas)
        if self.hearing and self._listener.microphone in (Microphone.MISSING, Microphone.DENIED):
            canvas.text("Grown-up: the microphone is not working.", EAR.center, 26, "paper", plate="night")
        elif self.hearing:
            draw_ear(canvas, self.clock, EAR, self._listener.loudness)
