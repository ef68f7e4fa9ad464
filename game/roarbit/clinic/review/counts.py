"""Accuracy, with its n and who judged."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from roarbit.practice import Level
from roarbit.records import Attempt, Judge, Tally
from roarbit.records.tables.tallies import DayTally, GoalTally
from roarbit_scoring.results import Verdict

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)

_COUNTED = attrgetter("good", "judged", "by_grown_up", "by_slp")

AnyTally = Tally | DayTally | GoalTally
Yardstick = tuple[str, int]
"""The scorer's version, with its adaptation, and the strictness. Figures compare only under one yardstick."""


def yardstick(of: Attempt | AnyTally) -> Yardstick:
    return of.scorer_version, of.strictness


def yardsticks(tallies: Iterable[AnyTally]) -> set[Yardstick]:
    """The yardsticks of these tallies. Tries that a person judged with no scorer have none."""
    return {yardstick(tally) for tally in tallies if tally.scorer_version}


def percent(part: int, whole: int) -> int:
    """Halves round up, as they do by hand."""
    return (200 * part + whole) // (2 * whole) if whole else 0


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """The items by key, with the keys in order of first appearance."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


class Count(NamedTuple):
    good: int = 0
    n: int = 0
    by_grown_up: int = 0
    by_slp: int = 0

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Count":
        """All of `attempts` must count."""
        verdicts, judges = [each.standing for each in attempts], [each.standing_judge for each in attempts]
        return cls(
            verdicts.count(Verdict.GOOD), len(attempts), judges.count(Judge.GROWN_UP), judges.count(Judge.SLP)
        )

    @classmethod
    def of_tallies(cls, tallies: Iterable[AnyTally]) -> "Count":
        return cls.total(map(_COUNTED, tallies))

    @classmethod
    def total(cls, counts: Iterable[tuple[int, int, int, int]]) -> "Count":
        return cls(*map(sum, zip(*counts, strict=True)))

    def __bool__(self) -> bool:
        return self.n > 0

    def __str__(self) -> str:
        return f"{self.percent}% ({self.fraction})"

    @property
    def percent(self) -> int:
        return percent(self.good, self.n)

    @property
    def share(self) -> float:
        return self.good / self.n

    @property
    def fraction(self) -> str:
        return f"{self.good:,}/{self.n:,}"

    @property
    def judges(self) -> str:
        """Who judged: "scorer" or, if there were several, "scorer 90, SLP 10"."""
        by_scorer = self.n - self.by_grown_up - self.by_slp
        counts = {"scorer": by_scorer, "grown-up": self.by_grown_up, "SLP": self.by_slp}
        return ", ".join(who if n == self.n else f"{who} {n:,}" for who, n in counts.items() if n)


def with_known_context(tries: Iterable[Attempt]) -> list[Attempt]:
    """An adult who tallies talk does not say the context, so talk is in no figure by context."""
    return [each for each in tries if each.level != Level.TALK]
