"""Fits the regressions on the calibration speakers."""

import csv
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from roarbit.practice import built_in
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.papers.yeung import TEMPLATES
from roarbit_scoring.phonetics.sounds import sound_named, sound_names
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.calibration import Regression
from roarbit_scoring.verdict.hearing import Ear
from roarbit_scoring.verdict.identity import Match
from roarbit_scoring.verdict.methods import OWN_METHOD, Methods, regression_name
from training.identity import differences

# Each weight may only have its natural sign, so that no quirk of the stand-ins can reward an error.
_SIGNS = {"peak": 1, "share": 1, "attempted": 1, "margin": 1, "exemplar_distance": -1, "noise_db": 1}
_FORMANT_SIGNS = {"f3_share": -1, "f3_over_norm": -1, "f3_over_f2": -1}
# A fit to right and wrong cannot learn that w is further from r than a weak r is, since both are wrong.
_SUBSTITUTION_WEIGHT = 1.0
_RIDGE = 3e-3
# Learners' "good" r's are weak, and so are many brief ones: neither may move the line.
_NOT_FOR_QUALITY = ("children-r-w", "expert-ratings", "learners-words", "learners-sentences", "native-brief")
_FALSE_PRAISE = 0.015
_NOT_FOR_THE_LINE = "noisy-raised-f3"  # it limits the allowance for noise
_METHODS = (OWN_METHOD, "star", "yeung")


@dataclass
class Row:
    set: str
    sound: str
    expect: str
    rating: float | None
    same: list[Match]
    """The clip against its own prompt, if that is what was said."""
    other: list[Match]
    """The clip against prompts that it is not."""
    kind: str = ""
    values: dict[str, dict[str, float]] = field(default_factory=dict)
    """What each method's regression reads, if the clip can teach the regressions."""


def _prompt(case: dict[str, str]) -> Transcription:
    return transcribe(case["word"], case["sound"], case["pronunciation"] or None)


def read_rows(ear: Ear, methods: Methods, file: Path) -> list[Row]:
    with file.open(encoding="utf-8") as opened:
        cases = [case for case in csv.DictReader(opened) if case["set"] != "spoiled"]
    games = [
        transcribe(each.text, sound, each.pronunciation)
        for sound in sound_names()
        for each in built_in(sound)
    ]
    pools, rng, rows = (games, list(map(_prompt, cases))), random.Random(0), []
    for case in cases:
        frames = ear.network.frames(read_recording(file.parent / case["file"]))
        if not usability.has_speech(frames):
            continue
        prompt, rating = _prompt(case), float(case["rating"]) if case["rating"] else None
        heard = ear.hear(frames, prompt, age=float(case["age"]))
        rows.append(row := Row(case["set"], case["sound"], case["expect"], rating, [], []))
        if row.expect in ("other", "noise"):
            row.other.append(heard.match)
            continue
        row.same.append(heard.match)
        for wrong in map(rng.choice, pools):
            if differences(wrong.variants[0], prompt.variants[0]) >= 2:
                row.other.append(Match.of(ear.align(frames, wrong), wrong.sound))
        if row.set not in _NOT_FOR_QUALITY and len(heard.evidence) == 1:
            row.kind = heard.evidence[0].place.kind
            row.values = {
                name: methods.reweigh(heard, name, row.sound).evidence[0].values for name in _METHODS
            }
    return rows


def fit_logistic(
    values: Sequence[dict[str, float]],
    wanted: Sequence[float],
    weights: np.ndarray,
    signs: dict[str, int],
    kinds: Sequence[str] = (),
) -> Regression:
    features = np.array([[each[name] for name in signs] for each in values])
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    names = sorted(set(kinds))
    one_hot = np.array([[kind == name for name in names] for kind in kinds]).reshape(len(values), len(names))
    design = np.column_stack([np.ones(len(values)), (features - centre) / spread, one_hot])
    weights, ridge = weights / weights.sum(), _RIDGE * (np.arange(design.shape[1]) > 0)

    def loss(fit: np.ndarray) -> tuple[float, np.ndarray]:
        z = design @ fit
        value = weights @ (np.logaddexp(0, z) - np.multiply(wanted, z)) + ridge @ fit**2 / 2
        return value, design.T @ (weights * (expit(z) - wanted)) + ridge * fit

    free = (None, None)
    bounds = [
        free,
        *({1: (0, None), -1: (None, 0), 0: free}[sign] for sign in signs.values()),
        *[free] * len(names),
    ]
    fit = minimize(loss, np.zeros(design.shape[1]), jac=True, bounds=bounds).x
    slopes = fit[1 : 1 + len(signs)] / spread
    return Regression(
        float(fit[0] - slopes @ centre),
        {name: round(slope, 4) for name, slope in zip(signs, slopes.tolist(), strict=True) if slope},
        dict(zip(names, fit[1 + len(signs) :].round(4).tolist(), strict=True)),
    )


def _balanced(rows: Sequence[Row]) -> np.ndarray:
    """Large sets count for more than small ones, but not in proportion."""
    counts = Counter((row.set, row.expect) for row in rows)
    return np.array([counts[row.set, row.expect] ** -0.5 for row in rows])


def _with_line_at(regression: Regression, line: float) -> Regression:
    return Regression(round(regression.intercept - float(line), 4), regression.weights, regression.offsets)


def _wanted(row: Row) -> float:
    if row.set == "raised-f3" and not row.expect:
        return float(np.clip((1.25 - (2 - row.rating)) / 0.2, 0, 1))
    return float(row.expect == "good")


def _signs(sound: str, method: str) -> dict[str, int]:
    if method == OWN_METHOD:
        return _SIGNS | (_FORMANT_SIGNS if sound_named(sound).has_formants else {})
    names = (f"ratio_{name}" for name in sound_named(sound).star_rivals)
    return dict.fromkeys(names if method == "star" else (f"template_{n + 1}" for n in range(TEMPLATES)), 0)


def fit_quality(rows: Sequence[Row], sound: str, method: str) -> Regression:
    rows = [row for row in rows if row.sound == sound and row.values]
    fitted = fit_logistic(
        [row.values[method] for row in rows],
        [_wanted(row) for row in rows],
        _balanced(rows),
        _signs(sound, method),
        [row.kind for row in rows],
    )
    if method == OWN_METHOD:
        fitted = replace(fitted, weights={**fitted.weights, "substitution": _SUBSTITUTION_WEIGHT})
    errors = [
        fitted(row.values[method], row.kind)
        for row in rows
        if row.expect == "error" and row.set != _NOT_FOR_THE_LINE
    ]
    return _with_line_at(fitted, np.quantile(errors, 1 - _FALSE_PRAISE))


def fit_all(rows: Sequence[Row]) -> dict[str, Regression]:
    pairs = product(sound_names(), _METHODS)
    return {regression_name(sound, method): fit_quality(rows, sound, method) for sound, method in pairs}
