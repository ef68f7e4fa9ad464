import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from roarbit.practice import Plan, make_prompt
from roarbit.records.storage import clips
from tests.support.clinic import click, control, double_click, failing_saves
from tests.support.speech import spoken, wav_of

ODD_NAME = 'Zoë <img src=x onerror=alert(1)> "&'


def photo(kind):
    file = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(file, kind)
    return file.getvalue()


@pytest.fixture
def pets(page, records, mia):
    """Open on the page, and in Mia's plan."""
    pet = make_prompt(
        "Rufflo",
        sound="r",
        pronunciation="R AH1 F L OW0",
        upload=records.lists.add_media(photo("PNG")),
        recording=records.lists.add_media(clips.to_flac(spoken("red"))),
    )
    saved = records.lists.save("Pets", [make_prompt("rabbit", sound="r"), pet])
    records.children.set_plan(mia, Plan(lists=(saved.id,)))
    page.goto(f"lists/{saved.id}/")
    return saved


@pytest.fixture
def questions(page):
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    return asked


def test_a_list_is_typed_filtered_and_given_a_pets_name(page, records, tmp_path):
    click(page, "Word lists")
    page.get_by_label("Name").fill(ODD_NAME)
    page.get_by_label("Type or paste").fill("ring/wing\ncat")
    click(page, "Make it, and pick built-in words")
    expect(page.get_by_role("status")).to_contain_text('There is no r sound in "cat"')
    page.get_by_label("rocket").first.check()
    page.get_by_label("blends").check()
    click(page, "Filter")
    expect(page.get_by_role("heading", name="Checked earlier")).to_be_visible()
    page.get_by_label("crown").check()
    click(page, "Add the checked words")

    click(page, "Add a name or a made-up word")
    page.get_by_label("Spelling").fill("Rufflo")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text('"rufflo" is not in the dictionary')
    page.get_by_label("Pronunciation").fill("R AH1 F L OW0")
    page.get_by_label("Or your own").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo("JPEG")}
    )
    page.get_by_label("Or a sound file").set_input_files(wav_of("red", tmp_path))
    click(page, "Save")
    expect(page.get_by_role("status")).to_contain_text('"Rufflo" is saved')

    *others, pet = records.lists.find(ODD_NAME).prompts
    assert [each.text for each in others] == ["ring", "rocket", "crown"]
    assert records.lists.picture(pet).startswith(b"\x89PNG")
    assert len(records.lists.model(pet)) > 1000


def test_record_speak_save_keeps_the_model(page, records, pets):
    click(page, "rabbit")
    page.wait_for_url("**/words/*")
    double_click(page, control(page, "Record"))
    expect(page.locator("#record")).to_have_text("Stop")
    page.wait_for_timeout(1500)
    double_click(page, control(page, "Save"))
    expect(page.get_by_role("status")).to_contain_text('"rabbit" is saved')
    assert len(records.lists.model(records.lists.get(pets.id).prompts[0])) > 1000


def test_an_edit_outlasts_a_failing_save_and_keeps_her_work(page, records, pets):
    click(page, "Rufflo")
    page.wait_for_url("**/words/*")
    page.get_by_label("Spelling").fill("Ruflo!")
    with failing_saves(page):
        click(page, "Save")
        expect(page.get_by_role("alert")).to_have_text("The disk is full.")
    assert records.lists.get(pets.id) == pets
    double_click(page, control(page, "Save"))
    expect(page.get_by_role("status")).to_contain_text('"Ruflo!" is saved')
    old, new = pets.prompts[1], records.lists.get(pets.id).prompts[1]
    assert (new.pronunciation, new.upload, new.recording) == (old.pronunciation, old.upload, old.recording)


def test_removing_a_word_says_what_goes_and_can_be_undone(page, records, pets, questions):
    click(page, "Rufflo")
    page.wait_for_url("**/words/*")
    double_click(page, control(page, "Remove from the list"))
    expect(page.get_by_role("status")).to_contain_text('"Rufflo" has been removed')
    assert questions == [
        'Remove "Rufflo", with 1 picture and 1 recording of yours? This changes the plan of Mia. '
        "You can undo it for 30 days."
    ]
    with failing_saves(page):
        click(page, "Undo")
        expect(page.get_by_role("alert")).to_have_text("The disk is full.")
    double_click(page, control(page, "Undo"))
    expect(page.get_by_role("status")).to_contain_text('Undone: Removed "Rufflo"')
    assert records.lists.get(pets.id) == pets
    assert records.lists.picture(pets.prompts[1]) == photo("PNG")


def test_deleting_a_list_says_whose_plan_changes_and_can_be_undone(page, records, mia, pets, questions):
    double_click(page, control(page, "Delete the list"))
    expect(page.get_by_role("status")).to_contain_text('"Pets" has been deleted')
    [question] = questions
    assert "With no other list, Mia will get the built-in words." in question
    assert records.lists.of_plan(records.children.plan(mia)) == []
    double_click(page, control(page, "Undo"))
    expect(page.get_by_role("status")).to_contain_text('Undone: Deleted "Pets"')
    assert records.lists.of_plan(records.children.plan(mia)) == list(pets.prompts)


def test_a_dropped_sheet_is_shown_and_settled_before_it_is_saved(page, records, pets):
    dropped = page.evaluate_handle(
        "text => { const dropped = new DataTransfer();"
        "dropped.items.add(new File([text], 'week.csv', {type: 'text/csv'})); return dropped }",
        "Word,Extra\ntear,rope\nZarbo,rain",
    )
    page.dispatch_event("textarea", "drop", {"dataTransfer": dropped})
    click(page, "Add")
    expect(page.get_by_text('What does column B ("Extra") hold?')).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Column B").select_option("Words")
    expect(page.get_by_role("heading", name="3 words to practice")).to_be_visible()
    page.get_by_label("to rip").check()
    expect(page.locator(".found")).to_contain_text("tear /t\u025br/")
    page.get_by_label("zarbo is not in the dictionary").fill("zarrboh")
    click(page, "Save the words")
    expect(page.get_by_role("alert")).to_contain_text("is not IPA")
    assert records.lists.get(pets.id) == pets
    page.get_by_label("zarbo is not in the dictionary").fill("z\u0251rbo")
    double_click(page, control(page, "Save the words"))
    expect(page.get_by_role("status")).to_contain_text("4 words added")
    assert [(each.text, each.pronunciation) for each in records.lists.get(pets.id).prompts[2:]] == [
        ("tear", "T EH1 R"),
        ("rope", "R OW1 P"),
        ("Zarbo", "Z AA1 R B OW0"),
        ("rain", "R EY1 N"),
    ]
