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
"""Tries under a guide before anything is said of it. The evidence is weighed again after as many."""
_FEWEST_RIVALS = 2
_RIVAL_TRIES = 10 * FAIR_TRIAL
"""A try is set against this many of the latest with other guides, so a child's progress favours none."""
_LEAST_GAIN = 8.0
_PROMISING_FROM, _NAMED_FROM, _KEPT_FROM = 2.0, 4.6, 2.5
"""In standard errors. Many guides are looked at many times, so naming one takes far more than two."""
_NEARNESS_BY_EAR: dict[str, float] = {Verdict.GOOD: 85.0, Verdict.CLOSE: 55.0, Verdict.NOT_YET: 20.0}


def nearness_of(attempt: Attempt) -> float:
    """The scorer's, unless a person has judged the try."""
    by_ear = attempt.nearness is None or attempt.standing != attempt.verdict
    return _NEARNESS_BY_EAR[attempt.standing] if by_ear else attempt.nearness or 0.0


@dataclass(frozen=True)
class Effect:
    guide: Guide
    tries: int
    nearness: float
    gain: float
    """Over the other guides' tries of about the same time."""
    helps: bool


@dataclass(slots=True)
class _Evidence:
    """Sums over all of one guide's tries."""

    tries: int = 0
    nearness: float = 0.0
    squares: float = 0.0
    compared: int = 0
    gain: float = 0.0
    rivals: deque[float] = field(default_factory=lambda: deque(maxlen=_RIVAL_TRIES))

    def add(self, nearness: float) -> None:
        self.tries, self.nearness, self.squares = (
            self.tries + 1,
            self.nearness + nearness,
            self.squares + nearness**2,
        )
        if len(self.rivals) >= _FEWEST_RIVALS * FAIR_TRIAL:
            self.compared, self.gain = self.compared + 1, self.gain + nearness - fmean(self.rivals)

    @property
    def mean_gain(self) -> float:
        """The first blocks of all had no rivals before them, and are set against those that came after."""
        early = self.nearness / self.tries - fmean(self.rivals) if self.rivals else 0.0
        return self.gain / self.compared if self.compared else early

    def standard_errors(self, usual_variance: float, other_tries: int) -> float:
        """Of its gain. A child who is starting to get the sound varies more now than on the whole."""
        mean = fmean(self.rivals)
        variance = max(usual_variance, fmean((each - mean) ** 2 for each in self.rivals), 1.0)
        return self.mean_gain / math.sqrt(variance * (1 / (self.compared or self.tries) + 1 / other_tries))


class Guides:
    """Give it the shaping tries in order with `add`. A try is evidence for its route and for its cue."""

    def __init__(self, sound: str) -> None:
        self._guides = teaching_of(sound).guides
        self._evidence = {name: _Evidence() for name in self._guides}
        self._tries = 0
        self._named: str | None = None
        self._leader: str | None = None

    def add(self, attempt: Attempt) -> None:
        nearness, helps = nearness_of(attempt), attempt.helps
        for name, evidence in self._evidence.items():
            (evidence.add if name in helps else evidence.rivals.append)(nearness)
        self._tries += 1
        if self._tries % FAIR_TRIAL == 0:
            self._weigh()

    def _tried(self) -> dict[str, _Evidence]:
        return {
            name: each for name, each in self._evidence.items() if each.tries >= FAIR_TRIAL and each.rivals
        }

    def _weigh(self) -> None:
        """A guide that has been named stays so until the evidence for it has faded."""
        tried = self._tried()
        if len(tried) <= _FEWEST_RIVALS:
            return
        total = sum(each.tries for each in tried.values())
        variance = sum(each.squares - each.nearness**2 / each.tries for each in tried.values()) / total
        errors = {
            name: each.standard_errors(variance, self._tries - each.tries)
            for name, each in tried.items()
            if each.mean_gain >= _LEAST_GAIN
        }
        leader = max(errors, key=errors.__getitem__, default="")
        self._leader = leader if errors.get(leader, 0) >= _PROMISING_FROM else None
        if errors.get(self._named or "", 0) < _KEPT_FROM:
            self._named = leader if errors.get(leader, 0) >= _NAMED_FROM else None

    def effects(self) -> list[Effect]:
        """Of each guide that has had a fair trial, the best first."""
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
        """The one that helps."""
        return self._guides.get(self._named or "")

    def promising(self) -> Guide | None:
        """The one that leads, though chance may yet explain it. More tries with it soon tell."""
        return self._guides.get(self._leader or "")


def guide_effects(attempts: Iterable[Attempt], sound: str) -> list[Effect]:
    """What the game has found out from these attempts, which are in order."""
    guides = Guides(sound)
    for attempt in attempts:
        if attempt.is_in_a_block and attempt.sound == sound and attempt.counts:
            guides.add(attempt)
    return guides.effects()
