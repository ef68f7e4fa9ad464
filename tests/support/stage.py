"""The real game, scorer and records, on a clock that the test turns and with a scripted microphone."""

import random
from datetime import date, datetime
from functools import partial

import numpy as np
import pygame

from roarbit.audio.endpointer import Utterance
from roarbit.play.draw.canvas import Canvas
from roarbit.play.games.scene import GameScene
from roarbit.play.journey import Journey
from roarbit.play.scenes.turn_scene import Exits, TurnScene
from roarbit.play.seating import new_turns
from roarbit.play.shell.controls import round_button
from roarbit.play.shell.scene import Scene
from roarbit.play.shell.shell import Shell
from roarbit.practice import Focus, model_file
from roarbit.turns.engine import Seat
from roarbit.turns.live_scorer import Answer
from roarbit.turns.player import Player
from roarbit.turns.states import State
from roarbit.world.manner import Manner
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.results import Result, Verdict
from tests.support.games import GAMES
from tests.support.speech import silence, spoken
from tests.support.table import ScriptedListener, ScriptedScorer, finished

_WAITING = (State.LISTENING, State.PICKING, State.JUDGING)
_TO_BEGIN_S, _HELD_S, _TO_BE_SCORED_S = 0.6, 2.0, 0.15
_TO_RETELL_A_PAGE_S = 3.0


def like(prompt):
    """A recording as long as a child's try at this prompt."""
    file = model_file(prompt)
    return read_recording(file) if file else silence(0.6 * len(prompt.text.split()))


class Stopped(Scene):
    """Stands in for the pause and for trouble with the microphone."""

    def __init__(self, shell, scene):
        super().__init__(shell.show)
        self.buttons = lambda: [round_button("play", (640, 360), partial(shell.go, scene))]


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
        return [button.name for button in self.shell.buttons()]

    def tap(self, name):
        self.until(lambda: name in self.names())
        self.draw()
        [button] = [button for button in self.shell.buttons() if button.name == name]
        self.step(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=button.rect.center, button=1))

    def key(self, key):
        self.step(pygame.Event(pygame.KEYDOWN, key=key, mod=0))

    def type(self, text):
        self.step(pygame.Event(pygame.TEXTINPUT, text=text))

    def fly(self, child, place):
        self.journey.fly(child, place)
        self.reach(TurnScene)

    def start_game(self, child, name, *, seed=0, difficulty=0, first_time=False, real_scorer=False):
        """One round of a mini-game. Answer with `try_out` or, for the real scorer, with `say`."""
        shell, show, kind = self.shell, self.shell.show, GAMES[name]
        load = partial(Player.load, child=child, now=datetime.now(), rng=random.Random(seed))
        player = shell.worker.submit(load).result()
        show.narrator.manner = Manner.of(player.child.profile)
        scorer = finished(ScriptedScorer())
        if real_scorer:
            loaded = shell.worker.load_scorer()
            scorer = shell.worker.submit(lambda records: player.live_scorer(records, loaded.result()))
        seat = Seat(player, player.coach.mission(Focus.PRACTICE, date.today(), game=name), scorer)
        exits = Exits(lambda: shell.go(Scene(show)), lambda scene, _: shell.go(Stopped(shell, scene)))
        game = kind(show, player, kind.rules.deal(seed, difficulty))
        shell.go(GameScene(show, new_turns(shell), seat, exits, game, first_time=first_time))
        return self.scene

    def _turn_a_page(self):
        """A child retells a page of a silly story."""
        if isinstance(self.scene, GameScene) and "next" in self.names():
            self.wait(_TO_RETELL_A_PAGE_S)
            self.tap("next")

    def choose(self, move=None):
        """Thinks for a second, and taps the move if need be. Returns the ask to say; None at the end."""
        scene = self.scene

        def waiting():
            self._turn_a_page()
            return self.scene is not scene or scene.wants_pick or scene.turns.state in _WAITING

        self.until(waiting)
        if self.scene is not scene:
            return None
        moves = [spot.move for spot in scene.game.spots()]
        wanted = move(scene.game.round) if move else moves[0]
        if scene.card_spots:
            self.wait(len(moves) > 1)
            return next(
                ask for ask in scene.turns.turn.asks if scene.card_spots[ask.prompt.text].move == wanted
            )
        if scene.wants_pick:
            self.wait(1)
            self.tap(f"move {moves.index(wanted)}")
        return self.turn()

    def try_out(self, ask, verdict="good", **result):
        """The scripted scorer, or the adult, gives this verdict, after as long as a child takes to speak."""
        turns, samples = self.scene.turns, like(ask.prompt)
        self.wait(_TO_BEGIN_S + (_HELD_S if ask.held else len(samples) / RATE_HZ) + _TO_BE_SCORED_S)
        if turns.state is State.JUDGING:
            self.tap(verdict)
        else:
            result = {"score": 90 if verdict == "good" else 20, **result}
            answer = Answer(ask, Result(ask.prompt.text, Verdict(verdict), **result))
            self.scene.seat.scorer.result().next_answer = answer
            self.shell.listener.utterance = Utterance(samples, self.now_s)
            self.step()
        self.until(lambda: turns.state is not State.SAVING)
        self.draw()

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
            self._turn_a_page()
            if "move 0" in self.names():
                self.wait(1)
                self.tap("move 0")
            return scene.turns.state in _WAITING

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
