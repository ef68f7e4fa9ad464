"""Which tries the SLP is asked to rate, and how far the scorer agrees with the ratings."""

import math
import random
import zlib
from collections import Counter
from collections.abc import Sequence

from roarbit.clinic.review.counts import Yardstick, grouped, percent, yardstick
from roarbit.records import Attempt
from roarbit_scoring.results import GOOD_FROM, Verdict

ROUND_SIZE = 30
POOL_SIZE = 700
"""A round is drawn from this many of the newest tries: a week's practice."""
RINGS = (Verdict.GOOD, Verdict.CLOSE, Verdict.NOT_YET)
_Z_95 = 1.96


def _id_hash(attempt: Attempt) -> int:
    return zlib.crc32(attempt.id.encode())


def is_sampled(attempt: Attempt) -> bool:
    """A fixed coin toss puts half of all tries in reach of the random sample.

    Doubtful tries are picked from the other half only. Picking them from all would leave the
    easy ones behind for later samples, and flatter the scorer.
    """
    return _id_hash(attempt) % 2 == 0


def _certainty(attempt: Attempt) -> float:
    disputed = attempt.overrule and (attempt.overrule == Verdict.GOOD) != (attempt.verdict == Verdict.GOOD)
    return -1 if disputed else abs((attempt.score or 0) - GOOD_FROM)


def draw_round(pool: Sequence[Attempt], rng: random.Random) -> list[Attempt]:
    """Half at random and half nearest the pass line, shuffled so that the SLP cannot tell which is which."""
    at_random = sorted(filter(is_sampled, pool), key=_id_hash)
    doubtful = sorted((each for each in pool if not is_sampled(each)), key=_certainty)
    doubtful = doubtful[: max(ROUND_SIZE // 2, ROUND_SIZE - len(at_random))]
    chosen = doubtful + at_random[: ROUND_SIZE - len(doubtful)]
    rng.shuffle(chosen)
    return chosen


def agrees(attempt: Attempt) -> bool:
    return (attempt.standing == Verdict.GOOD) == (attempt.verdict == Verdict.GOOD)


class BlindAgreement:
    """How often the SLP's blind ratings, of random and live tries, agree with one scorer on "correct"."""

    def __init__(self, judged_by: Yardstick, attempts: Sequence[Attempt]) -> None:
        self.version, self.strictness = judged_by
        self.attempts = attempts
        self.table = Counter((each.standing, each.verdict) for each in attempts)
        """How many tries have each pair of verdicts: the SLP's, then the scorer's."""

    @classmethod
    def of_each_scorer(cls, rated: Sequence[Attempt]) -> list["BlindAgreement"]:
        """One for each yardstick, the latest first. A live try that the scorer could not judge is in none."""
        blind = grouped((each for each in reversed(rated) if each.sampled and each.verdict.judged), yardstick)
        return [cls(*each) for each in blind.items()]

    def _cell(self, accepted: bool, praised: bool) -> int:
        return sum(
            times
            for (slp, scorer), times in self.table.items()
            if (slp == Verdict.GOOD, scorer == Verdict.GOOD) == (accepted, praised)
        )

    @property
    def n(self) -> int:
        return self.table.total()

    @property
    def false_praise(self) -> int:
        return self._cell(accepted=False, praised=True)

    @property
    def refused(self) -> int:
        return self._cell(accepted=True, praised=False)

    @property
    def accepted(self) -> int:
        return self.refused + self._cell(accepted=True, praised=True)

    @property
    def agreed(self) -> int:
        return self.n - self.false_praise - self.refused

    @property
    def percent(self) -> int:
        return percent(self.agreed, self.n)

    @property
    def interval(self) -> tuple[int, int]:
        """Wilson's 95% interval, in percent."""
        centre = self.agreed + _Z_95**2 / 2
        reach = _Z_95 * math.sqrt(self.agreed * (self.n - self.agreed) / self.n + _Z_95**2 / 4)
        low, high = (round(100 * end / (self.n + _Z_95**2)) for end in (centre - reach, centre + reach))
        return low, high
