"""The real game, scorer and records, on a clock that the test turns and with a scripted microphone."""

import numpy as np
import pygame

from roarbit.audio.endpointer import Utterance
from roarbit.play.draw.canvas import Canvas
from roarbit.play.journey import Journey
from roarbit.play.scenes.star_map import StarMap
from roarbit.play.scenes.turn_scene import TurnScene
from roarbit.play.shell.shell import Shell
from roarbit.turns.states import State
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.speech import spoken
from tests.support.table import ScriptedListener


class Stage:
    def __init__(self, size=(1280, 720)):
        pygame.display.init()
        pygame.display.set_mode((8, 8))
        self.now_s = 0.0
        self.canvas = Canvas(pygame.Surface(size))
        self.shell = Shell(now=lambda: self.now_s, listen=ScriptedListener)
        self.journey = Journey(self.shell)
        self.captions = []
        submit = self.shell.worker.submit

        def at_once(job):
            future = submit(job)
            future.exception()
            return future

        self.shell.worker.submit = at_once

    @property
    def scene(self):
        return self.shell.scene

    def step(self, *events, seconds=0.05):
        self.now_s += seconds
        self.shell.step(events)
        caption = self.shell.show.narrator.caption
        if caption and [caption] != self.captions[-1:]:
            self.captions.append(caption)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.step()

    def until(self, condition, seconds=60):
        for _ in range(round(seconds / 0.05)):
            if condition():
                return
            self.step()
        raise AssertionError(f"still waiting, on {type(self.scene).__name__}")

    def reach(self, kind):
        self.until(lambda: isinstance(self.scene, kind))
        self.step()

    def draw(self):
        self.shell.draw(self.canvas)
        return self.canvas.surface

    def names(self):
        return [button.name for button in self.scene.buttons()]

    def tap(self, name):
        self.until(lambda: name in self.names())
        self.draw()
        [button] = [button for button in self.scene.buttons() if button.name == name]
        self.step(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=button.rect.center, button=1))

    def key(self, key):
        self.step(pygame.Event(pygame.KEYDOWN, key=key, mod=0))

    def type(self, text):
        self.step(pygame.Event(pygame.TEXTINPUT, text=text))

    def fly(self, child, planet):
        self.journey.play_as(child)
        self.reach(StarMap)
        self.tap(planet)
        self.reach(TurnScene)

    def pass_gate(self):
        self.until(lambda: "1" in self.names())
        for digit in str(np.prod(self.scene.factors)):
            self.tap(digit)

    def turn(self):
        """The next ask that waits for the child, who taps a move if need be. None if the mission ends."""
        scene = self.scene

        def waiting():
            if self.scene is not scene or not self.shell.running:
                return True
            if "move 0" in self.names():
                self.wait(1)
                self.tap("move 0")
            return scene.turns.state in (State.LISTENING, State.PICKING, State.JUDGING)

        self.until(waiting)
        return scene.turns.turn.ask if self.scene is scene and self.shell.running else None

    def say(self, text=None, fault=None):
        """The prompt itself by default, after as long as a child takes to begin and to say it."""
        ask, turns = self.turn(), self.scene.turns
        samples = spoken(text or ask.prompt.text)
        self.wait(0.4 + (len(turns.turn.asks) > 1) + len(samples) / RATE_HZ - 0.45)
        self.shell.listener.utterance = Utterance(samples, self.now_s, fault)
        self.step()
        self.until(lambda: turns.state is not State.SAVING)
        self.draw()

    def answer_well(self):
        ask = self.turn()
        if ask.choices:
            self.wait(1)
            self.key(pygame.K_1 + ask.right)
            return
        if self.scene.turns.state is not State.JUDGING:
            self.say()
        if "good" in self.names():
            self.wait(1.5)
            self.tap("good")

    def finish_mission(self):
        while self.turn():
            self.answer_well()
