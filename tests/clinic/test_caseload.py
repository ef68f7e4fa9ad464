from datetime import date

import pytest

from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.practice import Goal, Judge, Kind, Level, Plan
from roarbit.practice.plan import SLUSHY
from roarbit.records.exchange.packing import Scope
from tests.support.post import send
from tests.support.practised import LIVE, days_ago, log_try, sitting, sittings
from tests.support.simulate import simulate


@pytest.fixture
def flags(records, mia):
    records.children.set_plan(mia, Plan(daily_dose=10), now=days_ago(99))
    return lambda: [concern.headline for concern in CaseloadRow(records, mia, date.today()).concerns]


def test_a_child_who_fails_in_short_sittings_after_a_good_month_is_stuck(records, mia, flags):
    records.children.set_plan(mia, Plan(daily_dose=10, goals=(Goal("r", counts_scorer=True),)), days_ago(98))
    sittings(records, mia, [9] * 20, ago=14)
    sittings(records, mia, [0] * 14, of=4)
    [work] = CaseloadRow(records, mia, date.today()).sounds
    assert flags() == ["Stuck", "Accuracy falling"]
    assert (work.lately.recent.practice.fraction, work.standings[0].has_slipped) == ("0/32", True)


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
    [
        (22, 6, "ring", ["On a plateau"]),
        (12, 6, "ring", []),
        (22, 6, "rabbit", []),
        (22, 9, "ring", ["Time to probe"]),
    ],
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
    assert "5 spoken trials" in pages.get("/").text
    assert "140 listening taps" in pages.get("/").text


def test_a_week_without_a_try_is_not_practising(records, mia, flags):
    sittings(records, mia, [9, 9], ago=7)
    assert flags() == ["Not practicing"]


def test_an_old_plan_with_no_try_is_not_practising_and_a_new_one_is_not(records, flags):
    records.children.set_plan(new := records.children.add("Leo"), Plan(daily_dose=40))
    assert (flags(), CaseloadRow(records, new, date.today()).concerns) == (["Not practicing"], [])


def test_practice_of_a_sound_that_has_left_the_plan_is_shown_and_flagged(records, mia, flags, pages):
    records.children.set_plan(mia, Plan("s", daily_dose=10), now=days_ago(8))
    sittings(records, mia, [8] * 12)
    assert (flags(), "70 outside the plan" in pages.get("/").text) == (["Outside the plan"], True)


def test_tries_that_have_not_arrived_are_not_taken_for_idleness(records, mia, flags, computer):
    home, other_slp = computer(), computer()
    send(records, mia, home, Scope.HISTORY)
    sittings(home, mia, [8] * 3)
    send(other_slp, send(home, mia, other_slp).child, home, Scope.PLAN)
    send(home, mia, records)
    assert flags() == ["Trials missing"]


@pytest.mark.parametrize("kind", [Kind.SHAPING, Kind.PRACTICE])
def test_a_month_at_three_in_ten_is_stuck(records, mia, flags, kind):
    sittings(records, mia, [3] * 28, kind=kind)
    assert flags() == ["Stuck"]


def test_a_gain_in_the_usual_level_is_no_plateau(records, mia, flags):
    sittings(records, mia, [6] * 25)
    sittings(records, mia, [5] * 22, of=8, word="rabbit", ago=3)
    sittings(records, mia, [7] * 3, of=12, word="rabbit")
    assert flags() == []


def test_a_clock_that_goes_a_year_ahead_is_named_and_nothing_else_is_claimed(records, mia, flags):
    sittings(records, mia, [1] * 3, ago=10)
    sittings(records, mia, [10] * 3, ago=-365)
    assert flags() == ["Clock wrong"]
    assert not CaseloadRow(records, mia, date.today()).sounds[0].standings[0].is_met


def test_a_plan_dated_a_year_ahead_is_flagged_until_it_is_saved_again(records, mia, flags):
    sittings(records, mia, [9, 9])
    for now, expected in ((days_ago(-365), ["Clock wrong"]), (None, [])):
        records.children.set_plan(mia, Plan(daily_dose=20), now)
        assert flags() == expected


def test_one_try_dated_a_year_ahead_hides_nothing(records, mia, flags):
    log_try(records, mia, now=days_ago(-365))
    assert flags() == ["Clock wrong"]
    sittings(records, mia, [1, 1, 1])
    assert flags() == ["Stuck"]


@pytest.mark.parametrize(
    ("chance", "expected"),
    [
        (0, ["Not yet making the sound"]),
        (0.9, ["Time to probe"]),
        (lambda _, day: 0.9 if day < 6 else 0.32, ["Accuracy falling"]),
    ],
)
@pytest.mark.slow
def test_children_who_follow_the_game_are_flagged_by_how_they_do(records, mia, flags, chance, expected):
    records.children.set_plan(mia, Plan(daily_dose=50), now=days_ago(50))
    simulate(records, mia, days=9, chance=chance)
    assert flags() == expected


def test_when_lessons_fail_the_slp_is_told_what_was_heard_and_what_was_tried(records, mia, pages):
    simulate(records, mia, days=4, chance=0, close=0)
    [concern] = CaseloadRow(records, mia, date.today()).concerns
    assert "suggests round lips" in concern.detail and "6 routes" in concern.detail
    assert "by hand or with a mirror on 2 days" in concern.detail
    progress = pages.get(f"/children/{mia.id}/").text
    assert "Routes tried: " in progress and "to smile (n = " in progress


@pytest.mark.parametrize(("instead", "expected"), [(None, ["Judged at home"]), (SLUSHY, [])])
def test_a_grown_up_who_has_to_judge_is_no_cause_for_a_flag(records, mia, flags, instead, expected):
    records.children.set_plan(mia, Plan("s", instead), now=days_ago(9))
    sittings(records, mia, [7] * 3, word="sun", sound="s", judge=Judge.GROWN_UP)
    assert flags() == expected


@pytest.mark.parametrize(("in_talk", "is_flagged"), [(3, True), (8, False)])
def test_a_child_who_is_right_in_sentences_and_not_in_talk_is_flagged(
    records, mia, flags, in_talk, is_flagged
):
    sittings(records, mia, [9] * 4, word="The cat is red.", level=Level.SENTENCE)
    sittings(records, mia, [in_talk] * 2, level=Level.TALK, judge=Judge.GROWN_UP, model=False)
    assert ("Not yet in talk" in flags()) == is_flagged
    assert "Accuracy falling" not in flags()


@pytest.mark.parametrize(
    ("met_ago", "checked_ago", "is_due"),
    [(13, None, False), (14, None, True), (41, 20, False), (42, 20, True)],
)
def test_a_met_goal_is_checked_at_widening_intervals(records, mia, flags, met_ago, checked_ago, is_due):
    records.children.set_plan(mia, Plan(daily_dose=10, goals=(Goal("r"),)), days_ago(98))
    sittings(records, mia, [9] * 3, ago=met_ago, **LIVE)
    if checked_ago:
        sitting(records, mia, 9, ago=checked_ago, **LIVE)
    assert ("Time to check" in flags()) == is_due
