import io
import re
from pathlib import Path

import pytest
import soundfile
from playwright.sync_api import expect

from roarbit.clinic.words import models, synthesis
from roarbit.practice import built_in, holds_gfta_word, make_prompt
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.clinic import MICROPHONE, click, control, double_click, failing_saves
from tests.support.speech import spoken

ODD_WORD = "Rex <b>&"


def say(page, text):
    expect(page.locator("#state")).to_have_text("Listening. Say it now.")
    file = io.BytesIO()
    soundfile.write(file, spoken(text), RATE_HZ, format="WAV")
    page.evaluate("say", list(file.getvalue()))


@pytest.fixture
def names(records):
    """One built-in word, and three that have no model."""
    own = {"Rokket": "R AA1 K AH0 T", ODD_WORD: "R EH1 K S", "Rayn": "R EY1 N"}
    prompts = [make_prompt(text, sound="r", pronunciation=phones) for text, phones in own.items()]
    return records.lists.save("Names", [make_prompt("rabbit", sound="r"), *prompts])


@pytest.fixture
def voice():
    """A folder that holds one, if the extra is installed and the model was ever downloaded."""
    found = Path.home().glob(".cache/huggingface/hub/*Kokoro*/snapshots/*/onnx/model.onnx")
    if not (synthesis.is_installed() and (file := next(found, None))):
        pytest.skip("needs the voice extra, and its model")
    return file.parents[1]


def unvoiced(records, word_list):
    return [word.text for word in models.unvoiced(records.lists.get(word_list.id).prompts)]


def test_a_list_is_recorded_in_one_go(page, records, names):
    page.add_init_script(MICROPHONE)
    page.goto(f"lists/{names.id}/")
    click(page, "Record them in one go")
    page.wait_for_url("**/recording")
    showing, rows = page.locator("#showing .big"), page.locator("#takes tr")
    double_click(page, control(page, "Start"))
    say(page, "rocket")
    expect(showing).to_have_text(ODD_WORD)
    click(page, "Skip this word")
    expect(showing).to_have_text("Rayn")
    with failing_saves(page):
        say(page, "wing")
        expect(page.locator("#state")).to_have_text("The disk is full.")
    click(page, "Start")
    say(page, "wing")
    expect(page.locator("#state")).to_contain_text("That is all of them")
    expect(rows.locator(".outcome")).to_have_text(["Saved", "", "Saved, but the scorer doubts it. Listen."])
    click(page, "Record Rayn again")
    say(page, "rain")
    expect(rows.last.locator(".outcome")).to_have_text("Saved")
    assert unvoiced(records, names) == [ODD_WORD]
    assert 0.3 < len(records.lists.model(records.lists.get(names.id).prompts[1])) / RATE_HZ < 1.5


def test_once_a_voice_is_chosen_every_new_word_gets_a_model(page, records, voice, roarbit, tmp_path):
    saved = records.lists.save("Trip", [make_prompt("restaurant", sound="r")])
    page.goto(f"lists/{saved.id}/")
    page.get_by_label("The voice's folder").fill(str(tmp_path))
    click(page, "Use this voice")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.get_by_label("The voice's folder").fill(str(voice))
    click(page, "Use this voice")
    expect(control(page, "Play restaurant")).to_be_visible()
    page.get_by_label("Type or paste").fill("railway")
    click(page, "Add")
    expect(control(page, "Play railway")).to_be_visible()
    (tmp_path / "more.txt").write_text("raincoat")
    assert roarbit("words", "import", tmp_path / "more.txt", "--name", "Trip", "--add")[0] == 0
    assert len(records.lists.get(saved.id).prompts) == 3
    assert unvoiced(records, saved) == []


def test_a_slow_synthesis_never_replaces_what_she_recorded_meanwhile(records, names):
    word = names.prompts[1]
    models.keep(records, names.id, word, spoken("rocket"))
    hers = records.lists.get(names.id)
    models.keep(records, names.id, word, spoken("rain"))
    assert records.lists.get(names.id) == hers != names


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_list_prints_as_cards_and_as_homework(page, records, names):
    records.lists.save("Names", [*names.prompts, make_prompt("ring", sound="r")], names.id)
    page.goto(f"lists/{names.id}/")
    click(page, "Picture cards")
    page.get_by_label("with a card for each twin").check()
    expect(page.locator(".picture-cards .spelled").last).to_have_text("wing")
    expect(page.locator(".spelled").nth(2)).to_have_text(ODD_WORD)
    page.get_by_label("a homework sheet").check()
    expect(page.locator(".homework b")).to_have_text(["r", "R", "R", "R", "r"])
    assert pages_in(page.pdf()) == 1


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_built_in_words_print_twelve_cards_a_page_without_the_gfta_words(page, paper):
    page.goto("lists/print?sound=r&no_gfta&pairs&context=ear")
    page.get_by_label("blends").check()
    pairs = built_in("r", pairs=True, contexts=("ear", "blend"))
    wanted = [word.text for word in pairs if not holds_gfta_word(word)]
    assert 12 < len(wanted) < len(pairs)
    expect(page.locator(".spelled")).to_have_text(wanted)
    assert pages_in(page.pdf(format=paper)) == -(-len(wanted) // 12)
