import json

import pytest

from roarbit.practice import (
    Level,
    built_in,
    gfta_words,
    line_file,
    line_text,
    model_file,
    picture_file,
    probe_words,
)
from roarbit.practice.content.catalogue import holds_word, rungs, step_prompt
from roarbit.practice.content.prompts import WORD_LEVELS
from roarbit.practice.content.speech import SPEAKERS, VOICES, all_lines, listening_speaker, model_path
from roarbit.practice.content.stories import stories
from roarbit_assets import ROOT
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.phonetics.sounds import context_labels, taught_sounds, teaching_of

PROMPTS = [prompt for sound in taught_sounds() for prompt in (*built_in(sound), *probe_words(sound))]
TOLD = [line for sound in taught_sounds() for tale in stories(sound) for line in tale.lines]
STEPS = [step_prompt(step, sound) for sound in taught_sounds() for step in teaching_of(sound).all_steps]


def test_there_is_enough_to_practise():
    words, pairs = built_in("r", levels=WORD_LEVELS), built_in("r", pairs=True)
    assert len(words) >= 600
    assert {context for word in words for context in word.contexts} == set(context_labels("r")) - {"alone"}
    assert len(pairs) >= 70
    assert sum(any(twin.heard == "w" for twin in pair.twins) for pair in pairs) >= 20
    assert len(built_in("r", levels=[Level.SENTENCE])) >= 500
    assert len(stories("r")) >= 30
    first_rungs = (built_in("r", contexts=[each], levels=[levels[1]]) for each, levels in rungs("r").items())
    assert min(map(len, first_rungs)) >= 12
    assert len(built_in("k", pairs=True)) >= 20
    assert len(gfta_words("r")) == 21


@pytest.mark.parametrize("sound", taught_sounds())
def test_every_sound_has_enough_at_every_level(sound):
    contexts = set(context_labels(sound)) - {"alone"}
    for levels in ([Level.SYLLABLE], WORD_LEVELS):
        assert {context for each in built_in(sound, levels=levels) for context in each.contexts} == contexts
    least = {Level.PHRASE: 6, Level.SENTENCE: 100, Level.LONG_SENTENCE: 2}
    assert [level for level, count in least.items() if len(built_in(sound, levels=[level])) < count] == []
    assert len(built_in(sound, levels=WORD_LEVELS)) >= 150
    assert len(stories(sound)) >= 5
    assert all(tale.pictures_of(line) for tale in stories(sound) for line in tale.lines)
    assert len(built_in(sound, pairs=True)) >= 18
    assert sum(bool(guide.steps) for guide in teaching_of(sound).guides.values()) >= 2


@pytest.mark.parametrize("sound", taught_sounds())
def test_ten_probes_are_never_practised(sound):
    told = (line for tale in stories(sound) for line in tale.lines)
    practised = " ".join(word.text for prompt in (*built_in(sound), *told) for word in prompt.with_twins)
    assert sum(not holds_word(practised, word.text) for word in probe_words(sound)) >= 10


def test_every_word_and_twin_has_a_picture():
    words = [word for prompt in PROMPTS if prompt.level in WORD_LEVELS for word in prompt.with_twins]
    assert [word.text for word in words if not (word.picture and picture_file(word.picture).is_file())] == []


def test_every_line_is_spoken_as_it_is_written():
    takes = json.loads((VOICES / "takes.json").read_text(encoding="utf-8"))
    assert [line for line in all_lines() if not line_file(line)] == []
    assert {line: takes[f"lines/{line}.ogg"]["text"] for line in all_lines()} == all_lines()


def test_no_clue_gives_its_word_away():
    clues = [(line_text(word.clue), word.text) for sound in taught_sounds() for word in probe_words(sound)]
    assert [word for clue, word in clues if holds_word(clue, word)] == []


@pytest.mark.slow
def test_every_model_passes_the_shipped_scorer_and_no_twin_does(scorer):
    """The takes were chosen by this scorer, so this says nothing of its accuracy."""

    def verdicts(word, prompt):
        voices = {0, listening_speaker(prompt)} if prompt.twins else {0}
        options = {"sound": prompt.sound, "pronunciation": prompt.pronunciation}
        files = {model_file(word, voice) for voice in voices}
        return {scorer.score(read_recording(file), prompt.text, **options).verdict for file in files}

    prompts = (*PROMPTS, *STEPS, *TOLD)
    assert [prompt.text for prompt in prompts if verdicts(prompt, prompt) != {"good"}] == []
    assert [
        twin.text for prompt in prompts for twin in prompt.twins if "good" in verdicts(twin, prompt)
    ] == []


@pytest.mark.parametrize("sound", taught_sounds())
def test_listening_has_at_least_six_voices(sound):
    voices = {
        voice
        for pair in built_in(sound, pairs=True)
        for voice in range(SPEAKERS)
        if all(model_path(word, voice).is_file() for word in (pair, pair.twins[0]))
    }
    assert len(voices) >= 6


def test_the_network_is_at_most_10_mb():
    assert (ROOT / "model" / "network.npz").stat().st_size <= 10_000_000
