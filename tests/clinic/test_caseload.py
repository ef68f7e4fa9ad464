from datetime import date

import pytest

from roarbit.clinic.review.caseload import Case
from roarbit.practice import Judge, Kind, Plan
from roarbit.practice.plan import SLUSHY
from tests.support.practised import days_ago, log_try, sitting, sittings
from tests.support.simulate import simulate


@pytest.fixture
def flags(records, mia):
    records.children.set_plan(mia, Plan(daily_dose=10), now=days_ago(99))
    return lambda: [concern.headline for concern in Case(records, mia, date.today()).concerns]


def test_a_child_who_fails_in_short_sittings_after_a_good_month_is_stuck(records, mia, flags):
    sittings(records, mia, [9] * 20, ago=14)
    sittings(records, mia, [0] * 14, of=4)
    [work] = Case(records, mia, date.today()).sounds
    assert flags() == ["Stuck", "Accuracy falling"]
    assert (work.lately.recent.practice.fraction, work.standings[0].is_met) == ("0/32", False)


@pytest.mark.parametrize("change", [{}, {"version": "v2"}, {"word": "a red rocket"}, {"word": "rrr"}])
def test_no_change_of_level_or_scorer_hides_a_deep_fall(records, mia, flags, change):
    sittings(records, mia, [9] * 6, ago=3)
    sittings(records, mia, [3, 4, 3], **change)
    assert flags() == ["Accuracy falling"]


def test_a_dip_on_moving_up_is_no_fall(records, mia, flags):
    sittings(records, mia, [19] * 6, of=20, ago=3)
    sittings(records, mia, [13] * 3, of=20, word="a red rocket")
    assert flags() == []


@pytest.mark.parametrize(
    ("days", "good", "latest_word", "expected"),
    [(22, 6, "ring", ["On a plateau"]), (12, 6, "ring", []), (22, 6, "rabbit", []), (22, 9, "ring", [])],
)
def test_a_plateau_is_three_weeks_short_of_the_goal_with_no_gain(
    records, mia, flags, days, good, latest_word, expected
):
    sittings(records, mia, [good] * days, ago=3)
    sittings(records, mia, [good] * 3, word=latest_word)
    assert flags() == expected


def test_a_child_who_is_nearly_all_shaping_lacks_the_sound_and_is_not_idle(records, mia, flags):
    sittings(records, mia, [0] * 9, kind=Kind.SHAPING)
    sittings(records, mia, [0] * 9, of=1)
    assert flags() == ["Not yet making the sound"]


def test_listening_alone_is_little_practice(records, mia, flags, pages):
    sittings(records, mia, [20] * 9, of=20, kind=Kind.LISTENING)
    sitting(records, mia, 5, of=5)
    assert flags() == ["Little practice"]
    assert "5 spoken tries" in pages.get("/").text
    assert "140 listening taps" in pages.get("/").text


def test_a_week_without_a_try_is_not_practising(records, mia, flags):
    sittings(records, mia, [9, 9], ago=7)
    assert flags() == ["Not practising"]


def test_one_try_dated_a_year_ahead_hides_nothing(records, mia, flags):
    log_try(records, mia, now=days_ago(-365))
    assert flags() == ["Clock wrong"]
    sittings(records, mia, [1, 1, 1])
    assert flags() == ["Stuck"]


@pytest.mark.parametrize(
    ("chance", "expected"),
    [
        (0, ["Not yet making the sound"]),
        (0.9, []),
        (lambda _, day: 0.9 if day < 6 else 0.32, ["Accuracy falling"]),
    ],
)
def test_children_who_follow_the_game_are_flagged_by_how_they_do(records, mia, flags, chance, expected):
    records.children.set_plan(mia, Plan(daily_dose=50), now=days_ago(50))
    simulate(records, mia, days=9, chance=chance)
    assert flags() == expected


@pytest.mark.parametrize(("instead", "expected"), [(None, ["Judged at home"]), (SLUSHY, [])])
def test_a_grown_up_who_has_to_judge_is_no_cause_for_a_flag(records, mia, flags, instead, expected):
    records.children.set_plan(mia, Plan("s", instead), now=days_ago(9))
    sittings(records, mia, [8] * 3, word="sun", sound="s", judge=Judge.GROWN_UP)
    assert flags() == expected
