"""Joining, erasing, restoring and sending in a browser, with double clicks and saves that fail."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from roarbit.practice import Plan, make_prompt
from roarbit.records import Records, erasing
from roarbit.records.exchange import rounds, shared_folder, transfer
from roarbit.records.exchange.keys import keys_of
from roarbit.records.storage import backup
from tests.support.clinic import click, control, double_click, download, failing_saves
from tests.support.post import CODE, exported, recorded
from tests.support.practised import days_ago, log_try


def fails_then_is_pressed_twice(page, name, is_unchanged):
    with failing_saves(page):
        click(page, name)
        expect(page.get_by_role("alert")).to_contain_text("disk is full")
    assert is_unchanged()
    double_click(page, control(page, name))


def drop(page, name, contents):
    dropped = page.evaluate_handle(
        "([name, bytes]) => { const dropped = new DataTransfer();"
        "dropped.items.add(new File([new Uint8Array(bytes)], name)); return dropped }",
        [name, list(contents)],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})


def test_two_records_are_compared_joined_and_parted_again(page, records):
    amelia, mimi = records.children.add("Amelia <b>Jones", 8), records.children.add("Mimi", 7)
    for child, dose in ((amelia, 60), (mimi, 30)):
        records.children.set_plan(child, Plan(daily_dose=dose))
        log_try(records, child)
    page.goto(f"children/{mimi.id}/details")
    page.get_by_label("The other record").select_option(amelia.id)
    click(page, "Compare")
    expect(page.locator("h1")).to_have_text("Join Mimi and Amelia <b>Jones?")
    page.get_by_role("radio", name="Amelia <b>Jones").check()
    page.get_by_role("radio", name="60 trials a day").check()
    fails_then_is_pressed_twice(page, "Join them", lambda: len(records.children.all()) == 2)
    expect(page.get_by_role("status")).to_contain_text("are now one record")
    [joined] = records.children.all()
    assert (joined.name, joined.profile.age, records.children.plan(joined).daily_dose) == (amelia.name, 7, 60)
    assert len(records.log.attempts(joined)) == 2

    fails_then_is_pressed_twice(page, "Undo the join", lambda: records.children.all() == [joined])
    expect(page.get_by_role("status")).to_contain_text("two records again")
    assert records.children.all() == [amelia, mimi]
    assert [records.children.plan(each).daily_dose for each in (amelia, mimi)] == [60, 30]


def test_a_child_is_erased_with_their_list_and_comes_back_only_when_asked_for(page, records, mia, tmp_path):
    listed = records.lists.save("Mia's words", [make_prompt("ring", sound="r")])
    records.children.set_plan(mia, Plan(lists=(listed.id,)))
    log_try(records, mia)
    click(page, "Backup")
    file = download(page, "Download a backup", tmp_path / "backup")
    page.goto(f"children/{mia.id}/details")
    expect(page.get_by_label("Also erase the word list “Mia's words”")).to_be_checked()
    page.get_by_label("Type the child's name").fill("mia")
    fails_then_is_pressed_twice(page, "Delete for good", lambda: records.children.all() == [mia])
    expect(page.get_by_role("status")).to_contain_text("Word lists erased too")
    assert (records.children.all(), records.lists.index()) == ([], [])

    click(page, "Backup")
    expect(page.locator("h1")).to_have_text("Backup")
    page.wait_for_load_state("networkidle")
    drop(page, "backup.sqlite3", file.read_bytes())
    click(page, "Restore")
    expect(page.get_by_role("alert")).to_contain_text("holds Mia, who was erased")
    assert records.children.all() == []
    page.get_by_label("Erased children").select_option("yes")
    click(page, "Restore")
    expect(page.get_by_role("status")).to_contain_text("Restored 1 child (Mia)")
    assert records.lists.get(listed.id) == listed


@pytest.mark.parametrize("name", ["Export the whole history", "Download a backup"])
def test_a_double_click_downloads_one_whole_file(page, records, mia, tmp_path, name):
    attempt, files = log_try(records, mia), []
    page.goto("data" if "backup" in name else f"children/{mia.id}/details")
    page.on("download", lambda started: files.append(started))
    with page.expect_download():
        if "backup" in name:
            double_click(page, control(page, name))
        else:
            fails_then_is_pressed_twice(page, name, lambda: not files)
    page.wait_for_timeout(700)
    [file] = files
    with Records.open(tmp_path) as other:
        if "backup" in name:
            backup.restore(other, file.path())
        else:
            transfer.import_file(other, file.path(), page.get_by_role("status").inner_text()[-15:-1])
        assert other.log.samples(attempt) is not None


def test_a_wrong_code_does_not_spoil_the_next_file(page, records, tmp_path):
    with Records.open(tmp_path) as family:
        known, stranger = (family.children.add(name) for name in ("Mia", "Leo"))
        transfer.import_bytes(records, exported(family, known), CODE)
        page.wait_for_load_state("networkidle")
        drop(page, "leo.roarbit", exported(family, stranger))
        expect(page.get_by_role("alert")).to_contain_text("needs its code")
        page.get_by_label("Code").fill("wrong")
        click(page, "Import")
        expect(page.get_by_role("alert")).to_contain_text("does not open")
        drop(page, "mia.roarbit", exported(family, known))
        expect(page.get_by_role("status")).to_contain_text("Mia: nothing new")


def test_an_emptied_age_is_cleared(pages, records, mia):
    pages.post(f"/children/{mia.id}/details", data={"name": "Mia", "age": "", "rhotic": "on"})
    assert records.children.get(mia.id).profile.age is None


def test_an_unticked_list_is_kept_and_said_to_be(pages, records, mia):
    listed = records.lists.save("Pets", [make_prompt("rabbit", sound="r")])
    records.children.set_plan(mia, Plan(lists=(listed.id,)))
    assert [each.id for each in erasing.lists_of(records, mia)] == [listed.id]
    said = pages.post(f"/children/{mia.id}/delete", data={"name": "Mia"}, follow_redirects=True).text
    assert ("Word lists kept" in said, records.lists.get(listed.id)) == (True, listed)


def test_the_caseload_asks_for_a_rescue_only_until_there_has_been_one(pages, home):
    (home / "damaged-1.sqlite3").write_bytes(b"not a database")
    assert "Rescue them" in pages.get("/").text
    assert "Erase the damaged copy" in pages.post("/rescue", follow_redirects=True).text
    assert "Rescue them" not in pages.get("/").text


def test_a_shared_folder_brings_practice_and_takes_the_plan_home(page, records, tmp_path):
    (folder := tmp_path / "Drive" / "Park & &amp;").mkdir(parents=True)
    (tmp_path / "family").mkdir()
    with Records.open(tmp_path / "family") as family:
        child = family.children.add("Mia")
        log_try(family, child)
        shared_folder.share_from_home(family, child, folder)
        rounds.make_round(family, "practice")
        click(page, "Shared folder")
        page.get_by_label("whole path").fill(str(tmp_path / "Drvie"))
        click(page, "Use this folder")
        expect(page.get_by_role("alert")).to_contain_text("There is no folder")
        page.get_by_label("whole path").fill(f'"{folder.parent}"')
        click(page, "Use this folder")
        expect(page.locator("main")).to_contain_text("A new child, in “Park & &amp;”")
        page.get_by_label("The family's code").fill(keys_of(family, child.id)[0].code.lower())
        fails_then_is_pressed_twice(page, "Open", lambda: not records.children.all())
        expect(page.get_by_role("row", name="Mia")).to_contain_text("today")

        records.children.set_plan(child, Plan(daily_dose=40))
        with page.expect_navigation():
            click(page, "Check now")
        rounds.make_round(family, "practice")
        assert family.children.plan(child).daily_dose == 40


def test_rows_of_the_shared_folder_can_be_dismissed_and_shown_again(pages, records, computer, tmp_path):
    for name in ("Mia", "Leo"):
        (folder := tmp_path / "Drive" / name).mkdir(parents=True)
        shared_folder.share_from_home(family := computer(), child := family.children.add(name), folder)
        rounds.make_round(family, "practice")
        rounds.receive(records, next(folder.iterdir()), "plan", keys_of(family, child.id)[0].code)
    erasing.erase_child(records, child)
    shutil.rmtree(tmp_path / "Drive" / "Mia")
    said = pages.post("/sharing", data={"folder": folder.parent}, follow_redirects=True).text
    assert ("An erased child" in said, "cannot be found" in said) == (True, True)
    for id_ in re.findall(r'name="trouble" value="(\w+)"', said):
        said = pages.post("/sharing/dismiss", data={"trouble": id_}, follow_redirects=True).text
    assert ('name="trouble"' in said, "shared folder</a>." in pages.get("/").text) == (False, False)
    said = pages.post("/sharing/dismiss", follow_redirects=True).text
    assert ("An erased child" in said, "cannot be found" in said) == (True, False)


def test_old_recordings_are_shown_and_then_erased_by_one_double_click(page, records, mia):
    first, _, latest = (log_try(records, mia, now=days_ago(ago)) for ago in (200, 150, 0))
    click(page, "Backup")
    click(page, "See what can go")
    expect(page.get_by_role("row", name="Mia")).to_contain_text("1")
    double_click(page, control(page, "Erase these recordings"))
    expect(page.get_by_role("status")).to_contain_text("1 old recording erased")
    assert recorded(records) == {first, latest}
