"""Plays the game as a made-up child, and saves a picture of each screen and a film. Run it from the checkout.

The verdicts are scripted, so the pictures show the game and say nothing of the scorer.
"""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pygame
from PIL import Image

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ROARBIT_HOME=tempfile.mkdtemp())
sys.path.insert(0, str(Path.cwd()))

from roarbit.play.scenes.chapter import ChapterScene
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.round_rewards import RoundRewards
from roarbit.play.scenes.star_map import StarMap
from roarbit.practice import Level, Plan, built_in
from roarbit.records import Records
from roarbit.turns.live_scorer import LiveScorer
from roarbit.world.places import places
from tests.support.simulate import simulate
from tests.support.stage import Stage
from tests.support.table import ScriptedScorer

_FILM_SIZE, _FRAME_S = (640, 360), 0.1
_DAYS = 9


class Scripted(LiveScorer):
    answer = ScriptedScorer.answer


class ScreenRecorder:
    def __init__(self, folder: Path, size: tuple[int, int], age: int) -> None:
        self.stage = Stage(size)
        self._records = Records.open()
        self._child = self._records.children.find_or_add("Mia", age)
        self._folder = folder
        self._frames: list[Image.Image] = []

    def screenshot(self, name: str, after_s: float = 0.4) -> None:
        self.stage.wait(after_s)
        pygame.image.save(self.stage.draw(), self._folder / f"{name}.png")

    @contextmanager
    def filming(self, last_s: float) -> Iterator[None]:
        """Adds the last `last_s` seconds of what happens inside the block to the film."""
        stage, step, frames, next_s = self.stage, self.stage.step, [], 0.0

        def filmed(*events: pygame.Event) -> None:
            nonlocal next_s
            step(*events)
            if stage.now_s >= next_s:
                next_s = stage.now_s + _FRAME_S * 0.9
                small = pygame.transform.smoothscale(stage.draw(), _FILM_SIZE)
                frames.append(Image.frombytes("RGB", _FILM_SIZE, pygame.image.tobytes(small, "RGB")))

        with patch.object(stage, "step", filmed):
            yield
        self._frames += frames[-round(last_s / _FRAME_S) :]

    def save_film(self) -> None:
        first, *rest = self._frames
        duration = round(1000 * _FRAME_S)
        first.save(
            self._folder / "play.webp", save_all=True, append_images=rest, duration=duration, quality=42
        )

    def twin_dock(self) -> None:
        """Shows a miss, at which the alien fetches what it heard."""
        stage, records = self.stage, self._records
        simulate(records, self._child, days=_DAYS, chance=0.85, until=date.today() - timedelta(1))
        ring = records.lists.save("ring", [each for each in built_in("r") if each.text == "ring"])
        records.children.set_plan(self._child, Plan(lists=(ring.id,), level=Level.WORD))
        stage.fly(self._child, "Twin Dock")
        ask = stage.turn()
        with self.filming(3):
            stage.try_out(ask, "not_yet", heard="w")
            self.screenshot("twin_dock", 0.9)
            stage.wait(0.5)
        records.children.set_plan(self._child, Plan(level=Level.WORD, daily_dose=10))

    def lesson(self) -> None:
        stage, listener = self.stage, self.stage.shell.listener
        stage.fly(self._child, "Sound School")
        stage.turn()
        with self.filming(2.5):
            for step in range(50):
                listener.in_word, listener.loudness, listener.meter = True, 0.6, 20 + 1.4 * step
                stage.step()
        self.screenshot("lesson", 0)
        listener.in_word, listener.meter = False, None

    def games(self) -> None:
        stage = self.stage
        for place in (place for place in places() if place.is_game and not place.activity):
            choose = import_module(f"tests.games.choosers.{place.id}").choose
            stage.fly(self._child, place.name)
            for _ in range(3):
                stage.try_out(stage.choose(choose))
            ask = stage.choose(choose)
            listener = stage.shell.listener
            with self.filming(2.6):
                listener.loudness, listener.meter = 0.6, 85
                self.screenshot(place.id, 0.4)
                listener.meter = None
                stage.try_out(ask)
                stage.wait(1.4)
            while ask := stage.choose(choose):
                stage.try_out(ask)
            stage.reach(RoundRewards)
            self.screenshot(f"{place.id}-haul", 1.4)

    def world(self) -> None:
        stage = self.stage
        stage.reach(Goodnight)
        self.screenshot("goodnight", 2)
        self._records.children.set_plan(self._child, Plan(daily_dose=400))
        stage.journey.star_map(self._child)
        stage.reach(StarMap)
        self.screenshot("star-map", 1)
        for name in ("shirt", "book"):
            stage.tap(name)
            self.screenshot(name, 1)
            if name == "book":
                stage.tap("munch")
                stage.reach(ChapterScene)
                stage.tap("next")
                with self.filming(3.2):
                    self.screenshot("chapter", 1.2)
                    stage.wait(2.4)
            stage.journey.star_map(self._child)
        stage.tap("Home")
        stage.wait(6)
        with self.filming(4):
            stage.tap("toy/cloud")
            self.screenshot("home", 2.3)
            stage.wait(1.7)
        for name in ("chest", "book"):
            stage.tap(name)
            self.screenshot(f"home-{name}", 1)
            stage.tap("back")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--age", type=int, default=6)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    random.seed(0)
    recorder = ScreenRecorder(options.folder, tuple(options.size), options.age)
    with patch("roarbit.turns.player.LiveScorer", Scripted):
        recorder.twin_dock()
        recorder.lesson()
        recorder.games()
        recorder.world()
    recorder.save_film()
    recorder.stage.shell.close()


if __name__ == "__main__":
    main()
