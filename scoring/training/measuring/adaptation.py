"""Simulates SLPs who rate a speaker's attempts, and measures the adapted scorer on other words."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.adapting import RatedAttempt, hear_rated
from roarbit_scoring.phonetics.sounds import Sound, sound_named, sound_names
from roarbit_scoring.verdict.adaptation import RatedTry, adapt_heard
from training.sets.clips import Speakers
from training.sets.rhotics import RhoticSets

_RATINGS = (0, 10, 20, 30, 40, 60)
_DRAWS = 6
# The highest F3, over the norm, that each simulated rater accepts.
_RATERS = {"strict": 1.08, "lenient": 1.38}
_SLIPS = 0.03


def attempts_by_speaker(
    scorer: Scorer, speakers: Speakers, sound: Sound
) -> list[list[tuple[RatedTry, float]]]:
    """Each attempt with its F3 over the norm: real r's, the same with F3 raised, and real w's."""
    sets, found = RhoticSets(speakers, sound), defaultdict(list)
    for clip in (*sets.raised_f3(900), *sets.w_for_r(300)):
        rated = RatedAttempt(
            np.pad(clip.samples, RATE_HZ // 4), clip.word, clip.pronunciation or None, None, 0
        )
        if heard := hear_rated(scorer, rated, sound=sound.name, age=clip.age):
            found[clip.speaker].append((heard, np.inf if clip.rating is None else 2 - clip.rating))
    return [attempts for attempts in found.values() if len(attempts) >= 1.5 * max(_RATINGS)]


def simulate(speakers: list[list[tuple[RatedTry, float]]]) -> None:
    rng = np.random.default_rng(0)
    print(f"{len(speakers)} speakers, {sum(map(len, speakers))} tries")
    for rater, most in _RATERS.items():
        outcomes: dict[int, list[tuple[bool, bool]]] = defaultdict(list)
        for tries in speakers * _DRAWS:
            words = sorted({heard.word for heard, _ in tries})
            rated_words = set(rng.choice(words, len(words) * 2 // 3, replace=False))
            truth = [
                tries[at][0]._replace(accepted=bool(tries[at][1] <= most))
                for at in rng.permutation(len(tries))
            ]
            rated = [
                each._replace(accepted=each.accepted != (rng.random() < _SLIPS))
                for each in truth
                if each.word in rated_words
            ]
            for count in _RATINGS:
                fitted = adapt_heard(rated[:count], "", "").adaptation
                outcomes[count] += [
                    (
                        (fitted.adjust(each.quality, each.region, each.nearness) if fitted else each.quality)
                        >= 0,
                        each.accepted,
                    )
                    for each in truth
                    if each.word not in rated_words
                ]
        for count, pairs in outcomes.items():
            praised, accepted = np.array(pairs).T
            agreed, false_praise = np.mean(praised == accepted), np.mean(praised[~accepted])
            print(f"{rater}, {count} ratings: agreement {agreed:.1%}, false praise {false_praise:.1%}")


def measure(work: Path) -> None:
    for sound in map(sound_named, sound_names()):
        if sound.formants:
            simulate(attempts_by_speaker(Scorer.load(), Speakers(work, "report"), sound))
