"""Good speakers' attempts, kept as the network heard them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.samples import Floats, Indices

_NEAREST = 3


@dataclass(frozen=True)
class Exemplar:
    pronunciation: str
    phones: Floats
    """(frames, phones) probabilities, without the frames before and after the prompt."""
    owners: Indices
    """The symbol that each frame belongs to."""


def distance(region: Floats, regions: Floats) -> float:
    """The mean cosine distance from `region` to the nearest few of `regions`, all of unit length."""
    return 1 - float(np.sort(regions @ region)[-_NEAREST:].mean())


class ExemplarStore:
    """One sound's whole-word exemplars, and typical `Evidence.region`s of right and wrong sounds."""

    def __init__(self, path: Path | None) -> None:
        """With no path the store is empty, as it is while training makes the exemplars."""
        self._numbers: dict[str, list[int]] = {}
        self.regions: Floats | None = None
        self.rival_regions: Floats | None = None
        if path is None:
            return
        with np.load(path) as stored:
            self._phones, self._owners, self._ends = stored["phones"], stored["owners"], stored["ends"]
            for number, pronunciation in enumerate(stored["pronunciations"].tolist()):
                self._numbers.setdefault(pronunciation.decode(), []).append(number)
            self.regions = stored["regions"].astype(np.float32)
            self.rival_regions = stored["rival_regions"].astype(np.float32)

    def of(self, pronunciation: str) -> list[Exemplar]:
        spans = [slice(*self._ends[number : number + 2]) for number in self._numbers.get(pronunciation, [])]
        return [
            Exemplar(pronunciation, self._phones[span] / np.float32(255), self._owners[span].astype(np.intp))
            for span in spans
        ]

    @staticmethod
    def write(path: Path, exemplars: Sequence[Exemplar], regions: Floats, rival_regions: Floats) -> None:
        arrays: dict = {
            "pronunciations": np.array([exemplar.pronunciation.encode() for exemplar in exemplars]),
            "phones": np.array([row for each in exemplars for row in (each.phones * 255).round()], "u1"),
            "owners": np.array([owner for exemplar in exemplars for owner in exemplar.owners], "i2"),
            "ends": np.cumsum([0, *(len(exemplar.owners) for exemplar in exemplars)]),
            "regions": regions.astype("f2"),
            "rival_regions": rival_regions.astype("f2"),
        }
        np.savez_compressed(path, **arrays)
