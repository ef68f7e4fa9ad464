"""Fits a sound's regressions on the calibration speakers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.papers.yeung import TEMPLATES
from roarbit_scoring.phonetics.sounds import Sound
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.calibration import Regression
from roarbit_scoring.verdict.hearing import hear
from roarbit_scoring.verdict.methods import METHODS, OWN_METHOD, Methods
from training.sets.cases import Case

# Each weight may only have its natural sign, so that no quirk of the stand-ins can reward an error.
_SIGNS = {"peak": 1, "share": 1, "attempted": 1, "margin": 1, "exemplar_distance": -1, "rival_distance": 1}
_FORMANT_SIGNS = {"f3_share": -1, "f3_over_norm": -1, "f3_over_f2": -1}
# A fit to right and wrong cannot learn that w is further from r than a weak r is, since both are wrong.
_SUBSTITUTION_WEIGHT = 1.0
_RIDGE = 3e-3
# Learners' accepted sounds are often weak, and may not move the line. A spoiler has a rule of its own.
_NOT_FOR_QUALITY = ("young-learners", "spoiled")
# The stand-ins give it too little: on real errors this distance alone has done as well as the whole score.
_MORE_EXEMPLAR_WEIGHT = -4.0
# Near the line, these decide. The other sets are mostly easy.
_HARD_SETS = ("native", "raised-f3", "lateral")
_HARD_WEIGHT = 3
_NOT_FOR_THE_LINE = "rarer-errors"
# The shares of the calibration speakers' errors that the pass line lets through.
_FALSE_PRAISE = 0.03
_FALSE_PRAISE_OF_WEAK = 0.045
_FALSE_PRAISE_BESIDE_WEAK = 0.015
# A veto's worth is the share of its error that it stops, less this many times the share of these sets' right
# sounds that it refuses. Its line goes where it is worth most.
_PRICE_OF_A_REFUSAL = 10
_LEAST_WORTH = 0.03
_SET_A_VETO = ("native", "child-voice", "sound-alone")
_PAPERS_READ_ONE_IN = 5  # they have few weights, and the Yeung method is slow


class Row(NamedTuple):
    case: Case
    kind: str
    values: dict[str, float]


def read_rows(
    network: Network, aligner: Aligner, methods: Methods, cases: Iterable[Case]
) -> dict[str, list[Row]]:
    """By method, what its regression reads of each clip that can teach it."""
    rows: dict[str, list[Row]] = {method: [] for method in METHODS}
    for number, case in enumerate(cases):
        teaches = case.expect in ("good", "error") or case.set == "raised-f3"
        if (
            teaches
            and case.set not in _NOT_FOR_QUALITY
            and usability.has_speech(frames := network.frames(case.samples))
        ):
            heard = hear(aligner, frames, case.prompt, age=case.age)
            for method in [OWN_METHOD] if number % _PAPERS_READ_ONE_IN else METHODS:
                if len(heard.evidence) == 1:
                    (evidence,) = methods.reweigh(heard, method, case.sound).evidence
                    rows[method].append(Row(case, evidence.place.kind, evidence.values))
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
    counts = Counter((row.case.set, row.case.expect) for row in rows)
    return np.array(
        [
            counts[row.case.set, row.case.expect] ** -0.5
            * _HARD_WEIGHT ** row.case.set.startswith(_HARD_SETS)
            for row in rows
        ]
    )


def _wanted(case: Case) -> float:
    if case.rating is not None and not case.expect:  # F3 raised a little
        return float(np.clip((1.25 - (2 - case.rating)) / 0.2, 0, 1))
    return float(case.expect == "good")


def _signs(sound: Sound, method: str) -> dict[str, int]:
    if method == OWN_METHOD:
        beside = {f"beside_{name}": -1 for name in (*sound.rival_names, "weak")}
        return _SIGNS | beside | (_FORMANT_SIGNS if sound.formants else {})
    names = (f"ratio_{name}" for name in sound.star_rivals)
    return dict.fromkeys(names if method == "star" else (f"template_{n + 1}" for n in range(TEMPLATES)), 0)


def _pass_line(rows: Sequence[Row], fitted: Regression) -> float:
    rows = [row for row in rows if row.case.set != _NOT_FOR_THE_LINE]
    weak, plain = (
        [
            fitted(row.values, row.kind)
            for row in rows
            if row.case.expect == "error" and row.case.set.startswith("raised-f3") == raised
        ]
        for raised in (True, False)
    )
    if not weak:
        return float(np.quantile(plain, 1 - _FALSE_PRAISE))
    return float(
        max(np.quantile(weak, 1 - _FALSE_PRAISE_OF_WEAK), np.quantile(plain, 1 - _FALSE_PRAISE_BESIDE_WEAK))
    )


def _fit(rows: Sequence[Row], signs: dict[str, int]) -> Regression:
    wanted = [_wanted(row.case) for row in rows]
    return fit_logistic(
        [row.values for row in rows], wanted, _balanced(rows), signs, [row.kind for row in rows]
    )


def _veto(rows: Sequence[Row], error: str, sound: Sound, main: Regression) -> Regression | None:
    """For an error that is much like the sound, such as s for z, and that `main` praises too often."""
    rows = [row for row in rows if row.case.expect == "good" or row.case.heard == error]
    passed = np.array([main(row.values, row.kind) >= 0 for row in rows])
    is_wrong = np.array([row.case.expect == "error" for row in rows])
    is_clear = np.array([row.case.set in _SET_A_VETO for row in rows]) & ~is_wrong
    fitted = _fit(rows, _signs(sound, OWN_METHOD))
    values = np.array([fitted(row.values, row.kind) for row in rows])
    worth = passed * (is_wrong / is_wrong.sum() - _PRICE_OF_A_REFUSAL * is_clear / is_clear.sum())
    line = max(np.sort(values[passed]), key=lambda each: worth[values < each].sum())
    if worth[values < line].sum() < _LEAST_WORTH:
        return None
    return replace(fitted, intercept=round(fitted.intercept - float(line), 4))


def fit_quality(rows: Sequence[Row], sound: Sound, method: str) -> Regression:
    fitted = _fit(rows, _signs(sound, method))
    if method == OWN_METHOD:
        weights = {**fitted.weights, "substitution": _SUBSTITUTION_WEIGHT}
        if sound.formants:
            weights["exemplar_distance"] = round(
                weights.get("exemplar_distance", 0) + _MORE_EXEMPLAR_WEIGHT, 4
            )
        fitted = replace(fitted, weights=weights)
    fitted = replace(fitted, intercept=round(fitted.intercept - _pass_line(rows, fitted), 4))
    errors = sorted({row.case.heard for row in rows} - {""}) if method == OWN_METHOD else ()
    return replace(
        fitted, vetoes={each: veto for each in errors if (veto := _veto(rows, each, sound, fitted))}
    )
