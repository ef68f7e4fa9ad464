"""What a school SLP does in her first week, as she does it."""

import re

import pytest
from playwright.sync_api import expect

from roarbit.practice import Goal, Level, Plan, Support
from roarbit.practice.plan import MOST_GOALS
from roarbit.records.storage.clips import to_wav
from roarbit.records.tables.clinical import LONGEST_COMMENT, Entry, EntrySource
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.clinic import MICROPHONE, click, control, double_click, failing_saves
from tests.support.practised import days_ago, sittings
from tests.support.speech import spoken


@pytest.fixture(autouse=True)
def printer_and_microphone(page):
    page.add_init_script(MICROPHONE)
    page.add_init_script("window.print = () => (document.body.dataset.printed = '')")


def say(page, text):
    expect(page.locator(".item:visible").get_by_role("status")).to_contain_text("Listening")
    page.wait_for_timeout(300)  # for it to hear the room first
    page.evaluate("say", list(to_wav(spoken(text), RATE_HZ)))


def sheets(page, paper="Letter"):
    page.wait_for_selector("[data-printed]")
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_a_roster_of_thirty_comes_in_with_four_clicks_and_its_reports_print_with_two(page, records):
    click(page, "Import a roster")
    page.get_by_label("Or paste").fill("Name,Age,Sounds\n" + "".join(f"Child {n},7,r s\n" for n in range(30)))
    click(page, "Preview")
    double_click(page, control(page, "Add the checked children"))
    expect(page.get_by_role("status")).to_have_text("30 children added.")
    click(page, "Reports")
    page.get_by_role("textbox").nth(2).fill("Works hard.")
    click(page, "9 weeks")
    expect(page).to_have_url(re.compile("from="))
    click(page, "Save comments and print")
    expect(page.locator(".report").first).to_contain_text("Comment: Works hard.")
    assert sheets(page) == 30


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.parametrize("count", [3, 5, MOST_GOALS])
def test_a_report_fits_one_page_with_every_goal_full(page, records, mia, count, paper):
    goals = [
        Goal(
            "r",
            ("onset_front", "blend"),
            Level.WORD,
            Support.IMITATED,
            70 + at,
            due=days_ago(-99).date(),
            id=str(at),
        )
        for at in range(count)
    ]
    records.children.set_plan(mia, Plan().with_goals(goals), now=days_ago(9))
    sittings(records, mia, [3, 8, 9])
    records.clinical.entries.put(mia, "hers", Entry(days_ago(1).date(), goals[0], EntrySource.PROBE, 16, 20))
    page.goto(f"children/{mia.id}/report")
    for box in page.get_by_placeholder("Your comment").all():
        box.fill(("She works hard, and now corrects herself. " * 9)[:LONGEST_COMMENT])
    click(page, "Print")
    expect(page.locator(".report section")).to_have_count(count)
    assert sheets(page, paper) == 1


@pytest.mark.parametrize(
    ("button", "says"), [("Homework", "five minutes"), ("Homework in Spanish", "cinco minutos")]
)
@pytest.mark.parametrize("sounds", ["r", "k g s l f"])
def test_homework_is_one_click_and_one_page(page, records, mia, button, says, sounds):
    records.children.set_plan(mia, Plan().with_goals([Goal(each) for each in sounds.split()]))
    page.goto(f"children/{mia.id}/")
    click(page, button)
    expect(page.locator("#paper")).to_contain_text(says)
    assert sheets(page) == 1


def test_a_group_is_tallied_by_key_and_touch_and_a_failed_mark_is_not_shown(page, records, mia):
    records.children.add("Leo")
    page.goto("tally")
    for name in ("Leo", "Mia"):
        page.get_by_label(name).check()
    click(page, "Save as a group, and start")
    leo, hers = (page.get_by_role("form", name=name) for name in ("Leo", "Mia"))
    expect(hers.locator("output")).to_have_text("0 of 0")
    page.keyboard.type("11q2")
    hers.get_by_role("button", name="Not yet").dblclick()
    page.keyboard.press("Backspace")
    expect(hers.locator("output")).to_have_text("1 of 2 · 50%")
    with failing_saves(page):
        page.keyboard.press("1")
        expect(leo.get_by_role("alert")).to_contain_text("not counted")
    page.reload()
    expect(leo.locator("output")).to_have_text("2 of 3 · 67%")
    click(page, "See the notes")
    page.get_by_label("Note for Mia").fill("Tired today.")
    page.get_by_role("button", name="Save").nth(
        1 - int("Mia" in page.locator("form h2").first.inner_text())
    ).click()
    expect(page.get_by_role("status")).to_contain_text("Mia's note is saved")
    assert [each.text for each in records.clinical.notes.of(mia).values()] == ["Tired today."]
    assert len(records.groups.all()) == 1


def test_a_probe_is_judged_by_key_now_and_from_a_recording_later(page, records, mia):
    page.goto(f"children/{mia.id}/")
    click(page, "Probe now")
    expect(page.locator(".item").first).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("r")
    say(page, "ring")
    expect(page.get_by_role("button", name="Listen")).to_be_visible()
    page.keyboard.type("n111m11113")
    page.keyboard.press("1")
    expect(page.locator("#total")).to_have_text("8 of 9 correct")
    click(page, "Judge the rest")
    page.keyboard.type("l2" + "n" * 9)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("80% (8/10)")
    attempts = records.log.attempts(mia)
    assert (attempts[0].has_recording, attempts[0].standing, attempts[4].modelled) == (True, "close", True)


def test_the_screener_takes_one_tap_for_an_error_and_goes_on_where_it_was_left(page, records, mia):
    page.reload()
    click(page, "start the screener")
    item = page.locator(".item:visible")
    page.get_by_label("Let the judge listen").check()
    say(page, "dock")
    expect(item.get_by_role("status")).to_contain_text("guess")
    page.get_by_label("Let the judge listen").uncheck()
    item.get_by_role("group").first.get_by_text("omitted").click()
    page.keyboard.press("Enter")
    expect(item).to_contain_text("ball")
    page.reload()
    expect(item).to_contain_text("ball")
    assert [each.said for each in records.clinical.screenings.of(mia).values()] == [{"dog": ("-", "K")}]


def test_a_pattern_and_two_errors_of_one_sound_are_saved_but_not_a_dialects_own_form(page, records, mia):
    page.goto(f"children/{mia.id}/details")
    page.get_by_text("Dialect", exact=True).first.click()
    click(page, "Spanish-influenced English")
    page.get_by_label("a tapped or trilled r").uncheck()
    click(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    click(page, "Plan")
    goal = page.get_by_role("group", name="Goal", exact=True).last
    for at, (sound, instead, context) in enumerate(
        (("s", "t", "s at the start"), ("s", "nothing", "blends"))
    ):
        goal.get_by_label("Sound or pattern").select_option(sound)
        goal.get_by_role("combobox", name="Said as").select_option(instead)
        goal.get_by_role("checkbox", name=context).check()
        click(page, "Add a goal")
        expect(page.locator("#asked h3", has_text="/s/")).to_have_count(at + 1)
    goal.get_by_label("Sound or pattern").select_option("fronting")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("its own form of /sh/")
    goal.get_by_role("checkbox", name="sh", exact=True).uncheck()
    page.get_by_label("Ask the GFTA-3").uncheck()
    click(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("saved")
    plan = records.children.plan(mia)
    assert [(each.sound, each.instead) for each in plan.parts] == [
        ("s", "t"),
        ("s", "nothing"),
        ("k", "t"),
        ("g", "d"),
    ]
    assert not plan.gfta
