"""What lessons and listening trials show and play."""

from itertools import pairwise
from statistics import fmean

import pytest

from roarbit.practice import Level, built_in, model_file, picture_file
from roarbit.practice.content.catalogue import distorted_words, reason_to_say, step_prompt
from roarbit.practice.content.pictures import character_picture
from roarbit.practice.content.speech import all_lines, distorted_voices, distortion_path, line_variants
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
    causes, steps = teaching.causes.values(), teaching.all_steps
    poses = {*teaching.tongues, *(each.pose for each in (*guides, *causes)), *(each.start for each in guides)}
    parts = {*mouth.parts, *(each.names for each in guides if each.names)}
    lines = {line for each in (*guides, *causes) for line in line_variants(each.line)}
    assert poses - {"rest", None} - set(mouth.poses) == set()
    assert (lines | {f"part.{part}" for part in parts}) - set(all_lines()) == set()
    assert all(len(line_variants(guide.line)) == 3 for guide in guides if not guide.steps)
    assert {name for cause in causes for name in cause.routes} | {*teaching.first_cues} <= set(
        teaching.guides
    )
    assert set(teaching.easy_words) <= set(teaching.words)
    assert all(picture_file(character_picture(step.comes_from)) for step in steps if step.comes_from)


@pytest.mark.parametrize("sound", taught_sounds())
def test_every_step_and_syllable_has_a_picture_and_a_reason(sound):
    steps = [(step_prompt(step, sound), step) for step in teaching_of(sound).all_steps]
    syllables = built_in(sound, levels=[Level.SYLLABLE])
    for prompt, step in (
        *steps,
        *((each, None) for each in (*syllables, *built_in(sound, levels=[Level.SOUND]))),
    ):
        assert picture_file(prompt.picture).is_file(), prompt.text
        assert (reason := reason_to_say(prompt, step)) and set(reason) <= set(all_lines()), prompt.text
    assert len({each.picture for each in syllables}) == len(syllables)


def test_the_nose_is_open_for_ng_and_the_tip_is_behind_the_lower_teeth_for_k():
    k, ng = (mouth_of("k").pose(name) for name in ("back_up", "ng"))
    assert (ng.nasal, k.nasal) == (1, 0)
    assert k.tip[0] < 293 and k.tip[1] > 205 + 36 * k.jaw + 15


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
        assert len(distorted_voices(word)) >= 3
        for voice in distorted_voices(word):
            for subtlety, values in nearness.items():
                samples = read_recording(distortion_path(word, voice, subtlety))
                result = scorer.score(samples, word.text, pronunciation=word.pronunciation)
                assert (result.verdict == "good") == (subtlety == 0), (word.text, voice, subtlety)
                values += [result.nearness] * result.verdict.judged
    assert all(fmean(subtler) > fmean(plainer) + 5 for plainer, subtler in pairwise(nearness.values()))
