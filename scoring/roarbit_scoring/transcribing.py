"""A first guess at what was said for each consonant of a known word. A person must confirm it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from roarbit_scoring.acoustics.network import Frames
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.align import relative_phones, state_costs
from roarbit_scoring.alignment.dtw import consecutive, warp
from roarbit_scoring.alignment.templates import members
from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.phones import CODA_R, DISTORTED, LATERAL, OMITTED, PLAIN_ER, SILENCE, WEAK_R

_R_COLORED = f"R|ER|{CODA_R}"
_PLAIN_VOWELS = "|".join([*(each for each in VOWELS if each != "ER"), PLAIN_ER])
_ANOTHER_VOWEL, _AT_THE_EDGE, _MISMATCH = 0.3, 0.02, 0.002
_COST_OF_AN_ERROR = 6.0
"""The penalty for each error, in nats. It is high, so that few right sounds are questioned."""


def _states(asked: str, said: str) -> list[Floats]:
    if said == OMITTED:
        return []
    if said == DISTORTED:
        return [members(f"{WEAK_R}|{PLAIN_ER}" if asked in ("R", "ER") else LATERAL)] * 2
    if said in ("R", "ER"):
        return [members(_R_COLORED)] * 2
    return [np.maximum(members(said), _ANOTHER_VOWEL * (said in VOWELS) * members(_PLAIN_VOWELS))] * 2


def _is_doubled(said: Sequence[str]) -> bool:
    """Whether a phone comes twice in a row. "Top" for "stop" has lost its s, not turned it into a t."""
    return any(one == two != OMITTED for one, two in pairwise(said))


def likeliest(frames: Frames, pronunciation: str, errors: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """The phone most likely said at each index of `errors`: the pronunciation's own, or one of those errors.

    Changes are made one at a time, for as long as one improves the fit by more than its penalty.
    """
    asked = [each.rstrip("012") for each in pronunciation.split()]
    relative, edge = relative_phones(frames.phones), np.maximum(members(SILENCE), _AT_THE_EDGE)
    best = asked
    while True:
        tried = [
            best,
            *([*best[:at], each, *best[at + 1 :]] for at in errors for each in (asked[at], *errors[at])),
        ]
        tried = [said for said in tried if said == best or not _is_doubled(said)]
        templates = [
            [edge, *(s for pair in zip(asked, said, strict=True) for s in _states(*pair)), edge]
            for said in tried
        ]
        costs = state_costs(np.maximum(np.concatenate(templates), _MISMATCH, dtype=np.float32), relative)
        paths = warp(costs, consecutive(list(map(len, templates))))
        totals = [
            path.cost + _COST_OF_AN_ERROR * sum(map(str.__ne__, asked, said))
            for path, said in zip(paths, tried, strict=True)
        ]
        if (chosen := tried[int(np.argmin(totals))]) == best:
            return {at: best[at] for at in errors}
        best = chosen
