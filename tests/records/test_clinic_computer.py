"""Live verdicts, groups and the PIN."""

import time

import pytest

from roarbit.errors import UserError
from roarbit.records import Cueing, Judge, erasing
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from roarbit.records.tables.pin import FREE_GUESSES
from roarbit_scoring import Verdict
from tests.support.post import send
from tests.support.practised import log_try

pytestmark = pytest.mark.usefixtures("quick_codes")


@pytest.mark.parametrize("score", [90.0, Verdict.OTHER_WORD])
@pytest.mark.parametrize("hers", [Verdict.GOOD, Verdict.CLOSE, Verdict.NOT_YET])
def test_a_live_verdict_stands_as_a_blind_rating_beside_the_scorers(records, mia, computer, score, hers):
    log_try(records, mia, score=score, slp_verdict=hers, cueing=Cueing.SOME, other_voice=True)
    other = computer()
    send(records, mia, other, Scope.HISTORY)
    for each in (records, other):
        [attempt] = each.log.rated(mia, "r")
        assert (attempt.standing, attempt.standing_judge, attempt.sampled) == (hers, "slp", True)
        assert (attempt.verdict, attempt.judge) == ("good" if score == 90 else score, "scorer")
        assert (attempt.cueing, attempt.cued, attempt.counts) == ("some", True, True)


def test_a_live_verdict_with_no_recording_is_hers_and_measures_no_scorer(records, mia):
    attempt = records.log.get(log_try(records, mia, score=Verdict.GOOD, samples=None, judge=Judge.SLP))
    assert (attempt.standing_judge, attempt.cueing, attempt.cued) == ("slp", "none", False)
    assert (records.log.rated(mia, "r"), records.tallies.of(mia)[0].by_slp) == ([], 1)


def members(records):
    return {group.name: [child.name for child in group.children] for group in records.groups.all()}


def test_groups_follow_joining_erasing_and_restoring(records, mia, computer, tmp_path):
    mimi, leo = records.children.add("Mimi"), records.children.add("Leo")
    records.groups.save("Leo's lot", [leo, mimi, mia])
    records.groups.save("Friday", [leo])
    records.joins.join(mia, mimi)
    assert members(records) == {"Friday": ["Leo"], "Leo's lot": ["Leo", "Mia"]}
    records.joins.undo(mia, (mia.id, mimi.id))
    backup.back_up(records, tmp_path / "backup")
    backup.restore(new := computer(), tmp_path / "backup")
    assert members(new) == members(records) == {"Friday": ["Leo"], "Leo's lot": ["Leo", "Mimi", "Mia"]}
    erasing.erase_child(records, leo)
    backup.restore(records, tmp_path / "backup", bring_back=False)
    assert members(records) == {"Mimi and Mia": ["Mimi", "Mia"]}


def test_a_group_has_one_to_four_children_and_a_name_of_its_own(records):
    five = [records.children.add(name) for name in "ABCDE"]
    saved = records.groups.save("Monday", five[:4])
    for name, children, cause in (
        ("X", five, "1 to 4"),
        ("X", [], "1 to 4"),
        ("monday", five[4:], "already"),
    ):
        with pytest.raises(UserError, match=cause):
            records.groups.save(name, children)
    records.groups.save("Monday", five[3:], saved.id)
    assert members(records) == {"Monday": ["D", "E"]}


def test_a_pin_is_needed_at_a_clinic_or_for_two_children_and_not_by_one_family(records, mia, computer):
    clinic, dads = computer(), computer()
    log_try(records, mia)
    for each in (clinic, dads):
        send(records, mia, each)
    log_try(dads, mia)
    send(dads, mia, records)
    send(clinic, mia, records, Scope.PLAN)
    assert [each.pin.is_needed() for each in (records, dads, clinic)] == [False, False, True]
    log_try(clinic, mia, slp_verdict=Verdict.GOOD)
    dads.children.add("Leo")
    assert [each.pin.is_needed() for each in (records, dads, clinic)] == [False, True, True]


def test_wrong_pins_bring_a_wait_and_a_restore_replaces_no_pin(records, computer, tmp_path, monkeypatch):
    other = computer()
    other.pin.set("9999")
    backup.back_up(other, tmp_path / "backup")
    with pytest.raises(UserError, match="4 to 8 digits"):
        records.pin.set("12a4")
    records.pin.set("271828")
    backup.restore(records, tmp_path / "backup")
    assert not any(records.pin.matches("9999") for _ in range(FREE_GUESSES))
    with pytest.raises(UserError, match="Try again in"):
        records.pin.matches("271828")
    later = time.time() + 31
    monkeypatch.setattr(time, "time", lambda: later)
    assert (records.pin.matches("271828"), records.pin.wait_s()) == (True, 0)
    assert not any(b"271828" in file.read_bytes() for file in records.database.folder.iterdir())
    records.pin.reset()
    assert (records.pin.is_set(), records.pin.matches("271828")) == (False, False)
