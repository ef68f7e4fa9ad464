"""An error that lessons have not shifted, and what was tried against it, to report to the SLP."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from roarbit.practice.asks import GROWN_UP, Kind
from roarbit.practice.progress.attempts import Attempt
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Cause, Guide
from roarbit_scoring.results import Verdict

DAYS_LOOKED_AT = 7
_FEWEST_DAYS = 3
_FEWEST_TRIES = 60
_MOST_GOOD = 6
"""An impasse has at most this many good tries among the latest `_FEWEST_TRIES`."""


@dataclass(frozen=True)
class Impasse:
    tries: int
    days: int
    cause: Cause | None
    """The commonest cause, or None if the judge was never sure of one."""
    times_heard: int
    routes: list[tuple[Guide, int]]
    cues: list[tuple[Guide, int]]
    """`routes` and `cues` give each guide with its number of tries, the most used first."""
    days_helped: int
    """The days on which a grown-up was asked to help by hand or with a mirror."""


def impasse_of(attempts: Iterable[Attempt], sound: str) -> Impasse | None:
    """The impasse, if any, in the last week of shaping tries among these attempts, which are in order."""
    tries: Sequence[Attempt] = [
        each for each in attempts if each.kind == Kind.SHAPING and each.sound == sound and each.counts
    ]
    if not tries:
        return None
    since = (date.fromisoformat(tries[-1].day) - timedelta(DAYS_LOOKED_AT - 1)).isoformat()
    tries, teaching = [each for each in tries if each.day >= since], teaching_of(sound)
    days, good = {each.day for each in tries}, [each.standing == Verdict.GOOD for each in tries]
    if len(days) < _FEWEST_DAYS or len(tries) < _FEWEST_TRIES or sum(good[-_FEWEST_TRIES:]) > _MOST_GOOD:
        return None
    causes = Counter(each.cause for each, is_good in zip(tries, good, strict=True) if not is_good)
    cause = max(teaching.causes.keys() & causes, key=lambda name: (causes[name], name), default="")
    helps = Counter(name for each in tries for name in sorted(each.helps) if name in teaching.guides)
    used = [(teaching.guides[name], count) for name, count in helps.most_common()]
    return Impasse(
        len(tries),
        len(days),
        teaching.causes.get(cause),
        causes[cause] if cause else 0,
        [each for each in used if each[0].steps],
        [each for each in used if not each[0].steps],
        len({each.day for each in tries if each.cue == GROWN_UP}),
    )
