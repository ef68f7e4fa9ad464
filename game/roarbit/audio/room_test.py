"""Tests a room and microphone: the judge says how well it can hear a few words and a held sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from roarbit.audio import advice
from roarbit_scoring.acoustics.conditions import Conditions, most_helpful
from roarbit_scoring.results import REASONS, Reason

if TYPE_CHECKING:
    from roarbit_scoring import Scorer
    from roarbit_scoring.acoustics.network import Frames

WORDS, HELD = ("rabbit", "sunshine", "cookies"), "shhh"
_TRIED_ON = ("r", "s", "sh")
"""Sounds that a poor recording harms in different ways. The worst result among them counts."""
_FINE_FROM, _POOR_UNDER = 0.98, 0.95
_LEAST_GAIN = 0.01


@dataclass(frozen=True)
class RoomResult:
    can_tell: float
    """The share of verdicts that the room and microphone leave as they should be."""
    trouble: Reason | None
    """What it would help most to put right; None if there is little to gain."""

    @property
    def grade(self) -> str:
        return (
            "well"
            if self.trouble is None
            else "not well enough"
            if self.can_tell >= _POOR_UNDER
            else "poorly"
        )

    def is_better_than(self, before: "RoomResult") -> bool:
        return self.can_tell >= before.can_tell + _LEAST_GAIN

    def advice(self, before: "RoomResult | None" = None) -> str:
        """What to change. If the same trouble is no better than `before`, it suggests a headset."""
        if self.trouble is None:
            return "Roarbit hears well here. There is nothing to change."
        is_stuck = before and before.trouble is self.trouble and not self.is_better_than(before)
        return advice.HEADSET if is_stuck else advice.FOR_THE_JUDGE[self.trouble]


def room_result(scorer: "Scorer", words: Sequence["Frames"], held: "Frames | None") -> RoomResult:
    """Rates the room from the spoken `words` and the `held` hiss, which is None if it was not heard."""
    heard = Conditions(*np.median([each.conditions for each in words], axis=0).tolist())
    is_silenced = held is None or held.is_brief
    heard = heard._replace(filtered=1.0) if is_silenced else heard

    def can_tell(conditions: Conditions) -> float:
        return min(scorer.judge_of(sound).can_tell(conditions, held=is_silenced) for sound in _TRIED_ON)

    share = can_tell(heard)
    return RoomResult(share, None if share >= _FINE_FROM else REASONS[most_helpful(can_tell, heard)])
