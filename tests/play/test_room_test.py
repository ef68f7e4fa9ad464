"""The test of the room, with the game's own voice in modelled rooms."""

import numpy as np
import pytest

from roarbit.audio.endpointer import Utterance
from roarbit.audio.room_test import HELD, WORDS
from roarbit.play.scenes.grown_ups.room_test import RoomTest
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.results import Reason
from tests.support.rooms import HEADSET, Room, Scene
from tests.support.speech import spoken

FAR = Room("across a bare room", RATE_HZ, 50, 0.9, -10)
FAN = Room("beside a fan", RATE_HZ, 16, 0.3, 20)


@pytest.fixture
def screen(stage):
    stage.shell.worker.load_scorer().result()
    stage.journey.grown_ups.set_up()
    stage.type("Mia")
    for name in ("age 6", "Next", "Next", "Next", "Test the room"):
        stage.tap(name)
    stage.reach(RoomTest)
    return stage.scene


def take_the_test(stage, room, *, hiss_s=9):
    for prompt, said in zip((*WORDS, HELD), ("rabbit", "sun", "cookie", HELD), strict=True):
        stage.until(lambda prompt=prompt: stage.scene.asking == prompt)
        stage.draw()
        samples = spoken(said, margin_s=0)[: round(hiss_s * RATE_HZ) if prompt == HELD else None]
        scene = Scene(room, len(samples) / RATE_HZ + 0.7)
        scene.add(samples, 0.3)
        stage.shell.listener.utterance = Utterance(scene.sound, stage.now_s)
    stage.until(lambda: stage.scene.asking is None)
    stage.draw()
    return stage.scene.results[-1]


@pytest.mark.parametrize(("room", "trouble"), [(FAR, Reason.ECHO), (FAN, Reason.NOISY)])
def test_it_names_what_would_help_most_and_shows_the_gain(stage, screen, room, trouble):
    before = take_the_test(stage, room)
    stage.tap("Test again")
    after = take_the_test(stage, HEADSET)
    assert (before.trouble, after.trouble) == (trouble, None)
    assert after.is_better_than(before)
    stage.tap("Done")
    assert "Play" in stage.names()


def test_when_sitting_nearer_gains_nothing_it_suggests_a_headset(stage, screen):
    before = take_the_test(stage, FAR)
    stage.tap("Test again")
    assert "Sit nearer" in before.advice()
    assert "headset" in take_the_test(stage, FAR).advice(before)


def test_a_hiss_that_dies_at_once_shows_a_noise_filter(stage, screen):
    assert take_the_test(stage, HEADSET, hiss_s=0.2).trouble is Reason.FILTERED


def test_a_bump_is_not_a_word_and_silence_ends_the_test(stage, screen):
    stage.until(lambda: screen.asking == WORDS[0])
    stage.shell.listener.utterance = Utterance(np.zeros(8000, np.float32), stage.now_s)
    stage.wait(1)
    assert screen.asking == WORDS[0]
    stage.until(lambda: screen.asking is None)
    stage.draw()
    assert (screen.results, stage.shell.listener.expectation) == ([], None)
