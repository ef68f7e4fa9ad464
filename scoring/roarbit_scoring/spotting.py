"""Finds known words in free speech, whether or not their sound was said well."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roarbit_scoring.acoustics.network import FRAME_SAMPLES, Frames
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.align import relative_phones, state_costs
from roarbit_scoring.alignment.dtw import consecutive, warp
from roarbit_scoring.alignment.templates import EDGE, from_pronunciation, members, phone_classes
from roarbit_scoring.results import Result
from roarbit_scoring.verdict.calibration import Regression

_CREDIT_A_FRAME = 0.3
"""The nats that a word gains for each frame that it covers. Without this it would shrink to fit anywhere."""
_MOST_COST_A_PHONE = 1.5
_ODDS = Regression(-7.36, {"belief": 0.28, "cost": -2.89, "length": 4.83, "absence": -1.43, "pace": 1.63})
"""The log odds that a find is the word, from `tests.benchmarks.retelling --split train --most 400 --fit`."""
_LEAST_ODDS = 1.5
_MARGIN_FRAMES = 1
_FADE = np.linspace(0, 1, 128, dtype=np.float32)


class Find(NamedTuple):
    number: int
    """The word's index among those that were looked for."""
    first: int
    last: int
    """`first` and `last` are frame numbers."""
    gain: float
    signs: dict[str, float]
    """Evidence of whether this is the word. None of it depends on how well the sound was said."""


def find_words(frames: Frames, pronunciations: Sequence[str], sound: str) -> list[Find]:
    """The best place for each word that fits anywhere, in the order that they were said. None overlap."""
    templates = [from_pronunciation(each, sound) for each in pronunciations]
    relative = relative_phones(frames.phones)
    costs = state_costs(np.concatenate([each.states for each in templates]), relative)
    costs[np.concatenate([each.owners for each in templates]) == EDGE] = _CREDIT_A_FRAME
    rows, fits = consecutive([len(each.owners) for each in templates]), []
    for number, (template, path) in enumerate(zip(templates, warp(costs, rows), strict=True)):
        inside = template.owners[path.states] != EDGE
        (first, last), phones = path.frames[inside][[0, -1]], phone_classes(pronunciations[number])
        spent, span = costs[rows[number][path.states], path.frames][inside].sum(), relative[first : last + 1]
        others = np.delete(phones, [place.index for place in template.places])
        signs = {
            "cost": spent / len(phones),
            "length": np.log(len(phones)),
            "absence": -np.mean([np.log((span @ members(each)).max() + 1e-3) for each in others] or [0]),
            "pace": np.log(len(span) / len(phones)),
        }
        fits.append(Find(number, max(0, first - 1), last - 1, _CREDIT_A_FRAME * len(span) - spent, signs))
    found: list[Find] = []
    for fit in sorted(fits, key=lambda each: -each.gain):
        is_free = all(fit.last <= each.first or each.last <= fit.first for each in found)
        if is_free and fit.signs["cost"] <= _MOST_COST_A_PHONE:
            found.append(fit)
    return sorted(found, key=lambda each: each.first)


def cut_out(frames: Frames, find: Find) -> Floats:
    """The find's samples with a short silence around them, as if the word had been said alone."""
    start, end = max(0, find.first - _MARGIN_FRAMES), find.last + 1 + _MARGIN_FRAMES
    samples = frames.samples[start * FRAME_SAMPLES : end * FRAME_SAMPLES].copy()
    if len(samples) >= len(_FADE):
        samples[: len(_FADE)] *= _FADE
        samples[-len(_FADE) :] *= _FADE[::-1]
    return np.pad(samples, 8 * FRAME_SAMPLES)


def features_of(find: Find, result: Result) -> dict[str, float]:
    """The find's signs, plus the judge's log odds that the piece cut out is the whole word."""
    whole = result.probabilities.whole if result.probabilities else 0.0
    return find.signs | {"belief": float(np.log((whole + 1e-3) / (1 + 1e-3 - whole)))}


def is_that_word(find: Find, result: Result) -> bool:
    """Whether the find is surely the word, so that its verdict may count."""
    return result.verdict.judged and _ODDS(features_of(find, result)) >= _LEAST_ODDS
