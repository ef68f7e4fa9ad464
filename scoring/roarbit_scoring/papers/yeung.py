"""Yeung et al. (2017): cosine distance from five exemplars, on three frames at the centre of the r."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.dtw import warp_euclidean
from roarbit_scoring.alignment.templates import phone_classes
from roarbit_scoring.papers.cepstra import FEATURES, cepstra
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.verdict.evidence import Evidence
from roarbit_scoring.verdict.hearing import Hearing

TEMPLATES = 5
REGION_FRAMES = 3
_STEP_S = 0.01


@dataclass(frozen=True)
class MarkedWord:
    """One word's cepstra, with the symbol index and the centre frame of one r in it."""

    pronunciation: str
    symbol: int
    frames: Floats
    """(10 ms frames, `FEATURES`, 12), as `cepstra` returns."""
    centre: int


def mark(hearing: Hearing) -> list[MarkedWord]:
    """Cuts out the word around each place, and marks the centre of its r.

    The paper's authors did both by hand; here the alignment does.
    """
    every, alignment = cepstra(hearing.frames.samples), hearing.alignment
    symbols, owners = alignment.template.symbols, alignment.step_owners
    breaks = [-1, *(at for at, symbol in enumerate(symbols) if symbol == WORD_BREAK), len(symbols)]

    def around(evidence: Evidence) -> MarkedWord:
        after = np.searchsorted(breaks, evidence.place.index)
        first, end = breaks[after - 1] + 1, breaks[after]
        steps = 2 * (alignment.path.frames[(first <= owners) & (owners < end)] - 1)
        start = int(np.clip(steps[0], 0, len(every) - REGION_FRAMES))
        frames = every[start : max(steps[-1] + 2, start + REGION_FRAMES)]
        centre = int((evidence.start_s + evidence.end_s) / 2 / _STEP_S) - start
        return MarkedWord(" ".join(symbols[first:end]), evidence.place.index - first, frames, centre)

    return [around(evidence) for evidence in hearing.evidence]


def region_distances(attempt: Floats, templates: Sequence[MarkedWord]) -> dict[str, float]:
    """The distances `mfcc_1` to `lpcc_5`, from each template's r to the frames that DTW pairs with it."""
    distances = {}
    for column, feature in enumerate(FEATURES):
        paths = warp_euclidean(attempt[:, column], [template.frames[:, column] for template in templates])
        for number, (template, path) in enumerate(zip(templates, paths, strict=True), 1):
            states = np.clip(template.centre - 1, 0, len(template.frames) - REGION_FRAMES) + np.arange(
                REGION_FRAMES
            )
            region = template.frames[states, column]
            paired = np.array(
                [attempt[path.frames[path.states == state], column].mean(axis=0) for state in states]
            )
            lengths = np.linalg.norm(region, axis=1) * np.linalg.norm(paired, axis=1)
            distances[f"{feature}_{number}"] = 1 - float(
                np.mean(np.vecdot(region, paired) / (lengths + 1e-9))
            )
    return distances


class Yeung:
    """The shipped templates: real words in five sizes of voice, and phones to join into other words."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._arrays = {name: stored[name].astype(np.float32) for name in stored.files}

    def _shipped(self, word: MarkedWord, voice: int) -> MarkedWord:
        name = f"{voice} {word.pronunciation}"
        if f"{name} at {word.symbol}" in self._arrays:
            return replace(
                word, frames=self._arrays[name], centre=int(self._arrays[f"{name} at {word.symbol}"])
            )
        phones = [self._arrays[f"{voice} phone {phone}"] for phone in phone_classes(word.pronunciation)]
        centre = sum(map(len, phones[: word.symbol])) + len(phones[word.symbol]) // 2
        return replace(word, frames=np.concatenate(phones), centre=centre)

    def measure(self, hearing: Hearing, exemplars: Sequence[Hearing] = ()) -> list[dict[str, float]]:
        """For each place, its `region_distances`, and the regression's inputs `template_1` to `template_5`.

        The regression's weights were fitted to the shipped templates, so `exemplars` are averaged instead.
        """
        given = [mark(exemplar) for exemplar in exemplars[:TEMPLATES]]
        measured = []
        for at, word in enumerate(mark(hearing)):
            own = [places[at % len(places)] for places in given]
            templates = own or [self._shipped(word, voice) for voice in range(TEMPLATES)]
            distances = region_distances(word.frames, templates)
            inputs = [distances[f"mfcc_{number + 1}"] for number in range(len(templates))]
            if own:
                inputs = [float(np.mean(inputs))] * TEMPLATES
            measured.append(
                {f"template_{number}": value for number, value in enumerate(inputs, 1)} | distances
            )
        return measured
