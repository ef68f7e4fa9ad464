"""For every mini-game: the pace of tries and the share of talk, frames while the scorer works, and memory.

`python -m tests.benchmarks.game [--only pace|frames] [GAME ...]`
"""

import argparse
import os
import random
import resource
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from roarbit.audio.endpointer import Utterance
from roarbit.play.games.registry import GAMES
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.home.planet import HomePlanet
from roarbit.play.scenes.round_rewards import RoundRewards
from roarbit.play.scenes.star_map import StarMap
from roarbit.play.shell.window import SWITCH_INTERVAL_S
from roarbit.practice import Level, Plan
from roarbit.records import Records
from roarbit.turns.player import Player
from roarbit.turns.states import State
from roarbit.world.places import places
from tests.support.stage import Stage, like
from tests.support.table import ScriptedScorer

DOSE = 100
FRAME_MS = 16.7
_ON_THE_MAP_S = 3
_CHILDREN = {"70% good": 0.7, "all shaping": 0.0}


def new_child(name, plan=None):
    with Records.open() as records:
        child = records.children.add(name, 6)
        records.children.set_plan(child, plan or Plan())
        return child


def at_random(rng):
    return lambda round_: rng.choice(list(round_.moves()))


class ListeningStage(Stage):
    """Adds up the time in rounds, and how much of it is the game's lines and the models of prompts."""

    def __init__(self):
        super().__init__((64, 36))
        self.seconds = np.zeros(3)

    def step(self, *events, seconds=0.05):
        super().step(*events, seconds=seconds)
        if isinstance(self.scene, GameScene):
            is_line = bool(self.shell.show.narrator.caption)
            self.seconds += seconds * np.array([1, is_line, self.shell.speaker.speaking and not is_line])


def pace(name, chance):
    """A new child, who thinks for a second a move. Introductions, hauls and the map are counted."""
    child, rng, stage = new_child(f"{name} {chance}"), random.Random(0), ListeningStage()
    place, tries = next(place.name for place in places() if place.id == name), 0
    random.seed(0)
    with closing(stage.shell), patch.object(Player, "live_scorer", lambda *_: ScriptedScorer()):
        while True:
            stage.journey.fly(child, place)
            stage.reach(GameScene)
            while ask := stage.choose(at_random(rng)):
                good = rng.random() < chance
                verdict = "good" if good else rng.choice(["close", "not_yet", "not_yet"])
                stage.try_out(ask, verdict, nearness=rng.uniform(70, 100) if good else rng.uniform(10, 50))
                if stage.scene.turns.state is State.RATING:
                    stage.wait(2)
                    stage.tap("good")
                if (tries := tries + 1) == DOSE:
                    lines, models = stage.seconds[1:] / stage.seconds[0]
                    return f"{stage.now_s / 60:.1f} minutes, {lines:.0%} talk, {models:.0%} models"
            stage.reach(RoundRewards)
            stage.until(lambda: not isinstance(stage.scene, RoundRewards))
            stage.wait(_ON_THE_MAP_S)


class TimedStage(Stage):
    """Draws every sixtieth of a second at 1920x1080, while the worker scores on its own thread."""

    def __init__(self):
        super().__init__((1920, 1080))
        del self.shell.worker.submit
        self.label = ""
        self.frames = defaultdict(list)

    def step(self, *events):
        for each in (events, (), ()):
            turns = getattr(self.scene, "turns", None)
            labels = [self.label, *["while scoring"] * bool(turns and turns.state is State.SAVING)]
            began = time.perf_counter(), time.thread_time()
            super().step(*each, seconds=1 / 60)
            self.draw()
            took = 1e3 * (time.perf_counter() - began[0]), 1e3 * (time.thread_time() - began[1])
            for label in labels:
                self.frames[label].append(took)


def frames(names):
    stage, rng = TimedStage(), random.Random(0)
    child = new_child("Frames", Plan(level=Level.WORD))
    with closing(stage.shell):
        stage.shell.worker.load_scorer().result()
        for stage.label in names:
            scene = stage.start_game(child, stage.label, difficulty=10, real_scorer=True)
            while ask := stage.choose(at_random(rng)):
                stage.wait(1)
                if scene.turns.state is State.LISTENING:
                    stage.shell.listener.utterance = Utterance(np.pad(like(ask.prompt), 4800), stage.now_s)
                    stage.step()
                stage.until(lambda turns=scene.turns: turns.state is not State.SAVING)
                if scene.turns.state is State.RATING:
                    stage.tap("good")
        stage.label = "map and home"
        stage.journey.star_map(child)
        stage.reach(StarMap)
        stage.wait(10)
        stage.tap("Home")
        stage.reach(HomePlanet)
        stage.wait(20)
    for label, times in stage.frames.items():
        (wall, cpu), (wall_99, cpu_99) = np.mean(np.array(times) < FRAME_MS, 0), np.percentile(times, 99, 0)
        print(
            f"{label}: {len(times)} frames, median {np.median(times, 0)[0]:.1f} ms; within {FRAME_MS} ms:"
            f" {wall:.2%} by the clock (99th {wall_99:.1f}), {cpu:.2%} in CPU time (99th {cpu_99:.1f})"
        )
    print(f"most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--only", choices=("pace", "frames"))
    options = parser.parse_args()
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    if options.only != "pace":
        frames(options.games)
    for name in options.games if options.only != "frames" else ():
        paces = (f"{who}: {pace(name, chance)}" for who, chance in _CHILDREN.items())
        print(f"{name}, {DOSE} tries. {'; '.join(paces)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        os.environ.update(ROARBIT_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
