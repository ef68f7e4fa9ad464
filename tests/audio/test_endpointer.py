"""The live path, with the game's own voices: voice 0 is the model, and voice 1 stands for the child."""

from dataclasses import replace

import numpy as np
import pytest
import soxr

from roarbit.audio.echo import PlayedSounds
from roarbit.audio.endpointer import Endpointer, Fault
from roarbit.audio.frames import Framer, SoundBlock
from roarbit.practice import line_file
from roarbit.turns.live_scorer import LiveScorer
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.results import Reason
from tests.support.rooms import HEADSET, LIVING_ROOM, Scene, ask_for, span_s
from tests.support.speech import silence, spoken


@pytest.fixture
def live(scorer):
    return LiveScorer(scorer)


def child(text):
    return spoken(text, 1, margin_s=0)


def talk():
    return np.concatenate([read_recording(line_file(line)) for line in ("still_there", "choose_planet") * 3])


def verdicts(scene, live, text, from_s=0.6):
    return [heard.answer.result.verdict for heard in scene.listen(live, [ask_for(text)], from_s)]


def scene_with(samples, room=LIVING_ROOM, at_s=1.0, **how):
    scene = Scene(room, at_s + len(samples) / RATE_HZ + 1.6)
    scene.add(samples, at_s, **how)
    return scene


@pytest.mark.parametrize("word", ["ring", "truck", "frog", "brother", "car"])
def test_a_word_is_judged_once_and_soon_after_its_end(live, word):
    [heard] = scene_with(child(word), HEADSET).listen(live, [ask_for(word)], 0.6)
    assert heard.answer.result.verdict == "good"
    assert -0.1 < heard.at_s - 1 - span_s(child(word))[1] < 0.3


def test_a_slow_r_and_a_pause_of_a_second_do_not_end_the_word(live):
    said = np.concatenate([child("rrr"), silence(0.8), child("red")])
    [heard] = scene_with(said, HEADSET).listen(live, [ask_for("red")], 0.6)
    assert heard.answer.result.verdict == "good"
    assert heard.at_s > 0.8 + len(said) / RATE_HZ


def test_a_phrase_is_not_cut_at_a_pause_before_its_r(live):
    said = np.concatenate([child("white"), silence(0.8), child("car")])
    assert verdicts(scene_with(said), live, "white car") == ["good"]


@pytest.mark.parametrize(("rate_hz", "kept_hz"), [(8000, 8000), (22_050, 22_050), (44_100, 32_000)])
def test_any_rate_one_live_channel_an_offset_and_a_quiet_microphone_score_as_usual(live, rate_hz, kept_hz):
    sound = soxr.resample(scene_with(child("ring")).sound, RATE_HZ, rate_hz) * 0.1 + 0.2
    asks, framer, endpointer = [ask_for("ring")], Framer(rate_hz), Endpointer(PlayedSounds(), rate_hz)
    endpointer.expect(live.expectation(asks), 0.6)
    frames = framer.cut(SoundBlock(np.column_stack([0 * sound, sound]), len(sound) / rate_hz))
    [utterance] = filter(None, map(endpointer.feed, frames))
    assert live.answer(asks, utterance).result.verdict == "good"
    assert utterance.rate_hz == kept_hz
    assert len(utterance.recording) / kept_hz == pytest.approx(len(utterance.samples) / RATE_HZ, abs=1e-3)


def test_a_loud_hum_on_the_other_channel_does_not_hide_the_word():
    said = np.concatenate([silence(0.5), child("ring"), child("ring")]) * 0.2
    hum = (0.3 * np.sin(2 * np.pi * 60 * np.arange(len(said)) / RATE_HZ)).astype(np.float32)
    framer, blocks = Framer(RATE_HZ), np.array_split(np.column_stack([hum, said]), len(said) // 160)
    heard = np.concatenate([frame.samples for block in blocks for frame in framer.cut(SoundBlock(block, 0))])
    second = slice(len(said) - len(child("ring")), len(heard))
    assert np.array_equal(heard[second], said[second])


def test_frames_keep_even_time_when_blocks_come_in_bursts():
    framer, block = Framer(48_000), np.zeros((480, 1), np.float32)
    frames = [frame for at in range(60) for frame in framer.cut(SoundBlock(block, (at // 12 + 1) * 0.12))]
    assert [frame.at_s for frame in frames[12:]] == pytest.approx(np.arange(13, 61) / 100)


@pytest.mark.parametrize("space_bar", [False, True])
@pytest.mark.parametrize("late_s", [0.02, 0.35, 0.75, 1.5])
def test_the_games_own_voice_is_never_an_answer_and_its_delay_is_learned(live, late_s, space_bar):
    scene = Scene(LIVING_ROOM, 4.5)
    ear_s = scene.play(spoken("ring", margin_s=0), 0.5, late_s=late_s, db=6)
    if space_bar:
        scene.hold(ear_s - 0.3, ear_s + 1.6)
    assert verdicts(scene, live, "ring", ear_s) == []
    assert scene.endpointer.echoes.late_s == pytest.approx(late_s + 0.01, abs=0.02)


@pytest.mark.parametrize("late_s", [0.02, 0.75])
@pytest.mark.parametrize(("said", "verdict"), [("ring", "good"), ("wing", "not_yet")])
def test_an_answer_that_starts_as_the_model_dies_away_is_judged_by_itself(live, late_s, said, verdict):
    scene = Scene(LIVING_ROOM, 4.5)
    ear_s = scene.play(spoken("ring", margin_s=0), 0.5, late_s=late_s)
    scene.add(child(said), ear_s + late_s - 0.1 - span_s(child(said))[0])
    assert verdicts(scene, live, "ring", ear_s) == [verdict]


def test_with_headphones_an_answer_is_not_taken_for_the_model(live):
    scene, model = scene_with(child("ring"), HEADSET, at_s=1.1), spoken("ring", margin_s=0)
    scene.at(0.5, lambda _: scene.echo.played(model, 0.5))
    assert verdicts(scene, live, "ring", 0.5 + len(model) / RATE_HZ) == ["good"]
    assert scene.endpointer.echoes.late_s is None


def test_a_word_begun_long_before_listening_is_not_judged(live):
    said = np.concatenate([child("rrr")[:14_000], child("wing")[1000:]])
    assert verdicts(scene_with(said), live, "ring", 1.9) == ["unusable"]


def test_lost_samples_and_heavy_clipping_are_faults(live):
    scene, asks = scene_with(child("ring")), [ask_for("ring")]
    scene.lost_at_s = 1.3
    assert scene.first(live, asks, 0.6).answer.result.reason == Fault.LOST_SAMPLES
    assert scene_with(child("ring"), db=30).first(live, asks, 0.6).answer.result.reason == Reason.CLIPPED


def test_a_shouted_miss_is_asked_for_again(live):
    scene = scene_with(child("wing"))
    scene.sound = 1.1 * np.tanh(2 * scene.sound / np.abs(scene.sound).max())
    assert verdicts(scene, live, "ring") == ["unusable"]


def test_a_television_is_never_judged_even_when_it_says_the_word(live):
    programme = np.concatenate([talk()[:70_000], spoken("ring", margin_s=0.1), talk()[:30_000]])
    assert not any(verdict.judged for verdict in verdicts(scene_with(programme), live, "ring", 4))


@pytest.mark.parametrize(("said", "verdict"), [("red", "good"), ("wed", "unusable")])
def test_over_a_television_a_good_try_counts_and_a_miss_is_asked_for_again(live, said, verdict):
    scene = scene_with(child(said), at_s=4.0)
    scene.add(talk(), 0, db=-17)
    assert scene.first(live, [ask_for("red")], 3.6).answer.result.verdict == verdict


def test_an_answer_after_a_parents_remark_is_judged_by_itself(live):
    scene = scene_with(child("wake"), at_s=3.2)
    scene.add(talk()[:26_000], 1.0)
    assert verdicts(scene, live, "rake") == ["not_yet"]


def test_the_talk_key_takes_everything_while_it_is_down(live):
    scene = Scene(LIVING_ROOM, 4.5)
    scene.add(child("ring"), 1.0)
    scene.hold(0.9, 3.5)
    [heard] = scene.listen(live, [ask_for("ring")], 0.6)
    assert (heard.answer.result.verdict, heard.at_s) == ("good", pytest.approx(3.7, abs=0.06))


@pytest.mark.parametrize(
    ("said", "meant", "verdict"),
    [("ring", "ring", "good"), ("wing", "ring", "not_yet"), ("tiger", "tiger", "good")],
)
def test_the_prompt_that_was_said_is_chosen_even_if_its_r_is_wrong(live, said, meant, verdict):
    answer = scene_with(child(said)).first(live, [*map(ask_for, ("frog", "ring", "tiger"))], 0.6).answer
    assert (answer.ask.prompt.text, answer.result.verdict) == (meant, verdict)


def test_between_two_prompts_that_fit_alike_nothing_is_guessed(live):
    asks = [ask_for("ring"), replace(ask_for("ring"), strictness=1)]
    assert scene_with(child("ring")).first(live, asks, 0.6).answer.result.reason == Reason.UNCLEAR


@pytest.mark.parametrize("clicks", [2, 5])
def test_clicks_before_a_soft_word_do_not_hide_it(live, clicks):
    scene = scene_with(child("ring"), HEADSET, at_s=1.25, db=-14)
    for at in range(clicks):
        start = round((0.7 + 0.1 * at) * RATE_HZ) - 20
        scene.sound[start : start + 40] += 0.8 * np.random.default_rng(at).uniform(-1, 1, 40)
    assert verdicts(scene, live, "ring") == ["good"]


def test_the_network_hears_an_answer_once_for_both_its_end_and_its_verdict(live, monkeypatch):
    heard, listen = [], live.scorer.listen
    monkeypatch.setattr(
        live.scorer, "listen", lambda samples: heard.append(samples.tobytes()) or listen(samples)
    )
    answer = scene_with(child("ring"), HEADSET).first(live, [ask_for("ring")], 0.6)
    assert heard.count(answer.utterance.samples.tobytes()) == 1
    assert answer.answer.result == live.scorer.score(answer.utterance.samples, "ring")
