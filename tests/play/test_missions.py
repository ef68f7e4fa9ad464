import pygame
import pytest

from roarbit.audio.endpointer import Fault
from roarbit.audio.listener import Microphone
from roarbit.play.draw.alien import Mood
from roarbit.play.scenes.grown_ups.problem import Problem
from roarbit.play.scenes.grown_ups.trouble import MicrophoneTrouble
from roarbit.play.scenes.mission.scene import MissionScene
from roarbit.play.scenes.paused import Paused
from roarbit.play.scenes.turn_scene import OVERRULE_KEY
from roarbit.practice import Feedback, Level, Plan, line_text, make_prompt
from roarbit.practice.content.speech import line_variants
from roarbit.records import DiskFullError
from roarbit.records.tables.log import Log
from roarbit.turns.live_scorer import Answer, LiveScorer
from roarbit.turns.player import Player
from roarbit_scoring.results import Result, Verdict
from tests.support.table import ScriptedScorer

PRAISE = {line_text(line) for line in line_variants("teach.good")}


@pytest.fixture
def ring(stage, records, mia):
    """A pairs mission in which every prompt is "ring"."""
    records.children.set_plan(
        mia, Plan(level=Level.WORD, lists=(records.lists.save("one", [make_prompt("ring", sound="r")]).id,))
    )
    stage.fly(mia, "Twin Dock")
    return stage.scene


def logged(records, child):
    return [(each.word, each.verdict, each.standing, each.judge) for each in records.log.spoken(child)]


def test_the_alien_fetches_what_it_heard_and_only_a_good_r_is_praised(stage, ring, records, mia):
    stage.say("wing")
    stage.until(lambda: ring.activity.carried)
    alien, crate = ring.activity.carried
    assert (alien.name, crate.text, ring.board.verdict) == ("wanda", "wing", "not_yet")
    stage.turn()
    assert not PRAISE & set(stage.captions)

    stage.say("ring")
    stage.until(lambda: ring.activity.carried)
    alien, crate = ring.activity.carried
    assert (alien.name, crate.text, ring.board.verdict) == ("rhonda", "ring", "good")
    stage.turn()
    assert [each[1] for each in logged(records, mia)] == ["not_yet", "good"]
    assert all(records.log.samples(each.id).size > 8000 for each in records.log.spoken(mia))


def test_silence_brings_a_second_prompt_and_then_a_pause(stage, ring, records, mia):
    stage.reach(Paused)
    assert line_text("still_there") in stage.captions
    assert ring.mission.done == 0
    assert [each[1] for each in logged(records, mia)] == ["no_speech"]
    stage.tap("play")
    stage.say()
    assert ring.board.verdict == "good"


@pytest.mark.parametrize("fault", list(Fault))
def test_a_faulty_recording_is_neither_praised_nor_counted(stage, ring, records, mia, fault):
    stage.say("ring", fault)
    assert (ring.board.verdict, ring.mission.done, ring.crew.learner.mood) == (None, 0, Mood.PUZZLED)
    [attempt] = records.log.spoken(mia)
    assert not attempt.counts
    assert records.log.details(attempt.id).reason == fault


def test_one_key_overrules_and_both_verdicts_are_logged(stage, ring, records, mia):
    stage.say("ring")
    stage.turn()
    stage.key(OVERRULE_KEY)
    assert (ring.board.verdict, ring.board.stars) == ("not_yet", [False])
    assert logged(records, mia) == [("ring", "good", "not_yet", "scorer")]


def test_munch_is_fed_after_a_miss_too(stage, records, mia, monkeypatch):
    monkeypatch.setattr(Player, "live_scorer", lambda *_: ScriptedScorer())
    stage.fly(mia, "Yum")
    ask, effects = stage.turn(), []
    monkeypatch.setattr(stage.shell.show.narrator, "effect", effects.append)
    stage.try_out(ask, "not_yet", heard="w")
    stage.turn()
    assert "munch" in effects


def test_play_goes_on_when_the_microphone_is_back(stage, ring):
    stage.turn()
    stage.shell.listener.microphone = Microphone.MISSING
    stage.reach(MicrophoneTrouble)
    stage.shell.listener.microphone = Microphone.LIVE
    stage.reach(MissionScene)
    stage.say()
    assert ring.board.verdict == "good"


@pytest.mark.parametrize("state", [Microphone.MISSING, Microphone.MUTE])
def test_with_no_microphone_a_grown_up_judges_and_the_log_says_so(stage, ring, records, mia, state):
    stage.shell.listener.microphone = state
    stage.reach(MicrophoneTrouble)
    stage.tap("I will be the judge")
    stage.tap("close")
    assert logged(records, mia)[-1] == ("ring", "close", "close", "grown_up")


def test_the_space_bar_holds_the_microphone_open(stage, ring):
    stage.turn()
    stage.key(pygame.K_SPACE)
    assert stage.shell.listener.held
    stage.step(pygame.Event(pygame.KEYUP, key=pygame.K_SPACE))
    assert not stage.shell.listener.held


def test_a_space_bar_let_go_while_the_child_rates_does_not_stay_down(stage, records, mia):
    records.children.set_plan(mia, Plan(level=Level.WORD, feedback=Feedback.SELF_RATING))
    stage.fly(mia, "Twin Dock")
    stage.turn()
    stage.key(pygame.K_SPACE)
    stage.say()
    stage.step(pygame.Event(pygame.KEYUP, key=pygame.K_SPACE))
    stage.tap("good")
    stage.turn()
    assert not stage.shell.listener.held


def test_a_try_that_cannot_be_saved_gets_no_feedback(stage, ring, records, mia, monkeypatch, home):
    def full(*_, **__):
        raise DiskFullError(home)

    with monkeypatch.context() as patch:
        patch.setattr(Log, "add", full)
        stage.say()
    assert isinstance(stage.scene, Problem)
    assert ring.board.verdict is None
    stage.tap("Try again")
    stage.until(lambda: ring.board.verdict == "good")
    assert len(logged(records, mia)) == 1


def test_the_child_rates_first_and_can_hear_their_try(stage, records, mia):
    records.children.set_plan(mia, Plan(level=Level.WORD, feedback=Feedback.SELF_RATING))
    stage.fly(mia, "Twin Dock")
    stage.say()
    assert stage.scene.board.verdict is None
    stage.tap("not_yet")
    stage.tap("me")
    stage.turn()
    assert line_text("this_is_you") in stage.captions
    assert [each.self_rating for each in records.log.spoken(mia)] == [False]


def test_a_probe_gives_no_model_and_no_verdict(stage, records, mia):
    records.children.set_plan(
        mia, Plan(level=Level.WORD, lists=(records.lists.save("one", [make_prompt("ring", sound="r")]).id,))
    )
    stage.fly(mia, "Sky Scan")
    mission = stage.scene
    assert not stage.turn().model
    stage.say()
    assert (mission.board.verdict, mission.board.stars) == (None, [False])
    stage.until(lambda: stage.turn().model or stage.step())
    stage.say()
    assert [(each.kind, each.cued) for each in records.log.spoken(mia) if each.counts] == [
        ("probe", False),
        ("probe", True),
    ]


def test_twin_dock_has_things_to_fetch_while_the_sound_is_still_being_shaped(
    stage, records, mia, monkeypatch
):
    stage.fly(mia, "Twin Dock")
    cargo, fetched = stage.scene.activity, []
    for verdict in (Verdict.NOT_YET,) * 3 + (Verdict.GOOD,):
        answer = Answer(stage.turn(), Result("", verdict, 50, "w"))
        monkeypatch.setattr(LiveScorer, "answer", lambda *_, it=answer: it)
        stage.say()
        stage.wait(0.8)
        fetched += [(answer.ask, cargo.carried[1])] if answer.ask.cue else []
    assert len(fetched) >= 2 and all(stage.scene.player.picture(thing) for _, thing in fetched)
    assert [thing == ask.prompt for ask, thing in fetched] == [False] * (len(fetched) - 1) + [True]
