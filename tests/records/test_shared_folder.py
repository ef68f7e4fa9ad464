"""Two copies of a folder, and a syncing program that is late, stops halfway and makes conflict copies."""

import random
import shutil
import time
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np
import pytest

from roarbit.errors import UserError
from roarbit.practice import Plan
from roarbit.records import erasing
from roarbit.records.exchange import packing, rounds
from roarbit.records.exchange.keys import keys_of
from roarbit.records.exchange.rounds import make_round
from roarbit.records.exchange.shared_folder import choose_clinic_folder, share_from_home
from roarbit.records.exchange.synced_places import trouble_with_data_folder
from roarbit.records.storage import backup
from tests.support.post import recorded
from tests.support.practised import log_try

pytestmark = pytest.mark.usefixtures("quick_codes")


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "Dropbox" / "family 7").mkdir(parents=True)
    return made


def introduce(home, child, clinic):
    """The SLP types the code of each file that waits for one."""
    for trouble in make_round(clinic, "plan"):
        if trouble.needs_code:
            rounds.receive(clinic, trouble.path, "plan", keys_of(home, child.id)[0].code)
    return make_round(clinic, "plan")


@pytest.fixture
def clinic(records, mia, computer, folder):
    """It and Mia's home have been round once."""
    clinic = computer()
    log_try(records, mia)
    share_from_home(records, mia, folder)
    choose_clinic_folder(clinic, folder.parent)
    assert make_round(records, "practice") == introduce(records, mia, clinic) == []
    return clinic


def written(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_data_folder_inside_a_synced_one_is_noticed(tmp_path, folder, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert "is inside Dropbox" in trouble_with_data_folder(folder)
    assert trouble_with_data_folder(tmp_path / "Roarbit") == ""


def test_practice_arrives_a_plan_goes_home_and_then_the_folder_is_quiet(records, mia, clinic, folder):
    attempt = log_try(records, mia)
    make_round(records, "practice")
    make_round(clinic, "plan")
    clinic.judgements.rate(attempt, 0)
    clinic.children.set_plan(mia, Plan(daily_dose=40))
    for _ in range(2):
        assert make_round(clinic, "plan") == make_round(records, "practice") == []
    assert (records.children.plan(mia).daily_dose, records.log.get(attempt).standing) == (40, "not_yet")
    assert recorded(clinic) == recorded(records)
    for each, sends in ((records, "plan"), (clinic, "practice")):
        assert datetime.now() - each.readers.heard(mia, sends) < timedelta(minutes=1)
    files = written(folder)
    assert [len(contents) < 1500 and "mia" not in name.lower() for name, contents in files.items()] == [
        True
    ] * 2
    make_round(clinic, "plan")
    make_round(records, "practice")
    assert written(folder) == files


def test_during_play_home_uploads_only_now_and_then(records, mia, clinic, folder, monkeypatch):
    before = written(folder)
    log_try(records, mia)
    make_round(records, "practice", at_once=False)
    assert written(folder) == before
    later = time.time() + 301
    monkeypatch.setattr(time, "time", lambda: later)
    make_round(records, "practice", at_once=False)
    assert written(folder) != before


def test_a_missing_folder_is_named_and_not_made_again(records, mia, clinic, folder):
    away = folder.parent.rename(folder.parent.with_name("unplugged"))
    log_try(records, mia)
    for each, sends in ((records, "practice"), (clinic, "plan")):
        [trouble] = make_round(each, sends)
        assert "cannot be found" in trouble.message
    away.rename(folder.parent)
    assert make_round(records, "practice") == make_round(clinic, "plan") == []
    assert len(recorded(clinic)) == 2


@pytest.mark.parametrize("size", [0, 5, 40, -1])
def test_a_half_synced_file_waits(records, mia, clinic, folder, size):
    log_try(records, mia)
    make_round(records, "practice")
    [file] = folder.glob("*practice*")
    file.write_bytes((whole := file.read_bytes())[:size])
    assert [each.message for each in make_round(clinic, "plan")] == ["A file has not arrived whole yet."]
    file.write_bytes(whole)
    assert (make_round(clinic, "plan"), len(recorded(clinic))) == ([], 2)


def test_another_family_in_the_same_folder_reads_nothing(records, mia, clinic, folder, computer):
    other = computer()
    share_from_home(other, other.children.add("Leo"), folder)
    assert make_round(other, "practice") == []
    assert [each.name for each in other.children.all()] == ["Leo"]


def test_erasing_or_stopping_takes_this_computers_file_away_for_good(records, mia, clinic, folder):
    erasing.erase_child(clinic, mia)
    assert [each.needs_code for each in make_round(clinic, "plan")] == [True]
    assert clinic.children.all() == []
    share_from_home(records, mia, None)
    make_round(records, "practice")
    assert written(folder) == {}


def test_only_a_real_folder_outside_the_records_can_be_shared(records, mia, home, tmp_path):
    for folder, cause in ((home, "own data folder"), (tmp_path / "typo", "no folder")):
        with pytest.raises(UserError, match=cause):
            share_from_home(records, mia, folder)


def test_a_rescue_keeps_the_sharing_and_the_pin_and_a_restore_starts_none(
    records, mia, clinic, computer, tmp_path
):
    records.pin.set("1234")
    backup.back_up(records, tmp_path / "backup")
    restored, rescued = computer(), computer()
    backup.restore(restored, tmp_path / "backup")
    shutil.copy(tmp_path / "backup", rescued.database.folder / "damaged-1.sqlite3")
    backup.rescue(rescued)
    assert [(len(each.mailboxes.of(mia)), each.pin.is_set()) for each in (restored, rescued)] == [
        (0, False),
        (1, True),
    ]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_however_badly_the_folder_syncs_everything_arrives(
    records, mia, computer, tmp_path, monkeypatch, seed
):
    monkeypatch.setitem(packing.ROOM_BYTES, packing.Scope.SHARED, 20_000)
    rng, clinic, copies = random.Random(seed), computer(), [tmp_path / "hers", tmp_path / "theirs"]
    for copy in copies:
        copy.mkdir()
    share_from_home(records, mia, copies[0])
    choose_clinic_folder(clinic, copies[1])

    def sync(fate):
        for (source, target), kind in ((copies, "practice"), (copies[::-1], "plan")):
            for file in source.glob(f"*{kind}.roarbit"):
                contents, name = file.read_bytes(), file.name
                if fate == "half":
                    contents = contents[: rng.randrange(len(contents) + 1)]
                if fate == "conflict":
                    name = f"{file.stem} (conflicted copy {rng.randrange(99)}).roarbit"
                if fate == "deleted":
                    file.unlink()
                elif not (target / name).exists() or (target / name).read_bytes() != contents:
                    (target / name).write_bytes(contents)

    def play():
        for _ in range(rng.randint(1, 12)):
            noise = np.random.default_rng(rng.getrandbits(30)).normal(0, 0.1, 16_000).astype(np.float32)
            log_try(records, mia, samples=noise)

    def change_plan():
        if clinic.children.all():
            clinic.children.set_plan(mia, Plan(daily_dose=rng.randint(10, 500)))

    def clinics_round():
        with suppress(UserError):  # the code is typed for a file that is half there
            introduce(records, mia, clinic)

    events = [play, change_plan, clinics_round, lambda: make_round(records, "practice")]
    events += [lambda: sync(rng.choice(["whole", "half", "conflict", "deleted"]))] * 2
    for _ in range(40):
        rng.choice(events)()
    for _ in range(25):
        make_round(records, "practice")
        sync("whole")
        clinics_round()
        sync("whole")
    assert recorded(clinic) == recorded(records)
    assert records.children.plan(mia) == clinic.children.plan(mia)
