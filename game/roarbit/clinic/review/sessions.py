"""Sessions, from their tallies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from roarbit.clinic.review.counts import Count, grouped
from roarbit.practice import Kind, Level
from roarbit.records import Tally
from roarbit.records.tables.tallies import DayTally


def usual_level(tallies: Iterable[Tally | DayTally]) -> Level | None:
    """The level that has the most practice tries."""
    tries: Counter[str] = Counter()
    for tally in tallies:
        if tally.judged and tally.strand == Kind.PRACTICE:
            tries[tally.level] += tally.judged
    return Level(max(tries, key=tries.__getitem__)) if tries else None


class Session:
    """One sitting, or its work on one sound."""

    def __init__(self, tallies: Sequence[Tally]) -> None:
        self.id, self.sound, self.began_ms = tallies[0].session, tallies[0].sound, tallies[0].began_ms
        self.tallies = tallies

    def by_sound(self) -> list["Session"]:
        return list(map(Session, grouped(self.tallies, lambda tally: tally.sound).values()))

    def count(self, strand: str) -> Count:
        return Count.of_tallies(tally for tally in self.tallies if tally.strand == strand)

    @property
    def time(self) -> datetime:
        return self.tallies[0].time

    @property
    def is_live(self) -> bool:
        return any(tally.live for tally in self.tallies)

    @property
    def minutes(self) -> float:
        return sum(tally.spent_ms for tally in self.tallies) / 60_000

    @property
    def unjudged(self) -> int:
        return sum(tally.tries - tally.judged for tally in self.tallies)

    @property
    def level(self) -> Level | None:
        return usual_level(self.tallies)


def sessions_of(tallies: Iterable[Tally]) -> list[Session]:
    return list(map(Session, grouped(tallies, lambda tally: tally.session).values()))
