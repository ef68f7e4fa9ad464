"""Two records of one child, and what each computer keeps for itself."""

from datetime import datetime, timedelta

import pytest

from roarbit.practice import Goal, Plan
from roarbit.practice.progress.history import PlanHistory
from roarbit.records import erasing
from roarbit.records.exchange import transfer
from roarbit.records.exchange.packing import Scope
from roarbit.records.storage import backup
from tests.support.post import CODE, exported, send
from tests.support.practised import log_try

pytestmark = pytest.mark.usefixtures("quick_codes")


def words(records, child):
    return [each.word for each in records.log.attempts(records.children.get(child.id))]


def everything(records):
    return [
        (
            child,
            records.children.plan(child),
            records.log.attempts(child),
            records.tallies.of(child),
            records.stars.of(child),
            records.world.all(child),
        )
        for child in records.children.all()
    ]


@pytest.fixture
def two(records, computer):
    """The clinic's own record, and a later one from home."""
    amelia, home = records.children.add("Amelia Jones", 8), computer()
    records.children.set_plan(amelia, Plan(daily_dose=60))
    records.stars.put(records.log.get(log_try(records, amelia, "red")), True)
    mimi = home.children.add("Mimi", 7, rhotic=False)
    home.children.set_plan(mimi, Plan(daily_dose=30))
    home.world.put(mimi, "hat", "red")
    attempt = log_try(home, mimi, "ring")
    send(home, mimi, records)
    records.stars.put(records.log.get(attempt), True)
    records.judgements.rate(attempt, 0.1)
    return amelia, mimi, home


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [((), (8, True, 60)), (("age",), (7, True, 60)), (("rhotic", "plan"), (8, False, 30))],
)
def test_the_slps_choices_hold_whatever_comes_from_home_later(records, two, chosen, expected):
    amelia, mimi, home = two
    records.joins.join(amelia, mimi, chosen)
    log_try(home, mimi, "rake")
    joined = send(home, mimi, records).child
    assert (records.children.all(), joined.name) == ([joined], "Amelia Jones")
    assert (joined.profile.age, joined.profile.rhotic, records.children.plan(joined).daily_dose) == expected
    assert (words(records, joined), len(records.stars.of(joined))) == (["red", "ring", "rake"], 2)
    assert records.tallies.session_count(joined) == 1

    at_home = send(records, joined, home, Scope.PLAN).child
    assert (home.children.all(), at_home.id, at_home.name) == ([at_home], mimi.id, "Mimi")
    assert (at_home.profile.rhotic, home.children.plan(mimi).daily_dose) == expected[1:]
    assert (at_home.profile.age, home.children.ids(mimi)) == (7, [mimi.id])


@pytest.mark.parametrize("chosen", [(), ("age", "rhotic", "gfta_retest", "plan")])
def test_undoing_a_join_leaves_both_records_as_they_were(records, two, chosen):
    amelia, mimi, _ = two
    before = everything(records)
    joined = records.joins.join(amelia, mimi, chosen)
    [join] = records.joins.of(joined)
    assert set(join.names) == {"Amelia Jones", "Mimi"}
    records.joins.undo(joined, join.ids)
    assert everything(records) == before


def test_an_undone_join_stays_undone_through_old_files_and_backups_and_reaches_home(records, two, tmp_path):
    amelia, mimi, home = two
    joined = records.joins.join(amelia, mimi)
    send(records, joined, home, Scope.PLAN)
    log_try(home, mimi, "rake")
    transfer.import_bytes(records, file := exported(home, mimi), CODE)
    backup.back_up(records, tmp_path / "backup")
    records.joins.undo(joined, (amelia.id, mimi.id))
    transfer.import_bytes(records, file)
    backup.restore(records, tmp_path / "backup")
    assert (words(records, amelia), words(records, mimi)) == (["red"], ["ring", "rake"])
    assert home.children.plan(mimi).daily_dose == 60
    send(records, mimi, home, Scope.PLAN)
    assert home.children.plan(mimi).daily_dose == 30


def test_a_second_record_that_went_home_before_the_join_can_be_removed_there(records, two):
    amelia, mimi, home = two
    send(records, amelia, home, Scope.PLAN)
    send(records, records.joins.join(amelia, mimi, both_homes=True), home, Scope.PLAN, mimi.id)
    assert erasing.strangers(home, mimi) == {amelia.id: "Amelia Jones"}
    erasing.erase_record(home, amelia.id)
    assert [(each.name, home.children.plan(each).daily_dose) for each in home.children.all()] == [
        ("Mimi", 60)
    ]


def test_each_computer_keeps_its_own_name_for_a_child(records, mia, computer):
    clinic = computer()
    clinic.children.update(send(records, mia, clinic).child, name="Amelia Jones")
    records.children.update(mia, name="Mimi Moo", age=8)
    there = send(records, mia, clinic).child
    assert (there.name, there.profile.age) == ("Amelia Jones", 8)
    assert send(clinic, there, records, Scope.PLAN).child.name == "Mimi Moo"


def test_the_world_merges_both_ways_without_loss(records, mia, computer):
    dads = computer()
    send(records, mia, dads)
    for where, key, value in (
        (records, "treasures", 9),
        (records, "hat", "red"),
        (records, "pet", {"name": "Rex"}),
        (dads, "treasures", 4),
        (dads, "boots", True),
    ):
        where.world.put(mia, key, value)
    send(records, mia, dads)
    dads.world.put(mia, "hat", "blue")
    send(dads, mia, records, Scope.PLAN)
    expected = {"treasures": 9, "hat": "blue", "pet": {"name": "Rex"}, "boots": True}
    assert records.world.all(mia) == dads.world.all(mia) == expected

    twin = records.children.add("Mia")
    records.world.put(twin, "treasures", 2)
    records.world.put(twin, "cape", 1)
    assert records.world.all(records.joins.join(twin, mia)) == expected | {"cape": 1}


def test_plans_keep_their_history_and_it_travels(records, mia, computer):
    home, start = computer(), datetime(2026, 3, 1)
    for days, dose in ((0, 20), (10, 30), (15, 30), (20, 40)):
        records.children.set_plan(mia, Plan(daily_dose=dose), start + timedelta(days))
    send(records, mia, home, Scope.PLAN)
    for each in (records, home):
        history = PlanHistory(each.children.plans(mia))
        doses = [history.on(start.date() + timedelta(days)).daily_dose for days in (-1, 0, 19, 21)]
        assert (doses, each.children.plan(mia).daily_dose) == ([100, 20, 30, 40], 40)
        assert len(each.children.plans(mia)) == 3


def test_a_familys_change_does_not_replace_a_plan_that_is_on_its_way(records, mia, computer):
    clinic = computer()
    theirs = send(records, mia, clinic).child
    written = Plan(goals=(Goal("r", ("ar",)),))
    clinic.children.set_plan(theirs, written, datetime.now() - timedelta(1))
    records.children.choose_sound(mia, "r", "w")
    assert records.children.plan(mia) == Plan(instead="w")
    send(records, mia, clinic)
    send(clinic, theirs, records, Scope.PLAN)
    assert (clinic.children.plan(theirs), records.children.plan(mia)) == (written, written)
    records.children.choose_sound(mia, "k", None)
    send(records, mia, clinic)
    assert clinic.children.plan(theirs).sounds == ("k", "r")


def test_choosing_another_sound_keeps_the_slps_lists_and_what_is_said_for_her_goal():
    plan = Plan(instead="w", lists=("hers",), goals=(Goal("r"),)).with_sound("k")
    assert (plan.lists, plan.instead, plan.instead_of("r")) == (("hers",), None, "w")
