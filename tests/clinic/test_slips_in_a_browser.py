"""Double presses, failing saves and changes of mind."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from roarbit.practice import Kind
from roarbit.practice.progress.counting import GFTA
from tests.support.clinic import await_hearing, click, control, double_click, failing_saves
from tests.support.practised import days_ago, log_try, practise


def start_round(page, records, child, tries=3):
    for _ in range(tries):
        log_try(records, child)
    page.goto(f"children/{child.id}/rate")
    page.wait_for_load_state()
    click(page, "Start")


def ratings(records, child):
    return [each.standing for each in records.log.rated(child, "r")]


def open_session(page, records, child, attempt):
    page.goto(f"children/{child.id}/sessions/{records.log.get(attempt).session}")


def test_a_double_press_rates_one_try(page, records, mia):
    start_round(page, records, mia)
    await_hearing(page, "1 of 3")
    double_click(page, page.locator("#bullseye"))
    await_hearing(page, "2 of 3")
    page.keyboard.press("3")
    page.wait_for_timeout(100)
    page.keyboard.press("3")
    await_hearing(page, "3 of 3")
    assert sorted(ratings(records, mia)) == ["good", "not_yet"]


def test_a_rating_that_is_not_saved_says_so_in_view_and_can_be_given_again(page, records, mia):
    page.set_viewport_size({"width": 1024, "height": 500})
    start_round(page, records, mia)
    await_hearing(page, "1 of 3")
    with failing_saves(page):
        page.keyboard.press("1")
        expect(page.get_by_text("That rating was not saved. The disk is full.")).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("1")
    await_hearing(page, "2 of 3")
    assert ratings(records, mia) == ["good"]


def test_a_recording_that_does_not_load_cannot_be_rated(page, records, mia):
    page.route("**/sound.wav", lambda route: route.abort())
    start_round(page, records, mia, tries=1)
    expect(page.locator("#last")).to_contain_text("could not be played")
    page.keyboard.press("1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#total")).to_have_text("0 of 1 rated")
    assert ratings(records, mia) == []


def test_going_back_in_a_round_takes_back_a_mark_and_leads_forward_again(page, records, mia):
    start_round(page, records, mia)
    await_hearing(page, "1 of 3")
    page.keyboard.press("n")
    await_hearing(page, "2 of 3")
    page.keyboard.press("Backspace")
    expect(page.locator("#last")).to_contain_text("You said not the child")
    page.keyboard.press("2")
    await_hearing(page, "2 of 3")
    page.keyboard.press("Backspace")
    page.keyboard.press("ArrowRight")
    await_hearing(page, "2 of 3")
    assert [(each.standing, each.sampled) for each in records.log.rated(mia, "r")] == [("close", False)]


def test_a_sessions_totals_follow_each_change(page, records, mia):
    open_session(page, records, mia, log_try(records, mia))
    steps = [("Close", "0/1 · SLP"), ("Remove my rating", "1/1 · scorer"), ("Spoiled", "Not counted 1")]
    for button, total in [*steps, ("Put back", "1/1 · scorer")]:
        double_click(page, control(page, button))
        expect(page.locator("#totals")).to_contain_text(total)
    with failing_saves(page):
        click(page, "Not yet")
        expect(page.locator(".try").get_by_role("alert")).to_have_text("The disk is full.")
    assert records.database.value("SELECT count(*) FROM judgements") == 4


def test_a_form_stays_busy_until_a_slow_next_page_comes(page, records):
    click(page, "Add a child")
    page.get_by_label("Name").fill("Mia")
    # Enter is pressed again once the save has been answered, as the browser begins to leave.
    page.locator("#add form").evaluate(
        "form => { onbeforeunload = () => { setTimeout(() => form.requestSubmit()) } }"
    )
    page.route("**/plan", lambda route: (page.wait_for_timeout(500), route.continue_()))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Mia")
    assert len(records.children.all()) == 1


def test_a_failed_save_keeps_what_was_typed_and_is_told_in_view(page, records, mia):
    page.set_viewport_size({"width": 1024, "height": 400})
    page.goto(f"children/{mia.id}/details")
    page.get_by_label("Name", exact=True).fill("Mia Lopez")
    with failing_saves(page):
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Mia Lopez")


@pytest.mark.parametrize(
    ("button", "name"),
    [("Download the report", "report-{}.html"), ("Download the trials as CSV", "k-tries-{}.csv")],
)
def test_a_download_is_of_the_typed_period_and_comes_once(page, records, mia, button, name):
    for ago in (50, 1):
        log_try(records, mia, now=days_ago(ago))
        log_try(records, mia, "key", sound="k", now=days_ago(ago))
    first, last, downloads = date.today() - timedelta(60), date.today() - timedelta(40), []
    page.on("download", lambda download: downloads.append(download))
    page.goto(f"children/{mia.id}/report")
    page.get_by_label("From", exact=True).fill(str(first))
    page.get_by_label("To", exact=True).fill(str(last))
    expect(page.get_by_label("Progress note")).to_have_value(
        re.compile(rf"Roarbit, {first:%b} {first.day}\b")
    )
    click(page, "/k/")
    expect(page.get_by_label("Progress note")).to_have_value(re.compile("/k/"))
    expect(page.get_by_label("To", exact=True)).to_have_value(str(last))
    with failing_saves(page):
        click(page, button)
        expect(page.get_by_role("alert")).to_have_text("The disk is full.")

    page.get_by_label("To", exact=True).fill(str(last := last + timedelta(1)))
    double_click(page, control(page, button))
    expect(page.get_by_role("status")).to_contain_text("in your downloads")
    page.wait_for_timeout(700)
    [file] = downloads
    assert file.suggested_filename == "roarbit-Mia-" + name.format(f"{first}-to-{last}")


def test_no_page_scrolls_sideways_in_a_narrow_window(page, records, mia):
    practise(records, mia, days=3, tries=10)
    log_try(records, mia, "rrr", kind=Kind.SHAPING, nearness=40)
    attempt = log_try(records, mia, "red", game=GFTA)
    records.judgements.rate(attempt, 1, sampled=True)
    page.set_viewport_size({"width": 360, "height": 700})
    tabs = (
        "",
        "sessions",
        f"sessions/{records.log.get(attempt).session}",
        "rate",
        "scorer",
        "plan",
        "report",
        "details",
    )
    for path in ("", "lists", "data", *(f"children/{mia.id}/{tab}" for tab in tabs)):
        page.goto(path or ".")
        assert (path, page.evaluate("document.documentElement.scrollWidth")) == (path, 360)
