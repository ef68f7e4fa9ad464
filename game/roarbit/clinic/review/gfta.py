"""Sittings of the mission that asks the GFTA-3 words, by the positions of Table 1 in Yeung et al. (2017).

These are counts of correct sounds. They are none of the test's scores.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from roarbit.clinic.review.counts import Count, grouped
from roarbit.records import Attempt, Judge, Records
from roarbit_scoring.phonetics.sounds import Place, find_places
from roarbit_scoring.results import Verdict

POSITIONS = ("onset", "coda", "medial", "cluster")


def position_of(place: Place) -> str:
    if not place.before_vowel:
        return "coda"
    return "onset" if place.index == 0 else "cluster" if place.context == "blend" else "medial"


class GftaSitting(NamedTuple):
    time: datetime
    counts: dict[str, Count]
    """By position. Positions that were not asked are left out."""
    missed: dict[str, list[str]]

    @property
    def total(self) -> Count:
        return Count.total(self.counts.values())


def _by_place(records: Records, attempt: Attempt) -> Iterator[tuple[Place, bool]]:
    """Each taught place, and whether it was right. A miss falls where the scorer heard it, or else on all."""
    places = find_places(attempt.pronunciation, attempt.sound)
    taught = [place for place in places if place.index in (attempt.taught_places or (place.index,))]
    missed = [] if attempt.standing == Verdict.GOOD else taught
    if len(missed) > 1 and len(sounds := records.log.details(attempt.id).sounds) == len(places):
        heard_wrong = [
            place for place, each in zip(places, sounds, strict=True) if each.verdict != Verdict.GOOD
        ]
        missed = [place for place in taught if place in heard_wrong] or taught
    return ((place, place not in missed) for place in taught)


def _sitting(records: Records, attempts: list[Attempt]) -> GftaSitting:
    found: dict[str, dict[str, Count]] = {position: {} for position in POSITIONS}
    for attempt in attempts:
        judges = (attempt.standing_judge == Judge.GROWN_UP, attempt.standing_judge == Judge.SLP)
        for place, is_good in _by_place(records, attempt):
            found[position_of(place)].setdefault(attempt.word, Count(is_good, 1, *judges))
    return GftaSitting(
        attempts[0].time,
        {position: Count.total(words.values()) for position, words in found.items() if words},
        {position: [word for word in words if not words[word].good] for position, words in found.items()},
    )


def sittings(records: Records, attempts: Iterable[Attempt]) -> list[GftaSitting]:
    """Oldest first. All of `attempts` must count. A sitting uses only its first try at each word."""
    return [_sitting(records, found) for found in grouped(attempts, attrgetter("session")).values()]
