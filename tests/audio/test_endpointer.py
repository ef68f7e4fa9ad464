import numpy as np
import pytest
import soxr

from roarbit.audio.echo import EchoGuard
from roarbit.audio.endpointer import Endpointer, Expectation, Fault
from roarbit.audio.frames import Block, Framer
from roarbit.practice import line_file
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.speech import silence, spoken


def room(samples, level=1e-3):
    return (samples + np.random.default_rng(0).normal(0, level, samples.shape)).astype(np.float32)


def hear(scorer, word, sound, *, rate_hz=RATE_HZ, from_s=0.5, echo=None, lost_at_s=None, held=None):
    """The utterances, each with the time at which it was delivered."""
    endpointer, framer, found = Endpointer(echo or EchoGuard()), Framer(rate_hz), []
    endpointer.expect(Expectation(lambda samples: scorer.is_complete(samples, word)), from_s)
    step = rate_hz // 100
    for number in range(len(sound) // step):
        at_s = (number + 1) / 100
        if held and at_s in held:
            endpointer.hold(at_s == held[0], at_s)
        block = Block(sound[number * step :][:step].reshape(step, -1), at_s, at_s == lost_at_s)
        found += [(each, at_s) for frame in framer.cut(block) if (each := endpointer.feed(frame))]
    return found


def scene(*parts):
    return np.concatenate([silence(1), *parts, silence(1.5)])


@pytest.mark.parametrize("word", ["ring", "truck", "frog", "brother", "car"])
@pytest.mark.parametrize("noise", [0, 3e-3])
def test_a_word_is_kept_whole_and_delivered_soon_after_its_end(scorer, word, noise):
    said = spoken(word, margin_s=0)
    [(utterance, at_s)] = hear(scorer, word, room(scene(said), noise))
    assert scorer.score(utterance.samples, word).verdict == "good"
    assert np.sum(utterance.samples**2) > 0.99 * np.sum(said**2)
    assert at_s < 1 + len(said) / RATE_HZ + 0.25


def test_a_slow_r_and_a_pause_do_not_end_the_word(scorer):
    parts = spoken("rrr", margin_s=0), silence(0.35), spoken("ring", margin_s=0)
    [(utterance, _)] = hear(scorer, "ring", room(scene(*parts)))
    assert len(utterance.samples) >= sum(map(len, parts)) - RATE_HZ // 5


@pytest.mark.parametrize("rate_hz", [8000, 44100])
def test_any_rate_one_live_channel_an_offset_and_a_quiet_microphone_score_as_usual(scorer, rate_hz):
    sound = soxr.resample(room(scene(spoken("ring")), 3e-4), RATE_HZ, rate_hz) * 0.03 + 0.2
    [(utterance, _)] = hear(scorer, "ring", np.column_stack([0 * sound, sound]), rate_hz=rate_hz)
    assert (utterance.fault, scorer.score(utterance.samples, "ring").verdict) == (None, "good")


@pytest.mark.parametrize("late_s", [0.02, 0.3, 0.6])
@pytest.mark.parametrize("word", ["ring", "red", "brother"])
def test_the_games_own_voice_is_never_heard_but_the_child_after_it_is(scorer, word, late_s):
    model, echo = spoken(word, margin_s=0), EchoGuard()
    echo.played(model, 1.0)
    ends_s = 1 + len(model) / RATE_HZ
    returned = np.concatenate([silence(late_s), 0.5 * model])
    assert not hear(scorer, word, room(scene(returned)), from_s=ends_s, echo=echo)
    assert len(hear(scorer, word, room(scene(returned, spoken("wing", 1))), from_s=ends_s, echo=echo)) == 1


def test_lost_samples_and_heavy_clipping_are_faults(scorer):
    sound = room(scene(spoken("ring", margin_s=0)))
    assert hear(scorer, "ring", sound, lost_at_s=1.3)[0][0].fault is Fault.LOST_SAMPLES
    assert hear(scorer, "ring", np.clip(sound * 30, -1, 1))[0][0].fault is Fault.CLIPPED


def test_a_television_is_never_judged_even_when_it_says_the_word(scorer):
    talk = [read_recording(line_file(line)) for line in ("welcome", "intro_cargo", "intro_robot")]
    programme = room(np.concatenate([talk[0], talk[1], spoken("ring", margin_s=0.15), talk[2]] * 2))
    utterances = [each for each, _ in hear(scorer, "ring", programme, from_s=4) if not each.fault]
    assert not any(scorer.score(each.samples, "ring").verdict.judged for each in utterances)


def test_the_talk_key_takes_everything_while_it_is_down(scorer):
    [(utterance, at_s)] = hear(scorer, "ring", room(scene(spoken("ring"), silence(2))), held=(0.9, 3.5))
    assert at_s == pytest.approx(3.66, abs=0.03)
    assert scorer.score(utterance.samples, "ring").verdict == "good"
