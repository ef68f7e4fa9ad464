"""Adapts the judge to one child's voice and one SLP's standard, using the SLP's ratings.

Accepted tries become exemplars and rejected ones rivals. The judge's quality gains two terms, and its pass
line is refitted. One is how much nearer an attempt is to the exemplars than to the rivals. The other is its
nearness, which still tells a strong sound from a fair one where the judge is sure of both.
"""

import json
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.exemplars import distance

FEWEST_TRIES = 10
_FEWEST_OF_EACH = 2  # of accepted tries, and of rejected ones
_MOST_TEMPLATES = 12  # of each kind
_REGION_SIZE = 384
_LEAST_AUC = 0.8  # ratings that follow the evidence less than this are careless, or about something else
_MOST_SHIFT = 6.0  # no ratings can move an attempt further than this from the general judge's quality
# The limit towards praise is tighter, since a few rejected tries cannot show what a lower line would pass.
_MOST_LENIENCY = 0.75
_LIKENESS_PRIOR_SD = 4.0
_LINE_PRIOR_SD = 3.0
_NEARNESS_PRIOR_SD = 2.0
_USUAL_NEARNESS, _NEARNESS_STEP = 70, 10
_CAUTIONS = (0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0)
_SHARPNESS = 1.5  # an SLP's line is sharper than the general regression's odds


class Agreement(NamedTuple):
    n: int
    agreed: int
    false_praise: int


@dataclass(frozen=True, eq=False)
class Adaptation:
    scorer_version: str
    sound: str
    shift: float
    likeness_weight: float
    nearness_weight: float
    accepted: Floats
    rejected: Floats

    @cached_property
    def name(self) -> str:
        return f"{zlib.crc32(self.to_json().encode()):08x}"

    def suits(self, version: str, sound: str) -> bool:
        """Whether it was fitted for this model. Its templates mean nothing to another network."""
        return (self.scorer_version, self.sound) == (version, sound)

    def adjust(self, quality: float, region: Floats, nearness: float) -> float:
        change = self.shift + self.likeness_weight * _likeness(region, self.accepted, self.rejected)
        change += self.nearness_weight * (nearness - _USUAL_NEARNESS) / _NEARNESS_STEP
        return quality + min(max(change, -_MOST_SHIFT), _MOST_LENIENCY)

    def to_json(self) -> str:
        templates = {name: (getattr(self, name) * 1000).round().astype(int).tolist() for name in _KINDS}
        return json.dumps({name: getattr(self, name) for name in _SCALARS} | templates, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Adaptation":
        try:
            stored = {"nearness_weight": 0} | json.loads(text)  # releases before 0.4 stored none
            version, sound, *weights = (kind(stored[name]) for name, kind in _SCALARS.items())
            accepted, rejected = (
                (np.array(stored[name], float) / 1000).astype(np.float32) for name in _KINDS
            )
        except (KeyError, TypeError, OverflowError, RecursionError) as error:
            raise ValueError("the adaptation is damaged") from error
        for templates in (accepted, rejected):
            sized = templates.shape[1:] == (_REGION_SIZE,) and len(templates) <= _MOST_TEMPLATES
            if not (sized and np.abs(templates).max() <= 1 and math.isfinite(sum(weights))):
                raise ValueError("the adaptation is damaged")
        shift, by_likeness, by_nearness = weights
        return cls(version, sound, shift, by_likeness, by_nearness, accepted, rejected)


_SCALARS = {
    "scorer_version": str,
    "sound": str,
    "shift": float,
    "likeness_weight": float,
    "nearness_weight": float,
}
_KINDS = ("accepted", "rejected")


@dataclass(frozen=True)
class Fit:
    adaptation: Adaptation | None
    """None if the fit should not be used."""
    before: Agreement
    after: Agreement
    """Cross-validated: each word is judged by an adaptation fitted to the other words."""
    reason: str


class RatedTry(NamedTuple):
    """A rated try, reduced to its weakest taught sound."""

    word: str
    quality: float
    region: Floats
    nearness: float
    accepted: bool


def _likeness(region: Floats, accepted: Floats, rejected: Floats) -> float:
    return distance(region, rejected) - distance(region, accepted)


def _templates(tries: Sequence[RatedTry]) -> tuple[Floats, Floats] | None:
    accepted, rejected = ([each.region for each in tries if each.accepted is kind] for kind in (True, False))
    if not accepted or not rejected:
        return None
    return np.array(accepted[-_MOST_TEMPLATES:]), np.array(rejected[-_MOST_TEMPLATES:])


def _fit(tries: Sequence[RatedTry], version: str, sound: str) -> Adaptation | None:
    """Estimates the shift and the two weights as posterior means over a grid."""
    templates = _templates(tries)
    if templates is None:
        return None
    likeness = np.zeros(len(tries))
    # A try is always near its own word's templates, so it is compared with those of the other words.
    for word in {each.word for each in tries}:
        if others := _templates([each for each in tries if each.word != word]):
            for at, each in enumerate(tries):
                if each.word == word:
                    likeness[at] = _likeness(each.region, *others)
    grids = np.meshgrid(
        np.linspace(-_MOST_SHIFT, _MOST_SHIFT, 25), np.linspace(0, 12, 5), np.linspace(0, 4, 6)
    )
    nearness = (np.array([each.nearness for each in tries]) - _USUAL_NEARNESS) / _NEARNESS_STEP
    change = np.stack(grids, axis=-1) @ np.array([np.ones(len(tries)), likeness, nearness])
    quality = np.array([each.quality for each in tries]) + change.clip(-_MOST_SHIFT, _MOST_SHIFT)
    signs = np.array([1 if each.accepted else -1 for each in tries])
    slip = 0.02  # anyone hits the wrong key now and then
    likely = np.log(slip + (1 - 2 * slip) / (1 + np.exp(-_SHARPNESS * signs * quality))).sum(axis=-1)
    priors = (_LINE_PRIOR_SD, _LIKENESS_PRIOR_SD, _NEARNESS_PRIOR_SD)
    likely -= sum((grid / prior) ** 2 for grid, prior in zip(grids, priors, strict=True)) / 2
    posterior = np.exp(likely - likely.max())
    shift, by_likeness, by_nearness = (round(float(np.average(each, weights=posterior)), 3) for each in grids)
    return Adaptation(version, sound, shift, by_likeness, by_nearness, *templates)


def _agreement(tries: Sequence[RatedTry], qualities: Sequence[float]) -> Agreement:
    pairs = [(quality >= 0, each.accepted) for each, quality in zip(tries, qualities, strict=True)]
    agreed = sum(praised == accepted for praised, accepted in pairs)
    return Agreement(len(pairs), agreed, sum(praised and not accepted for praised, accepted in pairs))


def adapt_heard(tries: Sequence[RatedTry], version: str, sound: str) -> Fit:
    """Fits rated tries that have been through the scorer, and says whether the fit should be used."""
    general = [each.quality for each in tries]
    before = _agreement(tries, general)
    accepted = sum(each.accepted for each in tries)
    if len(tries) < FEWEST_TRIES or min(accepted, len(tries) - accepted) < _FEWEST_OF_EACH:
        needs = f"{FEWEST_TRIES} rated tries, with {_FEWEST_OF_EACH} accepted and {_FEWEST_OF_EACH} not"
        return Fit(None, before, before, f"The scorer needs at least {needs}.")
    folds = {
        word: _fit([each for each in tries if each.word != word], version, sound)
        for word in {each.word for each in tries}
    }
    adapted = [
        fold.adjust(each.quality, each.region, each.nearness) if (fold := folds[each.word]) else each.quality
        for each in tries
    ]
    # A lenient SLP's ratings lower the line. Raise it again just enough that it adds no false praise.
    choices = {caution: _agreement(tries, np.subtract(adapted, caution).tolist()) for caution in _CAUTIONS}
    caution = next((each for each in choices if choices[each].false_praise <= before.false_praise), 0.0)
    after = choices[caution]
    kinds = np.array([each.accepted for each in tries])
    if np.mean(np.array(adapted)[kinds, None] > np.array(adapted)[~kinds]) < _LEAST_AUC:
        return Fit(None, before, after, "The ratings do not follow anything that the scorer can hear.")
    if after.agreed <= before.agreed:
        return Fit(
            None, before, after, "The scorer would agree with these ratings no better than it does now."
        )
    if after.false_praise > before.false_praise:
        return Fit(None, before, after, "The scorer would praise more of the tries that were rated wrong.")
    reason = "The scorer now agrees with more of these ratings, with no more false praise."
    fitted = _fit(tries, version, sound)
    return Fit(fitted and replace(fitted, shift=fitted.shift - caution), before, after, reason)
