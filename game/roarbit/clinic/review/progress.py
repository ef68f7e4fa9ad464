"""One child's work on one sound over a period."""

import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from roarbit.clinic.review import gfta
from roarbit.clinic.review.counts import Count, grouped, with_known_context
from roarbit.clinic.review.courses import Course, courses_in
from roarbit.clinic.review.goals import GoalEvidence
from roarbit.clinic.review.impasse import in_full
from roarbit.clinic.review.timeline import Timeline
from roarbit.clinic.review.wording import CUEINGS, NOT_COUNTED, SUPPORTS, heard_label
from roarbit.practice import Goal, Kind, Level, Support
from roarbit.practice.progress.counting import GFTA, is_spoken, strand, support_of
from roarbit.practice.progress.guides import Effect, guide_effects, nearness_of
from roarbit.practice.progress.history import PlanHistory
from roarbit.practice.progress.impasse import impasse_of
from roarbit.practice.progress.period import Period
from roarbit.records import Attempt, Child, Day, Judge, Records
from roarbit_scoring.phonetics.sounds import context_labels, narrow_labels, sound_named
from roarbit_scoring.results import Verdict

_HARDEST_WORDS = 8
_LEAST_TRIES_OF_A_WORD = 3
_PRIOR_TRIES = 4  # at the child's own accuracy, so that 0 of 3 does not outrank 2 of 30
_MOST_DOSE_DAYS = 364
_PAIRS = 3
_WORDS_TRIED_FOR_PAIRS = 12


class Series(NamedTuple):
    label: str
    total: Count
    points: dict[int, Count]
    """By column of a timeline."""


class Median(NamedTuple):
    n: int
    value: float
    norm: float | None = None


class Pair(NamedTuple):
    first: Attempt
    latest: Attempt


def _series(label: str, attempts: Sequence[Attempt], timeline: Timeline) -> Series:
    points = {at: Count.of(found) for at, found in timeline.spread(attempts).items()}
    return Series(label, Count.total(points.values()), points)


def by_strand(attempts: Iterable[Attempt]) -> dict[str, list[Attempt]]:
    """The attempts that count, by strand."""
    counted = (each for each in attempts if each.counts)
    return grouped(counted, lambda each: strand(each.kind, each.game))


class Review:
    def __init__(self, records: Records, child: Child, sound: str, period: Period, today: date) -> None:
        self._records = records
        self.child, self.sound, self.period, self.today = child, sound, period, today
        self._tomorrow = today + timedelta(1)  # a home may be a time zone ahead
        self.plans = PlanHistory(records.children.plans(child))
        self.attempts = records.log.of_days(child, sound, period.first, period.last)
        self._strands = by_strand(self.attempts)
        self._practice = self._strands.get(Kind.PRACTICE, [])
        self._shaping = self._strands.get(Kind.SHAPING, [])
        self.timeline = Timeline(self._practice)
        self.practice = _series("Practice", self._practice, self.timeline)

    def count(self, strand: str) -> Count:
        return Count.of(self._strands.get(strand, []))

    @property
    def spoken(self) -> int:
        return sum(len(found) for name, found in self._strands.items() if is_spoken(name))

    @cached_property
    def days_played(self) -> list[date]:
        return sorted(map(date.fromisoformat, {each.day for each in self.attempts}))

    @property
    def covered(self) -> Period:
        """The period that was asked for, up to now. With no start, it is from the first day of practice."""
        now = self._tomorrow if self._tomorrow in self.days_played else self.today
        last = max(min(self.period.last, now), self.period.first)
        first = self.period.first if self.period.first > date.min else min([last, *self.days_played[:1]])
        return Period(first, last)

    @property
    def sessions(self) -> int:
        return len({each.session for each in self.attempts})

    @cached_property
    def live_sessions(self) -> int:
        return len({each.session for each in self.attempts if each.cueing})

    @property
    def minutes(self) -> int:
        return round(sum(each.spent_ms for each in self.attempts) / 60_000)

    @cached_property
    def goals(self) -> list[Course]:
        evidence = GoalEvidence(self._records, self.child, min(self.period.last, self._tomorrow))
        return courses_in(self.period, self.plans, evidence, self.sound)

    def on_the_way(self, goal: Goal) -> dict[str, Count]:
        """The period's practice in the goal's contexts, by level: what to show before any try fits it."""
        found = grouped(
            (each for each in self._practice if goal.covers(self.sound, each.narrow_context)),
            attrgetter("level"),
        )
        return {level.label: Count.of(found[level]) for level in Level if level in found}

    @property
    def target(self) -> int | None:
        """The percentage to draw on charts."""
        return next((course.goal.percent for course in self.goals), None)

    @cached_property
    def dose(self) -> list[Day]:
        """The days on which the plan had this sound: from the child's first, for a year at most."""
        last = min(self.covered.last, self._tomorrow)
        played = self._records.tallies.played(self.child)
        first = max(
            self.period.first, played.first if played else last, Period.ending(last, _MOST_DOSE_DAYS).first
        )
        days = self._records.tallies.days(self.child, Period(first, last)) if first <= last else []
        return [day for day in days if self.sound in day.sounds]

    @property
    def days_at_dose(self) -> int:
        return sum(day.is_reached for day in self.dose)

    @property
    def doses(self) -> str:
        """Such as "100 spoken trials a day", with any change to the dose and any sound that shared it."""
        targets = ", then ".join(str(target) for target, _ in groupby(day.target for day in self.dose))
        others = dict.fromkeys(f"/{each}/" for day in self.dose for each in day.sounds if each != self.sound)
        return f"{targets} spoken trials a day" + (f" (shared with {', '.join(others)})" if others else "")

    @cached_property
    def shaping_timeline(self) -> Timeline:
        return Timeline(self._shaping)

    @cached_property
    def nearness(self) -> dict[int, Median]:
        """The median nearness of the shaping tries, by column of `shaping_timeline`."""
        return {
            at: Median(len(found), statistics.median(map(nearness_of, found)))
            for at, found in self.shaping_timeline.spread(self._shaping).items()
        }

    @cached_property
    def guides(self) -> list[Effect]:
        """The routes and cues that were tried, the best first."""
        return guide_effects(self._shaping, self.sound) if self._shaping else []

    @cached_property
    def impasse(self) -> list[str]:
        """If an error has outlasted the lessons, sentences on what it is and what has been tried."""
        found = impasse_of(self._shaping, self.sound)
        return list(in_full(found)) if found else []

    @cached_property
    def gfta(self) -> list[gfta.GftaSitting]:
        return gfta.sittings(self._records, self._strands.get(GFTA, []))

    @cached_property
    def probe_timeline(self) -> Timeline:
        return Timeline(self._strands.get(Kind.PROBE, []))

    @cached_property
    def probes(self) -> tuple[Series, Series]:
        """The probes that were named from a clue, and those that were said after a model."""
        found = grouped(self._strands.get(Kind.PROBE, []), lambda each: each.cued or each.modelled)
        return (
            _series("Independent", found.get(False, []), self.probe_timeline),
            _series("Imitated", found.get(True, []), self.probe_timeline),
        )

    def _split(self, tries: Iterable[Attempt], field: str, labels: Mapping[str, str]) -> list[Series]:
        groups = grouped(tries, attrgetter(field))
        return [
            _series(labels.get(name, name), groups[name], self.timeline)
            for name in dict.fromkeys([*labels, *groups])
            if name in groups
        ]

    @cached_property
    def contexts(self) -> list[Series]:
        return self._split(with_known_context(self._practice), "context", context_labels(self.sound))

    @cached_property
    def narrow_contexts(self) -> list[Series]:
        labels = narrow_labels(self.sound)
        tries = (each for each in self._practice if each.narrow_context in labels)
        return self._split(tries, "narrow_context", labels)

    @cached_property
    def levels(self) -> list[Series]:
        return self._split(self._practice, "level", {level: level.label for level in Level})

    @cached_property
    def supports(self) -> list[Series]:
        """Practice by support, from the most help to the least."""
        groups = grouped(self._practice, lambda each: support_of(each.cued, each.modelled))
        return [_series(SUPPORTS[name], groups[name], self.timeline) for name in Support if name in groups]

    @cached_property
    def cueings(self) -> list[Series]:
        """Practice by cueing, in the sessions that the SLP ran."""
        groups = grouped(self._practice, attrgetter("cueing"))
        return [
            _series(label, groups[name], self.timeline) for name, label in CUEINGS.items() if name in groups
        ]

    @cached_property
    def errors(self) -> list[tuple[str, int]]:
        """What the scorer heard in those of its practice tries that stand as wrong, the commonest first."""
        heard = Counter(
            "" if each.verdict == Verdict.GOOD else each.heard or ""
            for each in self._practice
            if each.standing != Verdict.GOOD and each.judge == Judge.SCORER
        )
        return [(heard_label(name), times) for name, times in heard.most_common()]

    @property
    def errors_heard(self) -> int:
        return sum(times for _, times in self.errors)

    @cached_property
    def _words(self) -> dict[str, list[Attempt]]:
        return grouped(self._practice, attrgetter("word"))

    @cached_property
    def hardest(self) -> list[tuple[str, Count]]:
        totals = {word: Count.of(found) for word, found in self._words.items()}

        def ease(word: str) -> float:
            return (totals[word].good + _PRIOR_TRIES * self.practice.total.share) / (
                totals[word].n + _PRIOR_TRIES
            )

        missed = [word for word, count in totals.items() if count.good < count.n >= _LEAST_TRIES_OF_A_WORD]
        chosen = sorted(missed, key=ease)[:_HARDEST_WORDS]
        return sorted(((word, totals[word]) for word in chosen), key=lambda entry: entry[1].share)

    @cached_property
    def formants(self) -> dict[int, Median]:
        """F3 in Hz in practice tries, by column. The norm is for the child's age at the time."""
        return {
            at: Median(
                len(found),
                statistics.median(each.f3_hz or 0 for each in found),
                sound_named(self.sound).f3_target_hz(found[-1].age) if found[-1].age else None,
            )
            for at, found in self.timeline.spread(each for each in self._practice if each.f3_hz).items()
        }

    @cached_property
    def not_counted(self) -> list[tuple[str, int]]:
        reasons: Counter[str] = Counter(each.left_out or each.standing for each in self.attempts)
        return [(label, reasons[reason]) for reason, label in NOT_COUNTED.items() if reasons[reason]]

    @property
    def words(self) -> list[str]:
        return sorted(self._words, key=str.casefold)

    def pair(self, word: str) -> Pair | None:
        """The period's first and last recordings of a word."""
        recorded = [each for each in self._words.get(word, []) if each.has_recording]
        return Pair(recorded[0], recorded[-1]) if len(recorded) > 1 else None

    @cached_property
    def pairs(self) -> list[Pair]:
        """A `Pair` for each of the words practised on most days. Verdicts play no part in the choice."""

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


def reviews_of(records: Records, child: Child, period: Period, today: date) -> list[Review]:
    """One for each sound that was practised in the period, or was in the plan at its end."""
    planned = PlanHistory(records.children.plans(child)).on(period.last).sounds
    sounds = dict.fromkeys((*planned, *records.tallies.sounds(child)))
    found = (Review(records, child, sound, period, today) for sound in sounds)
    return [review for review in found if review.attempts or review.sound in planned]
