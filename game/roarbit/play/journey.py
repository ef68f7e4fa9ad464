"""Which screen leads to which, until a child is chosen. `voyage` goes on from there."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from roarbit.errors import UserError
from roarbit.play.grown_up_journey import GrownUpJourney
from roarbit.play.scenes.grown_ups.problem import Problem
from roarbit.play.scenes.grown_ups.trouble import SpeakerTrouble
from roarbit.play.scenes.mission.scene import MissionScene
from roarbit.play.scenes.who import WhoIsPlaying
from roarbit.play.seating import turn_scene_args
from roarbit.play.shell.scene import Scene
from roarbit.play.shell.shell import Shell
from roarbit.play.voyage import Voyage
from roarbit.practice import Focus, Mission
from roarbit.records import Child
from roarbit.turns.player import Player
from roarbit.world.places import places


def named_mission(player: Player, words: Sequence[str], recordings: int) -> Mission:
    """The mission of `roarbit play --words` or `--input`."""
    if words:
        return player.coach.words(words, date.today())
    return player.coach.mission(Focus.PAIRS, date.today(), length=recordings)


class Journey:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._show, self._worker, self._go = shell.show, shell.worker, shell.go
        self.grown_ups = GrownUpJourney(shell, self.play_as, self.who_is_playing)
        if not shell.replay:
            shell.on_problem = self._show_problem

    def _show_problem(self, error: UserError, interrupted: Scene) -> None:
        if isinstance(interrupted, Problem):
            interrupted = interrupted.interrupted
        leave = self._shell.child_lock.ask_for_pin if self._shell.child_lock else self.who_is_playing
        self._go(Problem(self._show, self._worker, error, interrupted, self._go, leave))

    def begin(self, child: Child | None = None) -> None:
        first = partial(self.play_as, child) if child else self.who_is_playing
        if self._shell.speaker.connected:
            first()
        else:
            self._go(SpeakerTrouble(self._show, self._shell.speaker, first))

    def begin_with(self, player: Player, mission: Mission) -> None:
        """Plays one mission and quits."""
        args = turn_scene_args(self._shell, player, mission, self._shell.quit, self._shell.quit)
        self._go(MissionScene(self._show, *args, activity="cargo", backdrop="ship"))

    def who_is_playing(self) -> None:
        self._go(
            WhoIsPlaying(
                self._show,
                self._worker,
                self.play_as,
                self.grown_ups.add_child,
                self.grown_ups.set_up,
                self._shell.quit,
                self.grown_ups.live_session,
                self.grown_ups.ask_for_pin,
                self._go,
            )
        )

    def _voyage(self, child: Child) -> Voyage:
        return Voyage(self._shell, child, partial(self.grown_ups.corner, child), self.who_is_playing)

    def play_as(self, child: Child) -> None:
        self._voyage(child).go_on()

    def star_map(self, child: Child) -> None:
        self._voyage(child).star_map()

    def fly(self, child: Child, name: str) -> None:
        """Goes straight to the named place, skipping the star map."""
        self._voyage(child).fly(next(place for place in places() if place.name == name))
