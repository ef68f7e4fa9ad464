"""One child's work on one sound over a period."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from roarbit.clinic.review.counts import Count, grouped
from roarbit.clinic.review.sessions import Standing, sessions_of
from roarbit.clinic.review.timeline import Timeline
from roarbit.practice import Kind, Level
from roarbit.practice.progress.attempts import JUDGED
from roarbit.practice.progress.counting import Period
from roarbit.records import Attempt, Child, Day, LeftOut, Records
from roarbit_scoring.phonetics.norms import f3_norm_hz
from roarbit_scoring.phonetics.sounds import context_labels
from roarbit_scoring.results import Verdict

_HARDEST_WORDS = 8
_LEAST_TRIES_OF_A_WORD = 3
_PRIOR_TRIES = 4  # at the child's own accuracy, so that 0 of 3 does not outrank 2 of 30
_MOST_DOSE_DAYS = 364
_PAIRS = 3
_WORDS_TRIED_FOR_PAIRS = 12
_HEARD = {"vowel": "a vowel, no r-colour", "nothing": "left out", "": "not identified"}
NOT_COUNTED: Mapping[str, str] = {
    Verdict.UNUSABLE: "too noisy, clipped or unclear",
    Verdict.OTHER_WORD: "another word",
    Verdict.NO_SPEECH: "no speech",
    LeftOut.OTHER_VOICE: "another voice",
    LeftOut.NOT_CHILD: "not the child",
    LeftOut.SPOILED: "spoiled",
}


class Series(NamedTuple):
    label: str
    total: Count
    points: dict[int, Count]
    """By column of a timeline."""


class Formant(NamedTuple):
    n: int
    median_hz: float
    norm_hz: float | None


class Pair(NamedTuple):
    first: Attempt
    latest: Attempt


def _series(label: str, attempts: Sequence[Attempt], timeline: Timeline) -> Series:
    points = {at: Count.of(found) for at, found in timeline.spread(attempts).items()}
    return Series(label, Count.total(points.values()), points)


def heard_label(heard: str) -> str:
    return _HEARD.get(heard, f"[{heard}]")


class Review:
    """Practice, probes, the first flight and listening are never pooled."""

    def __init__(self, records: Records, child: Child, sound: str, period: Period, today: date) -> None:
        self._records = records
        self.child, self.sound, self.period, self.today = child, sound, period, today
        self.plan = records.children.plan(child)
        self.attempts = records.log.of_days(child, sound, period.first, period.last)
        counted = (each for each in self.attempts if each.standing in JUDGED and not each.left_out)
        self._kinds = grouped(counted, attrgetter("kind"))
        self._practice = self._kinds.get(Kind.PRACTICE, [])
        self.timeline = Timeline(self._practice)
        self.practice = _series("Practice", self._practice, self.timeline)

    def count(self, kind: str, *, cued: bool | None = None) -> Count:
        attempts = self._kinds.get(kind, [])
        return Count.of(attempts if cued is None else [each for each in attempts if each.cued == cued])

    @cached_property
    def days_played(self) -> list[date]:
        return sorted(map(date.fromisoformat, {each.day for each in self.attempts}))

    @property
    def sessions(self) -> int:
        return len({each.session for each in self.attempts})

    @property
    def minutes(self) -> int:
        return round(sum(each.spent_ms for each in self.attempts) / 60_000)

    @cached_property
    def standing(self) -> Standing:
        """As it was at the end of the period."""
        tallies = self._records.tallies.of(self.child, until=self.period.last)
        return Standing.of(sessions_of(tallies), self.sound, self.plan.goal)

    @cached_property
    def dose(self) -> list[Day]:
        """The period's days, from the child's first to today; at most a year of them. All sounds count."""
        tomorrow = self.today + timedelta(1)  # a home may be a time zone ahead
        last = min(self.period.last, tomorrow if tomorrow in self.days_played else self.today)
        began = self._records.tallies.first_day(self.child) or last
        year_before = last - timedelta(min(_MOST_DOSE_DAYS, last.toordinal()) - 1)
        return self._records.tallies.days(self.child, max(self.period.first, began, year_before), last)

    @property
    def days_at_dose(self) -> int:
        return sum(day.dose >= self.plan.daily_dose for day in self.dose)

    @cached_property
    def probe_timeline(self) -> Timeline:
        return Timeline(self._kinds.get(Kind.PROBE, []))

    @cached_property
    def probes(self) -> tuple[Series, Series]:
        """Named from a clue, and said after a model."""
        found = grouped(self._kinds.get(Kind.PROBE, []), lambda each: bool(each.cued))
        return (
            _series("Independent", found.get(False, []), self.probe_timeline),
            _series("Imitated", found.get(True, []), self.probe_timeline),
        )

    def _split(self, field: str, labels: Mapping[str, str]) -> list[Series]:
        groups = grouped(self._practice, attrgetter(field))
        return [
            _series(labels.get(name, name), groups[name], self.timeline)
            for name in dict.fromkeys([*labels, *groups])
            if name in groups
        ]

    @cached_property
    def contexts(self) -> list[Series]:
        return self._split("context", context_labels(self.sound))

    @cached_property
    def levels(self) -> list[Series]:
        return self._split("level", {level: level.label for level in Level})

    @cached_property
    def errors(self) -> list[tuple[str, int]]:
        """What the scorer heard in the practice tries that stand as wrong, the commonest first."""
        heard = Counter(
            "" if each.verdict == Verdict.GOOD else each.heard or ""
            for each in self._practice
            if each.standing != "good"
        )
        return [(heard_label(name), times) for name, times in heard.most_common()]

    @cached_property
    def _words(self) -> dict[str, list[Attempt]]:
        return grouped(self._practice, attrgetter("word"))

    @cached_property
    def hardest(self) -> list[tuple[str, Count]]:
        counts = {word: Count.of(found) for word, found in self._words.items()}

        def ease(word: str) -> float:
            return (counts[word].good + _PRIOR_TRIES * self.practice.total.share) / (
                counts[word].n + _PRIOR_TRIES
            )

        missed = [word for word, count in counts.items() if count.good < count.n >= _LEAST_TRIES_OF_A_WORD]
        chosen = sorted(missed, key=ease)[:_HARDEST_WORDS]
        return sorted(((word, counts[word]) for word in chosen), key=lambda entry: entry[1].share)

    @cached_property
    def formants(self) -> dict[int, Formant]:
        """F3 in the r of practice tries, by column. The norm is for the child's age at the time."""
        return {
            at: Formant(
                len(found),
                statistics.median(each.f3_hz or 0 for each in found),
                f3_norm_hz(found[-1].age) if found[-1].age else None,
            )
            for at, found in self.timeline.spread(each for each in self._practice if each.f3_hz).items()
        }

    @cached_property
    def spoken(self) -> int:
        return sum(each.kind != "listening" for each in self.attempts)

    @cached_property
    def not_counted(self) -> list[tuple[str, int]]:
        reasons = Counter(each.left_out or each.standing for each in self.attempts)
        return [(label, reasons[reason]) for reason, label in NOT_COUNTED.items() if reasons[reason]]

    @property
    def words(self) -> list[str]:
        return sorted(self._words, key=str.casefold)

    def pair(self, word: str) -> Pair | None:
        """The very first recording of a word, and the period's last."""
        log, tries = self._records.log, self._words.get(word, [])
        recorded = log.with_recordings(each.id for each in tries)
        latest = next((each for each in reversed(tries) if each.id in recorded), None)
        first = latest and log.first_recorded(self.child, self.sound, word)
        return Pair(first, latest) if first and latest and first.id != latest.id else None

    @cached_property
    def pairs(self) -> list[Pair]:
        """Of the words practised on most days. How they were judged plays no part in the choice."""

        def rank(word: str) -> tuple[bool, int, int]:
            tries = self._words[word]
            return (
                tries[0].level in (Level.SOUND, Level.SYLLABLE),
                -len({each.day for each in tries}),
                -len(tries),
            )

        pairs: list[Pair] = []
        for word in sorted(self._words, key=rank)[:_WORDS_TRIED_FOR_PAIRS]:
            if len(pairs) < _PAIRS and (pair := self.pair(word)):
                pairs.append(pair)
        return pairs
