"""Nothing that a therapist has put into a list is lost, through the pages or the commands."""

import time

import pytest
from msgspec.structs import replace

from roarbit.clinic.words.editing import typed_word
from roarbit.clinic.words.ipa import to_ipa
from roarbit.errors import UserError
from roarbit.practice import Plan, built_in, make_prompt
from roarbit.records import Records, undoing
from roarbit.records.exchange import transfer
from roarbit.records.storage import clips
from roarbit.records.tables.lists import word_id
from tests.support.speech import spoken

SCRIPTED = {"X-Requested-With": "fetch"}


def word(text, **given):
    return make_prompt(text, sound="r", **given)


def texts(word_list):
    return [prompt.text for prompt in word_list.prompts]


@pytest.fixture
def pets(records):
    """Its second word has her picture, her recording and her pronunciation."""
    media = {
        "upload": records.lists.add_media(b"\x89PNG of a dog"),
        "recording": records.lists.add_media(clips.to_flac(spoken("red"))),
    }
    return records.lists.save(
        "Pets", [word("rabbit"), word("Rufflo", pronunciation="R AH1 F L OW0", **media), word("rake")]
    )


@pytest.fixture
def imported(roarbit, tmp_path):
    def run(text, *options):
        (tmp_path / "words.csv").write_text(text, encoding="utf-8")
        return roarbit("words", "import", tmp_path / "words.csv", "--name", "pets", *options)

    return run


def respelled(old, text):
    twins = ", ".join(twin.text for twin in old.twins)
    return typed_word(old, "r", text=text, pronunciation=to_ipa(old.pronunciation), twins=twins)


@pytest.mark.parametrize(
    ("text", "typed", "corrected", "expected"),
    [
        ("Rufflo", "R AH1 F L OW0", "Ruflo", "R AH1 F L OW0"),
        ("Rufflo", "R AH1 F L OW0", "good Rufflo!", "G UH1 D | R AH1 F L OW0"),
        ("Rhea", "R EY1 AH0", "Rea", "R EY1 AH0"),
        ("I read it", "AY1 | R EH1 D | IH1 T", "I read it.", "AY1 | R EH1 D | IH1 T"),
        ("I read it", "AY1 | R EH1 D | IH1 T", "We read it", "W IY1 | R EH1 D | IH1 T"),
        ("car", "", "star", "S T AA1 R"),
    ],
)
def test_respelling_keeps_her_picture_recording_and_pronunciation(text, typed, corrected, expected):
    new = respelled(word(text, pronunciation=typed, upload="photo", recording="voice"), corrected)
    assert (new.pronunciation, new.upload, new.recording) == (expected, "photo", "voice")


def test_another_word_does_not_inherit_the_old_ones_sound_twin_or_built_in_picture():
    with pytest.raises(UserError, match="Type how it is said"):
        respelled(word("car"), "Zarbo")
    assert respelled(word("ring"), "rake") == word("rake")


@pytest.mark.parametrize(("text", "said"), [("rakes", ""), ("rake", "R EH1 K"), ("Raike", "")])
def test_correcting_a_word_keeps_her_twin(text, said):
    old = typed_word(None, "r", text="rake", pronunciation="", twins="cake")
    new = typed_word(old, "r", text=text, pronunciation=said or to_ipa(old.pronunciation), twins="cake")
    assert [twin.text for twin in new.twins] == ["cake"]


def test_an_edit_is_undone_only_once_later_edits_of_the_same_word_are(records, pets):
    for picture in (b"second", b"third"):
        changed = replace(pets.prompts[1], upload=records.lists.add_media(picture))
        records.lists.save("Pets", [pets.prompts[0], changed, pets.prompts[2]], pets.id)
    later, earlier = records.changes.of(pets.id)
    with pytest.raises(UserError, match="changed again since"):
        undoing.undo(records, earlier.id)
    for change in (later, earlier):
        undoing.undo(records, change.id)
    assert (records.lists.get(pets.id), records.lists.picture(pets.prompts[1])) == (pets, b"\x89PNG of a dog")
    with pytest.raises(UserError, match="undone or erased already"):
        undoing.undo(records, earlier.id)


def test_a_word_in_two_lists_is_asked_once_with_her_recording(records, pets):
    recording = pets.prompts[1].recording
    other = records.lists.save("Other", [word("rake", recording=recording)])
    rakes = [each for each in records.lists.of_plan(Plan(lists=(pets.id, other.id))) if each.text == "rake"]
    assert [each.recording for each in rakes] == [recording]


def test_typing_a_pair_gives_its_twin_to_the_word_that_is_there(pages, records, pets):
    pages.post(f"/lists/{pets.id}/words", data={"words": "rake/lake\nRufflo"})
    _, pet, rake = records.lists.get(pets.id).prompts
    assert (pet, rake.twins[0].text) == (pets.prompts[1], "lake")


def test_what_is_built_in_twice_is_added_once(pages, records, pets):
    pages.post(f"/lists/{pets.id}/built-in", data={"word": word_id(word("ray"))})
    assert texts(records.lists.get(pets.id)).count("ray") == 1


def test_a_word_that_was_stored_twice_can_be_edited(pages, records):
    rays = [prompt for prompt in built_in("r") if prompt.text == "ray"]
    twice = records.lists.save("Twice", [rays[0], replace(rays[0], picture="")])
    pages.post(f"/lists/{twice.id}/words/{word_id(rays[0])}", data={"text": "Ray", "twins": "way"})
    assert texts(records.lists.get(twice.id)) == ["Ray"]


def test_saving_or_removing_a_word_returns_to_its_page(pages, records):
    long = records.lists.save("Long", list({word_id(each): each for each in built_in("r")}.values())[:150])
    address = f"/lists/{long.id}/words/{word_id(long.prompts[120])}"
    assert pages.post(address, data={"text": long.prompts[120].text}).location.endswith("?page=2")
    assert pages.post(f"{address}/delete").location.endswith("?page=2")


def test_an_empty_list_keeps_its_sound(pages, records):
    pages.post("/lists", data={"name": "Snakes", "sound": "s"})
    address = f"/lists/{records.lists.find('Snakes').id}"
    pages.post(f"{address}/words", data={"words": "star"})
    assert [(each.text, each.sound) for each in records.lists.find("Snakes").prompts] == [("star", "s")]


def test_a_word_moves_to_another_sound_with_her_picture_and_without_the_old_twin(pages, records):
    rake = word("rake", upload=records.lists.add_media(b"\x89PNG of a rake"))
    saved = records.lists.save("Garden", [rake])
    form = {"text": "rake", "sound": "k", "twins": ", ".join(twin.text for twin in rake.twins)}
    pages.post(f"/lists/{saved.id}/words/{word_id(rake)}", data=form)
    [moved] = records.lists.get(saved.id).prompts
    assert (moved.sound, moved.upload) == ("k", rake.upload)
    assert moved.twins == make_prompt("rake", sound="k").twins


def test_an_empty_file_makes_no_list(pages, records, tmp_path):
    (tmp_path / "empty.csv").write_text(",,\n\n")
    answer = pages.post("/lists", data={"file": (tmp_path / "empty.csv").open("rb")}, headers=SCRIPTED)
    assert (answer.json["error"], records.lists.index()) == ("The file is empty, so nothing was saved.", [])


def test_undo_puts_a_word_back_in_its_place_and_keeps_later_work(records, pets):
    records.lists.remove_words(pets, [word_id(pets.prompts[1])])
    records.lists.save("Animals", [*records.lists.get(pets.id).prompts, word("rat")], pets.id)
    *later, removal = records.changes.of(pets.id)
    undoing.undo(records, removal.id)
    back = records.lists.get(pets.id)
    assert (back.name, texts(back)) == ("Animals", ["rabbit", "Rufflo", "rake", "rat"])
    assert records.lists.picture(back.prompts[1]) == b"\x89PNG of a dog"
    assert records.changes.all() == later


@pytest.mark.parametrize("how", ["erased", "a month later"])
def test_a_removal_ends_with_its_picture_and_recording_gone(records, pets, monkeypatch, how):
    records.lists.remove_words(pets, [word_id(pets.prompts[1])])
    records.lists.delete(pets.id)
    assert records.lists.names_of([pets.id]) == {pets.id: "Pets"}
    if how == "erased":
        records.lists.erase([pets.id])
    else:
        later = time.time() + 31 * 86_400
        monkeypatch.setattr(time, "time", lambda: later)
        undoing.drop_expired(records)
    assert (records.changes.all(), records.database.column("SELECT id FROM media")) == ([], [])


def test_a_list_from_the_clinic_that_is_deleted_and_put_back_still_takes_her_changes(
    records, pets, mia, tmp_path
):
    def send():
        sent = transfer.export_child(records, mia, tmp_path / f"{time.time_ns()}.roarbit")
        return max(tmp_path.glob("*.roarbit")), sent.code

    plain = records.lists.save("Plain", [word("ring")])
    records.children.set_plan(mia, Plan(lists=(plain.id,)))
    with Records.open(tmp_path) as family:
        transfer.import_file(family, *send())
        records.lists.save("Plain", [word("red")], plain.id)
        later = send()
        family.lists.delete(plain.id)
        undoing.undo(family, family.changes.latest_id())
        assert texts(family.lists.get(plain.id)) == ["ring"]
        transfer.import_file(family, *later)
        assert texts(family.lists.get(plain.id)) == ["red"]


def test_importing_again_keeps_her_work_on_the_words_that_stay(imported, records, pets):
    status, _, lines = imported("Rufflo\nring\nrabbit")
    assert (status, records.lists.get(pets.id).prompts[0]) == (0, pets.prompts[1])
    assert 'Removed, as the file lacks them: "rake"' in lines
    imported("Rufflo /ruflo/")
    [pet] = records.lists.get(pets.id).prompts
    assert (pet.pronunciation, pet.recording) == ("R UW1 F L OW0", pets.prompts[1].recording)


def test_importing_over_her_pictures_and_recordings_needs_her_word(imported, roarbit, records, pets):
    status, _, lines = imported("ring")
    assert (status, records.lists.get(pets.id)) == (1, pets)
    assert '"Rufflo"' in lines and "1 picture and 1 recording" in lines
    imported("ring", "--add")
    assert texts(records.lists.get(pets.id)) == ["rabbit", "Rufflo", "rake", "ring"]
    imported("ring", "--replace")
    assert texts(records.lists.get(pets.id)) == ["ring"]
    roarbit("words", "undo", "Pets")
    assert records.lists.get(pets.id).prompts[:3] == pets.prompts


@pytest.mark.parametrize(
    ("sheet", "way", "expected"),
    [
        ("river,water that runs\nrobot,a metal helper", "--columns words,skip", ["river", "robot"]),
        ("Ryan,Rita\nring,rope", "--headings 1", ["ring", "rope"]),
        ("Ryan,Rita\nring,rope", "--word-rows 1", ["Ryan", "Rita", "ring", "rope"]),
    ],
)
def test_a_doubt_stops_an_import_and_names_the_way_to_settle_it(imported, records, sheet, way, expected):
    status, _, lines = imported(sheet)
    assert (status, way in lines, records.lists.index()) == (1, True, [])
    imported(sheet, *way.split())
    assert texts(records.lists.find("pets")) == expected


def test_an_import_says_which_homograph_it_took_and_how_to_have_the_other(imported, records):
    assert "write it in the file as tear /t\u026ar/" in imported("Tear the paper.")[2]
    imported("Tear /t\u026ar/ the paper.")
    assert records.lists.find("pets").prompts[0].pronunciation.startswith("T IH1 R |")
