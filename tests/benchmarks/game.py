"""Frames while the scorer works, memory after 500 tries, and how long 100 tries take a scripted child."""

import gc
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from roarbit.play.planets import planets
from roarbit.play.scenes.star_map import StarMap
from roarbit.play.shell.window import THREAD_TURN_S
from roarbit.records import Records
from tests.support.stage import Stage


def play(stage, child, tries, rng):
    """Each planet in turn. The child misses 3 pairs in 10, and takes 2 s to choose a planet."""
    names, done = [planet.name for planet in planets() if planet.activity not in ("scan", "echo")], 0
    while done < tries:
        stage.journey.play_as(child)
        stage.wait(2)
        stage.fly(child, names[done // 10 % len(names)])
        mission = stage.scene.mission
        while ask := stage.turn():
            if ask.prompt.twins and ask.feedback != "self_rating" and rng.random() < 0.3:
                stage.say(ask.prompt.twins[0].text)
            else:
                stage.answer_well()
        done += mission.done
        stage.until(lambda: isinstance(stage.scene, StarMap) or "moon" in stage.names())


def main():
    sys.setswitchinterval(THREAD_TURN_S)
    with Records.open() as records:
        mia, leo = records.children.add("Mia"), records.children.add("Leo")
    stage, rng = Stage(), random.Random(0)
    play(stage, mia, 100, rng)
    print(f"100 tries: {stage.now_s / 60:.1f} minutes")
    play(stage, mia, 400, rng)
    gc.collect()
    print(f"after 500 tries: {int(Path('/proc/self/statm').read_text().split()[1]) * 4096 / 1e6:.0f} MB")

    del stage.game.desk.submit  # from here on, frames are drawn while the desk works
    frames, step = defaultdict(list), stage.step

    def three_frames(*events):
        for each in (events, (), ()):
            began = time.perf_counter()
            step(*each, seconds=1 / 60)
            stage.draw()
            frames[type(stage.scene).__name__].append(1e3 * (time.perf_counter() - began))

    stage.step = three_frames
    play(stage, leo, 60, rng)
    for scene, times in (*frames.items(), ("all", np.concatenate(list(frames.values())))):
        within = np.mean(np.array(times) < 16.7)
        print(f"{scene}: {len(times)} frames, median {np.median(times):.1f} ms, {within:.2%} within 16.7 ms")
    stage.game.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        os.environ.update(ROARBIT_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
