import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from roarbit_scoring import PromptError
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ, UnusableAudioError
from roarbit_scoring.verdict.voices import is_other_voice
from tests.support.speech import silence, spoken


@pytest.mark.parametrize(
    ("said", "asked", "verdict", "heard"),
    [
        ("ring", "ring", "good", "r"),
        ("wing", "ring", "not_yet", "w"),
        ("clown", "crown", "not_yet", "l"),
        ("tiger", "ring", "other_word", None),
        ("rrr", "rrr", "good", "r"),
    ],
)
def test_the_result_names_what_was_heard(scorer, said, asked, verdict, heard):
    result = scorer.score(spoken(said), asked)
    assert (result.verdict, result.heard, result.score is None) == (verdict, heard, heard is None)


def test_k_is_judged_against_t(scorer):
    results = [scorer.score(spoken(said), "key", sound="k") for said in ("key", "tea")]
    assert [(each.verdict == "good", each.heard) for each in results] == [(True, "k"), (False, "t")]


def test_each_r_has_its_own_score_time_and_formants(scorer):
    first, second = scorer.score(spoken("brother"), "brother").sounds
    assert (first.context, second.context) == ("blend", "unstressed_er")
    assert 0.3 < first.start_s < first.end_s < second.start_s
    assert 700 < first.f2_hz < first.f3_hz < 2600


def test_of_a_word_said_twice_the_worse_counts(scorer):
    assert scorer.score(np.concatenate([spoken("ring")] * 2), "ring").verdict == "good"
    for order in (("wing", "ring"), ("ring", "wing")):
        assert scorer.score(np.concatenate([spoken(each) for each in order]), "ring").verdict != "good"


def test_er_wing_is_not_good(scorer):
    said = np.concatenate(
        [silence(0.3), spoken("rrr", margin_s=0)[:6000], spoken("wing", margin_s=0), silence(0.3)]
    )
    assert scorer.score(said, "ring").verdict != "good"


@pytest.mark.parametrize(
    ("name", "rate_hz", "subtype", "change"),
    [
        ("a.wav", 44_100, "PCM_24", lambda x: x),
        ("a.wav", 8_000, "PCM_16", lambda x: x),
        ("a.flac", 48_000, None, lambda x: np.column_stack([0 * x, x])),
        ("a.wav", 16_000, None, lambda x: x / 2 + 0.3),
        ("a.wav", 16_000, None, lambda x: x / 40),
        ("a.ogg", 22_050, None, lambda x: x),
        ("a.mp3", 44_100, None, lambda x: np.column_stack([x, x])),
    ],
)
def test_a_file_scores_as_usual_however_it_was_recorded(scorer, tmp_path, name, rate_hz, subtype, change):
    verdicts = []
    for word in ("ring", "wing"):
        soundfile.write(
            tmp_path / name, change(soxr.resample(spoken(word), RATE_HZ, rate_hz)), rate_hz, subtype
        )
        verdicts.append(scorer.score(read_recording(tmp_path / name), "ring").verdict)
    assert verdicts == ["good", "not_yet"]


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg", "a.mp3"])
@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.8])
def test_a_file_that_is_cut_short_is_unusable(tmp_path, name, kept):
    file = tmp_path / name
    soundfile.write(file, np.concatenate([spoken("brother")] * 3), RATE_HZ)
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
    with pytest.raises(UnusableAudioError):
        read_recording(file)


def test_a_wav_file_that_was_streamed_and_so_has_no_length_is_read(tmp_path):
    file = tmp_path / "a.wav"
    soundfile.write(file, spoken("ring"), RATE_HZ)
    data = file.read_bytes()
    file.write_bytes(data[:4] + b"\xff" * 4 + data[8:40] + b"\xff" * 4 + data[44:])
    assert len(read_recording(file)) == len(spoken("ring"))


def test_each_unreadable_file_has_its_cause(tmp_path):
    soundfile.write(tmp_path / "30 seconds.wav", silence(31), RATE_HZ)
    soundfile.write(tmp_path / "not sound.wav", np.full(9000, np.nan), RATE_HZ, "FLOAT")
    (tmp_path / "m4a.wav").write_bytes(b"\0\0\0\x20ftypM4A " + bytes(99))
    (tmp_path / "not WAV.wav").write_text("hello")
    for cause in ("30 seconds", "m4a", "not WAV", "not sound"):
        with pytest.raises(UnusableAudioError, match=cause):
            read_recording(tmp_path / f"{cause}.wav")


def test_heavy_clipping_is_unusable(scorer):
    assert scorer.score(np.clip(spoken("ring") * 30, -1, 1), "ring").reason.startswith("clipped")


@given(arrays(np.float32, st.integers(0, 20_000)), st.sampled_from(["rrr", "ring", "a red car"]))
def test_no_array_of_numbers_is_praised_or_crashes(scorer, samples, word):
    assert scorer.score(samples, word).verdict != "good"


@given(st.floats(60, 4000), st.floats(0, 1), st.sampled_from(["rrr", "car", "row"]))
def test_no_hum_or_hiss_is_praised(scorer, pitch_hz, hiss, word):
    tone = np.sin(2 * np.pi * pitch_hz * np.arange(9000) / RATE_HZ)
    sound = tone + hiss * np.random.default_rng(0).normal(size=len(tone))
    assert scorer.score(np.pad(0.1 * sound, 4000), word).verdict != "good"


@pytest.mark.parametrize("word", ["", "cat", "rzzqx", "ring " * 100])
def test_a_prompt_that_cannot_be_scored_is_refused(scorer, word):
    with pytest.raises(PromptError):
        scorer.score(spoken("ring"), word)


def test_strictness_moves_the_score_and_not_the_nearness(scorer):
    results = [scorer.score(spoken("rain"), "rain", strictness=each) for each in (-1, 0, 1, 8)]
    lenient, usual, strict, impossible = (each.score for each in results)
    assert lenient > usual > strict > impossible
    assert results[-1].verdict != "good"
    assert len({each.nearness for each in results}) == 1


def test_nearness_is_higher_for_r_than_for_w_and_absent_when_nothing_is_judged(scorer):
    right, wrong, other = (scorer.score(spoken(said), "ring") for said in ("ring", "wing", "tiger"))
    assert right.nearness == right.sounds[0].nearness > wrong.nearness + 40
    assert other.nearness is None
    assert scorer.meter(silence(0.4)) is None


@pytest.mark.parametrize(
    ("voice", "usual", "age", "flagged"),
    [
        ((110, 2450), [], 6, True),
        ((110, 2450), [], 12, False),  # his voice may have broken
        ((270, 3500), [], 6, False),
        ((110, 2450), [(120, 2500)] * 10, 6, False),  # it is the usual voice, whatever the age says
        ((190, 2800), [(290, 3600)] * 10, 6, True),
        ((), [(290, 3600)] * 10, 6, False),
    ],
)
def test_a_much_larger_voice_than_the_childs_is_flagged(voice, usual, age, flagged):
    assert is_other_voice(voice, usual, age=age) is flagged


def noisy(samples, down_db):
    noise = np.random.default_rng(0).normal(0, samples.std() * 10 ** (-down_db / 20), len(samples))
    return (samples + noise).astype(np.float32)


@given(st.integers(0, 9000), st.integers(0, 9000), st.sampled_from(["ring", "wing"]))
def test_exact_silence_around_a_noisy_recording_changes_nothing(scorer, before, after, said):
    samples = noisy(spoken(said), 12)
    plain, padded = (scorer.score(each, "ring") for each in (samples, np.pad(samples, (before, after))))
    assert (padded.verdict, padded.probabilities.can_tell) == (plain.verdict, plain.probabilities.can_tell)
    assert padded.score == pytest.approx(plain.score, abs=0.5)
    for moved, usual in zip(padded.sounds, plain.sounds, strict=True):
        assert moved.start_s == pytest.approx(usual.start_s + before / RATE_HZ, abs=0.011)


def test_the_probabilities_tell_a_wrong_sound_from_another_word_and_from_a_beginning(scorer):
    right, wrong, other, begun = (
        scorer.score(spoken(said), asked).probabilities
        for said, asked in (("ring", "ring"), ("wing", "ring"), ("tiger", "ring"), ("rock", "rocket ship"))
    )
    assert min(right.prompt, right.finished, right.heard["r"], right.can_tell) > 0.9
    assert min(wrong.prompt, wrong.finished, wrong.heard["w"]) > 0.8
    assert sum(wrong.heard.values()) == pytest.approx(1, abs=0.001)
    assert other.prompt < 0.1
    assert begun.finished < 0.1 < 0.8 < begun.prompt


def test_the_worse_the_noise_the_less_a_recording_can_tell(scorer):
    results = [scorer.score(noisy(spoken("ring"), down_db), "ring") for down_db in (40, 15, 5)]
    quiet, humming, loud = (each.probabilities.can_tell for each in results)
    assert quiet > humming > loud


def test_a_clear_recording_is_not_blamed_when_another_method_refuses_what_the_judge_passes(scorer):
    results = [scorer.score(spoken("ring"), "ring", age=6, method=method) for method in ("roarbit", "yeung")]
    assert results[0].verdict == "good"
    assert results[1].verdict.judged
