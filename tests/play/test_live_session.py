import pygame
import pytest

from roarbit.audio.endpointer import Utterance
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.lesson.free_play import FreePlay
from roarbit.play.scenes.live.group import GroupScene
from roarbit.play.scenes.live.scene import LiveScene
from roarbit.play.scenes.live.table import LiveOverview, summary
from roarbit.play.scenes.turn_scene import OVERRULE_KEY
from roarbit.play.scenes.who import WhoIsPlaying
from roarbit.play.turn_alone import TURN_S, TurnAlone, TurnOver
from roarbit.practice import Kind, Level, Plan, make_prompt
from roarbit.records import Cueing
from roarbit.turns.player import Player
from roarbit.turns.states import State
from tests.support.practised import log_try
from tests.support.speech import spoken
from tests.support.table import ScriptedScorer


def choose_group(stage, records):
    records.pin.set("2468")
    stage.journey.begin()
    for name in ("group", *"2468", "enter"):
        stage.tap(name)
    stage.reach(GroupScene)


def test_a_group_takes_turns_each_on_their_own_sound_with_the_slp_as_judge(stage, records):
    mia, leo, _ = (records.children.add(name, 30) for name in ("Mia", "Leo", "Zoe"))
    records.children.set_plan(mia, Plan(level=Level.WORD))
    records.children.set_plan(leo, Plan(sound="k", level=Level.WORD))
    choose_group(stage, records)
    for name in (mia.id, leo.id, "Start", "Rover"):
        stage.tap(name)
    stage.reach(LiveScene)
    scene = stage.scene
    for keys in ("1", "83", "2", "1"):
        ask = stage.turn()
        assert scene.companion._player is scene.player
        stage.shell.listener.utterance = Utterance(spoken(ask.prompt.text), stage.now_s)
        stage.step()
        stage.draw()
        for key in keys:
            stage.key(ord(key))
        stage.until(lambda: scene.turns.state is not State.SAVING)
    stage.turn()
    stage.key(OVERRULE_KEY)
    stage.turn()
    assert scene.player.child == mia

    def log(child):
        return [(each.sound, each.standing, each.cueing) for each in records.log.attempts(child)]

    assert log(mia) == [("r", "good", "none"), ("r", "close", "none")]
    assert log(leo) == [("k", "not_yet", "some"), ("k", "not_yet", "some")]
    attempts = records.log.attempts(mia) + records.log.attempts(leo)
    assert {(each.standing_judge, each.verdict, each.has_recording, each.game) for each in attempts} == {
        ("slp", "good", True, "rover")
    }
    stage.key(pygame.K_ESCAPE)
    stage.tap("home")
    stage.reach(LiveOverview)
    stage.draw()
    assert [text for _, text in stage.scene.rows] == [
        "1 of 2 correct, 1 of them with no cue",
        "0 of 2 correct, 0 of them with no cue",
    ]


def test_a_group_of_at_most_four_is_saved_chosen_with_one_tap_and_forgotten(stage, records):
    children = [records.children.add(name) for name in "ABCDE"]
    choose_group(stage, records)
    for name in (*(child.id for child in children), "Save as a group"):
        stage.tap(name)
    assert [group.children for group in records.groups.all()] == [tuple(children[:4])]
    choose_group(stage, records)
    stage.tap("group A, B, C, D")
    stage.draw()
    assert stage.scene.chosen == children[:4]
    stage.tap("Forget this group")
    assert records.groups.all() == []


def test_the_table_keeps_placement_out_of_accuracy_as_the_note_does(records, mia):
    for kind in (Kind.PRACTICE, Kind.PLACEMENT, Kind.PLACEMENT, Kind.SHAPING):
        log_try(records, mia, kind=kind, cueing=Cueing.NONE, samples=None)
    assert summary(records.log.attempts(mia)) == (
        "1 of 1 correct, 1 of them with no cue; 1 shaping trial; 2 placement trials"
    )


@pytest.fixture
def table(stage, records):
    """Mia on r and Leo on k, at the live table."""
    records.lists.save("Hers", [make_prompt(text, sound="k") for text in ("kiwi", "koala")])
    children = [records.children.add(name, 7) for name in ("Mia", "Leo")]
    for child, sound in zip(children, "rk", strict=True):
        records.children.set_plan(child, Plan(sound, level=Level.WORD))
    choose_group(stage, records)
    for name in (*(child.id for child in children), "Start"):
        stage.tap(name)
    return children


def press(stage, keys):
    """Each key once a prompt waits. Gives who is asked then, and what."""
    for key in keys:
        stage.turn()
        stage.key(ord(key))
        stage.draw()
    return stage.turn(), stage.scene.player.child.name


def test_she_keeps_the_turn_passes_it_and_chooses_how_long_it_is(stage, table):
    stage.tap("Four in a Row")
    assert [press(stage, keys)[1] for keys in ("k1", "1", "n", "t1", "1")] == [
        "Mia",
        "Leo",
        "Mia",
        "Mia",
        "Leo",
    ]
    assert stage.scene.session.tries_left == 2


def test_she_changes_one_childs_work_with_one_key_and_no_plan_changes(stage, records, table):
    stage.tap("Four in a Row")
    first, _ = press(stage, "")
    assert press(stage, "s")[0].prompt != first.prompt
    assert [press(stage, key)[0].level for key in "ehh"] == [Level.SYLLABLE, Level.WORD, Level.LONGER_WORD]
    assert [press(stage, key)[0].context for key in "cc"] == ["onset_front", "onset_back"]
    assert press(stage, "o")[0].prompt.sound == "k"
    assert press(stage, "l")[0].prompt.text in ("kiwi", "koala")
    assert press(stage, "1")[0].level == Level.WORD
    assert press(stage, "1")[0].prompt.text in ("kiwi", "koala")
    assert (records.children.plan(table[0]), len(records.log.attempts(table[0]))) == (
        Plan(level=Level.WORD),
        1,
    )


def test_a_skip_ends_the_retries_of_a_missed_word(stage, table):
    stage.tap("Four in a Row")
    missed, _ = press(stage, "k")
    assert press(stage, "3")[0].prompt == missed.prompt
    assert press(stage, "s")[0].prompt != missed.prompt


@pytest.mark.parametrize(("keys", "cueing"), [("k33", "some"), ("mk33", "none")])
def test_muted_aliens_give_no_cue_and_none_is_logged(stage, records, table, keys, cueing):
    stage.tap("Four in a Row")
    press(stage, keys)
    retry = records.log.attempts(table[0])[1]
    assert (retry.cueing, bool(retry.cue)) == (cueing, cueing == "some")


@pytest.mark.parametrize(
    ("button", "game"), [("Lesson", "sweep"), ("Minimal pairs", "twin_dock"), ("Probe", "probe")]
)
def test_she_starts_an_activity_for_one_child_and_judges_it(stage, records, table, button, game):
    stage.tap(f"{button} 1")
    press(stage, "91")
    [attempt] = records.log.attempts(table[1])
    assert (attempt.game, attempt.sound, attempt.standing_judge, attempt.cueing) == (game, "k", "slp", "full")


def test_the_live_picture_leads_back_to_the_table(stage, table):
    stage.tap("Live picture 0")
    stage.reach(FreePlay)
    stage.key(pygame.K_ESCAPE)
    stage.reach(LiveOverview)


def test_a_turn_alone_has_no_way_out_but_the_pin_and_ends_after_ten_minutes(stage, records, mia):
    records.children.add("Leo")
    choose_group(stage, records)
    for name in (mia.id, "Ten minutes alone"):
        stage.tap(name)
    for leave in (lambda: stage.step(pygame.Event(pygame.QUIT)), stage.shell.quit):
        stage.wait(2)
        leave()
        assert (stage.shell.running, type(stage.scene)) == (True, Gate)
        stage.tap("back")
    stage.step(seconds=TURN_S + 30)
    stage.reach(TurnOver)
    stage.draw()
    for name in ("adult", "back", "adult", *"2468", "enter"):
        stage.tap(name)
    stage.reach(WhoIsPlaying)
    stage.shell.quit()
    assert not stage.shell.running


def test_in_a_turn_alone_a_child_cannot_overrule_their_own_try(stage, records, mia, monkeypatch):
    records.children.set_plan(mia, Plan(level=Level.WORD))
    monkeypatch.setattr(Player, "live_scorer", lambda *_: ScriptedScorer())
    TurnAlone(stage.shell, mia, lambda: None).begin()
    stage.fly(mia, "Twin Dock")
    stage.try_out(stage.turn(), "not_yet")
    stage.turn()
    stage.key(OVERRULE_KEY)
    stage.wait(1)
    assert [each.standing for each in records.log.attempts(mia)] == ["not_yet"]


def test_she_judges_each_line_of_a_story(stage, records):
    leo = records.children.add("Leo", 9)
    records.children.set_plan(leo, Plan(level=Level.SENTENCE))
    choose_group(stage, records)
    for name in (leo.id, "Start"):
        stage.tap(name)
    stage.reach(LiveOverview)
    stage.wait(0.5)
    stage.draw()
    stage.tap("Story 0")
    press(stage, "131111")
    stage.key(pygame.K_1)
    stage.reach(LiveOverview)
    attempts = records.log.attempts(leo)
    assert [(each.level, each.standing_judge) for each in attempts] == [(Level.STORY, "slp")] * 7
    assert attempts[5].word == attempts[1].word
