"""Agreement figures with 95% confidence intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest

from roarbit_scoring.results import Result, Verdict

EXPECTATIONS = ("good", "error", "other", "noise")
_RESAMPLES = 500
_FOLDS = 10
_FEWEST_RATINGS = 5
_FEWEST_SPEAKERS = 5  # to resample and to fold by speaker


@dataclass(frozen=True)
class Labelled:
    """A result, with the label or rating that a list of cases gives it."""

    result: Result
    expect: str | None = None
    rating: float | None = None
    set: str = ""
    speaker: str = ""
    context: str = ""

    @property
    def praised(self) -> bool:
        return self.result.verdict is Verdict.GOOD

    @property
    def score(self) -> float:
        """An attempt that was not judged counts as the worst."""
        return self.result.score or 0.0


class Figure(NamedTuple):
    value: float
    low: float
    high: float
    n: int


def _rate(flags: Sequence[bool]) -> Figure | None:
    if not flags:
        return None
    low, high = binomtest(sum(flags), len(flags)).proportion_ci(method="wilson")
    return Figure(sum(flags) / len(flags), float(low), float(high), len(flags))


def _units(cases: Sequence[Labelled]) -> np.ndarray:
    """Each case's unit for resampling and folding: its speaker, if there are enough speakers.

    One speaker's attempts are alike, so they must stay together.
    """
    speakers, units = np.unique([case.speaker for case in cases], return_inverse=True)
    return units if len(speakers) >= _FEWEST_SPEAKERS else np.arange(len(cases))


def _bootstrap(cases: Sequence[Labelled], statistic: Callable[[np.ndarray], float]) -> Figure | None:
    """A statistic with its bootstrap interval. `statistic` is given how often each case was drawn."""
    units, rng = _units(cases), np.random.default_rng(0)
    count = units.max() + 1
    with np.errstate(invalid="ignore", divide="ignore"):
        value = statistic(np.ones(len(cases)))
        if not np.isfinite(value):
            return None
        drawn = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES))
        low, high = np.nanpercentile([statistic(each[units]) for each in drawn], [2.5, 97.5]).tolist()
    return Figure(float(value), low, high, len(cases))


def _auc(cases: Sequence[Labelled]) -> Figure | None:
    good = np.array([case.expect == "good" for case in cases])
    _, ranks = np.unique([case.score for case in cases], return_inverse=True)

    def statistic(drawn: np.ndarray) -> float:
        goods, errors = np.bincount(ranks, drawn * good), np.bincount(ranks, drawn * ~good)
        return goods @ (errors.cumsum() - errors / 2) / (goods.sum() * errors.sum())

    return _bootstrap(cases, statistic)


def _f1_and_kappa(cases: Sequence[Labelled]) -> tuple[Figure | None, Figure | None]:
    cells = np.array([2 * (case.expect == "good") + case.praised for case in cases])

    def f1(drawn: np.ndarray) -> float:
        _, praised, refused, passed = np.bincount(cells, drawn, 4)
        return 2 * passed / (2 * passed + praised + refused)

    def kappa(drawn: np.ndarray) -> float:
        table = np.bincount(cells, drawn / drawn.sum(), 4).reshape(2, 2)
        chance = table.sum(axis=0) @ table.sum(axis=1)
        return (table.trace() - chance) / (1 - chance)

    return _bootstrap(cases, f1), _bootstrap(cases, kappa)


def predicted_ratings(rated: Sequence[Labelled]) -> np.ndarray:
    """Predicts each rating from its score, by a line fitted to the other folds."""
    design = np.array([(1, case.score) for case in rated])
    ratings, folds = np.array([case.rating for case in rated]), _units(rated) % _FOLDS
    predicted = np.empty(len(rated))
    for fold in np.unique(folds):
        held = folds == fold
        predicted[held] = design[held] @ np.linalg.lstsq(design[~held], ratings[~held])[0]
    return predicted


def rated_of(cases: Sequence[Labelled]) -> list[Labelled]:
    """The cases that have a rating; empty if they are too few or too alike to fit a line to."""
    rated = [case for case in cases if case.rating is not None]
    return rated if len(rated) >= _FEWEST_RATINGS and len({case.rating for case in rated}) > 1 else []


def _pearson_and_r2(rated: Sequence[Labelled]) -> tuple[Figure | None, Figure | None]:
    pairs = np.array([(case.score, case.rating) for case in rated]).T
    misses = (pairs[1] - predicted_ratings(rated)) ** 2

    def pearson(drawn: np.ndarray) -> float:
        covariance = np.cov(pairs, aweights=drawn, ddof=0)
        return covariance[0, 1] / np.sqrt(covariance.diagonal().prod())

    def r2(drawn: np.ndarray) -> float:
        spread = np.cov(pairs[1], aweights=drawn, ddof=0)
        return 1 - np.average(misses, weights=drawn) / spread if spread > 1e-12 else np.nan

    return _bootstrap(rated, pearson), _bootstrap(rated, r2)


def figures(cases: Sequence[Labelled]) -> dict[str, Figure]:
    """Every figure that can be computed from these cases, by name."""
    expected = [case for case in cases if case.expect]
    good = [case for case in expected if case.expect == "good"]
    errors = [case for case in expected if case.expect == "error"]
    found = {
        "pass_rate": _rate([case.praised for case in good]),
        "false_praise": _rate([case.praised for case in expected if case.expect != "good"]),
        "not_judged": _rate(
            [not t.result.verdict.judged for t in cases if t.expect not in ("other", "noise")]
        ),
    }
    if good and errors:
        found["auc"] = _auc(good + errors)
    if 0 < len(good) < len(expected):
        found["f1"], found["kappa"] = _f1_and_kappa(expected)
    if rated := rated_of(cases):
        found["pearson"], found["cv_r2"] = _pearson_and_r2(rated)
    return {name: figure for name, figure in found.items() if figure}
