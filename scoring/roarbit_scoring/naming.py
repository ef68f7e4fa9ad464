"""Which prompts may be offered together, for a child to choose one by saying it. No model is needed."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Protocol

import numpy as np

from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.templates import from_pronunciation
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.sounds import sound_named

_LEAST_DIFFERENCE = 1.2
"""How far apart two prompts must be, where 1 is one clearly different phone.

`tests.benchmarks.listening` measures the sets that pass.
"""
_MOST_UNSAID = 0.7
"""The most that a longer prompt's extra ending counts for, since the child may be pausing before it."""


class Offered(Protocol):
    @property
    def pronunciation(self) -> str: ...

    @property
    def sound(self) -> str: ...


def can_tell_apart(prompts: Iterable[Offered]) -> bool:
    """Whether every two prompts differ enough, even if the taught sound is wrong or left out."""
    spoken = [(prompt.pronunciation, prompt.sound) for prompt in prompts]
    is_scored = all(sound_named(sound).is_scored for _, sound in spoken)
    return all(
        is_scored and _difference(*sorted(pair)) >= _LEAST_DIFFERENCE for pair in combinations(spoken, 2)
    )


@lru_cache(1024)
def _states_and_gap_costs(pronunciation: str, sound: str) -> tuple[Floats, list[float]]:
    """For each phone of the prompt, its template state and the cost of leaving it out."""
    template = from_pronunciation(pronunciation, sound)
    said = [index for index, symbol in enumerate(template.symbols) if symbol != WORD_BREAK]
    places = {place.index for place in template.places}
    gap_costs = [
        0.0 if index in places else 1.0 if template.symbols[index][-1] in "12" else 0.6 for index in said
    ]
    return template.states[[np.argmax(template.owners == index) for index in said]], gap_costs


@lru_cache(8192)
def _difference(one: tuple[str, str], other: tuple[str, str]) -> float:
    """An edit distance, in which sounds that may stand in for each other are hardly different."""
    (fits, gap_costs), (other_fits, other_gap_costs) = (
        _states_and_gap_costs(*one),
        _states_and_gap_costs(*other),
    )
    unlike = 1 - np.sqrt(np.minimum(fits[:, None], other_fits).max(axis=2))
    unlike = (unlike / unlike.max(initial=0.9)).tolist()
    row = np.cumsum([0, *other_gap_costs]).tolist()
    one_is_longer = [row[-1]]
    for gap, costs in zip(gap_costs, unlike, strict=True):
        above, row = row, [row[0] + gap]
        for at, (other_gap, cost) in enumerate(zip(other_gap_costs, costs, strict=True)):
            row.append(min(above[at] + cost, above[at + 1] + gap, row[at] + other_gap))
        one_is_longer.append(row[-1])
    return min(row[-1], min(*row, *one_is_longer) + _MOST_UNSAID)
