"""Which of the grown-ups' screens leads to which: set-up, the corner and live sessions."""

import random
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path

from roarbit.play.games.mini_game import MiniGame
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
from roarbit.play.scenes.live.scene import LiveScene
from roarbit.play.scenes.live.table import LiveTable
from roarbit.play.seating import exits_in, seat_in, turns_in
from roarbit.play.shell.clinic import ClinicPages
from roarbit.play.shell.shell import Shell
from roarbit.practice import Focus
from roarbit.records import Child, Cueing, Records
from roarbit.turns.player import Player

_AGE_AT_EASIEST = 5


class GrownUpJourney:
    def __init__(
        self,
        shell: Shell,
        play_as: Callable[[Child], None],
        who_is_playing: Callable[[], None],
        games: Mapping[str, tuple[str, type[MiniGame]]],
    ) -> None:
        """`games` has each mini-game's title and class, by its name in the log."""
        self._shell = shell
        self._show, self._worker, self._go = shell.show, shell.worker, shell.go
        self._play_as = play_as
        self._who = who_is_playing
        self._games = games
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
            )
        )

    def add_child(self) -> None:
        self._go(
            Gate(self._show, self._worker, partial(self.set_up, None, self._who), self._who, adding=True)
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
        """The clinic's pages ask for the PIN themselves."""
        self._go(Opening(self._show, self._worker, file, self._who, self._clinic.open))

    def ask_for_pin(self, then: Callable[[], None]) -> None:
        self._go(Gate(self._show, self._worker, then, self._who))

    def live_session(self) -> None:
        self.ask_for_pin(partial(self._go, GroupScene(self._show, self._worker, self._live_table, self._who)))

    def _live_table(self, children: Sequence[Child]) -> None:
        def load(records: Records) -> list[Player]:
            return [Player.load(records, child, datetime.now()) for child in children]

        games = {title: partial(self._live_round, name) for name, (title, _) in self._games.items()}
        self._go(LiveTable(self._show, self._worker, load, games, self._clinic.open, self._who))

    def _live_round(self, name: str, players: Sequence[Player]) -> None:
        """The youngest sets how hard the game is. Nobody's own world is touched."""
        shell, kind = self._shell, self._games[name][1]
        youngest = min(players, key=lambda player: player.child.profile.age or 0)
        difficulty = max(0, (youngest.child.profile.age or 0) - _AGE_AT_EASIEST)
        game = kind(self._show, youngest, kind.rules.deal(random.getrandbits(32), difficulty))
        seats = [
            seat_in(shell, each, each.coach.mission(Focus.PRACTICE, date.today(), game=name), Cueing.NONE)
            for each in players
        ]
        back = partial(self._live_table, [player.child for player in players])
        self._go(
            LiveScene(self._show, turns_in(shell), seats, exits_in(shell, youngest.sound, back, back), game)
        )
