import pygame

from roarbit.audio.endpointer import Utterance
from roarbit.play.scenes.live.group import GroupScene
from roarbit.play.scenes.live.scene import LiveScene
from roarbit.play.scenes.live.table import LiveTable, summary
from roarbit.play.scenes.turn_scene import OVERRULE_KEY
from roarbit.practice import Kind, Level, Plan
from roarbit.records import Cueing
from roarbit.turns.states import State
from tests.support.practised import log_try
from tests.support.speech import spoken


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
    stage.reach(LiveTable)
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
        "1 of 1 correct, 1 of them with no cue; 1 shaping try; 2 placement tries"
    )
