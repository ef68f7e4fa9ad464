"""Goals, the dose, and what the note says."""

from datetime import date, timedelta

import pytest

from roarbit.clinic import charts
from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.clinic.review.gfta import position_of
from roarbit.clinic.review.trend import Trend
from roarbit.practice import Goal, Kind, Level, Plan, gfta_words
from roarbit.practice.progress.counting import GFTA
from roarbit.practice.progress.period import Period
from roarbit.records import Judge, LeftOut
from roarbit_scoring import Verdict
from roarbit_scoring.phonetics.sounds import find_places, teaching_of
from tests.support.practised import days_ago, log_try, review_of, sitting, sittings
from tests.support.simulate import simulate


def run_of(records, child):
    """The caseload and Progress must agree."""
    [standing], course = (
        CaseloadRow(records, child, date.today()).sounds[0].standings,
        review_of(records, child).goals[0],
    )
    assert (standing.term, standing.practice.steps) == (course.term, course.practice.steps)
    return standing.practice


def test_the_note_keeps_each_strand_apart_and_says_who_judged(records, mia):
    attempts = [log_try(records, mia, score=score) for score in (90, 90, 20, 50, Verdict.OTHER_WORD)]
    log_try(records, mia, "rose", 90, kind=Kind.PROBE)
    log_try(records, mia, "rrr", 90, kind=Kind.SHAPING)
    log_try(records, mia, "red", 90, game=GFTA)
    records.judgements.rate(attempts[0], 0)
    note = progress_note(review_of(records, mia))
    assert "7 spoken trials." in note
    assert "Practice: 25% (1/4) correct; judged by scorer 3, SLP 1." in note
    assert "Shaping: 1 guided trial" in note
    assert "independent 100% (1/1)" in note
    assert "Not counted: another word 1." in note


def test_the_goal_needs_its_sessions_in_a_row(records, mia):
    sittings(records, mia, [9, 7, 8, 8], ago=1)
    assert (run_of(records, mia).length, run_of(records, mia).completed_on) == (2, None)
    sittings(records, mia, [10])
    assert run_of(records, mia).completed_on == date.today()


@pytest.mark.parametrize(
    ("tries", "run"),
    [
        ({"word": "rrr"}, 0),
        ({"word": "ring"}, 0),
        ({"word": "car", "kind": Kind.SHAPING}, 0),
        ({"word": "star", "game": GFTA}, 0),
        ({"word": "car", "sound": "k"}, 0),
        ({"word": "car"}, 3),
    ],
)
def test_only_tries_that_fit_the_plan_meet_its_goal(records, mia, tries, run):
    records.children.set_plan(mia, Plan(contexts=("stressed_er", "ar", "or")), now=days_ago(9))
    sittings(records, mia, [10, 10, 10], **tries)
    assert run_of(records, mia).length == run


def test_short_sittings_are_put_together_and_never_dropped(records, mia):
    sittings(records, mia, [10, 10, 10], ago=2)
    sittings(records, mia, [0, 0], of=6)
    latest = run_of(records, mia).steps[0]
    assert (run_of(records, mia).length, latest.sessions, latest.count.fraction) == (0, 2, "0/12")


def test_a_past_period_is_judged_by_the_plan_of_its_time(records, mia):
    records.children.set_plan(mia, Plan(goals=(Goal("r"),)), now=days_ago(20))
    sittings(records, mia, [7, 7, 7], ago=10)
    past = Period(last=date.today() - timedelta(5))
    before = progress_note(review_of(records, mia, past))
    records.children.set_plan(mia, Plan(goals=(Goal("r", percent=60),), daily_dose=10))
    assert progress_note(review_of(records, mia, past)) == before
    assert "80% in 3 sessions in a row. Not yet met (0 of 3)" in before
    new, old = review_of(records, mia).goals
    assert (old.ended_on, old.is_met, new.practice.steps) == (date.today(), False, [])
    assert review_of(records, mia).days_at_dose == 0


@pytest.mark.parametrize(("plan", "run"), [(Plan(daily_dose=60), 3), (Plan(level=Level.WORD), 1)])
def test_a_new_goal_starts_its_run_afresh_but_a_new_dose_does_not(records, mia, plan, run):
    sittings(records, mia, [9, 9], ago=3)
    records.children.set_plan(mia, plan, now=days_ago(2))
    sittings(records, mia, [9])
    assert run_of(records, mia).length == run


def test_the_dose_leaves_out_listening_other_sounds_and_tries_that_do_not_count(records, mia):
    records.children.set_plan(mia, Plan(daily_dose=10), now=days_ago(9))
    sitting(records, mia, 2, of=4)
    sitting(records, mia, 0, of=3, kind=Kind.SHAPING)
    sitting(records, mia, 20, of=20, kind=Kind.LISTENING)
    sitting(records, mia, 10, word="key", sound="k")
    sitting(records, mia, 2, of=2, other_voice=True)
    today = records.tallies.week(mia, date.today())[-1]
    assert (today.dose, today.listening, today.other_voice, today.is_reached) == (7, 20, 2, False)
    note = progress_note(review_of(records, mia, sound="k"))
    assert "10 spoken trials." in note
    assert "Dose" not in note
    assert "goal" not in note.lower()


@pytest.mark.parametrize(
    ("version", "trend", "lines"), [("v1", Trend.RISING, 1), ("v2", Trend.NEW_SCORER, 2)]
)
def test_a_change_of_scorer_is_never_shown_as_progress(records, mia, version, trend, lines):
    sittings(records, mia, [3, 3, 3], ago=3)
    sittings(records, mia, [9, 9, 9], version=version)
    review = review_of(records, mia)
    assert CaseloadRow(records, mia, date.today()).sounds[0].lately.trend is trend
    chart = charts.accuracy(charts.HALF, review.timeline, [review.practice], 80)
    assert chart.lines[0].path.count("M") == lines


def test_tries_that_a_person_judged_with_no_scorer_are_no_change_of_scorer(records, mia):
    sittings(records, mia, [7] * 6)
    sittings(records, mia, [1, 1], of=1, version="", judge=Judge.GROWN_UP)
    assert review_of(records, mia).timeline.changes == 0
    assert CaseloadRow(records, mia, date.today()).sounds[0].lately.trend is Trend.STEADY


def test_imitation_is_told_apart_from_naming_and_from_cued_tries(records, mia):
    sitting(records, mia, 4, of=4)
    sitting(records, mia, 1, of=4, model=False)
    sitting(records, mia, 1, of=2, cued=True)
    assert (
        "By support: cued 50% (1/2); imitated 100% (4/4); independent (named or read) 25% (1/4)."
    ) in progress_note(review_of(records, mia))


def test_nearness_in_shaping_is_followed_over_time(records, mia):
    for ago, values in ((2, (10, 20, 90)), (1, (30,)), (0, (50, 60))):
        for value in values:
            log_try(records, mia, "rrr", 20, kind=Kind.SHAPING, nearness=value, now=days_ago(ago))
    review = review_of(records, mia)
    assert [point.value for point in review.nearness.values()] == [20, 30, 55]
    assert not review.practice.total


def test_the_one_guide_that_helps_is_named_on_the_page_and_in_the_note(records, mia, pages):
    helpful = list(teaching_of("r").guides.values())[2]
    simulate(records, mia, days=4, chance=lambda ask, _: 0.5 * (ask.guide == helpful.name), close=0.05)
    review = review_of(records, mia)
    assert [effect.guide for effect in review.guides if effect.helps] == [helpful]
    assert f"the other routes and cues: {helpful.label} (+" in progress_note(review)
    assert pages.get(f"/children/{mia.id}/").text.count("Helps, +") == 1


def test_the_gfta_words_fall_in_the_positions_of_the_papers_table():
    found = {}
    for word in gfta_words("r"):
        for place in find_places(word.pronunciation, "r"):
            found.setdefault(position_of(place), []).append(word.text)
    assert {position: " ".join(sorted(words)) for position, words in found.items()} == {
        "onset": "red ring",
        "coda": "brother chair door finger guitar hammer spider star teacher tiger",
        "medial": "giraffe",
        "cluster": "brother brushing crown drum frog green princess truck zebra",
    }


def test_each_gfta_sitting_takes_the_first_try_that_counts_of_each_word(records, mia):
    log_try(records, mia, "red", 20, game=GFTA, now=days_ago(20))
    records.judgements.leave_out(log_try(records, mia, "ring", 20, game=GFTA), LeftOut.NOT_CHILD)
    for word, score in (("ring", 90), ("red", 20), ("red", 90), ("brother", (90, 20)), ("giraffe", 90)):
        log_try(records, mia, word, score, game=GFTA)
    first, latest = review_of(records, mia).gfta
    assert first.total.fraction == "0/1"
    assert latest.missed == {"onset": ["red"], "coda": ["brother"], "medial": [], "cluster": []}
    assert "onset 1/2; coda 0/1; medial 1/1; cluster 1/1; in all 3/5" in progress_note(
        review_of(records, mia)
    )
