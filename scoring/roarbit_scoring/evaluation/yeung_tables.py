"""Tables 2 and 3 of Yeung et al. (2017), for rated results of the Yeung method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import t as student

from roarbit_scoring.evaluation.agreement import Labelled
from roarbit_scoring.papers.cepstra import FEATURES
from roarbit_scoring.phonetics.lexicon import words_of

# From the paper's section 2.3. Its list 1 is every word, so here that includes words beyond the GFTA-3.
WORD_LISTS = {
    1: "",
    2: "brother2 chair door finger guitar hammer spider star teacher tiger",
    3: "brother2 finger hammer spider teacher tiger",
    4: "brother1 brushing chair crown door drum frog giraffe green guitar princess red ring star truck zebra",
    5: "brother2 drum guitar hammer princess ring tiger zebra",
    6: "guitar hammer princess ring tiger",
}


class YeungRegression(NamedTuple):
    """Ratings regressed on the distances to each template. As in the paper, nothing is held out."""

    word_list: int
    feature: str
    n: int
    r2: float
    adjusted_r2: float
    p_values: list[float]
    """One for each template."""


def _item(case: Labelled) -> tuple[str, dict[str, float]]:
    """The paper's name for the rated item, such as "brother2", and its weakest taught r's distances."""
    sounds, name = case.result.sounds, " ".join(words_of(case.result.word))
    taught = [at for at, sound in enumerate(sounds) if sound.taught]
    if len(sounds) > len(taught) == 1:
        name += str(taught[0] + 1)
    return name, dict(sounds[min(taught, key=lambda at: sounds[at].score)].evidence)


def regress(distances: np.ndarray, ratings: np.ndarray) -> tuple[float, float, list[float]] | None:
    """r², adjusted r² and each column's two-sided p-value; None if the data cannot decide them."""
    design = np.column_stack([np.ones(len(ratings)), distances])
    freedom = len(ratings) - design.shape[1]
    if freedom < 1 or not np.ptp(ratings) or np.linalg.matrix_rank(design) < design.shape[1]:
        return None
    weights, (residual,), *_ = np.linalg.lstsq(design, ratings)
    r2 = 1 - float(residual / (ratings.var() * len(ratings)))
    errors = np.sqrt(residual / freedom * np.linalg.inv(design.T @ design).diagonal())
    p_values = 2 * student.sf(np.abs(weights / (errors + 1e-300)), freedom)
    return r2, 1 - (1 - r2) * (len(ratings) - 1) / freedom, p_values[1:].tolist()


def fits(rated: Sequence[Labelled]) -> list[YeungRegression]:
    """One regression for each word list and feature that has enough judged words."""
    items = [(*_item(case), case.rating) for case in rated if case.result.sounds]
    found = []
    for number, words in WORD_LISTS.items():
        rows = [(values, rating) for name, values, rating in items if not words or name in words.split()]
        for feature in FEATURES if rows else ():
            columns = [
                name for name in rows[0][0] if name.startswith(feature) and all(name in v for v, _ in rows)
            ]
            distances = np.array([[values[name] for name in columns] for values, _ in rows])
            if fitted := regress(distances, np.array([rating for _, rating in rows])):
                found.append(YeungRegression(number, feature, len(rows), *fitted))
    return found
