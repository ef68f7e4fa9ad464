"""The crew's talk starts as babble, and fills with the words that the child has taught."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

from roarbit.practice import Prompt
from roarbit.world.data import data
from roarbit.world.manner import Manner

_TAUGHT_FOR_EACH_WORD = (1, 12, 40, 100)
_FRESH = 30


@dataclass(frozen=True)
class AlienRemark:
    frame: str
    parts: tuple[Prompt | str, ...]
    """A taught word or a piece of babble, for each gap in the frame."""

    @property
    def text(self) -> str:
        filled = self.frame.format(*(part if isinstance(part, str) else part.text for part in self.parts))
        return re.sub(r"\ba (?=[aeio])", "an ", filled)


def remark(taught: Sequence[Prompt], manner: Manner, rng: random.Random) -> AlienRemark:
    """`taught` has the latest words first, and the crew uses only the latest `_FRESH`."""
    known = sum(len(taught) >= least for least in _TAUGHT_FOR_EACH_WORD)
    parts: list[Prompt | str] = [
        *rng.sample(taught[:_FRESH], known),
        *rng.sample(data("talk")["babble"], len(_TAUGHT_FOR_EACH_WORD) - known),
    ]
    rng.shuffle(parts)
    return AlienRemark(rng.choice(data("talk")[manner]), tuple(parts))
