"""Which shaping routes and cues bring this child nearer to the sound."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, median

from roarbit.practice.asks import Kind
from roarbit.practice.progress.attempts import Attempt
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Guide
from roarbit_scoring.results import Verdict

BLOCK = 8
"""Tries with one guide before another is tried."""
_REMEMBERED = 3 * BLOCK
_FEWEST_RIVALS = 2
# A guide helps if its mean is this far above the other guides', in points and in standard errors.
_LEAST_GAIN, _LEAST_ERRORS = 8.0, 3.0
_RECENT = 10
_NEARER_BY = 3.0
_NEARNESS_BY_EAR: dict[str, float] = {Verdict.GOOD: 85.0, Verdict.CLOSE: 55.0, Verdict.NOT_YET: 20.0}


def nearness_of(attempt: Attempt) -> float:
    """The scorer's, unless a person has judged the try."""
    by_ear = attempt.nearness is None or attempt.standing != attempt.verdict
    return _NEARNESS_BY_EAR[attempt.standing] if by_ear else attempt.nearness or 0.0


@dataclass(frozen=True)
class Effect:
    guide: Guide
    tries: int
    """The latest ones, on which the rest is based."""
    nearness: float
    gain: float
    """Over the median of the other guides."""
    helps: bool


class Guides:
    """Give it the shaping tries in order with `add`."""

    def __init__(self, sound: str) -> None:
        self.block: list[Attempt] = []
        """The tries of the latest block."""
        self.blocks = 0
        self.last_block: dict[str, int] = {}
        """The number of each guide's latest block."""
        self.recent: deque[Attempt] = deque(maxlen=_RECENT + 1)
        self._guides = teaching_of(sound).guides
        self._nearness: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def add(self, attempt: Attempt) -> None:
        if self.under_way(attempt.day) != attempt.guide:
            self.block, self.blocks = [], self.blocks + 1
            self.last_block[attempt.guide] = self.blocks
        self.block.append(attempt)
        self.recent.append(attempt)
        self._nearness[attempt.guide].append(nearness_of(attempt))

    def under_way(self, day: str) -> str | None:
        """The guide whose block has been begun today and not finished."""
        return self.block[0].guide if 0 < len(self.block) < BLOCK and self.block[0].day == day else None

    @property
    def came_nearer(self) -> bool:
        """Whether the latest try beat three in four of the child's own before it."""
        *before, latest = map(nearness_of, self.recent)
        return len(before) >= 2 and latest >= sorted(before)[len(before) * 3 // 4] + _NEARER_BY

    @property
    def steadiness(self) -> float:
        """The share of the latest tries that were good."""
        return sum(each.standing == Verdict.GOOD for each in self.recent) / (_RECENT + 1)

    def effects(self) -> list[Effect]:
        """Of each guide that has had a whole block, the best first."""
        tried = {name: near for name in self._guides if len(near := self._nearness[name]) >= BLOCK}
        means = {name: fmean(values) for name, values in tried.items()}
        squares = [(value - means[name]) ** 2 for name, values in tried.items() for value in values]
        effects = []
        for name, values in tried.items():
            others = [mean for other, mean in means.items() if other != name]
            gain = means[name] - median(others) if others else 0.0
            least = max(_LEAST_GAIN, _LEAST_ERRORS * math.sqrt(fmean(squares) / len(values)))
            helps = len(others) >= _FEWEST_RIVALS and gain >= least
            effects.append(Effect(self._guides[name], len(values), means[name], gain, helps))
        return sorted(effects, key=lambda effect: -effect.nearness)

    def best(self) -> Guide | None:
        return next((effect.guide for effect in self.effects() if effect.helps), None)


def guide_effects(attempts: Iterable[Attempt], sound: str) -> list[Effect]:
    """What the game has found out from these attempts, which are in order."""
    guides = Guides(sound)
    for attempt in attempts:
        if attempt.kind == Kind.SHAPING and attempt.sound == sound and attempt.counts:
            guides.add(attempt)
    return guides.effects()
