"""Which of the grown-ups' screens leads to which: set-up, the corner and live sessions."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from roarbit.play.live_journey import LiveJourney
from roarbit.play.scenes.grown_ups.corner import Corner
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.scenes.grown_ups.opening import Opening
from roarbit.play.scenes.grown_ups.preferences import PreferencesTab
from roarbit.play.scenes.grown_ups.room_test import RoomTest
from roarbit.play.scenes.grown_ups.set_up import SetUp
from roarbit.play.scenes.grown_ups.sharing import Sharing
from roarbit.play.scenes.grown_ups.week import Week
from roarbit.play.scenes.live.group import GroupScene
from roarbit.play.shell.clinic import ClinicPages
from roarbit.play.shell.shell import Shell
from roarbit.play.turn_alone import TurnAlone
from roarbit.records import Child


class GrownUpJourney:
    def __init__(
        self,
        shell: Shell,
        play_as: Callable[[Child], None],
        who_is_playing: Callable[[], None],
    ) -> None:
        self._shell = shell
        self._show, self._worker, self._go = shell.show, shell.worker, shell.go
        self._play_as = play_as
        self._who_is_playing = who_is_playing
        self._clinic = ClinicPages(shell.at_exit)

    def _microphone_check(self, top: float) -> MicrophoneCheck:
        return MicrophoneCheck(self._shell.listener, self._shell.preferences, top, self._test_room)

    def _test_room(self) -> None:
        self._go(
            RoomTest(self._show, self._shell.listener, self._worker, partial(self._go, self._shell.scene))
        )

    def set_up(self, child: Child | None = None, back: Callable[[], None] | None = None) -> None:
        self._go(
            SetUp(
                self._show,
                self._worker,
                self._microphone_check,
                child,
                self._play_as,
                back or self._shell.quit,
                self._go,
            )
        )

    def add_child(self) -> None:
        self._go(
            Gate(
                self._show,
                self._worker,
                partial(self.set_up, None, self._who_is_playing),
                self._who_is_playing,
                adding=True,
            )
        )

    def corner(self, child: Child) -> None:
        show, shell, back = self._show, self._shell, partial(self._play_as, child)

        def enter() -> None:
            tabs = {
                "This week": Week(show, self._worker, child, partial(self.set_up, child, enter)),
                "Settings": PreferencesTab(show, shell.preferences, self._microphone_check),
                "Your SLP": Sharing(show, self._worker, shell.courier, self._clinic, child),
            }
            self._go(Corner(show, tabs, back))

        self._go(Gate(show, self._worker, enter, back))

    def open_file(self, file: Path) -> None:
        """No gate is needed here, because the clinic's pages ask for the PIN themselves."""
        self._go(Opening(self._show, self._worker, file, self._who_is_playing, self._clinic.open))

    def ask_for_pin(self, then: Callable[[], None]) -> None:
        self._go(Gate(self._show, self._worker, then, self._who_is_playing))

    def live_session(self) -> None:
        self.ask_for_pin(
            partial(
                self._go,
                GroupScene(
                    self._show, self._worker, self._live, self._begin_turn_alone, self._who_is_playing
                ),
            )
        )

    def _live(self, children: Sequence[Child]) -> None:
        LiveJourney(self._shell, children, self._clinic.open, self._who_is_playing).table()

    def _begin_turn_alone(self, child: Child, has_pin: bool) -> None:
        """With no PIN the child could leave their turn, so the SLP must choose one first."""
        begin = TurnAlone(self._shell, child, self._who_is_playing).begin
        if has_pin:
            begin()
        else:
            self._go(Gate(self._show, self._worker, begin, self._who_is_playing, adding=True))
