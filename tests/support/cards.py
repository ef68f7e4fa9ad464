"""Starts a lesson, free play or a card mission on the stage, with the real scorer."""

import random
from datetime import date, datetime
from functools import partial

from roarbit.play.scenes.lesson.free_play import FreePlay
from roarbit.play.scenes.lesson.scene import LessonScene
from roarbit.play.scenes.mission.scene import MissionScene
from roarbit.play.scenes.turn_scene import Exits
from roarbit.play.seating import new_turns
from roarbit.play.shell.scene import Scene
from roarbit.practice import Focus
from roarbit.turns.engine import Seat
from roarbit.turns.player import Player
from roarbit.world.manner import Manner
from tests.support.stage import Stopped


def _load(shell, child):
    player = shell.worker.submit(
        partial(Player.load, child=child, now=datetime.now(), rng=random.Random(0))
    ).result()
    shell.show.narrator.manner = Manner.of(player.child.profile)
    loaded = shell.worker.load_scorer()
    return player, shell.worker.submit(lambda records: player.live_scorer(records, loaded.result()))


def start(shell, child, focus, *, activity="echo", backdrop="echo", listening_stage=0):
    player, scorer = _load(shell, child)
    player.coach.progress.listening.stage = listening_stage
    seat = Seat(player, player.coach.mission(focus, date.today(), length=12), scorer)
    exits = Exits(lambda: shell.go(Scene(shell.show)), lambda scene, _: shell.go(Stopped(shell, scene)))
    kind = (
        LessonScene if focus == Focus.LESSON else partial(MissionScene, activity=activity, backdrop=backdrop)
    )
    shell.go(kind(shell.show, new_turns(shell), seat, exits))
    return shell.scene


def start_free_play(shell, child):
    shell.go(FreePlay(shell.show, shell.listener, *_load(shell, child), lambda: shell.go(Scene(shell.show))))
    return shell.scene
