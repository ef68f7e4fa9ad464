import pygame
import pytest

from roarbit.audio.listener import Microphone
from roarbit.play.scenes.grown_ups.corner import Corner
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.grown_ups.problem import Problem
from roarbit.play.scenes.grown_ups.set_up import SetUp
from roarbit.play.scenes.grown_ups.trouble import SpeakerTrouble
from roarbit.play.scenes.who import WhoIsPlaying
from roarbit.play.shell.settings import Settings
from roarbit.practice import Plan, Profile
from roarbit.practice.short_form import questions
from roarbit.records import DiskFullError, Records
from roarbit.records.exchange import transfer
from tests.support.practised import log_try
from tests.support.simulate import simulate


def open_corner(stage, child):
    stage.journey.grown_ups.corner(child)
    stage.pass_gate()
    stage.reach(Corner)


def test_the_first_start_asks_for_a_name_an_age_and_two_answers(stage, records):
    stage.journey.begin()
    stage.reach(SetUp)
    stage.key(pygame.K_RETURN)
    stage.type("Zoë")
    for name in (
        "age 5",
        "Next",
        "instead l",
        "Next",
        "gfta_retest Yes",
        "rhotic No",
        "Next",
        "Play",
    ):
        stage.tap(name)
    stage.until(lambda: not isinstance(stage.scene, SetUp))
    [child] = records.children.all()
    assert (child.name, child.profile) == ("Zoë", Profile(5, gfta_retest=True, rhotic=False))
    assert records.children.plan(child) == Plan(instead="l")


def test_a_wrong_sum_keeps_the_gate_shut(stage, mia):
    stage.journey.grown_ups.corner(mia)
    stage.tap("1")
    stage.tap("1")
    assert isinstance(stage.scene, Gate)


def test_settings_are_kept(stage, mia):
    open_corner(stage, mia)
    for name in ("Settings", "softer", "Less motion"):
        stage.tap(name)
    assert Settings.load() == Settings(volume=8, reduced_motion=True)


def test_practice_goes_to_the_slp_and_a_plan_comes_back(stage, records, mia, tmp_path):
    log_try(records, mia)
    open_corner(stage, mia)
    stage.tap("Your SLP")
    stage.tap("Send practice")
    stage.wait(0.2)
    [sent] = tmp_path.glob("*.roarbit")
    (tmp_path / "clinic").mkdir()
    with Records.open(tmp_path / "clinic") as clinic:
        child = transfer.import_file(clinic, sent, stage.scene.tab.message.split("  ")[-1]).child
        clinic.children.set_plan(child, Plan(daily_dose=40))
        plan_file = tmp_path / transfer.file_name(child.name, "plan")
        transfer.export_child(clinic, child, plan_file, scope=transfer.Scope.PLAN)
    stage.tap("Open a plan")
    stage.wait(0.2)
    assert records.children.plan(mia).daily_dose == 40


def test_a_dropped_file_from_a_new_clinic_asks_for_its_code(stage, records, mia, tmp_path):
    (tmp_path / "clinic").mkdir()
    with Records.open(tmp_path / "clinic") as clinic:
        code = transfer.export_child(clinic, clinic.children.add("Leo"), tmp_path / "leo").code
    open_corner(stage, mia)
    stage.step(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "leo")))
    stage.until(lambda: "Open it" in stage.names())
    stage.type(code)
    stage.key(pygame.K_RETURN)
    stage.wait(0.2)
    assert [child.name for child in records.children.all()] == ["Leo", "Mia"]


def test_with_no_speaker_the_grown_up_is_told_and_can_play_on(stage, mia):
    pygame.mixer.quit()
    stage.journey.begin()
    assert isinstance(stage.scene, SpeakerTrouble)
    stage.tap("Play without sound")
    stage.tap(mia.id)
    assert not isinstance(stage.scene, WhoIsPlaying)


def test_damaged_records_are_kept_aside_and_a_rescue_is_offered(stage, home):
    home.mkdir(exist_ok=True)
    (home / "roarbit.sqlite3").write_bytes(b"not a database" * 500)
    stage.journey.begin()
    stage.reach(Problem)
    stage.tap("Rescue them")
    stage.tap("Try again")
    assert isinstance(stage.scene, WhoIsPlaying | SetUp)
    assert [file.read_bytes() for file in home.glob("damaged-*.sqlite3")] == [b"not a database" * 500]


def test_the_corner_says_what_helps_and_why_tries_did_not_count(stage, records, mia):
    simulate(records, mia, days=4, chance=0, close=lambda ask, _: 0.9 * (ask.guide == "from_ee"))
    log_try(records, mia, other_voice=True)
    open_corner(stage, mia)
    stage.draw()
    week = stage.scene.tab
    assert "What helps most so far is from ee" in week.card.working_on
    assert week.card.how_to_help.startswith("Say a long ee")
    assert "1 try sounded like a grown-up" in week.summary


def test_a_setting_that_cannot_be_saved_is_reported_and_saved_on_a_retry(stage, mia, monkeypatch, home):
    def full(_):
        raise DiskFullError(home)

    open_corner(stage, mia)
    stage.tap("Settings")
    with monkeypatch.context() as patch:
        patch.setattr(Settings, "save", full)
        stage.tap("Less motion")
    assert isinstance(stage.scene, Problem)
    stage.tap("Try again")
    assert Settings.load().reduced_motion


def test_a_rescue_that_was_not_made_is_offered_at_the_next_start(stage, records, mia, home):
    records.database.copy_to(home / "damaged-20270101-000000-0000.sqlite3")
    records.database.run("DELETE FROM documents")
    records.database.run("DELETE FROM aliases")
    stage.journey.begin()
    stage.tap("Rescue them")
    stage.tap("Try again")
    stage.until(lambda: mia.id in stage.names())


def test_a_file_that_is_double_clicked_asks_for_its_code_and_is_opened(stage, records, tmp_path):
    (tmp_path / "clinic").mkdir()
    with Records.open(tmp_path / "clinic") as clinic:
        code = transfer.export_child(clinic, clinic.children.add("Leo"), tmp_path / "leo.roarbit").code
    stage.journey.grown_ups.open_file(tmp_path / "leo.roarbit")
    stage.until(lambda: "Open it" in stage.names())
    stage.type(code)
    stage.draw()
    stage.tap("Open it")
    stage.tap("Play")
    assert [child.name for child in records.children.all()] == ["Leo"]


@pytest.mark.parametrize("microphone", Microphone)
def test_the_microphone_check_has_words_for_every_state(stage, mia, microphone):
    open_corner(stage, mia)
    stage.tap("Settings")
    stage.shell.listener.microphone = microphone
    assert stage.draw()


def test_a_family_that_is_not_sure_of_the_sound_tries_pictures(stage, records):
    stage.journey.begin()
    stage.until(lambda: "age 6" in stage.names())
    stage.type("Mia")
    for name in ("age 6", "Next", "Try some pictures"):
        stage.tap(name)
    for each in questions():
        stage.draw()
        stage.tap(f'Like "{each.sounds_like}"' if each.sound == "l" else "It sounded right")
    stage.draw()
    for name in ("Start with l", "Next", "Play"):
        stage.tap(name)
    stage.until(records.children.all)
    assert records.children.plan(*records.children.all()) == Plan("l", "w")
