"""Fits the regressions on the calibration speakers."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from roarbit_scoring import faults
from roarbit_scoring.calibration import Regression
from roarbit_scoring.evidence import Evidence
from roarbit_scoring.hearing import Ear
from roarbit_scoring.prompts import make_prompt
from roarbit_scoring.recordings import read_recording
from roarbit_scoring.sounds import facts, sound_names

# Each weight may only have its natural sign, so that no quirk of the stand-ins can reward an error.
_SIGNS = {"peak": 1, "share": 1, "attempted": 1, "margin": 1, "exemplar_distance": -1}
_FORMANT_SIGNS = {"f3_share": -1, "f3_over_norm": -1, "f3_over_f2": -1}
_RIDGE = 3e-3
# Learners' "good" r's are weak, and a spoiled attempt holds a good r: neither may move the line.
_NOT_FOR_QUALITY = ("children-r-w", "spoiled", "expert-ratings")
_FALSE_PRAISE = 0.02
_OTHER_WORDS_LET_IN = 0.025


@dataclass
class Row:
    set: str
    sound: str
    expect: str
    rating: float | None
    speaker: str
    misfit: dict[str, float]
    evidence: list[Evidence]


def read_rows(ear: Ear, cases: Path) -> list[Row]:
    rows = []
    with cases.open(encoding="utf-8") as file:
        for case in csv.DictReader(file):
            frames = ear.network.frames(read_recording(cases.parent / case["file"]))
            if faults.has_speech(frames):
                prompt = make_prompt(case["word"], case["sound"], case["pronunciation"] or None)
                heard = ear.hear(frames, prompt, age=float(case["age"]))
                rating = float(case["rating"]) if case["rating"] else None
                about = (case["set"], case["sound"], case["expect"], rating, case["speaker"])
                rows.append(Row(*about, heard.misfit, heard.evidence))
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
    bounds = [free, *((0, None) if sign > 0 else (None, 0) for sign in signs.values()), *[free] * len(names)]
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


def fit_identity(rows: Sequence[Row]) -> Regression:
    rows = [row for row in rows if row.expect != "noise" and row.set != "spoiled"]
    fitted = fit_logistic(
        [row.misfit for row in rows],
        [row.expect != "other" for row in rows],
        np.ones(len(rows)),
        dict.fromkeys(rows[0].misfit, -1),
    )
    others = [fitted(row.misfit) for row in rows if row.set == "other-word"]
    return _with_line_at(fitted, np.quantile(others, 1 - _OTHER_WORDS_LET_IN))


def _wanted(row: Row) -> float:
    if row.set == "raised-f3" and not row.expect:
        return float(np.clip((1.25 - (2 - row.rating)) / 0.2, 0, 1))
    return float(row.expect == "good")


def fit_quality(rows: Sequence[Row], sound: str) -> Regression:
    rows = [
        row
        for row in rows
        if row.sound == sound
        and row.set not in _NOT_FOR_QUALITY
        and row.expect in ("good", "error", "")
        and len(row.evidence) == 1
    ]
    fitted = fit_logistic(
        [row.evidence[0].values for row in rows],
        [_wanted(row) for row in rows],
        _balanced(rows),
        _SIGNS | (_FORMANT_SIGNS if facts(sound)["has_formants"] else {}),
        [row.evidence[0].place.kind for row in rows],
    )
    errors = [row.evidence[0] for row in rows if row.expect == "error"]
    return _with_line_at(
        fitted, np.quantile([fitted(e.values, e.place.kind) for e in errors], 1 - _FALSE_PRAISE)
    )


def fit_all(rows: Sequence[Row]) -> dict[str, Regression]:
    return {"identity": fit_identity(rows)} | {sound: fit_quality(rows, sound) for sound in sound_names()}
