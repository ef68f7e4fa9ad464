"""Sessions, order and age, with clocks that are right and clocks that are not."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roarbit.practice import Plan
from roarbit.practice.progress.history import PlanHistory
from roarbit.practice.progress.sittings import BREAK_MS, Logged, arrange, never_falling_times
from roarbit.records.exchange.packing import Scope
from tests.support.post import send
from tests.support.practised import log_try

pytestmark = pytest.mark.usefixtures("quick_codes")
START = datetime(2026, 3, 2, 17, tzinfo=UTC)


def sittings(records, child):
    found = {}
    for attempt in records.log.attempts(child):
        found.setdefault(attempt.session, []).append(attempt.word)
    assert records.tallies.session_count(child) == len(found)
    return list(found.values())


def say(records, child, word, **after):
    log_try(records, child, word, samples=None, now=START + timedelta(**after))


def test_a_session_is_a_sitting_on_any_number_of_computers(records, mia, computer):
    tablet = computer()
    send(records, mia, tablet)
    for where, word, minutes in ((records, "ring", 0), (tablet, "red", 25), (records, "run", 50)):
        say(where, mia, word, minutes=minutes)
    say(records, mia, "rake", minutes=81)
    assert sittings(records, mia) == [["ring"], ["run"], ["rake"]]
    send(tablet, mia, records)
    send(records, mia, tablet)
    say(tablet, mia, "rock", minutes=90)
    send(tablet, mia, records)
    assert sittings(records, mia) == [["ring", "red", "run"], ["rake", "rock"]]
    assert records.log.attempts(mia) == tablet.log.attempts(mia)


@pytest.mark.parametrize("wrong_by_days", [365, -4000])
def test_after_one_try_with_a_wrong_clock_later_sessions_merge_in_order(
    records, mia, computer, wrong_by_days
):
    dads, clinic = computer(), computer()
    send(records, mia, dads)
    say(records, mia, "ring", days=0)
    say(records, mia, "red", days=wrong_by_days)
    send(records, mia, dads)
    for day, (where, word) in enumerate(
        ((records, "run"), (dads, "rake"), (records, "rock"), (dads, "road"))
    ):
        say(where, mia, word, days=day + 1)
    for home in (dads, records):
        send(home, mia, clinic)
    assert sittings(clinic, mia) == [[word] for word in ("ring", "red", "run", "rake", "rock", "road")]
    week = clinic.log.of_days(mia, "r", START.date(), START.date() + timedelta(6))
    assert [each.word for each in week] == ["ring", "run", "rake", "rock", "road"]


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 20 * BREAK_MS)), max_size=30))
def test_each_computers_own_order_is_kept_whatever_its_clock_does(readings):
    logged = [Logged(computer, at, f"{at:02}", ms) for at, (computer, ms) in enumerate(readings)]
    places = arrange(reversed(logged))
    for computer in "ab":
        order = [places[each.id][0] for each in logged if each.computer == computer]
        assert order == sorted(set(order))


def set_clock(monkeypatch, now):
    monkeypatch.setattr(time, "time", now.timestamp)
    monkeypatch.setattr(time, "time_ns", lambda: int(now.timestamp() * 1e9))


def test_a_child_set_up_in_2015_by_mistake_is_still_six(records, computer, monkeypatch):
    set_clock(monkeypatch, then := START.replace(year=2015))
    child = records.children.add("Leo", 6)
    log_try(records, child, samples=None, now=then)
    set_clock(monkeypatch, START)
    say(records, child, "ring", days=0)
    assert (
        records.children.get(child.id).profile.age == send(records, child, computer()).child.profile.age == 6
    )
    for years in range(1, 5):
        set_clock(monkeypatch, START + timedelta(366 * years))
        assert records.children.get(child.id).profile.age == 6 + years
        say(records, child, "ring", days=366 * years)


def test_a_plan_made_a_year_ahead_gives_way_to_the_next(records, mia, computer, monkeypatch):
    home = computer()
    for days, dose in ((0, 20), (365, 30), (10, 40)):
        set_clock(monkeypatch, START + timedelta(days))
        records.children.set_plan(mia, Plan(daily_dose=dose))
        send(records, mia, home, Scope.PLAN)
    set_clock(monkeypatch, START + timedelta(20))
    assert (
        home.children.plan(mia)
        == PlanHistory(home.children.plans(mia)).on(date(2026, 3, 14))
        == Plan(daily_dose=40)
    )


def test_a_plan_saved_under_a_clock_that_has_gone_back_rewrites_no_past(records, mia, computer, monkeypatch):
    home = computer()
    set_clock(monkeypatch, START)
    records.children.set_plan(mia, Plan(daily_dose=20))
    send(records, mia, home, Scope.PLAN)
    say(home, mia, "ring", days=9)
    set_clock(monkeypatch, START + timedelta(10))
    send(home, mia, records)
    set_clock(monkeypatch, START.replace(year=2015))
    records.children.set_plan(mia, Plan(daily_dose=40))
    set_clock(monkeypatch, START + timedelta(11))
    history = PlanHistory(records.children.plans(mia))
    assert [history.on(START.date() + timedelta(days)).daily_dose for days in (5, 11)] == [20, 40]


def test_a_plan_made_a_year_ahead_takes_no_days_from_the_one_before():
    assert never_falling_times([0, 365, 10, 20], 400) == [0, 10, 10, 20]
    assert never_falling_times([0, 365, 366, 10, 367], 30) == [0, 10, 10, 10, 30]
