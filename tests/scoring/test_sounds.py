import shutil

import numpy as np
import pytest

from roarbit_assets import ROOT
from roarbit_scoring import Scorer
from roarbit_scoring.phonetics.sounds import find_places, sound_named, sound_names
from tests.support.speech import spoken


def test_a_change_to_one_sound_leaves_the_others_versions_alone(scorer, tmp_path):
    shutil.copytree(ROOT / "model", tmp_path / "model")
    shutil.copytree(ROOT / "sounds", tmp_path / "sounds", ignore=shutil.ignore_patterns("*.ogg"))
    shutil.copy(ROOT / "sounds" / "z" / "calibration.json", tmp_path / "sounds" / "s")
    changed = Scorer.load(tmp_path)
    assert [name for name in sound_names() if changed.version_of(name) != scorer.version_of(name)] == ["s"]


@pytest.mark.parametrize(
    ("sound", "pronunciation", "contexts"),
    [
        ("s", "S IH1 S T ER0 Z", ["initial", "blend"]),
        ("z", "S IH1 Z AH0 N Z", ["medial", "blend"]),
        ("th", "DH AH0 | B AE1 TH", ["final"]),
        ("l", "L", ["alone"]),
    ],
)
def test_each_place_has_its_context(sound, pronunciation, contexts):
    assert [place.context for place in find_places(pronunciation, sound)] == contexts


def test_an_adult_judges_a_slushy_sound():
    sounds = [sound_named(name) for name in sound_names()]
    assert {each.name for each in sounds if each.needs_adult(slushy=True) and not each.needs_adult()} <= {
        "s",
        "z",
        "sh",
        "ch",
    }
    assert all(sound_named(name).needs_adult(slushy=True) for name in ("s", "z", "sh", "ch"))
    assert not sound_named("r").needs_adult(slushy=True)


def test_only_r_has_a_target_for_f3():
    assert (sound_named("r").f3_target_hz(6), sound_named("s").f3_target_hz(6)) == (2360, None)


@pytest.mark.parametrize("sound", sound_names())
def test_a_steady_hiss_is_no_sound(scorer, sound):
    hiss = np.random.default_rng(0).normal(0, 0.05, 16_000)
    assert scorer.score(hiss, sound_named(sound).alone, sound=sound).verdict != "good"


def test_a_hiss_alone_is_never_taken_for_another_voice(scorer):
    assert scorer.score(spoken("sss"), "sss", sound="s").voice == ()
    assert len(scorer.score(spoken("sun"), "sun", sound="s").voice) == 2
