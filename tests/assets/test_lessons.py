"""What lessons and listening trials show and play."""

from itertools import pairwise
from statistics import fmean

import pytest

from roarbit.practice import built_in, model_file
from roarbit.practice.content.catalogue import distorted_words, step_prompt
from roarbit.practice.content.speech import all_lines, distortion_path
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.sounds import taught_sounds, teaching_of
from roarbit_scoring.phonetics.teaching import mouth_of

STEP = RATE_HZ // 20


def meter(scorer, step, sound):
    """Every 50 ms of a step's model."""
    samples = read_recording(model_file(step_prompt(step, sound)))
    return [scorer.meter(samples[:end], sound=sound) or 0 for end in range(3 * STEP, len(samples), STEP)]


@pytest.mark.parametrize("sound", taught_sounds())
def test_every_guide_has_its_poses_and_lines(sound):
    teaching, mouth = teaching_of(sound), mouth_of(sound)
    guides = teaching.guides.values()
    poses = {*teaching.tongues, *(name for guide in guides for name in (guide.start, guide.pose))}
    lines = {each.line for each in (*guides, *teaching.all_steps)} | {f"part.{part}" for part in mouth.parts}
    assert poses - {"rest", None} - set(mouth.poses) == set()
    assert lines - {""} - set(all_lines()) == set()


def test_a_held_r_is_held_for_half_a_second(scorer):
    sound = "r"
    held = {step.text: step for step in teaching_of(sound).all_steps if step.held}
    assert [
        text for text, step in held.items() if sum(each >= 70 for each in meter(scorer, step, sound)) < 10
    ] == []


@pytest.mark.parametrize("route", ["from_l", "from_ee", "from_ah", "from_sh"])
def test_a_glide_dwells_on_its_starting_sound(scorer, route):
    readings = meter(scorer, teaching_of("r").guides[route].steps[0], "r")
    assert max(readings[:7]) < 45
    assert fmean(readings[-12:-4]) > 75


def test_every_vocalic_context_of_one_syllable_has_a_pair_that_a_young_child_knows():
    rare = teaching_of("r").rare_twins
    pairs = [
        each for each in built_in("r", pairs=True) if not {word.text for word in each.with_twins} & set(rare)
    ]
    assert {each.contexts[0] for each in pairs} >= {"stressed_er", "ar", "or", "air", "ear", "ire"}


def test_only_the_right_take_passes_and_the_wrong_ones_grow_subtler(scorer):
    nearness = {subtlety: [] for subtlety in (1, 2, 3, 0)}
    for word in distorted_words("r"):
        for voice in range(teaching_of("r").distorted_voices):
            for subtlety, values in nearness.items():
                samples = read_recording(distortion_path(word, voice, subtlety))
                result = scorer.score(samples, word.text, pronunciation=word.pronunciation)
                assert (result.verdict == "good") == (subtlety == 0), (word.text, voice, subtlety)
                values += [result.nearness] * result.verdict.judged
    assert all(fmean(subtler) > fmean(plainer) + 5 for plainer, subtler in pairwise(nearness.values()))
