"""Real speakers through the live path. `tests.benchmarks.listening` measures; these guard single faults."""

from dataclasses import replace

import numpy as np
import pytest

from roarbit.turns.live_scorer import LiveScorer
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.results import Reason
from tests.support import real_speech as real
from tests.support.rooms import HEADSET, LIVING_ROOM, Scene, ask_for

pytestmark = pytest.mark.skipif(not real.FOLDER.exists(), reason="needs shared/speech beside the repository")


def answers(scorer, samples, ask, room=HEADSET):
    scene = Scene(room, len(samples) / RATE_HZ + 3.5)
    scene.add(samples, 1.0)
    return [heard.answer.result for heard in scene.listen(LiveScorer(scorer), [ask], 0.6)]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("audio/speechocean762/000560086.opus", "teddy can see the car"),
        ("../faults/sounds/a-big-rock-with-a-pause.wav", "a big rock"),
    ],
)
def test_a_hesitation_does_not_end_a_sentence(scorer, file, text):
    samples = read_recording(real.FOLDER / file)
    [result] = answers(scorer, samples, ask_for(text))
    assert result.verdict.judged
    assert result.score == pytest.approx(scorer.score(samples, text).score, abs=12)


@pytest.mark.slow
def test_an_r_that_the_child_never_reached_is_not_an_error(scorer):
    sentences = [each for each in real.childrens_sentences("train") if real.has_r(each.text.split()[-1])]
    broken = [(replace(each, end_s=each.joints_s[-1]).samples(), each.text) for each in sentences[::25]]
    results = [result for samples, text in broken for result in answers(scorer, samples, ask_for(text))]
    assert not any(result.verdict.judged for result in results)
    assert Reason.UNFINISHED in [result.reason for result in results]


@pytest.mark.slow
def test_family_talk_is_not_judged(scorer):
    talk = [each.samples() for each in real.talk("train")[::210]]
    results = [result for each in talk for result in answers(scorer, each, ask_for("ring"), LIVING_ROOM)]
    assert len(results) >= len(talk)
    assert not any(result.verdict.judged for result in results)


@pytest.mark.parametrize(("ending", "is_good"), [("heard", True), ("hud", False)])
def test_a_glide_of_five_seconds_with_a_breath_in_it_is_one_judged_try(scorer, ending, is_good):
    vowels = real.recordings("train", "hillenbrand", children=True)
    own = {each["text"]: each for each in vowels if each["speaker"] == vowels[0]["speaker"]}
    eee, rrr = (real.held(own[text], 2.3) for text in ("heed", ending))
    glide = np.concatenate([eee / eee.std(), np.zeros(6400, np.float32), rrr / rrr.std()])
    [result] = answers(scorer, glide, ask_for("eee-rrr", "IY1 R", held=True))
    assert (result.verdict == "good", result.verdict.judged) == (is_good, True)
    assert result.nearness is not None


def test_a_bark_is_no_miss_at_a_held_r_but_a_childs_vowel_is(scorer):
    def is_judged(samples):
        return any(each.verdict.judged for each in answers(scorer, samples, ask_for("rrr", held=True)))

    barks = (real.read(each) for each in real.noises("dev", "dog"))
    loudest = [real.faded(each[max(np.abs(each).argmax() - 2000, 0) :][:8000]) for each in barks]
    vowels = [each for each in real.recordings("dev", "hillenbrand", children=True) if each["text"] == "hood"]
    assert len(loudest) >= 2 and not any(map(is_judged, loudest))
    assert all(is_judged(real.held(each, 0.8)) for each in vowels[:5])
