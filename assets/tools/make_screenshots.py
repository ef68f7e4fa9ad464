"""Plays every screen of the game, and saves a picture of each. Run it from the checkout."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import pygame
from PIL import Image

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ROARBIT_HOME=tempfile.mkdtemp())
sys.path.insert(0, str(Path.cwd()))

from roarbit.audio.listener import Microphone
from roarbit.play.planets import planets
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.grown_ups.set_up import SetUp
from roarbit.play.scenes.grown_ups.trouble import MicrophoneTrouble
from roarbit.play.scenes.treasures import NewTreasure
from roarbit.practice import Plan, built_in
from roarbit.records import Child, Records
from tests.support.practised import practise
from tests.support.stage import Stage

_FILM_SIZE = (640, 360)


class Shoot:
    def __init__(self, folder: Path, size: tuple[int, int]) -> None:
        self.stage = Stage(size)
        self.records = Records.open()
        self._folder = folder

    def snap(self, name: str, after_s: float = 0.4) -> None:
        self.stage.wait(after_s)
        pygame.image.save(self.stage.draw(), self._folder / f"{name}.png")

    def set_up(self) -> Child:
        stage = self.stage
        stage.journey.begin()
        stage.reach(SetUp)
        stage.type("Mia")
        stage.tap("age 5")
        for page, button in enumerate(("Next", "Next", "Play"), 1):
            self.snap(f"set-up-{page}")
            stage.tap(button)
        self.snap("star-map", 1)
        return self.records.children.update(
            self.records.children.named("Mia"), age=30
        )  # the voices are adults'

    def planets(self, child: Child) -> None:
        stage = self.stage
        for planet in reversed(planets()):
            name = planet.name.lower().replace(" ", "-")
            stage.fly(child, planet.name)
            for _ in range(5):
                stage.answer_well()
            stage.turn()
            stage.game.listener.loudness, stage.game.listener.meter = 0.6, 78
            self.snap(f"{name}-asking")
            stage.game.listener.meter = None
            stage.answer_well()
            self.snap(f"{name}-good", 0.7)
            stage.finish_mission()
        stage.reach(NewTreasure)
        self.snap("treasure", 1.3)

    def film(self, child: Child) -> None:
        """A miss and then a good try, frame by frame."""
        stage, frames, step = self.stage, [], self.stage.step
        ring = self.records.lists.save("ring", [each for each in built_in("r") if each.text == "ring"])
        self.records.children.set_plan(child, Plan(lists=(ring.id,), feedback="cues"))
        stage.fly(child, "Twin Dock")

        def filmed(*events: pygame.Event) -> None:
            step(*events)
            frames.append(pygame.image.tobytes(pygame.transform.smoothscale(stage.draw(), _FILM_SIZE), "RGB"))

        stage.turn()
        stage.step = filmed
        stage.say("wing")
        self.snap("miss", 1.1)
        self.snap("cue", 2.2)
        stage.say("ring")
        stage.wait(2.2)
        stage.step = step
        first, *rest = (Image.frombytes("RGB", _FILM_SIZE, frame) for frame in frames[::2])
        first.save(self._folder / "play.webp", save_all=True, append_images=rest, duration=100, quality=70)

    def the_rest(self, child: Child) -> None:
        stage = self.stage
        stage.tap("pause")
        self.snap("paused")
        stage.tap("play")
        stage.game.listener.microphone = Microphone.MISSING
        stage.reach(MicrophoneTrouble)
        self.snap("no-microphone")
        stage.tap("I will be the judge")
        stage.turn()
        self.snap("grown-up-judges")
        stage.game.listener.microphone = Microphone.LIVE
        stage.journey.play_as(child)
        for button, name in (("book", "dictionary"), ("gem", "treasures")):
            stage.tap(button)
            self.snap(name)
            stage.tap("back")
        practise(self.records, child, days=6, tries=70)
        stage.tap("gear")
        self.snap("gate")
        stage.pass_gate()
        for tab in ("This week", "Settings", "Your SLP"):
            stage.tap(tab)
            self.snap(tab.lower().replace(" ", "-"))
        self.records.children.add("Leonardo")
        stage.journey.who_is_playing()
        self.snap("who-is-playing")
        stage.game.go(Goodnight(stage.game, stage.game.quit))
        self.snap("goodnight", 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    shoot = Shoot(options.folder, tuple(options.size))
    child = shoot.set_up()
    shoot.planets(child)
    shoot.film(child)
    shoot.the_rest(child)
    shoot.stage.game.close()


if __name__ == "__main__":
    main()
