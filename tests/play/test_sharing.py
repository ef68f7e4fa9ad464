"""The corner's files for the SLP, in the real game."""

import time

import pygame
import pytest

from roarbit.play.scenes.grown_ups.corner import Corner
from roarbit.play.scenes.grown_ups.sharing import Sharing
from roarbit.practice import Plan
from roarbit.records import Records
from roarbit.records.exchange import rounds, shared_folder, transfer
from roarbit.records.exchange.packing import Scope
from tests.support.post import CODE, recorded, send
from tests.support.practised import log_try


@pytest.fixture
def clinic(tmp_path):
    (tmp_path / "clinic").mkdir()
    with Records.open(tmp_path / "clinic") as records:
        yield records


def open_sharing(stage, child):
    stage.journey.grown_ups.corner(child)
    stage.pass_gate()
    stage.reach(Corner)
    stage.tap("Your SLP")
    return stage.scene.tab


def in_real_time(stage, condition):
    """The folders are read and written on threads of their own."""
    stage.until(lambda: time.sleep(0.02) or condition())


def test_sending_twice_in_a_day_makes_two_files_and_loses_nothing(stage, records, mia, clinic, tmp_path):
    tab = open_sharing(stage, mia)
    for _ in range(2):
        log_try(records, mia)
        stage.tap("Send practice")
        stage.wait(0.2)
    first, second = sorted(tmp_path.glob("*.roarbit"), key=lambda file: len(file.name))
    assert second.name == f"{first.stem}-2.roarbit"
    transfer.import_file(clinic, second, tab.message.split("  ")[-1])
    assert len(recorded(clinic)) == 2


def test_open_a_plan_passes_over_a_brothers_newer_one(stage, records, mia, clinic, tmp_path):
    open_sharing(stage, mia)
    leo = records.children.add("Leo")
    for child, dose in ((mia, 40), (leo, 50)):
        clinic.children.set_plan(send(records, child, clinic).child, Plan(daily_dose=dose))
        file = tmp_path / transfer.file_name(child.name, "plan")
        transfer.export_child(clinic, child, file, scope=Scope.PLAN, code=CODE)
    stage.tap("Open a plan")
    stage.wait(0.2)
    assert records.children.plan(mia).daily_dose == 40


def test_a_folder_is_chosen_and_practice_and_plans_go_by_themselves(
    stage, records, mia, clinic, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (folder := tmp_path / "Dropbox" / "Speech").mkdir(parents=True)
    log_try(records, mia)
    tab = open_sharing(stage, mia)
    stage.tap("Share a folder")
    for name in (str(folder.parent), str(folder), "Use this folder"):
        in_real_time(stage, lambda name=name: name in stage.names())
        stage.tap(name)
    in_real_time(stage, lambda: tab.status and "sent: not yet" not in tab.status)
    assert "from your SLP: not yet" in tab.status
    stage.draw()

    shared_folder.choose_clinic_folder(clinic, folder)
    [waiting] = rounds.make_round(clinic, "plan")
    rounds.receive(clinic, waiting.path, "plan", tab.status.split("  ")[-1])
    clinic.children.set_plan(mia, Plan(daily_dose=40))
    rounds.make_round(clinic, "plan")
    log_try(records, mia)
    stage.shell.at_exit.close()
    rounds.make_round(clinic, "plan")
    assert (records.children.plan(mia).daily_dose, len(recorded(clinic))) == (40, 2)
    in_real_time(stage, lambda: "not yet" not in tab.status)

    stage.tap("Stop sharing")
    stage.tap("Share a folder")
    assert not list(folder.glob("*practice*"))
    stage.step(pygame.Event(pygame.DROPFILE, file=str(folder)))
    stage.until(lambda: "Stop sharing" in stage.names())


def test_stopping_while_the_drive_is_away_says_that_the_file_is_still_there(stage, records, mia, tmp_path):
    (folder := tmp_path / "Speech").mkdir()
    shared_folder.share_from_home(records, mia, folder)
    folder.rmdir()
    tab = open_sharing(stage, mia)
    stage.tap("Stop sharing")
    stage.wait(0.2)
    assert (tab.message, "your file is still in it" in tab.status) == ("", True)


def test_a_family_removes_a_child_who_is_not_theirs(stage, records, mia, clinic):
    log_try(records, mia)
    send(clinic, clinic.children.add("Zebulon"), records, Scope.PLAN)
    tab = Sharing(stage.shell.show, stage.shell.worker, stage.shell.courier, None, mia)
    stage.shell.go(tab)
    for name in ("Not your child?", "stranger Zebulon", "Remove for good"):
        stage.tap(name)
    stage.wait(0.2)
    assert (records.children.all(), "Not your child?" in stage.names()) == ([mia], False)
