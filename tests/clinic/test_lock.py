import re

from playwright.sync_api import expect

from roarbit.clinic.app import create_app
from roarbit.clinic.pages.lock import IDLE_S
from tests.support.clinic import click, serving
from tests.support.practised import log_try


def test_a_parent_with_one_child_is_asked_for_no_pin(records, mia):
    log_try(records, mia)
    assert "Mia" in create_app(stop=lambda: None).test_client().get("/").text


def test_no_address_shows_or_changes_anything_while_locked(records, mia):
    attempt = records.log.get(log_try(records, mia))
    records.pin.set("1357")
    app = create_app(stop=lambda: None)
    ids = {"child_id": mia.id, "attempt_id": attempt.id, "session_id": attempt.session}
    answered = set()
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: ids.get(found[1], "1"), rule.rule)
        for method in rule.methods & {"GET", "POST"}:
            with app.test_client().open(path, method=method, data={"name": "Mia"}) as response:
                assert b"Mia" not in response.data
                if response.status_code != 423:
                    answered.add(rule.endpoint)
    assert answered == {"static", "data.font", "data.stop", "lock.unlock", "lock.close", "lock.state"}
    assert records.children.all() == [mia]


def test_no_refusal_shows_a_waiting_notice_while_locked(pages):
    pages.post("/children", data={"name": "Zebulon"})
    pages.post("/lock")
    assert "Zebulon" not in pages.get("/static/nothing.js").text + pages.post("/unlock").text


def test_idle_pages_lock_again(pages):
    assert pages.get("/").status_code == 200
    pages.application.extensions["lock"].open_until -= IDLE_S
    assert pages.get("/").status_code == 423


def test_a_page_that_only_watches_the_lock_keeps_nothing_open_and_lock_works_once_idle(pages):
    lock = pages.application.extensions["lock"]
    until = lock.open_until
    assert (pages.get("/lock").json["open_for_s"] > 0, lock.open_until) == (True, until)
    lock.open_until -= IDLE_S
    assert pages.get("/lock").json == {"open_for_s": 0}
    assert pages.post("/lock", headers={"X-Requested-With": "fetch"}).json == {"go": "/"}


def test_lock_clears_every_tab(page, mia):
    (second := page.context.new_page()).goto(f"children/{mia.id}/")
    click(page, "Lock")
    for tab in (page, second):
        expect(tab.locator("h1")).to_have_text("These records are locked")
        assert "Mia" not in tab.content()


def test_quit_clears_the_other_tabs(page, mia):
    (second := page.context.new_page()).goto(f"children/{mia.id}/", wait_until="networkidle")
    click(page, "Quit")
    expect(second.locator("body")).to_have_text("The clinic's pages are closed.")


def test_a_tab_clears_itself_at_the_idle_limit_even_if_roarbit_has_stopped(page, mia):
    page.clock.install()
    with page.expect_response("**/lock"):
        page.goto(f"children/{mia.id}/")
    page.wait_for_load_state("networkidle")
    page.route("**/*", lambda route: route.fulfill(status=204))
    page.clock.fast_forward(1000 * IDLE_S)
    expect(page.locator("body")).to_be_empty()
    assert "Mia" not in page.content()


def test_the_pin_is_changed_only_by_one_who_knows_it(records, pages):
    records.pin.set("1357")
    for old, works in (("0000", False), ("1357", True)):
        pages.post("/pin", data={"old": old, "pin": "9999", "again": "9999"})
        assert records.pin.matches("9999") == works


def test_a_second_child_brings_the_pin_which_then_locks_and_unlocks(browser, records, mia):
    with serving(pin=None) as address, browser.new_page() as page:
        page.goto(address)
        click(page, "Add a child")
        page.get_by_label("Name").fill("Noah")
        click(page, "Add")
        page.get_by_label("New PIN").fill("1357")
        expect(page.locator("body")).not_to_contain_text("Noah")
        page.get_by_label("The same again").fill("1358")
        click(page, "Set the PIN")
        expect(page.get_by_role("alert")).to_contain_text("differ")
        page.get_by_label("The same again").fill("1357")
        click(page, "Set the PIN")
        expect(page.get_by_role("status")).to_contain_text("Noah has been added")

        click(page, "Lock")
        expect(page.locator("h1")).to_have_text("These records are locked")
        page.go_back()
        expect(page.locator("h1")).to_have_text("These records are locked")
        page.get_by_label("PIN").fill("0000")
        click(page, "Unlock")
        expect(page.get_by_role("alert")).to_have_text("That is not the PIN.")
        page.get_by_label("PIN").fill("1357")
        click(page, "Unlock")
        expect(page.locator("h1")).to_have_text("Noah")
