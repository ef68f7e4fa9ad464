"""An adult who mistypes, keeps two tabs open, wanders off, and undoes."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from roarbit.practice import Goal, Level, Plan, Support, make_prompt
from roarbit.records import erasing
from roarbit.records.exchange import transfer
from roarbit.records.tables.lists import word_id
from tests.support.clinic import PIN, await_hearing, click
from tests.support.post import send
from tests.support.practised import days_ago, log_try, review_of, sittings


def saved(page, name="Save"):
    with page.expect_navigation():
        click(page, name)


def runs(records, child):
    goals = review_of(records, child).goals
    return [(each.goal.percent, each.practice.length, bool(each.baseline)) for each in goals]


@pytest.fixture
def plan_tab(page, records, mia):
    """Her goal has a run of two."""
    records.children.set_plan(mia, Plan(goals=(Goal("r"),)), now=days_ago(9))
    sittings(records, mia, [5, 9, 9], ago=1)
    page.goto(f"children/{mia.id}/plan")
    return page


@pytest.mark.parametrize("slip", ["a correction?", "a new goal?"])
def test_a_mistyped_goal_that_is_put_right_is_as_before(plan_tab, records, mia, slip):
    page = plan_tab
    page.get_by_label("% correct").fill("8")
    page.get_by_label(slip).check()
    saved(page)
    page.get_by_label("% correct").fill("80")
    if slip == "a correction?":
        page.get_by_label(slip).check()
    saved(page)
    assert runs(records, mia) == [(80, 2, True)]


def test_she_chooses_between_a_correction_and_a_new_goal_and_can_undo_either(plan_tab, records, mia):
    page = plan_tab
    expect(page.get_by_label("a correction?")).to_be_hidden()
    for choice, expected in (
        ("a correction?", [(50, 3, True)]),
        ("a new goal?", [(50, 0, False), (80, 2, True)]),
    ):
        page.get_by_label("% correct").fill("50")
        click(page, "Save")
        assert runs(records, mia) == [(80, 2, True)]
        page.get_by_label(choice).check()
        saved(page)
        assert runs(records, mia) == expected
        saved(page, "Undo")
        expect(page.get_by_label("% correct")).to_have_value("80")
    assert runs(records, mia) == [(80, 2, True)]


def test_a_goal_that_is_removed_and_typed_again_keeps_its_run(plan_tab, records, mia):
    saved(plan_tab)
    click(plan_tab, "Add a goal")
    click(plan_tab, "Remove this goal")
    saved(plan_tab)
    assert runs(records, mia) == [(80, 2, True)]


def test_a_stale_tab_is_told_and_keeps_what_was_typed(plan_tab, records, mia):
    page = plan_tab
    records.children.set_plan(mia, newer := Plan(goals=(Goal("r"), Goal("k"))))
    page.get_by_text("More settings").click()
    page.get_by_label("Spoken trials a day").fill("60")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("has changed this since you opened the page")
    assert records.children.plan(mia) == newer
    saved(page, "Save mine over it")
    assert records.children.plan(mia).daily_dose == 60
    saved(page, "Undo")
    assert records.children.plan(mia) == newer


def test_a_typed_goal_outlasts_a_link_and_the_lock(plan_tab, records, mia):
    page = plan_tab
    click(page, "Add a goal")
    page.get_by_role("combobox", name="Sound").last.select_option("k")
    page.get_by_label("% correct").last.fill("75")
    click(page, "Make a list")
    click(page, "Lock")
    page.get_by_label("PIN").fill(PIN)
    saved(page, "Unlock")
    page.goto(f"children/{mia.id}/plan")
    expect(page.get_by_text("is not saved yet")).to_be_visible()
    saved(page)
    expect(page.get_by_text("is not saved yet")).to_have_count(0)
    assert [(each.sound, each.percent) for each in records.children.plan(mia).goals] == [("r", 80), ("k", 75)]


def test_a_familys_choice_stays_theirs_and_a_deleted_list_comes_back_into_the_plan(page, records, mia):
    listed = records.lists.save("Pets", [make_prompt("rat", sound="r")])
    records.children.set_plan(mia, Plan(lists=(listed.id,), goals=(Goal("r"),)))
    records.children.choose_sound(mia, "k", "t")
    records.lists.delete(listed.id)
    page.goto(f"children/{mia.id}/plan")
    page.get_by_text("More settings").click()
    page.get_by_label("Spoken trials a day").fill("60")
    saved(page)
    plan = records.children.plan(mia)
    assert (plan.sounds, plan.instead, [each.sound for each in plan.goals]) == (("k", "r"), "t", ["r"])
    page.get_by_label("Make it my own goal").check()
    saved(page)
    assert [each.sound for each in records.children.plan(mia).goals] == ["k", "r"]
    click(page, "Word lists")
    page.get_by_text("Changed lately").click()
    saved(page, "Undo")
    assert records.lists.of_plan(records.children.plan(mia)) == list(listed.prompts)


def test_the_plan_tab_refuses_a_date_gone_by_and_says_what_cannot_count(page, records):
    six = records.children.add("Leo", 6)
    records.children.set_plan(
        six, Plan(goals=(Goal("r", level=Level.SENTENCE, support=Support.INDEPENDENT),))
    )
    page.goto(f"children/{six.id}/plan")
    expect(page.locator("#asked")).to_contain_text("because the game says each one first")
    page.get_by_label("By", exact=True).fill("2020-06-01")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Jun 1, 2020 has passed")


def test_a_words_picture_and_recording_come_back_and_a_stale_form_spoils_neither(page, records):
    media = {"upload": records.lists.add_media(b"\x89PNG"), "recording": records.lists.add_media(b"fLaC")}
    listed = records.lists.save("Pets", [word := make_prompt("rat", sound="r", **media)])
    page.goto(address := f"lists/{listed.id}/words/{word_id(word)}")
    (second := page.context.new_page()).goto(address)
    for label in ("No picture", "Remove the recording"):
        page.get_by_label(label).check()
    saved(page)
    click(second, "Save")
    expect(second.get_by_role("alert")).to_contain_text("another tab")
    saved(page, "Undo")
    assert records.lists.get(listed.id) == listed
    assert list(map(records.lists.media, media.values())) == [b"\x89PNG", b"fLaC"]


def test_joining_two_homes_asks_plainly_and_suggests_the_slps_plan(page, records, computer):
    for name in ("Leo", "Leo"):
        log_try(home := computer(), child := home.children.add(name, 7))
        home.children.choose_sound(child, "k", None)
        send(home, child, records)
    first, second = records.children.all()
    records.children.set_plan(second, written := Plan(goals=(Goal("r"),)))
    page.goto(f"children/{first.id}/join?other={second.id}")
    expect(page.get_by_role("columnheader", name="Leo, from home")).to_have_count(2)
    expect(page.get_by_label("This is one child")).not_to_be_checked()
    saved(page, "Join them")
    assert (records.children.plan(first), records.joins.records_of(first).is_held) == (written, True)
    saved(page, "One child: send the plan to every home")
    assert not records.joins.records_of(first).is_held
    click(page, "Plan")
    with page.expect_download(), page.expect_navigation():
        page.get_by_role("button", name="Save and make a file for the home of").last.click()
    expect(page.get_by_role("status")).to_contain_text("Its code is")


def test_a_dropped_file_of_an_erased_child_asks_first(page, records, computer, tmp_path):
    child = (home := computer()).children.add("Leo")
    code = transfer.export_child(home, child, file := tmp_path / "leo.roarbit").code
    erasing.erase_child(records, transfer.import_file(records, file, code).child)
    click(page, "Open a file from home")
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_label("Code").fill(code)
    click(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("Leo, who was erased")
    assert records.children.all() == []
    saved(page, "Bring them back")
    assert records.children.all() == [child]


def test_the_reports_ticks_outlast_another_period(page, records, mia):
    for ago, word in ((60, "red"), (50, "red"), (2, "ring"), (1, "ring")):
        log_try(records, mia, word, now=days_ago(ago))
    log_try(records, mia, "key", sound="k")
    page.goto(f"children/{mia.id}/report")
    page.get_by_label("Every sound").check()
    for box in page.get_by_label(re.compile("^ ?ring, ")).all():
        box.check()
    click(page, "9 weeks")
    expect(page.locator("#clips input")).to_have_count(4)
    expect(page.locator("#clips input:checked")).to_have_count(2)
    expect(page.get_by_label("Progress note")).to_have_value(re.compile("/r/.*/k/", re.DOTALL))
    saved(page, "/k/")
    expect(page.get_by_label("Every sound")).to_be_checked()
    expect(page.locator("#clips input:checked")).to_have_count(2)


def test_the_chosen_sound_lasts_through_sessions_and_find_says_when_nothing_matches(page, records, mia):
    log_try(records, mia, "key", sound="k")
    page.goto(f"children/{mia.id}/?sound=k")
    click(page, "Sessions")
    page.get_by_role("link", name=str(date.today().year)).click()
    saved(page, "Rate")
    expect(page.locator("#sounds [aria-current]")).to_have_text("/k/")
    saved(page, "Caseload")
    page.get_by_label("Find").fill("zzz")
    expect(page.get_by_role("status")).to_contain_text("No child")


def test_rating_fits_a_small_laptop_and_claims_nothing_of_an_unrated_try(page, records, mia):
    for _ in range(3):
        log_try(records, mia)
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(f"children/{mia.id}/rate")
    click(page, "Start")
    await_hearing(page, "1 of 3")
    for part in (page.locator("#bullseye"), page.get_by_role("button", name="Spoiled")):
        expect(part).to_be_in_viewport(ratio=1)
    page.keyboard.press("3")
    await_hearing(page, "2 of 3")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#last")).to_contain_text("You said not yet")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#last")).to_be_empty()
