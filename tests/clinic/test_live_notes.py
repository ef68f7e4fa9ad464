from datetime import date

import pytest
from playwright.sync_api import expect

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.review.caseload import CaseloadRow
from roarbit.clinic.review.rating import BlindAgreement
from roarbit.practice import Goal, Plan, Support
from roarbit.records import Cueing, Judge
from roarbit_scoring import Verdict
from tests.support.clinic import click
from tests.support.practised import days_ago, log_try, review_of, sitting


def live_session(records, child, ago=0):
    """The scorer passes all ten uncued tries, of which the SLP accepts eight. She judges the rest alone."""
    for verdict, times in ((Verdict.GOOD, 8), (Verdict.NOT_YET, 2)):
        sitting(records, child, times, of=times, ago=ago, slp_verdict=verdict, cueing=Cueing.NONE)
    sitting(records, child, 9, ago=ago, word="car", judge=Judge.SLP, version="", cueing=Cueing.FULL)


def test_her_verdicts_are_hers_and_measure_the_scorer(records, mia):
    live_session(records, mia)
    unheard = {"slp_verdict": Verdict.GOOD, "cueing": Cueing.SOME, "now": days_ago(0)}
    log_try(records, mia, score=Verdict.UNUSABLE, **unheard)
    note = progress_note(review_of(records, mia))
    assert "1 session (1 with the SLP)" in note
    assert "86% (18/21) correct; judged by SLP." in note
    assert "no cueing 80% (8/10); some cueing 100% (1/1); full cueing 90% (9/10)" in note
    assert CaseloadRow(records, mia, date.today()).concerns == []
    [agreement] = BlindAgreement.of_each_scorer(records.log.rated(mia, "r"))
    assert (agreement.n, agreement.false_praise, agreement.refused) == (10, 2, 0)


@pytest.mark.parametrize(("ago", "flags"), [(1, []), (10, []), (21, ["Not practicing"])])
def test_a_child_who_plays_only_with_the_slp_is_not_held_to_a_daily_dose(records, mia, ago, flags):
    for days in (ago + 7, ago):
        live_session(records, mia, days)
    assert [concern.headline for concern in CaseloadRow(records, mia, date.today()).concerns] == flags
    assert "Dose" not in progress_note(review_of(records, mia))


def test_each_child_of_a_session_has_a_note_of_their_own(page, records, mia):
    noah, at_home = records.children.add("Noah"), records.children.add("Ava")
    records.children.set_plan(mia, Plan(goals=(Goal("r", support=Support.IMITATED),)), now=days_ago(9))
    live_session(records, mia, ago=7)
    live_session(records, mia)
    live_session(records, noah)
    sitting(records, at_home, 5)
    click(page, "Session notes")
    expect(page.locator("textarea")).to_have_count(2)
    note = page.get_by_label("Note for Mia").input_value()
    assert "This session: 80% (8/10), which reaches 80%." in note
    expect(page.locator("form", has_text="Mia")).to_contain_text("up to this day: not yet met (2 of 3).")
    assert (
        "85% (17/20) correct; judged by SLP.\nBy help given: no cueing 80% (8/10); full cueing 90% (9/10)."
        in note
    )
    assert "This session: 85% (17/20)" in page.get_by_label("Note for Noah").input_value()

    page.get_by_role("navigation", name="Days").get_by_role("link").click()
    expect(page.locator("textarea")).to_have_count(1)
    expect(page.locator("main form")).to_contain_text("not yet met (1 of 3)")
