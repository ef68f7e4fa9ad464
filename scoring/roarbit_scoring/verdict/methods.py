"""The scoring methods: ours and the papers'. All share the alignment and the check of the prompt."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from roarbit_scoring.papers import star
from roarbit_scoring.verdict.hearing import Hearing

if TYPE_CHECKING:
    from roarbit_scoring.papers.yeung import Yeung

OWN_METHOD = "roarbit"
METHODS = (OWN_METHOD, "star", "yeung")


class Methods:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _yeung(self) -> "Yeung":
        from roarbit_scoring.papers.yeung import Yeung  # imports librosa, too slow for a child to wait for

        return Yeung(self._folder / "yeung.npz")

    def remeasure(
        self, hearing: Hearing, method: str, sound: str, exemplars: Sequence[Hearing] = ()
    ) -> Hearing:
        """The hearing, with its evidence values replaced by those that this method's regression reads."""
        if method == OWN_METHOD:
            return hearing
        measured = (
            star.measure(hearing, sound) if method == "star" else self._yeung.measure(hearing, exemplars)
        )
        pairs = zip(hearing.evidence, measured, strict=True)
        return replace(hearing, evidence=[replace(evidence, values=values) for evidence, values in pairs])
