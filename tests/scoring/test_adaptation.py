import numpy as np
import pytest

from roarbit_scoring.verdict.adaptation import Adaptation, RatedTry, adapt_heard


def tries_of(accepts, seed=0, count=24):
    """Tries of evenly spread quality, rated by `accepts(quality, rng)`."""
    rng = np.random.default_rng(seed)
    voice = rng.normal(size=384)
    regions = (voice + rng.normal(size=(count, 384))).astype(np.float32)
    return [
        RatedTry(f"word {at % 12}", quality, region / np.linalg.norm(region), 70, bool(accepts(quality, rng)))
        for at, (quality, region) in enumerate(
            zip(rng.permutation(np.linspace(-5, 5, count)), regions, strict=True)
        )
    ]


def adapted_to(line):
    tries = tries_of(lambda quality, _: quality > line)
    fit = adapt_heard(tries, "v", "r")
    assert fit.after.agreed > fit.before.agreed
    return lambda quality: Adaptation.from_json(fit.adaptation.to_json()).adjust(quality, tries[0].region, 70)


def test_the_pass_line_rises_to_a_strict_slps():
    adjust = adapted_to(2)
    assert adjust(1) < 0 < adjust(3)


def test_an_slp_who_wants_a_stronger_sound_than_the_judge_can_tell_is_followed_by_nearness():
    nearness = np.linspace(45, 95, 24)
    tries = [
        each._replace(quality=3, nearness=near, accepted=bool(near > 72))
        for each, near in zip(tries_of(lambda *_: True), nearness, strict=True)
    ]
    adaptation = adapt_heard(tries, "v", "r").adaptation
    assert adaptation.adjust(3, tries[0].region, 60) < 0 < adaptation.adjust(3, tries[0].region, 85)


def test_the_pass_line_falls_only_a_little_for_a_lenient_slp():
    adjust = adapted_to(-3)
    assert adjust(-1) < 0 < adjust(-0.5)


def test_ratings_that_are_all_wrong_change_nothing():
    assert adapt_heard(tries_of(lambda *_: False, count=10), "v", "r").adaptation is None


def test_careless_ratings_are_hardly_ever_adopted():
    fits = [adapt_heard(tries_of(lambda _, rng: rng.random() < 0.5, seed), "v", "r") for seed in range(60)]
    assert sum(fit.adaptation is not None for fit in fits) <= 1


@pytest.mark.parametrize("text", ["", "[]", '{"scorer_version": "v"}'])
def test_a_damaged_adaptation_is_refused(text):
    with pytest.raises(ValueError, match=r"damaged|Expecting"):
        Adaptation.from_json(text)
