"""A child's turn alone at school. Every way out of their own game leads to the PIN."""

from collections.abc import Callable

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.shell import Shell
from roarbit.play.shell.story import Story
from roarbit.play.voyage import Voyage
from roarbit.practice.plan import USUAL_SOUND
from roarbit.records import Child

TURN_S = 600
_TO_FINISH_A_TRY_S = 20


class TurnOver(Scene):
    def __init__(self, show: Show, unlock: Callable[[], None]) -> None:
        super().__init__(show)
        self._unlock = unlock
        self._crew = crew_for(self.clock, USUAL_SOUND, ((420, 560), (860, 560)), 280)
        for alien in self._crew:
            alien.feel(Mood.WAVING)

    def play(self) -> Story[None]:
        yield from self.narrator.say("turn_over")

    def buttons(self) -> list[Button]:
        return [round_button("adult", (1218, 60), self._unlock)]

    def draw(self, canvas: Canvas) -> None:
        canvas.text("That was your turn!", (640, 150), 72, "gold", outline=True)
        for alien in self._crew:
            alien.draw(canvas)


class TurnAlone:
    def __init__(self, shell: Shell, child: Child, ended: Callable[[], None]) -> None:
        self._shell, self._ended = shell, ended
        self._until_s = 0.0
        self._voyage = Voyage(shell, child, self.ask_for_pin, self.ask_for_pin)

    def begin(self) -> None:
        self._shell.child_lock, self._until_s = self, self._shell.show.clock.now_s + TURN_S
        self._voyage.go_on()

    def _is_over(self, grace_s: float = 0) -> bool:
        return self._shell.show.clock.now_s > self._until_s + grace_s

    def check_time(self) -> None:
        """Called once a frame. Ends the turn when time is up, but lets a try under way finish first."""
        scene = self._shell.scene
        if not isinstance(scene, TurnOver | Gate) and self._is_over(_TO_FINISH_A_TRY_S * scene.quiet):
            self.go_on()

    def go_on(self) -> None:
        if self._is_over():
            self._shell.speaker.music(None)
            self._shell.go(TurnOver(self._shell.show, self.ask_for_pin))
        else:
            self._voyage.go_on(lead=False)

    def ask_for_pin(self) -> None:
        self._shell.go(Gate(self._shell.show, self._shell.worker, self._end, self.go_on))

    def _end(self) -> None:
        self._shell.child_lock = None
        self._shell.speaker.music(None)
        self._ended()
