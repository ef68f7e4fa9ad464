"""A goal may name a vocalic r by its place in the word."""

import shutil
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.review.wording import goal_target
from roarbit.practice import Goal, Kind, Level, Plan, Profile, make_prompt
from roarbit.practice.progress.counting import fits_goal
from roarbit.practice.progress.history import PlanHistory
from roarbit.practice.selection.probing import probe_items
from roarbit.records import Records
from roarbit.records.exchange.packing import Scope
from roarbit_scoring.phonetics.sounds import find_places, narrow_labels
from tests.support.clinic import click
from tests.support.post import send
from tests.support.practised import log_try, review_of
from tests.support.simulate import simulate_in_memory

FINAL_AR = Goal("r", ("ar:final",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("arm", "ar:initial"),
        ("barn", "ar:medial"),
        ("car", "ar:final"),
        ("earth", "stressed_er:initial"),
        ("butterfly", "unstressed_er:medial"),
        ("carrot", "air:medial"),
        ("fire", "ire:final"),
        ("iron", "ire:initial"),
        ("girl", "rl:final"),
        ("world", "rl:medial"),
        ("the car is big", "ar:final"),
        ("rain", "onset_front"),
    ],
)
def test_a_vowel_goes_with_its_r(text, expected):
    [place] = find_places(make_prompt(text, sound="r").pronunciation, "r")
    assert place.narrow_context == expected


@pytest.mark.parametrize("context", narrow_labels("r"))
def test_practice_and_probes_keep_to_the_place(context):
    goal = Goal("r", (context,))
    _, turns = simulate_in_memory(0.9, days=3, plan=Plan().with_goals([goal]), profile=Profile(8), tries=40)
    practice = [turn.attempt for _, turn in turns if turn.ask.kind == Kind.PRACTICE and not turn.ask.retry]
    words = [each for each in practice if each.level != Level.SOUND]
    assert len(words) > 20
    assert {each.narrow_context for each in words} == {context}
    for _, ask, _ in probe_items(goal, Profile(8), {}, []):  # for a rare place, she is told to use her own
        places = find_places(ask.prompt.pronunciation, "r")
        assert {each.narrow_context for each in places if each.index in ask.taught} == {context}


def test_only_tries_in_that_place_count_at_home_and_at_the_clinic(records, mia, computer):
    records.children.set_plan(mia, Plan().with_goals([FINAL_AR]))
    there = send(records, mia, home := computer(), Scope.PLAN).child
    for word, score in (("car", 90), ("star", 20), ("arm", 90), ("barn", 90), ("door", 90)):
        log_try(home, there, word, score, samples=None)
    send(home, there, records)
    for computer_, child in ((home, there), (records, mia)):
        [term] = PlanHistory(computer_.children.plans(child)).running
        [tally] = computer_.tallies.towards(child, term, date.today())
        assert (tally.good, tally.judged) == (1, 2)
    by_place = {each.label: each.total.fraction for each in review_of(records, mia).narrow_contexts}
    assert by_place == {"initial ar": "1/1", "medial ar": "1/1", "final ar": "1/2", "final or": "1/1"}
    assert goal_target(FINAL_AR) == "/r/ (final ar)"


def test_a_tally_of_talk_counts_though_it_names_no_place():
    assert fits_goal(FINAL_AR, "r", "ar", Level.TALK, "independent")
    assert not fits_goal(FINAL_AR, "r", "ar", Level.SENTENCE, "independent")


def test_tries_from_before_the_upgrade_get_their_place(home):
    home.mkdir()
    shutil.copy(
        Path(__file__).parents[1] / "records" / "released" / "2-home.sqlite3", home / "roarbit.sqlite3"
    )
    with Records.open() as records:
        for child in records.children.all():
            tallied = {(each.session, each.narrow_context) for each in records.tallies.of(child)}
            assert tallied == {(each.session, each.narrow_context) for each in records.log.attempts(child)}
        assert records.database.value("SELECT 1 FROM tallies WHERE narrow_context LIKE '%:%'")


def test_a_place_is_checked_on_the_plan_page_and_its_whole_context_outranks_it(page, records, mia):
    page.goto(f"children/{mia.id}/plan")
    page.get_by_text("By place in the word").first.click()
    for label in ("final ar", "initial or", "or"):
        page.get_by_label(label, exact=True).first.check()
    expect(page.locator("#asked")).to_contain_text("/r/ (or, final ar)")
    click(page, "Save")
    expect(page.get_by_role("status")).to_be_visible()
    assert records.children.plan(mia).goals[0].contexts == ("or", "ar:final")
    expect(page.get_by_label("final ar", exact=True).first).to_be_visible()


def test_talk_is_in_no_figure_by_context(records, mia):
    log_try(records, mia, "car", samples=None)
    log_try(records, mia, "car", 20, level=Level.TALK, samples=None)
    assert [each.total.fraction for each in review_of(records, mia).contexts] == ["1/1"]
    assert "By context: ar 100% (1/1)." in session_note(records, mia, records.log.attempts(mia))


def test_a_join_adds_the_other_records_tries_in_that_place_and_parting_takes_them_back(records, mia):
    def figure():
        [term] = PlanHistory(records.children.plans(mia)).running
        tallies = records.tallies.towards(mia, term, date.today())
        return sum(each.good for each in tallies), sum(each.judged for each in tallies)

    leo = records.children.add("Leo", 7)
    records.children.set_plan(mia, Plan().with_goals([FINAL_AR]))
    for child, word, score in ((mia, "car", 90), (mia, "arm", 20), (leo, "star", 20), (leo, "barn", 90)):
        log_try(records, child, word, score, samples=None)
    records.joins.join(mia, leo)
    assert figure() == (1, 2)
    records.joins.undo(mia, (mia.id, leo.id))
    assert figure() == (1, 1)
    assert records.children.plan(mia).goals[0].contexts == FINAL_AR.contexts
