"""Several goals: sharing the dose, reporting each, and writing them on the Plan page."""

import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.errors import UserError
from roarbit.practice import Goal, Level, Plan, Profile, Support, make_prompt
from roarbit.practice.progress.counting import strand
from roarbit.practice.progress.period import Period
from roarbit.practice.selection.dose import plan_for_mission
from roarbit.records import Records
from tests.support.clinic import click, control, double_click, failing_saves
from tests.support.practised import LIVE, days_ago, review_of, sitting, sittings
from tests.support.simulate import simulate

VOCALIC = Goal("r", ("ar", "or"), Level.WORD)
BLENDS = Goal("r", ("blend",))
K = Goal("k", instead="t")
WORDS = {("r", VOCALIC.contexts): "car", ("r", BLENDS.contexts): "tree", ("k", ()): "key"}


def missions(records, child, plan, *, ago, count):
    """The words of the missions that the plan leads to on one day."""
    words = []
    for _ in range(count):
        mission = plan_for_mission(plan, child.profile, records.log.attempts(child), days_ago(ago).date())
        words.append(WORDS[mission.sound, mission.contexts])
        sitting(records, child, 2, of=2, ago=ago, word=words[-1], sound=mission.sound)
    return words


def test_the_dose_is_shared_among_the_goals_by_their_weights(records, mia):
    plan = Plan(goals=(VOCALIC, replace(BLENDS, share=0), replace(K, share=2)))
    records.children.set_plan(mia, plan, now=days_ago(1))
    assert Counter(missions(records, mia, plan, ago=0, count=6)) == {"car": 2, "key": 4}
    assert records.tallies.week(mia, date.today())[-1].dose == 12


def test_one_mission_a_day_still_comes_to_every_goal(records, mia):
    plan = Plan(goals=(VOCALIC, BLENDS, K))
    played = [missions(records, mia, plan, ago=ago, count=1) for ago in (3, 2, 1, 0)]
    assert played == [["car"], ["tree"], ["key"], ["car"]]


def test_a_mission_has_its_own_sounds_error_and_climbs_to_the_goals_level():
    plan = Plan(instead="l", goals=(replace(VOCALIC, share=0), replace(K, level=Level.PHRASE)))
    mission = plan_for_mission(plan, Profile(), [], date.today())
    assert (mission.sound, mission.instead, mission.level, set(mission.sounds)) == (
        "k",
        "t",
        None,
        {"r", "k"},
    )


def test_the_game_climbs_to_the_goals_level_and_stays_there(records, mia):
    goal = Goal("r", ("ar", "unstressed_er"), Level.WORD)
    records.children.set_plan(mia, Plan(goals=(goal,), daily_dose=60), now=days_ago(9))
    simulate(records, mia, days=5, chance=0.95)
    review = review_of(records, mia)
    latest = {
        each.context: each.level for each in review.attempts if strand(each.kind, each.game) == "practice"
    }
    assert latest == {"ar": Level.WORD, "unstressed_er": Level.LONGER_WORD}
    assert review.goals[0].is_due_a_probe


def test_a_sound_that_the_family_chooses_joins_the_slps_goals():
    assert replace(Plan(goals=(VOCALIC,)), sound="k").working_goals == (Goal("k"), VOCALIC)


@pytest.mark.parametrize(
    ("goals", "said"),
    [((BLENDS, replace(BLENDS, share=2)), "the same"), ((replace(BLENDS, share=0),), "a share")],
)
def test_goals_that_make_no_sense_are_refused(goals, said):
    with pytest.raises(UserError, match=said):
        Plan(goals=goals)


def test_each_goal_is_reported_against_its_baseline_with_who_judged(records, mia, pages):
    independent = replace(BLENDS, support=Support.INDEPENDENT, baseline=15, due=date.today() - timedelta(1))
    records.children.set_plan(
        mia,
        Plan(goals=(replace(VOCALIC, counts_scorer=True), independent, K), daily_dose=10),
        now=days_ago(9),
    )
    sittings(records, mia, [3, 8, 9, 9], word="car")
    sittings(records, mia, [10, 10, 10], word="tree")
    sitting(records, mia, 5, word="tree", model=False)
    sittings(records, mia, [1, 1, 1], word="key", sound="k")
    vocalic, blends = (line for line in progress_note(review_of(records, mia)).splitlines() if "Goal" in line)
    assert re.match(
        r"Goal: /r/ \(ar, or\) in one-syllable words or harder, .* Met on .*\. Baseline: 30% \(3/10\)",
        vocalic,
    )
    assert re.search(
        r"independently.* Not yet met .*15%, by the SLP.* 50% \(5/10\); judged by scorer", blends
    )
    flags = [concern.headline for concern in CaseloadRow(records, mia, date.today()).concerns]
    assert flags == ["/k/ Stuck", "/r/ Goal overdue"]
    report = pages.post(f"/children/{mia.id}/report").text
    assert (report.count("<h2>Goal "), "15% correct, as judged by the SLP" in report) == (3, True)


def test_a_goal_runs_on_when_another_is_added_or_its_date_moves(records, mia):
    records.children.set_plan(mia, Plan(goals=(VOCALIC,)), now=days_ago(9))
    sittings(records, mia, [9, 9], word="car", ago=5)
    past = Period(last=date.today() - timedelta(4))
    before = progress_note(review_of(records, mia, past))
    later = replace(VOCALIC, due=date.today())
    records.children.set_plan(mia, Plan(goals=(BLENDS, later)), now=days_ago(2))
    sitting(records, mia, 9, word="car")
    assert [(each.goal, each.practice.length) for each in review_of(records, mia).goals] == [
        (BLENDS, 0),
        (later, 3),
    ]
    assert progress_note(review_of(records, mia, past)) == before


def test_a_far_goal_shows_the_way_to_it_and_replaces_the_standard_one(records, mia):
    sittings(records, mia, [7], word="car", ago=2)
    assert "Standard goal: /r/" in progress_note(review_of(records, mia))
    records.children.set_plan(mia, Plan(goals=(replace(VOCALIC, level=Level.PHRASE),)), now=days_ago(1))
    sittings(records, mia, [10], word="ring")
    note = progress_note(review_of(records, mia))
    assert "Too few trials fit it so far. On the way to it: one-syllable words 70% (7/10)." in note
    assert "Standard goal" not in note


def test_a_goal_that_was_met_and_then_lost_says_both(records, mia):
    sittings(records, mia, [9, 9, 9, 2], **LIVE)
    assert "but not kept up since (0 of 3)" in progress_note(review_of(records, mia))


def test_goals_are_written_on_the_plan_page_which_shows_what_will_be_asked(page, records, mia):
    records.lists.save("Hers", [make_prompt(word, sound="r") for word in ("car", "ring")])
    page.goto(f"children/{mia.id}/plan")
    goals, asked = page.get_by_role("group", name="Goal", exact=True), page.locator("#asked")
    goals.get_by_label("ar", exact=True).check()
    goals.get_by_label("Level to reach").select_option("phrase")
    page.get_by_label("Hers").check()
    expect(asked).to_contain_text(
        "Not asked, because of the sound, contexts, level, dialect or retest: ring."
    )
    expect(asked).to_contain_text("None of this counts toward the goal")
    page.get_by_label("Hers").uncheck()
    expect(asked).not_to_contain_text("None of this counts")

    double_click(page, control(page, "Add a goal"))
    expect(goals).to_have_count(2)
    goals.last.get_by_role("combobox", name="Sound").select_option("k")
    goals.last.get_by_role("combobox", name="Said as").select_option("t")
    goals.last.get_by_role("combobox", name="Support").select_option("independent")
    goals.last.get_by_label("By", exact=True).fill("2027-06-01")
    goals.last.get_by_label("Of the daily dose").select_option("3")
    expect(asked).to_contain_text("/k/ in syllables or harder about 75 trials a day")
    with failing_saves(page):
        click(page, "Save")
        expect(page.get_by_role("alert")).to_be_in_viewport()
    click(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("saved")
    second = Goal("k", support=Support.INDEPENDENT, due=date(2027, 6, 1), share=3, instead="t")
    written = records.children.plan(mia).goals
    assert tuple(replace(each, id="") for each in written) == (Goal("r", ("ar",), Level.PHRASE), second)

    double_click(page, control(page, "Remove this goal"))
    click(page, "Save")
    expect(page.locator("#asked h3", has_text="/")).to_have_count(1)
    expect(page.locator("form[aria-busy=true]")).to_have_count(0)
    assert records.children.plan(mia) == Plan("k", "t", goals=written[1:])


def test_one_child_is_found_among_many_by_name_or_sound(page, records):
    for name in ("Zoë", "Mia", "Noah"):
        child = records.children.add(name)
    records.children.set_plan(child, Plan("k"))
    page.reload()
    for typed, found in (("zoe", "Zoë"), ("/k/", "Noah")):
        page.get_by_label("Find").fill(typed)
        expect(page.locator("tbody th:visible")).to_have_text([re.compile(found)])


@pytest.mark.parametrize(("level", "to_reach"), [("phrase", Level.PHRASE), ("listening", None), (None, None)])
def test_a_plan_of_the_first_release_becomes_one_goal(tmp_path, level, to_reach):
    file = shutil.copy(Path(__file__).parents[1] / "records/released/1.sqlite3", tmp_path / "roarbit.sqlite3")
    changes = json.dumps({"contexts": ["ar", "or"], "goal": {"percent": 70, "sessions": 2}})
    with closing(sqlite3.connect(file)) as old, old:
        change = "json_set(json_patch(body, ?), '$.level', ?)"
        old.execute(f"UPDATE documents SET body = {change} WHERE kind = 'plan'", (changes, level))
    with Records.open(tmp_path) as upgraded:
        plan = upgraded.children.plan(*upgraded.children.all())
    assert (plan.level, plan.goals) == (level, (Goal("r", ("ar", "or"), to_reach, percent=70, sessions=2),))
