"""Whoever reads a home's practice gets all of it, and trouble with the folder is told and got over."""

import errno
import time
from pathlib import Path

import pytest

from roarbit.errors import UserError
from roarbit.practice import Plan, make_prompt
from roarbit.records import erasing
from roarbit.records.exchange import courier, packing, rounds, shared_folder, transfer
from roarbit.records.exchange.keys import keys_of
from roarbit.records.exchange.packing import Scope
from roarbit.records.exchange.rounds import make_round
from roarbit.records.exchange.synced_places import folders_in
from roarbit.records.storage import backup, clips
from tests.support.post import CODE, exported, recorded, send
from tests.support.practised import log_try
from tests.support.speech import spoken

pytestmark = pytest.mark.usefixtures("quick_codes")


@pytest.fixture
def folder(records, mia, tmp_path):
    """Mia's home has written there once."""
    (made := tmp_path / "Drive" / "Park").mkdir(parents=True)
    log_try(records, mia)
    shared_folder.share_from_home(records, mia, made)
    make_round(records, "practice")
    return made


@pytest.fixture
def reader(records, mia, computer, folder):
    """Makes a clinic that has typed Mia's code, and answered."""

    def new(root=folder.parent):
        shared_folder.choose_clinic_folder(clinic := computer(), root)
        [waiting] = make_round(clinic, "plan")
        rounds.receive(clinic, waiting.path, "plan", keys_of(records, mia.id)[0].code)
        assert make_round(clinic, "plan") == []
        return clinic

    return new


@pytest.fixture
def next_day(monkeypatch):
    def go(days=1):
        later = time.time() + days * 86_400
        monkeypatch.setattr(time, "time", lambda: later)

    return go


def exchange(home, *clinics):
    for _ in range(2):
        make_round(home, "practice")
        for each in clinics:
            make_round(each, "plan")


def test_a_daily_reader_a_weekly_one_and_a_late_one_all_get_everything(records, mia, reader, next_day):
    daily, weekly = reader(), reader()
    photo = daily.lists.add_media(clips.to_flac(spoken("red")))
    listed = daily.lists.save("Pets", [make_prompt("rat", sound="r", recording=photo)])
    daily.children.set_plan(mia, Plan(lists=(listed.id,)))
    for day in range(14):
        next_day()
        log_try(records, mia)
        exchange(records, daily, *[weekly] * (day % 7 == 6))
    late = reader()
    assert late.readers.awaited(mia) == 15
    exchange(records, late)
    for each in (daily, weekly, late):
        assert (len(recorded(each)), each.readers.awaited(mia), bool(each.lists.media(photo))) == (
            15,
            0,
            True,
        )


def test_a_reader_who_has_gone_fills_no_file_and_catches_up_on_coming_back(
    records, mia, reader, folder, next_day
):
    daily, gone = reader(), reader()
    exchange(records, daily, gone)
    for _ in range(5):
        next_day(10)
        log_try(records, mia)
        exchange(records, daily)
    assert next(folder.glob("*practice*")).stat().st_size < 1500
    exchange(records, gone)
    assert recorded(gone) == recorded(records)


def test_a_second_slp_by_email_is_told_what_she_lacks_and_gets_it(records, mia, computer):
    first, second = computer(), computer()
    old = {log_try(records, mia) for _ in range(3)}
    send(records, mia, first)
    send(first, mia, records, Scope.PLAN)
    new = log_try(records, mia)
    assert "Not here yet: 3 trials." in send(records, mia, second).summary
    assert "lacks 3 recordings" in send(second, mia, records, Scope.PLAN).summary
    send(records, mia, second)
    assert recorded(second) == {*old, new}


@pytest.mark.parametrize("kind", ["practice", "plan"])
def test_an_older_file_that_is_put_back_is_written_again(records, mia, reader, folder, kind):
    clinic = reader()
    old = (file := next(folder.glob(f"*{kind}*"))).read_bytes()
    log_try(records, mia)
    clinic.children.set_plan(mia, Plan(daily_dose=40))
    make_round(records if kind == "practice" else clinic, kind)
    file.write_bytes(old)
    exchange(records, clinic)
    assert (len(recorded(clinic)), records.children.plan(mia).daily_dose) == (2, 40)


def test_a_plan_goes_home_after_the_same_folder_is_chosen_again(records, mia, reader, folder):
    clinic = reader()
    for root in (None, folder.parent):
        shared_folder.choose_clinic_folder(clinic, root)
    clinic.children.set_plan(mia, Plan(daily_dose=40))
    make_round(clinic, "plan")
    make_round(records, "practice")
    assert records.children.plan(mia).daily_dose == 40


def test_a_file_that_is_out_of_reach_on_stopping_is_named_and_taken_out_later(records, mia, folder):
    away = folder.rename(folder.with_name("away"))
    assert shared_folder.share_from_home(records, mia, None) == shared_folder.left_behind(records) != []
    away.rename(folder)
    make_round(records, "practice")
    assert (list(folder.iterdir()), shared_folder.left_behind(records)) == ([], [])


def test_a_folder_two_levels_down_is_found_and_so_is_one_that_is_renamed(records, mia, reader, folder):
    (folder / "loop").symlink_to(folder.parent)
    clinic = reader(folder.parents[1])
    renamed = folder.rename(folder.with_name("Park family"))
    assert make_round(clinic, "plan") == []
    assert [Path(each.folder) for each in clinic.mailboxes.of(mia)] == [renamed]


def test_a_file_that_is_kept_online_only_is_told_of_in_plain_words(records, mia, reader, folder, monkeypatch):
    clinic, opening = reader(), Path.open
    (folder / ".roarbit-0123456789ab-practice.roarbit.icloud").touch()
    log_try(records, mia)
    make_round(records, "practice")

    def placeholder(file, *how):
        if "practice" in file.name:
            raise OSError(errno.EINVAL, "Invalid argument")
        return opening(file, *how)

    monkeypatch.setattr(Path, "open", placeholder)
    assert ["kept online only" in each.message for each in make_round(clinic, "plan")] == [True, True]


def test_a_shortcut_of_google_drives_stands_for_its_folder(tmp_path):
    (shared := tmp_path / ".shortcut-targets-by-id" / "1AbC" / "Speech").mkdir(parents=True)
    (mine := tmp_path / "My Drive").mkdir()
    for name in ("Speech.lnk", "Other.lnk"):
        (mine / name).touch()
    assert (folders_in(mine), folders_in(tmp_path)) == ([shared], [mine, shared])


def test_an_erased_childs_file_is_known_for_what_it_is(mia, reader):
    erasing.erase_child(clinic := reader(), mia)
    assert [each.is_erased for each in make_round(clinic, "plan")] == [True]


@pytest.mark.parametrize(
    ("where", "error"),
    [((Path, "is_dir"), PermissionError(13, "Denied")), ((courier, "make_round"), KeyError(1))],
)
def test_the_courier_tells_of_any_failure_and_goes_on(records, mia, folder, monkeypatch, where, error):
    working = getattr(*where)

    def failing(first, *others, **options):
        if first != records.database.folder:
            raise error
        return working(first, *others, **options)

    def troubles_of_a_round():
        before, deadline = running.rounds, time.monotonic() + 60
        running.hurry()
        while running.rounds == before and time.monotonic() < deadline:
            time.sleep(0.01)
        return [each.message for each in running.troubles]

    with courier.Courier("practice") as running:
        with monkeypatch.context() as patched:
            patched.setattr(*where, failing)
            assert ["keeps trying" in each for each in troubles_of_a_round()] == [True]
        next(folder.iterdir()).unlink()
        assert (troubles_of_a_round(), len(list(folder.iterdir()))) == ([], 1)


def test_a_small_copy_is_made_once(records, mia, monkeypatch):
    log_try(records, mia)
    records.database.run("DELETE FROM small_recordings")
    first = len(exported(records, mia))
    monkeypatch.setattr(clips, "to_vorbis", None)
    assert len(exported(records, mia)) == pytest.approx(first, abs=20)


def test_a_whole_history_is_whole_every_time(records, mia, computer, monkeypatch, tmp_path):
    monkeypatch.setitem(packing.ROOM_BYTES, Scope.HISTORY, 1)
    made = {log_try(records, mia) for _ in range(3)}
    for name in ("first", "second"):
        clinic, file = computer(), tmp_path / f"{name}.roarbit"
        said = [
            transfer.export_child(records, mia, file, scope=Scope.HISTORY, code=CODE).summary for _ in made
        ]
        assert ["one more file" in each for each in said] == [True, True, False]
        for each in tmp_path.glob(f"{name}*"):
            transfer.import_file(clinic, each, CODE)
        assert recorded(clinic) == made


def test_a_childs_own_rating_is_not_announced_as_a_rating(records, mia, computer):
    log_try(records, mia, self_rating=True, samples=None)
    assert "rating" not in send(records, mia, computer()).summary


@pytest.mark.parametrize(
    "work",
    [
        lambda records, child, attempt: records.judgements.rate(attempt.id, 0),
        lambda records, child, attempt: records.lists.save("Pets", []),
        lambda records, child, attempt: records.children.set_plan(child, Plan(daily_dose=40)),
        lambda records, child, attempt: records.stars.put(attempt, True),
        lambda records, child, attempt: erasing.erase_child(records, records.children.add("Leo")),
    ],
)
def test_a_backup_with_any_work_that_a_new_computer_lacks_is_not_replaced(
    records, mia, computer, tmp_path, work
):
    attempt, old, new = records.log.get(log_try(records, mia)), computer(), computer()
    for each in (old, new):
        send(records, mia, each)
    work(old, mia, attempt)
    backup.back_up(old, file := tmp_path / "backup")
    before = file.read_bytes()
    with pytest.raises(UserError, match="that this computer lacks"):
        backup.back_up(new, file)
    assert file.read_bytes() == before
    backup.restore(new, file)
    backup.back_up(new, file)
