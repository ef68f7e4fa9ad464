"""Which shaping routes and cues bring this child nearer to the sound."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from roarbit.practice.progress.attempts import Attempt
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Guide
from roarbit_scoring.results import Verdict

FAIR_TRIAL = 8
"""A guide needs this many tries to be judged. The evidence is weighed again after each such number."""
_FEWEST_OTHER_GUIDES = 2
_OTHER_TRIES_KEPT = 10 * FAIR_TRIAL
"""A try is compared with this many recent tries under other guides, so a child's progress favours none."""
_LEAST_GAIN = 8.0
_PROMISING_FROM, _NAMED_FROM, _KEPT_FROM = 2.0, 4.6, 2.5
"""The gains, in standard errors, at which a guide is promising, is named as helping, and stays named.

Many guides are tested many times, so naming one takes far more than the usual two.
"""
_NEARNESS_BY_EAR: dict[str, float] = {Verdict.GOOD: 85.0, Verdict.CLOSE: 55.0, Verdict.NOT_YET: 20.0}


def nearness_of(attempt: Attempt) -> float:
    """The scorer's nearness or, if it has none or a person changed the verdict, a typical one for that."""
    by_ear = attempt.nearness is None or attempt.standing != attempt.verdict
    return _NEARNESS_BY_EAR[attempt.standing] if by_ear else attempt.nearness or 0.0


@dataclass(frozen=True)
class Effect:
    guide: Guide
    tries: int
    nearness: float
    gain: float
    """How much nearer this guide's tries were than other guides' tries of about the same time."""
    helps: bool


@dataclass(slots=True)
class _Evidence:
    """Sums over all of one guide's tries."""

    tries: int = 0
    nearness: float = 0.0
    squares: float = 0.0
    compared: int = 0
    gain: float = 0.0
    others: deque[float] = field(default_factory=lambda: deque(maxlen=_OTHER_TRIES_KEPT))

    def add(self, nearness: float) -> None:
        self.tries, self.nearness, self.squares = (
            self.tries + 1,
            self.nearness + nearness,
            self.squares + nearness**2,
        )
        if len(self.others) >= _FEWEST_OTHER_GUIDES * FAIR_TRIAL:
            self.compared, self.gain = self.compared + 1, self.gain + nearness - fmean(self.others)

    @property
    def mean_gain(self) -> float:
        """A guide with too few other tries before its own is compared with those that came after."""
        early = self.nearness / self.tries - fmean(self.others) if self.others else 0.0
        return self.gain / self.compared if self.compared else early

    def gain_in_standard_errors(self, usual_variance: float, other_tries: int) -> float:
        """`mean_gain` in standard errors.

        The recent variance is used if larger, since a child who is starting to get the sound varies more.
        """
        mean = fmean(self.others)
        variance = max(usual_variance, fmean((each - mean) ** 2 for each in self.others), 1.0)
        return self.mean_gain / math.sqrt(variance * (1 / (self.compared or self.tries) + 1 / other_tries))


class Guides:
    """Weighs the shaping tries, given in order to `add`. A try is evidence for its route and its cue."""

    def __init__(self, sound: str) -> None:
        self._guides = teaching_of(sound).guides
        self._evidence = {name: _Evidence() for name in self._guides}
        self._tries = 0
        self._named: str | None = None
        self._leader: str | None = None

    def add(self, attempt: Attempt) -> None:
        nearness, helps = nearness_of(attempt), attempt.helps
        for name, evidence in self._evidence.items():
            (evidence.add if name in helps else evidence.others.append)(nearness)
        self._tries += 1
        if self._tries % FAIR_TRIAL == 0:
            self._weigh()

    def _tried(self) -> dict[str, _Evidence]:
        return {
            name: each for name, each in self._evidence.items() if each.tries >= FAIR_TRIAL and each.others
        }

    def _weigh(self) -> None:
        """Picks the promising guide and the named one, which stays named until its evidence has faded."""
        tried = self._tried()
        if len(tried) <= _FEWEST_OTHER_GUIDES:
            return
        total = sum(each.tries for each in tried.values())
        variance = sum(each.squares - each.nearness**2 / each.tries for each in tried.values()) / total
        z_scores = {
            name: each.gain_in_standard_errors(variance, self._tries - each.tries)
            for name, each in tried.items()
            if each.mean_gain >= _LEAST_GAIN
        }
        leader = max(z_scores, key=z_scores.__getitem__, default="")
        self._leader = leader if z_scores.get(leader, 0) >= _PROMISING_FROM else None
        if z_scores.get(self._named or "", 0) < _KEPT_FROM:
            self._named = leader if z_scores.get(leader, 0) >= _NAMED_FROM else None

    def effects(self) -> list[Effect]:
        """The effect of each guide that has had a fair trial, the best first."""
        effects = (
            Effect(
                self._guides[name],
                each.tries,
                each.nearness / each.tries,
                each.mean_gain,
                name == self._named,
            )
            for name, each in self._tried().items()
        )
        return sorted(effects, key=lambda effect: (not effect.helps, -effect.nearness))

    def best(self) -> Guide | None:
        """The guide that has been shown to help, if any."""
        return self._guides.get(self._named or "")

    def promising(self) -> Guide | None:
        """The guide that leads, though chance may yet explain its lead."""
        return self._guides.get(self._leader or "")


def guide_effects(attempts: Iterable[Attempt], sound: str) -> list[Effect]:
    """The guides' effects in these attempts, which must be in order."""
    guides = Guides(sound)
    for attempt in attempts:
        if attempt.is_in_a_block and attempt.sound == sound and attempt.counts:
            guides.add(attempt)
    return guides.effects()
