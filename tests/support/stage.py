"""The real game, scorer and records, on a clock that the test turns and with a scripted microphone."""

import numpy as np
import pygame

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Microphone
from roarbit.play.draw.canvas import Canvas
from roarbit.play.game import Game
from roarbit.play.journey import Journey
from roarbit.play.mission.scene import MissionScene
from roarbit.play.scenes.star_map import StarMap
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.speech import spoken


class ScriptedListener:
    def __init__(self, _open_source, _echo):
        self.microphone = Microphone.LIVE
        self.loudness, self.meter, self.in_word = 0.0, None, False
        self.expectation = self.utterance = None
        self.held = False

    def expect(self, expectation, meter=None):
        self.expectation, self.utterance = expectation, None

    def take(self):
        utterance, self.utterance = self.utterance, None
        return utterance

    def hold(self, down):
        self.held = down

    def reopen(self):
        pass

    def close(self):
        pass


class Stage:
    def __init__(self, size=(1280, 720)):
        pygame.display.init()
        pygame.display.set_mode((8, 8))
        self.now_s = 0.0
        self.canvas = Canvas(pygame.Surface(size))
        self.game = Game(now=lambda: self.now_s, listen=ScriptedListener)
        self.journey = Journey(self.game)
        self.captions = []
        submit = self.game.desk.submit

        def at_once(job):
            future = submit(job)
            future.exception()
            return future

        self.game.desk.submit = at_once

    @property
    def scene(self):
        return self.game.scene

    def step(self, *events, seconds=0.05):
        self.now_s += seconds
        self.game.step(events)
        caption = self.game.narrator.caption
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
        self.game.draw(self.canvas)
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
        self.reach(MissionScene)

    def pass_gate(self):
        for digit in str(np.prod(self.scene.factors)):
            self.tap(digit)

    def turn(self):
        """The next ask that waits for the child; None if the mission ends first."""
        mission = self.scene

        def waiting():
            asking = mission.asking
            ready = asking and asking.wants_verdict and not self.game.speaker.speaking
            return ready or mission.board.listening or self.scene is not mission or not self.game.running

        self.until(waiting)
        return mission.board.ask if self.scene is mission and self.game.running else None

    def say(self, text=None, fault=None):
        """The prompt itself by default, after as long as a child takes to begin and to say it."""
        ask = self.turn()
        samples = spoken(text or ask.prompt.text)
        self.wait(0.4 + len(samples) / RATE_HZ)
        self.game.listener.utterance = Utterance(samples, self.now_s, fault)
        self.step()
        while (
            getattr(self.scene, "asking", None) and self.scene.asking.answered and "good" not in self.names()
        ):
            self.step()
        self.draw()

    def answer_well(self):
        ask = self.turn()
        if ask.choices:
            self.wait(1)
            self.key(pygame.K_1 + ask.choices.index(ask.spoken))
            return
        self.say()
        if "good" in self.names():
            self.wait(1.5)
            self.tap("good")

    def finish_mission(self):
        while self.turn():
            self.answer_well()
