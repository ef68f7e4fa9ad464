import re

import pytest
from playwright.sync_api import expect

from roarbit.practice import Goal, Level, Plan
from roarbit.records import Records
from roarbit.records.exchange import transfer
from tests.support.clinic import await_hearing, click, download
from tests.support.practised import log_try, practise
from tests.support.speech import spoken

ODD_NAME = 'Zoë <img src=x onerror=alert(1)> "&'


@pytest.mark.parametrize("days", [0, 6])
def test_every_page_of_a_child_shows_their_name_as_text(page, records, days):
    practise(records, records.children.add(ODD_NAME, 7), days=days)
    page.reload()
    click(page, ODD_NAME)
    for tab in ("Sessions", "Rate", "Scorer", "Plan", "Report", "Details", "Progress"):
        click(page, tab)
        expect(page.locator("[aria-current=page]")).to_have_text(tab)
        expect(page.locator("h1")).to_contain_text(ODD_NAME)
        expect(page.locator("[data-load]:empty")).to_have_count(0)


def test_a_dropped_file_is_rated_by_keyboard_and_the_plan_goes_home(page, records, tmp_path):
    with Records.open(tmp_path) as family:
        mia = family.children.add("Mia", 7)
        practise(family, mia, days=1, tries=2)
        code = transfer.export_child(family, mia, tmp_path / "week").code
        dropped = page.evaluate_handle(
            "bytes => { const dropped = new DataTransfer();"
            "dropped.items.add(new File([new Uint8Array(bytes)], 'week')); return dropped }",
            list((tmp_path / "week").read_bytes()),
        )
        page.dispatch_event("main", "drop", {"dataTransfer": dropped})
        expect(page.get_by_role("alert")).to_contain_text("needs its code")
        page.get_by_label("Code").fill(code)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("Mia (new here)")

        click(page, "Rate")
        expect(page.locator("#start")).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.press("Enter")
        for number in range(1, 13):
            await_hearing(page, f"{number} of 12")
            page.keyboard.press("s" if number == 12 else "3")
        expect(page.locator("#after a").first).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text("11 ratings")

        click(page, "Plan")
        page.get_by_label("blends").first.check()
        page.get_by_text("More settings").click()
        page.get_by_label("Hold practice at").select_option("word")
        page.get_by_label("Spoken trials a day").fill("60")
        transfer.import_file(family, download(page, "Save and make a file for home", tmp_path / "plan"))
        goal = Goal("r", ("blend",), id=records.children.plan(mia).goals[0].id)
        assert family.children.plan(mia) == Plan(
            contexts=("blend",), level=Level.WORD, daily_dose=60, goals=(goal,)
        )
        assert [each.standing for each in family.log.rated(mia, "r")] == ["not_yet"] * 11


def test_a_session_is_rated_and_a_starred_clip_is_in_a_report_that_stands_alone(page, records, tmp_path):
    mia = records.children.add("Mia", 7)
    attempt = log_try(records, mia, other_voice=True)
    page.goto(f"children/{mia.id}/sessions/{records.log.get(attempt).session}")
    click(page, "Put back")
    click(page, "Put in the report")
    expect(page.locator("[aria-pressed=true]")).to_be_focused()
    click(page, "Close")
    expect(page.locator(".verdict")).to_have_text("Close")
    assert records.log.get(attempt).verdict == "good"

    click(page, "Report")
    expect(page.get_by_label("Progress note")).to_have_value(re.compile(r"0% \(0/1\) correct; judged by SLP"))
    page.get_by_role("checkbox", name="ring").check()
    page.goto(download(page, "Download the report", tmp_path / "report.html").as_uri())
    expect(page.locator("audio")).to_have_js_property("readyState", 4)
    assert page.locator("audio").evaluate("sound => sound.duration") == pytest.approx(
        len(spoken("ring")) / 16000, abs=0.01
    )
