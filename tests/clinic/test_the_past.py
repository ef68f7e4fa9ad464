"""A goal's dates, its chart and the notes stay as they were, whatever is played afterwards."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.review.days import long_day, span
from roarbit.clinic.review.goals import Run
from roarbit.practice import Goal, Judge, Kind, Level, Plan
from roarbit.practice.progress.period import Period
from roarbit.records import Cueing
from roarbit.records.tables.tallies import GoalTally
from tests.support.practised import LIVE, days_ago, review_of, sitting, sittings


def day(ago):
    return days_ago(ago).date()


def course_of(records, child):
    [course] = review_of(records, child).goals
    return course


@pytest.mark.parametrize(("good", "of"), [(0, 5), (5, 5), (0, 20)])
@pytest.mark.parametrize("judged", [{}, LIVE])
def test_a_goal_stays_met_on_its_day(records, mia, good, of, judged):
    records.children.set_plan(mia, Plan(goals=(Goal("r", counts_scorer=not judged),)), now=days_ago(9))
    sittings(records, mia, [20, 20, 20], of=20, ago=3, **judged)
    before = course_of(records, mia).deciding.history
    sitting(records, mia, good, of=of, **judged)
    course = course_of(records, mia)
    assert (course.met_on, course.deciding.history[:3], course.has_slipped) == (day(3), before, of == 20)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 12), st.integers(0, 3)), max_size=25))
def test_no_session_changes_an_earlier_step_or_the_day_of_meeting(sessions):
    tallies = [
        GoalTally(at, str(at), f"2027-01-{at + 1:02}", is_live, False, "v1", 0, good + missed, good, 0, 0)
        for at, (is_live, good, missed) in enumerate(sessions)
    ]
    whole = Run(Goal("r"), ([each] for each in tallies))
    for count in range(len(tallies)):
        then = Run(Goal("r"), ([each] for each in tallies[:count]))
        assert then.history == whole.history[: len(then.history)]
        assert then.completed_on in (None, whole.completed_on)
    assert all(len({each.is_live for each in step.tallies}) == 1 for step in whole.history)


def test_a_live_session_stands_alone_and_its_note_counts_only_its_own_tries(records, mia):
    sittings(records, mia, [20, 20], of=20, ago=2)
    sitting(records, mia, 9, of=9, ago=1)
    sitting(records, mia, 1, of=4, judge=Judge.SLP, cueing=Cueing.NONE)
    [(_, session)] = records.tallies.live_sessions(date.today())
    note = session_note(records, mia, records.log.of_session(mia, session))
    assert "This session: 25% (1/4), too few trials to tell.\n" in note
    assert not course_of(records, mia).is_met
    sitting(records, mia, 12, of=12)
    assert session_note(records, mia, records.log.of_session(mia, session)) == note
    assert records.tallies.session_count(mia) == 5


def test_a_goal_that_the_child_had_to_climb_to_has_no_baseline_from_later(records, mia):
    records.children.set_plan(mia, Plan(goals=(Goal("r", level=Level.PHRASE),)), now=days_ago(15))
    sittings(records, mia, [18, 18], of=30, ago=13)
    sitting(records, mia, 9, word="a red rocket")
    began = f"the child began at one-syllable words, 60% (36/60), on {long_day(day(14))}"
    assert f"No baseline at this level: {began}." in progress_note(review_of(records, mia))


def test_a_child_who_began_in_lessons_is_said_to_have(records, mia):
    sitting(records, mia, 0, of=60, ago=5, kind=Kind.SHAPING)
    sitting(records, mia, 9)
    assert "the child began in lessons on" in progress_note(review_of(records, mia))


@pytest.mark.parametrize("ago", [3, 5])
def test_a_second_slps_plan_that_arrives_late_takes_back_no_correction(records, mia, ago):
    mine, hers = Goal("r", percent=8, id="mine"), Goal("k", id="hers")
    for goal, days in ((mine, 9), (hers, ago), (replace(mine, percent=80), 3)):
        records.children.set_plan(mia, Plan(goal.sound, goals=(goal,)), now=days_ago(days))
    assert [each.goal.percent for each in review_of(records, mia, Period(last=day(7))).goals] == [80]


def test_sessions_dated_next_year_meet_no_goal(records, mia):
    sittings(records, mia, [10, 10, 10], ago=-365)
    assert course_of(records, mia).practice.history == []


def test_the_note_names_the_period_that_was_asked_for(records, mia):
    sittings(records, mia, [9, 9], ago=5)
    note = progress_note(review_of(records, mia, Period(date.today() - timedelta(27))))
    assert f"with Roarbit, {span(day(27), day(0))}: 2 sessions" in note


def test_nothing_is_put_down_to_the_scorer_that_an_adult_judged(records, mia, pages):
    records.children.set_plan(mia, Plan("th"))
    sitting(records, mia, 5, word="thumb", sound="th", judge=Judge.GROWN_UP)
    assert "scorer" not in progress_note(review_of(records, mia, sound="th"))
    assert "By the scorer" not in pages.get(f"/children/{mia.id}/").text


def test_a_join_that_keeps_the_clinics_plan_keeps_its_goal_baseline_and_run(records, mia):
    records.children.set_plan(mia, Plan(goals=(Goal("r", percent=70, counts_scorer=True),)), now=days_ago(9))
    sittings(records, mia, [3, 9, 9, 9], ago=2)
    before, other = course_of(records, mia), records.children.add("Mimi")
    records.children.set_plan(other, Plan("k"), now=days_ago(1))
    course = course_of(records, records.joins.join(mia, other))
    assert (course.term, course.baseline, course.met_on) == (before.term, before.baseline, day(2))
