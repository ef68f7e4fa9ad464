"""Sets up what any scene with turns needs: the engine, each child's seat, and the ways out."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.grown_ups.trouble import MicrophoneTrouble
from roarbit.play.scenes.paused import Paused
from roarbit.play.scenes.turn_scene import Exits, TurnScene
from roarbit.play.shell.shell import Shell
from roarbit.practice import Mission
from roarbit.records import Cueing
from roarbit.turns.engine import Seat, Turns
from roarbit.turns.live_scorer import LiveScorer
from roarbit.turns.player import Player
from roarbit.turns.states import Event


def new_turns(shell: Shell) -> Turns:
    return Turns(
        shell.listener,
        shell.worker,
        adult_judges=lambda: shell.preferences.adult_judges,
        troubles=shell.troubles,
        replay=shell.replay,
        now=lambda: shell.show.clock.now_s,
    )


def scorer_for(shell: Shell, player: Player) -> "Future[LiveScorer]":
    scorer = shell.worker.load_scorer()
    return shell.worker.submit(lambda records: player.live_scorer(records, scorer.result()))


def new_seat(shell: Shell, player: Player, mission: Mission, cueing: Cueing | None = None) -> Seat:
    return Seat(player, mission, scorer_for(shell, player), cueing)


def new_exits(shell: Shell, sound: str, finished: Callable[[], None], leave: Callable[[], None]) -> Exits:
    def stopped(scene: TurnScene, event: Event) -> None:
        resume = partial(shell.go, scene)
        if event is Event.LOSE_MICROPHONE:
            return shell.go(MicrophoneTrouble(shell.show, shell.listener, shell.preferences, resume, leave))

        def overrule() -> None:
            resume()
            scene.turns.overrule()

        # Overruling is behind the gate, or a child could mark their own tries right.
        ask_first = partial(shell.go, Gate(shell.show, shell.worker, overrule, resume))
        lines = ("resting",) * (event is Event.GIVE_UP)
        return shell.go(
            Paused(
                shell.show,
                scene.backdrop,
                sound,
                resume,
                leave,
                lines,
                ask_first if scene.turns.last else None,
            )
        )

    return Exits(finished, stopped, has_overrule_key=shell.child_lock is None)


def turn_scene_args(
    shell: Shell, player: Player, mission: Mission, finished: Callable[[], None], leave: Callable[[], None]
) -> tuple[Turns, Seat, Exits]:
    """The arguments that a `TurnScene` needs for one child's mission."""
    return new_turns(shell), new_seat(shell, player, mission), new_exits(shell, player.sound, finished, leave)
