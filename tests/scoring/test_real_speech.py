"""Verdicts on speakers who neither trained nor tuned the scorer. docs/accuracy.md has larger sets."""

import csv

import numpy as np
import pytest
import soxr

from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ, UnusableAudioError
from roarbit_scoring.phonetics.lexicon import lookup
from roarbit_scoring.phonetics.sounds import find_places, sound_named, sound_names
from roarbit_scoring.results import Reason
from roarbit_scoring.verdict.judge import STRICTNESS_STEP
from roarbit_scoring.verdict.voices import FEWEST_USUAL, is_other_voice
from tests.support.real_speech import FOLDER, held, read, recordings, whole

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs shared/speech beside the repository")
FAULTS = FOLDER.parent / "faults" / "sounds"


def rhyme(word):
    """The last word of "please select the word ...", by a man with a General American accent."""
    said = next(each for each in recordings("dev", "mrt") if each["words"][-1]["text"] == word)
    return np.pad(whole(said | {"words": said["words"][-1:]}, margin_s=0.02).samples(), RATE_HZ // 4)


def vowels(word, **who):
    return [each for each in recordings("dev", "hillenbrand", **who) if each["text"] == word]


@pytest.fixture(scope="module")
def praised(scorer):
    """For each expectation in the list of cases, whether each of its clips was called good."""
    found = {}
    with (FOLDER / "cases.csv").open() as file:
        for case in csv.DictReader(file):
            if (case["set"], case["expect"]) != ("children-r-w", "good"):  # learners' weak r's
                result = scorer.score(read(case["file"]), case["word"], age=int(case["age"]))
                found.setdefault(case["expect"], []).append(result.verdict == "good")
    return found


def test_right_rs_pass(praised):
    assert np.mean(praised["good"]) >= 0.9


def test_errors_other_words_and_noises_do_not(praised):
    assert sum(praised["error"]) <= 1
    assert sum(praised["other"]) <= 1
    assert not any(praised["noise"])


_SUBSTITUTES = """
r red wed w, k kick tick t, s sip tip t, s saw thaw th, s spin pin nothing, z peas peat t, l led wed w,
th thaw saw s, sh shop top t, ch cheat seat s, g gale tale t, f fin pin p"""


def test_no_substitute_is_praised_and_most_are_named(scorer):
    cases = [each.split() for each in _SUBSTITUTES.split(",")]
    results = [(scorer.score(rhyme(said), word, sound=sound), heard) for sound, word, said, heard in cases]
    assert [result.word for result, _ in results if result.verdict == "good"] == []
    assert sum(result.heard == heard for result, heard in results) >= 10


@pytest.mark.parametrize("sound", [name for name in sound_names() if not sound_named(name).needs_adult()])
def test_most_right_sounds_pass(scorer, sound):
    said = {each["words"][-1]["text"] for each in recordings("dev", "mrt")}
    words = [word for word in sorted(said) if lookup(word) and find_places(lookup(word)[0], sound)][:40]
    assert np.mean([scorer.score(rhyme(word), word, sound=sound).verdict == "good" for word in words]) >= 0.92


def test_an_s_is_not_judged_through_a_narrow_microphone(scorer):
    narrow = {word: soxr.resample(rhyme(word), RATE_HZ, 8000) for word in ("sip", "red")}
    assert scorer.score(narrow["sip"], "sip", sound="s", rate_hz=8000).reason.startswith("narrow")
    assert scorer.score(narrow["red"], "red", rate_hz=8000).verdict == "good"


def test_the_meter_is_high_on_a_childs_held_r_and_low_on_a_front_vowel(scorer):
    def readings(word):
        return [scorer.meter(held(each, 0.5)[:-800], age=11) or 0 for each in vowels(word, children=True)]

    assert np.median(readings("heard")) > 70
    assert np.median(readings("heed")) < 20


def test_a_man_is_not_taken_for_the_child(scorer):
    def voices(found):
        return [scorer.score(np.pad(read(each["file"]), 4000), "heard").voice for each in found]

    children = vowels("heard", children=True)
    men = voices(each for each in vowels("heard") if each["speaker"].startswith("hillenbrand-m"))
    usual = voices(children[:1]) * FEWEST_USUAL
    assert all(is_other_voice(voice, usual, age=11) for voice in men)
    assert not any(is_other_voice(voice, usual, age=11) for voice in voices(children))


def under_the_line(scorer, noise, by):
    """A right "red" in some noise, scored so strictly that its quality is `by` under the pass line."""
    said = rhyme("red")
    said = said + np.random.default_rng(0).normal(0, noise * said.std(), len(said))
    quality = scorer.judge_of("r").quality(scorer.score(said, "red").probabilities.heard)
    return scorer.score(said, "red", strictness=(quality + by) / STRICTNESS_STEP)


def test_a_doubtful_sound_is_close_in_a_clear_recording_and_asked_for_again_in_a_poor_one(scorer):
    assert under_the_line(scorer, 0, by=1).verdict == "close"
    assert under_the_line(scorer, 0.3, by=1).reason.startswith("noisy")


def test_a_sound_far_under_a_strict_line_is_a_miss_and_not_blamed_on_the_room(scorer):
    assert under_the_line(scorer, 0.3, by=5).verdict == "not_yet"


@pytest.mark.parametrize(("prompt", "sound"), [("fff", "f"), ("lll", "l"), ("shhh", "sh")])
def test_a_held_sound_in_a_quiet_room_is_good(scorer, prompt, sound):
    samples = read_recording(FAULTS / f"{prompt}-quiet-room.wav")
    assert scorer.score(samples, prompt, sound=sound).verdict == "good"


@pytest.mark.parametrize(("prompt", "sound"), [("fff", "f"), ("shhh", "sh")])
def test_a_hiss_that_a_noise_filter_has_eaten_is_blamed_on_the_filter(scorer, prompt, sound):
    samples = read_recording(FAULTS / f"{prompt}-suppressed.wav")
    assert scorer.score(samples, prompt, sound=sound).reason == Reason.FILTERED


def test_a_voice_note_that_cannot_be_decoded_is_not_called_cut_short():
    with pytest.raises(UnusableAudioError, match=r"amr_nb audio; save it as|not WAV"):
        read_recording(FAULTS / "note.amr")
