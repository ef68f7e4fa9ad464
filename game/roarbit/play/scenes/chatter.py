"""An alien's remark: heard in its own voice, and seen in a bubble."""

import random

from pygame import FRect

from roarbit.audio.speaker import Clip, read_clip
from roarbit.play.draw.alien import Alien
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Prompt
from roarbit.world.talk import AlienRemark, remark
from roarbit_assets import ROOT

_ROOM = FRect(120, 6, 1010, 660)
_STEP = 92
_TO_LOOK_S, _TO_READ_S = 0.7, 3.0


class Chatter:
    def __init__(self, scene: WorldScene) -> None:
        self._scene = scene
        self._random = random.Random()
        self._speaker: Alien | None = None
        self._remark: AlienRemark | None = None
        self._since_s: list[float] = []

    def stop(self) -> None:
        if self._speaker:
            self._speaker.voice_level = 0.0
        self._speaker = self._remark = None

    def talk(self, alien: Alien) -> Story[None]:
        scene = self._scene
        self.stop()
        self._speaker, self._since_s = alien, []
        self._remark = said = remark(scene.player.taught, scene.manner, self._random)
        for part in said.parts:
            self._since_s.append(scene.clock.now_s)
            yield from self.say(alien, part)
        yield from wait(scene.clock, _TO_READ_S if scene.older else _TO_LOOK_S)
        self.stop()

    def say(self, alien: Alien, part: Prompt | str) -> Story[None]:
        narrator, self._speaker = self._scene.narrator, alien
        clip: Clip | None = (
            read_clip(ROOT / "effects" / "babble" / f"{part}.flac")
            if isinstance(part, str)
            else narrator.model(self._scene.player, part)
        )
        for _ in narrator.play(clip and clip.pitched(alien.pitch)):
            alien.voice_level = narrator.loudness
            yield
        alien.voice_level = 0.0

    def draw(self, canvas: Canvas) -> None:
        scene, said = self._scene, self._remark
        if not (said and self._speaker):
            return
        x, y = self._speaker.overhead
        rect = box((x, y - 84), 520 if scene.older else _STEP * len(said.parts) + 36, 108).clamp(_ROOM)
        zoom = scene.clock.since(self._since_s[0], 0.25, springy)
        canvas.panel(box((x, rect.bottom + 14), 20), "paper", edge=4, zoom=zoom)
        canvas.panel(rect, "paper", radius=40, zoom=zoom)
        if scene.older:
            canvas.text(said.text, rect.center, 27, fit=(rect.width - 50, rect.height - 16), zoom=zoom)
            return
        for at, (part, since_s) in enumerate(zip(said.parts, self._since_s, strict=False)):
            place = (rect.left + 18 + _STEP * (at + 0.5), rect.centery)
            zoom = scene.clock.since(since_s, 0.25, springy)
            if isinstance(part, str):
                canvas.art("story/babble", place, 70, angle=len(part) * 50, zoom=zoom)
            elif picture := scene.player.picture(part):
                canvas.picture(picture, place, 88, zoom=zoom)
