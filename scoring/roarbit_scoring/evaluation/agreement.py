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
class Trial:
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


def _units(trials: Sequence[Trial]) -> np.ndarray:
    """One speaker's attempts are alike, so they are resampled and folded together."""
    speakers, units = np.unique([trial.speaker for trial in trials], return_inverse=True)
    return units if len(speakers) >= _FEWEST_SPEAKERS else np.arange(len(trials))


def _bootstrap(trials: Sequence[Trial], statistic: Callable[[np.ndarray], float]) -> Figure | None:
    """`statistic` takes how often each trial was drawn."""
    units, rng = _units(trials), np.random.default_rng(0)
    count = units.max() + 1
    with np.errstate(invalid="ignore", divide="ignore"):
        value = statistic(np.ones(len(trials)))
        if not np.isfinite(value):
            return None
        drawn = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES))
        low, high = np.nanpercentile([statistic(each[units]) for each in drawn], [2.5, 97.5]).tolist()
    return Figure(float(value), low, high, len(trials))


def _auc(trials: Sequence[Trial]) -> Figure | None:
    good = np.array([trial.expect == "good" for trial in trials])
    _, ranks = np.unique([trial.score for trial in trials], return_inverse=True)

    def statistic(drawn: np.ndarray) -> float:
        goods, errors = np.bincount(ranks, drawn * good), np.bincount(ranks, drawn * ~good)
        return goods @ (errors.cumsum() - errors / 2) / (goods.sum() * errors.sum())

    return _bootstrap(trials, statistic)


def _f1_and_kappa(trials: Sequence[Trial]) -> tuple[Figure | None, Figure | None]:
    cells = np.array([2 * (trial.expect == "good") + trial.praised for trial in trials])

    def f1(drawn: np.ndarray) -> float:
        _, praised, refused, passed = np.bincount(cells, drawn, 4)
        return 2 * passed / (2 * passed + praised + refused)

    def kappa(drawn: np.ndarray) -> float:
        table = np.bincount(cells, drawn / drawn.sum(), 4).reshape(2, 2)
        chance = table.sum(axis=0) @ table.sum(axis=1)
        return (table.trace() - chance) / (1 - chance)

    return _bootstrap(trials, f1), _bootstrap(trials, kappa)


def predicted_ratings(rated: Sequence[Trial]) -> np.ndarray:
    """Each rating as a line through the other folds' scores and ratings predicts it."""
    design = np.array([(1, trial.score) for trial in rated])
    ratings, folds = np.array([trial.rating for trial in rated]), _units(rated) % _FOLDS
    predicted = np.empty(len(rated))
    for fold in np.unique(folds):
        held = folds == fold
        predicted[held] = design[held] @ np.linalg.lstsq(design[~held], ratings[~held])[0]
    return predicted


def rated_of(trials: Sequence[Trial]) -> list[Trial]:
    """None, if they are too few or too alike to fit a line to."""
    rated = [trial for trial in trials if trial.rating is not None]
    return rated if len(rated) >= _FEWEST_RATINGS and len({trial.rating for trial in rated}) > 1 else []


def _pearson_and_r2(rated: Sequence[Trial]) -> tuple[Figure | None, Figure | None]:
    pairs = np.array([(trial.score, trial.rating) for trial in rated]).T
    misses = (pairs[1] - predicted_ratings(rated)) ** 2

    def pearson(drawn: np.ndarray) -> float:
        covariance = np.cov(pairs, aweights=drawn, ddof=0)
        return covariance[0, 1] / np.sqrt(covariance.diagonal().prod())

    def r2(drawn: np.ndarray) -> float:
        spread = np.cov(pairs[1], aweights=drawn, ddof=0)
        return 1 - np.average(misses, weights=drawn) / spread if spread > 1e-12 else np.nan

    return _bootstrap(rated, pearson), _bootstrap(rated, r2)


def figures(trials: Sequence[Trial]) -> dict[str, Figure]:
    """Those that these trials allow."""
    expected = [trial for trial in trials if trial.expect]
    good = [trial for trial in expected if trial.expect == "good"]
    errors = [trial for trial in expected if trial.expect == "error"]
    found = {
        "pass_rate": _rate([trial.praised for trial in good]),
        "false_praise": _rate([trial.praised for trial in expected if trial.expect != "good"]),
        "not_judged": _rate(
            [not t.result.verdict.judged for t in trials if t.expect not in ("other", "noise")]
        ),
    }
    if good and errors:
        found["auc"] = _auc(good + errors)
    if 0 < len(good) < len(expected):
        found["f1"], found["kappa"] = _f1_and_kappa(expected)
    if rated := rated_of(trials):
        found["pearson"], found["cv_r2"] = _pearson_and_r2(rated)
    return {name: figure for name, figure in found.items() if figure}
