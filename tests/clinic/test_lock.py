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
    assert answered == {"static", "data.font", "data.stop", "lock.unlock"}
    assert records.children.all() == [mia]


def test_idle_pages_lock_again(pages):
    assert pages.get("/").status_code == 200
    pages.application.extensions["lock"].open_until -= IDLE_S
    assert pages.get("/").status_code == 423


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
