"""A touch screen with no keyboard."""

import pygame
import pytest

from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.turn_scene import TurnScene
from roarbit.play.shell.pointers import Pointers
from roarbit.practice import Level, Plan

SIZE = (1280, 720)


@pytest.fixture
def glass(stage):
    pointers = Pointers()

    def send(*events):
        stage.step(*filter(None, (pointers.translate(each, SIZE, tuple, stage.now_s) for each in events)))

    return send


def finger(kind, number, at):
    return pygame.Event(kind, finger_id=number, x=at[0] / SIZE[0], y=at[1] / SIZE[1])


def place_of(stage, name):
    stage.until(lambda: name in stage.names())
    return next(button.rect.center for button in stage.shell.buttons() if button.name == name)


def test_a_child_is_set_up_by_touch_with_a_finger_resting_on_the_glass(stage, records, glass):
    stage.journey.begin()
    glass(finger(pygame.FINGERDOWN, 0, (5, 700)))
    taps = ["type", "Z", "o", "o", "erase", "é ñ", "ë", "Done", "age 6", "Next", "Next", "Next", "Play"]
    for number, name in enumerate(taps, 1):
        at = place_of(stage, name)
        glass(finger(pygame.FINGERDOWN, number, at), finger(pygame.FINGERUP, number, at))
        stage.wait(0.2)
    assert [(child.name, child.profile.age) for child in records.children.all()] == [("Zoë", 6)]


@pytest.mark.parametrize("marked", [True, False])
def test_a_touch_that_also_arrives_as_a_click_acts_once(stage, glass, marked):
    stage.journey.begin()
    stage.tap("type")
    at = place_of(stage, "1")
    glass(finger(pygame.FINGERDOWN, 1, at))
    glass(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=1, touch=marked))
    assert stage.scene._name.text == "1"


def test_the_ear_is_held_until_its_own_finger_lifts(stage, records, mia, glass, monkeypatch):
    records.children.set_plan(mia, Plan(level=Level.WORD))
    scene, holds = stage.start_game(mia, "tower"), []
    monkeypatch.setattr(stage.shell.listener, "hold", holds.append)
    stage.choose()
    glass(finger(pygame.FINGERDOWN, 1, scene.ear.center), finger(pygame.FINGERDOWN, 2, (5, 700)))
    glass(finger(pygame.FINGERUP, 2, (5, 700)))
    assert holds == [True]
    glass(finger(pygame.FINGERUP, 1, scene.ear.center))
    assert holds == [True, False]


def test_a_verdict_is_changed_by_touch_behind_the_gate(stage, records, mia):
    records.children.set_plan(mia, Plan(level=Level.WORD))
    stage.fly(mia, "Tower")
    stage.say()
    stage.tap("pause")
    stage.tap("Change the last verdict")
    stage.reach(Gate)
    assert records.log.attempts(mia)[0].standing == "good"
    stage.pass_gate()
    stage.reach(TurnScene)
    stage.turn()
    assert records.log.attempts(mia)[0].standing == "not_yet"


def test_a_line_can_be_skipped_and_the_game_goes_on(stage, mia):
    scene = stage.start_game(mia, "tower", first_time=True)
    stage.tap("skip")
    stage.until(lambda: scene.wants_pick, seconds=3)
    assert len(stage.captions) <= 2
