"""Measures the parts of the scorer that follow one speaker over many tries, on the report speakers."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.verdict.adaptation import Heard, RatedTry, adapt_heard, hear_try
from roarbit_scoring.verdict.voices import FEWEST_USUAL, is_other_voice, voice_of
from training import corpus
from training.corpus import Role
from training.sets import Clip, Sets

_RATINGS = (0, 10, 20, 30, 40, 60)
_DRAWS = 12
# The highest F3, over the norm, that each simulated rater accepts.
_RATERS = {"strict": 1.08, "lenient": 1.38}
_SLIPS = 0.03


def voices_by_speaker(scorer: Scorer, recordings: list, role: Role) -> dict[tuple, list]:
    voices = defaultdict(list)
    for token in Sets(recordings, role).tokens:
        who = token.recording
        if len(voices[key := (who.speaker, who.age, who.sex)]) < 40:
            voices[key].append(voice_of(scorer.ear.network.frames(np.pad(token.samples, RATE_HZ // 4))))
    return voices


def other_voices(work: Path) -> None:
    """Each adult's words against each child's usual voice, and against the child's age alone."""
    voices = voices_by_speaker(Scorer.load(), corpus.load(work), "report")
    children = {who: own for who, own in voices.items() if (who[1] or 99) <= 12 and len(own) > FEWEST_USUAL}
    groups = {
        name: [
            voice
            for (_, age, sex), own in voices.items()
            if (age or 99) >= 18 and sex == wanted
            for voice in own
        ]
        for name, wanted in (("men", "m"), ("women", "f"))
    }
    print(f"{len(children)} children aged 6-12")
    for known in (FEWEST_USUAL, 0):
        for name, others in (*groups.items(), ("the child's own", None)):
            flags = [
                is_other_voice(voice, own[:known], age=age)
                for (_, age, _), own in children.items()
                for voice in others or own[FEWEST_USUAL:]
            ]
            words = len(others or flags)
            print(f"after {known} tries, {name}: {np.mean(flags):.1%} flagged ({words} words)")


def tries_by_speaker(scorer: Scorer, sets: Sets) -> list[list[tuple[Heard, float]]]:
    """Each try with its F3 over the norm: real r's, the same with F3 raised, and real w's."""
    clips: list[Clip] = [*sets.raised_f3(700), *sets.w_for_r(sets.natives, 300)]
    speakers = defaultdict(list)
    for clip in clips:
        rated = RatedTry(
            np.pad(clip.samples, RATE_HZ // 4), clip.word, clip.pronunciation or None, "r", None, 0
        )
        if heard := hear_try(scorer, rated, clip.age):
            speakers[clip.speaker].append((heard, np.inf if clip.rating is None else 2 - clip.rating))
    return [tries for tries in speakers.values() if len(tries) >= 2 * max(_RATINGS)]


def simulate(speakers: list[list[tuple[Heard, float]]]) -> None:
    rng = np.random.default_rng(0)
    print(f"{len(speakers)} speakers, {sum(map(len, speakers))} tries")
    for rater, most in _RATERS.items():
        outcomes = defaultdict(list)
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
                fitted = adapt_heard(rated[:count], "", "r").adaptation
                outcomes[count] += [
                    (
                        (fitted.adjust(each.quality, each.region) if fitted else each.quality) >= 0,
                        each.accepted,
                    )
                    for each in truth
                    if each.word not in rated_words
                ]
        for count, pairs in outcomes.items():
            praised, accepted = np.array(pairs).T
            agreed, false_praise = np.mean(praised == accepted), np.mean(praised[~accepted])
            print(f"{rater}, {count} ratings: agreement {agreed:.1%}, false praise {false_praise:.1%}")


def adaptation(work: Path) -> None:
    simulate(tries_by_speaker(Scorer.load(), Sets(corpus.load(work), "report")))
