"""Holds the devices and the scene that is showing, and runs one frame. It owns no window and no loop."""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Protocol

import pygame

from roarbit.audio.devices import open_microphone
from roarbit.audio.echo import PlayedSounds
from roarbit.audio.frames import AudioSource, Deliver, OpenSource
from roarbit.audio.listener import Listener
from roarbit.audio.replay import Replay
from roarbit.audio.speaker import Speaker
from roarbit.errors import UserError
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.particles import Particles
from roarbit.play.shell.controls import Button, Controls, round_button
from roarbit.play.shell.keyboard import ScreenKeyboard
from roarbit.play.shell.narrator import Narrator
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.settings import LOUDEST, Preferences
from roarbit.records.exchange.courier import Courier
from roarbit.turns.troubles import Troubles
from roarbit.turns.worker import Worker

_FADE_S = 0.25
_CAPTION_AT = (640, 696)


def _raise_problem(error: UserError, _interrupted: Scene) -> None:
    raise error


class ChildLock(Protocol):
    """Keeps a child in their own game: leaving it or quitting needs the PIN."""

    def check_time(self) -> None: ...
    def ask_for_pin(self) -> None: ...


class Shell:
    def __init__(
        self,
        *,
        replay: Replay | None = None,
        now: Callable[[], float] = time.monotonic,
        listen: Callable[[OpenSource, PlayedSounds], Listener] = Listener,
    ) -> None:
        """With a `replay`, recordings stand in for the microphone and nobody is there to click."""
        self.replay = replay
        self.running = True
        self.child_lock: ChildLock | None = None
        self.on_problem: Callable[[UserError, Scene], None] = _raise_problem
        self.worker = Worker()
        self.preferences = Preferences(self.worker)
        self.troubles = Troubles()
        self.at_exit = ExitStack()
        self.courier = self.at_exit.enter_context(Courier("practice"))
        echo, clock, self._controls = PlayedSounds(), Clock(), Controls()
        self.speaker = Speaker(echo, now)
        self._keyboard = ScreenKeyboard(lambda event: self.scene.handle(event))
        self.show = Show(
            clock, Narrator(self.speaker), Particles(clock), self._controls.focus, self._keyboard.open
        )
        self.listener = listen(replay.open if replay else self._open_microphone, echo)
        self.scene = Scene(self.show)
        self._now = now
        self._entered_s = clock.now_s = now()

    def _open_microphone(self, deliver: Deliver) -> AudioSource:
        return open_microphone(self.preferences.settings.microphone or None, deliver)

    def go(self, scene: Scene) -> None:
        self.listener.expect(None)
        self.listener.hold(False)
        self.show.narrator.hush()
        self.show.focus("")
        self._keyboard.close()
        self.scene, self._entered_s = scene, self.show.clock.now_s
        scene.enter()

    def quit(self) -> None:
        if self.child_lock:
            self.child_lock.ask_for_pin()
        else:
            self.running = False

    def step(self, events: Iterable[pygame.Event]) -> None:
        """Runs one frame's events and updates. Pointer events must be in stage units."""
        settings, clock = self.preferences.settings, self.show.clock
        clock.now_s, clock.reduced_motion = self._now(), settings.reduced_motion
        self.speaker.volume = settings.volume / LOUDEST
        try:
            for event in events:
                self._handle(event)
            self.scene.update()
            if self.child_lock:
                self.child_lock.check_time()
            self.speaker.duck(self.scene.quiet)
            self.worker.check()
        except UserError as error:
            self.on_problem(error, self.scene)

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif not self.scene.handle(event) and (button := self._controls.pressed_by(event, self.buttons())):
            button.press()

    def buttons(self) -> list[Button]:
        """The on-screen keyboard's keys if it is open; else the scene's buttons and one to skip a line."""
        narrator = self.show.narrator
        skip = round_button("skip", (1242, 684), narrator.hush, size=60, key=pygame.K_PAGEDOWN)
        return self._keyboard.buttons() or [*self.scene.buttons(), *[skip] * bool(narrator.caption)]

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(self.scene.backdrop)
        self.scene.draw(canvas)
        self._keyboard.draw(canvas)
        self._controls.draw(canvas, self.buttons())
        self.show.particles.draw(canvas)
        if caption := self.show.narrator.caption:
            canvas.text(caption, _CAPTION_AT, 25, "paper", fit=(1090, 34), plate="night")
        canvas.veil(0.7 * (1 - self.show.clock.since(self._entered_s, _FADE_S)))

    def close(self) -> None:
        self.listener.close()
        self.worker.close()
        self.at_exit.close()
