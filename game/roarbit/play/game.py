"""What all scenes share, and one frame of the game. It owns no window and no loop."""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import pygame

from roarbit.audio.devices import open_microphone
from roarbit.audio.echo import EchoGuard
from roarbit.audio.frames import Deliver, OpenSource, Source
from roarbit.audio.listener import Listener
from roarbit.audio.replay import Replay
from roarbit.audio.speaker import Speaker
from roarbit.errors import UserError
from roarbit.play.controls import Controls
from roarbit.play.desk import Desk
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.particles import Particles
from roarbit.play.grown_ups.problem import Problem
from roarbit.play.narrator import Narrator
from roarbit.play.scene import Scene
from roarbit.play.settings import LOUDEST, Settings

_FADE_S = 0.25
_CAPTION_AT = (640, 692)


class Game:
    def __init__(
        self,
        *,
        replay: Replay | None = None,
        now: Callable[[], float] = time.monotonic,
        listen: Callable[[OpenSource, EchoGuard], Listener] = Listener,
    ) -> None:
        """With a `replay`, recordings stand in for the microphone and nobody is there to click."""
        self.replay = replay
        self.running = True
        self.grown_up_judges = False
        self.settings = Settings.load()
        self.clock = Clock()
        self.controls = Controls()
        self.particles = Particles(self.clock)
        self.desk = Desk()
        self.at_exit = ExitStack()
        echo = EchoGuard()
        self.speaker = Speaker(echo, now)
        self.narrator = Narrator(self.speaker)
        self.listener = listen(replay.open if replay else self._open_microphone, echo)
        self.scene = Scene(self)
        self._now = now
        self._entered_s = self.clock.now_s = now()
        self._apply_settings()

    def _apply_settings(self) -> None:
        self.clock.reduced_motion = self.settings.reduced_motion
        self.speaker.volume = self.settings.volume / LOUDEST

    def _open_microphone(self, deliver: Deliver) -> Source:
        return open_microphone(self.settings.microphone or None, deliver)

    def go(self, scene: Scene) -> None:
        self.listener.expect(None)
        self.listener.hold(False)
        self.narrator.hush()
        self.controls.focus("")
        self.scene, self._entered_s = scene, self.clock.now_s
        scene.enter()

    def quit(self) -> None:
        self.running = False

    def change_settings(self, **changes: Any) -> None:
        settings = self.settings = replace(self.settings, **changes)
        self._apply_settings()
        self.desk.submit(lambda _: settings.save())

    def step(self, events: Iterable[pygame.Event]) -> None:
        """Pointer events are in stage units."""
        self.clock.now_s = self._now()
        try:
            for event in events:
                self._handle(event)
            if self.scene.story:
                next(self.scene.story, None)
        except UserError as error:
            if self.replay:
                raise
            self.go(Problem(self, error, self.scene))

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif not self.scene.handle(event) and (
            button := self.controls.pressed_by(event, self.scene.buttons())
        ):
            button.press()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(self.scene.backdrop)
        self.scene.draw(canvas)
        self.controls.draw(canvas, self.scene.buttons())
        self.particles.draw(canvas)
        if caption := self.narrator.caption:
            canvas.text(caption, _CAPTION_AT, 25, "paper", fit=(1150, 34), plate="night")
        canvas.veil(0.7 * (1 - self.clock.since(self._entered_s, _FADE_S)))

    def close(self) -> None:
        self.listener.close()
        self.desk.close()
        self.at_exit.close()
