"""Stories, retelling and talk, on the real screens with the real scorer."""

from datetime import date

import numpy as np
import pytest

from roarbit.audio.endpointer import Utterance
from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.play.scenes.carry_over.retelling import Retelling
from roarbit.play.scenes.carry_over.talk import Talk
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.round_rewards import RoundRewards
from roarbit.practice import Level, Plan, line_text
from roarbit.records.erasing import erase_child
from roarbit.records.exchange.keys import keys_of
from roarbit.records.exchange.rounds import make_round, receive
from roarbit.records.exchange.shared_folder import choose_clinic_folder, share_from_home
from roarbit.turns.player import Player
from roarbit.turns.states import State
from tests.support.post import on_disk, send
from tests.support.speech import silence
from tests.support.stage import like
from tests.support.table import ScriptedScorer


@pytest.fixture(autouse=True)
def at_sentences(records, mia):
    records.children.set_plan(mia, Plan(level=Level.SENTENCE))


def speak(stage, samples):
    stage.until(lambda: stage.scene.hearing)
    stage.shell.listener.utterance = Utterance(
        np.concatenate([silence(0.3), samples, silence(0.3)]), stage.now_s
    )
    stage.wait(0.2)
    stage.draw()


def test_nothing_interrupts_a_story_and_then_the_two_weakest_lines_come_again(
    stage, records, mia, monkeypatch
):
    monkeypatch.setattr(Player, "live_scorer", lambda *_: ScriptedScorer())
    stage.fly(mia, "Story Time")
    scene, lines = stage.scene, []
    for verdict, score in (("good", 80), ("not_yet", 30), ("other_word", None), ("good", 95), ("close", 60)):
        lines.append((ask := stage.turn()).prompt)
        stage.try_out(ask, verdict, score=score)
        assert (scene.turns.turn.reply.lines, scene.board.verdict) == ((), None)
    again = []
    while ask := stage.turn():
        again.append(ask.prompt)
        stage.try_out(ask)
        assert scene.turns.state is State.REPLYING and scene.board.verdict == "good"
    assert again == [lines[1], lines[4]]
    assert line_text("teach.best_try") in stage.captions
    assert [each.level for each in records.log.attempts(mia)] == [Level.STORY] * 7


def test_a_retelling_keeps_the_storys_words_and_nothing_else(stage, records, mia):
    stage.journey.fly(mia, "Tell It Back")
    stage.reach(Retelling)
    scene = stage.scene
    for line in scene.tale.lines:
        speak(stage, like(line))
        stage.tap("next")
    stage.reach(RoundRewards)
    attempts = records.log.attempts(mia)
    assert len(attempts) >= 4
    assert {each.word for each in attempts} <= {word.text for word in scene.tale.words}
    assert {(each.level, each.game, each.modelled) for each in attempts} == {
        (Level.RETELLING, "retelling", False)
    }
    assert max(len(records.log.samples(each.id)) for each in attempts) < 1.4 * 16_000


@pytest.fixture
def tallied(stage, mia):
    stage.journey.fly(mia, "Radio")
    stage.reach(Talk)
    for _ in range(2):
        speak(stage, np.random.default_rng(0).normal(0, 0.1, 32_000).astype("f"))
    for name in (
        "check",
        "catch",
        "Good (1)",
        "Good (1)",
        "Not yet (3)",
        "Undo",
        "Next",
        "Not yet (3)",
        "Next",
    ):
        stage.tap(name)


def kept(records, child):
    return [(each.verdict, each.has_recording) for each in records.log.attempts(child)]


@pytest.mark.parametrize("way_out", ["Only the tally", "back"])
def test_talk_is_tallied_and_its_sound_is_not_stored(stage, records, mia, tallied, way_out):
    stage.tap(way_out)
    assert kept(records, mia) == [("good", False), ("good", False), ("not_yet", False)]
    assert {(each.level, each.judge) for each in records.log.attempts(mia)} == {(Level.TALK, "grown_up")}


def test_the_sound_of_talk_is_kept_only_for_an_adult_who_passes_the_gate(stage, records, mia, tallied):
    stage.tap("Keep the recording too")
    stage.reach(Gate)
    stage.tap("back")
    assert kept(records, mia) == []
    stage.tap("Keep the recording too")
    stage.pass_gate()
    assert kept(records, mia) == [("good", True), ("good", False), ("not_yet", True)]


def test_a_child_who_says_nothing_is_let_go_after_the_minute(stage, records, mia):
    stage.journey.fly(mia, "Radio")
    stage.reach(Talk)
    stage.until(lambda: not isinstance(stage.scene, Talk), seconds=80)
    assert kept(records, mia) == []


def test_the_weeks_mission_is_given_at_its_first_goodnight(stage, records, mia):
    records.children.set_plan(mia, Plan(level=Level.SENTENCE, daily_dose=10))
    stage.fly(mia, "Glider")
    errand = stage.scene.player.coach.errand(date.today())
    stage.finish_mission()
    stage.until(lambda: line_text(errand) in stage.captions)


def test_a_tally_with_no_sound_reaches_the_clinic_and_nothing_is_missed(
    stage, records, mia, tallied, computer
):
    stage.tap("Only the tally")
    send(records, mia, clinic := computer())
    child = clinic.children.named("Mia")
    assert kept(clinic, child) == kept(records, mia) != []
    assert "Recordings missing" not in [
        each.headline for each in CaseloadRow(clinic, child, date.today()).concerns
    ]


def test_talk_and_a_retelling_outlast_a_join_and_its_undoing_and_go_with_an_erased_child(
    stage, records, mia, tallied, computer, tmp_path
):
    stage.tap("Keep the recording too")
    stage.pass_gate()
    stage.journey.fly(mia, "Tell It Back")
    stage.reach(Retelling)
    for line in stage.scene.tale.lines:
        speak(stage, like(line))
        stage.tap("next")
    stage.reach(RoundRewards)
    (folder := tmp_path / "Dropbox" / "family").mkdir(parents=True)
    share_from_home(records, mia, folder)
    choose_clinic_folder(clinic := computer(), folder.parent)
    own = clinic.children.add("Mia R.", 7)
    make_round(records, "practice")
    [waiting] = make_round(clinic, "plan")
    receive(clinic, waiting.path, "plan", keys_of(records, mia.id)[0].code)
    at_home = kept(records, mia)
    assert {each.level for each in records.log.attempts(mia)} == {Level.TALK, Level.RETELLING}

    clinic.joins.join(own, clinic.children.named("Mia"))
    [joined] = clinic.children.all()
    assert kept(clinic, joined) == at_home
    clinic.joins.undo(joined, clinic.children.ids(joined))
    child = clinic.children.named("Mia")
    assert (kept(clinic, child), kept(clinic, own)) == (at_home, [])

    sounds = clinic.database.column("SELECT audio FROM recordings")
    erase_child(clinic, child)
    make_round(clinic, "plan")
    assert [each.name for each in clinic.children.all()] == ["Mia R."]
    assert sounds and not any(sound[-200:] in on_disk(clinic) for sound in sounds)
