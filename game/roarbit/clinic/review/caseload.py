"""Each child at a glance, and why one needs attention."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from roarbit.clinic.review.counts import Count, percent
from roarbit.clinic.review.days import long_day, span
from roarbit.clinic.review.goals import GoalEvidence, Standing
from roarbit.clinic.review.impasse import in_brief
from roarbit.clinic.review.trend import DAYS_LOOKED_AT, TRIES_TO_TELL, RecentTries, RunOfDays, Trend
from roarbit.clinic.review.wording import goal_subject, sounds_of
from roarbit.phrasing import count_of
from roarbit.practice import Kind, Level
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress import impasse
from roarbit.practice.progress.counting import is_spoken
from roarbit.practice.progress.history import PlanHistory, day_of
from roarbit.practice.progress.impasse import Impasse
from roarbit.practice.progress.period import Period
from roarbit.records import Child, Records
from roarbit.records.tables.tallies import days_of

_DOSES_A_WEEK = 2  # fewer is little practice
_DAYS_BETWEEN_SESSIONS = 21  # at most, allowing for a holiday
_DAYS_OF_RECORDINGS = 3
_MOST_UNUSABLE_PERCENT = 25
_MOST_OTHER_VOICE_PERCENT = 10
_MOST_OVERRULED_PERCENT = 25
_RIGHT_FROM_PERCENT, _NOT_YET_UNDER_PERCENT = 80, 60
_FREE_SPEECH = (Level.RETELLING, Level.TALK)
"""The levels of free speech. They are so much harder than drill that they would pass for a fall in it."""
_MAY_NEED_HELP = "The child is practicing, and may need your help to find the sound."


class Concern(NamedTuple):
    headline: str
    detail: str


def _described(run: RunOfDays) -> str:
    level = f", mostly {run.level.label}" if run.level else ""
    return f"{run.practice} on {span(run.first, run.last)}{level}"


class SoundStatus(NamedTuple):
    """A child's recent work on one of the plan's sounds."""

    sound: str
    lately: RecentTries
    standings: list[Standing]
    impasse: Impasse | None
    in_sentences: Count
    in_talk: Count
    """This and `in_sentences` cover the last `DAYS_LOOKED_AT` days. Talk includes retelling."""

    def concerns(self) -> Iterator[Concern]:
        lately, recent = self.lately, self.lately.recent
        unmet = [standing.goal for standing in self.standings if not standing.is_met and standing.goal.share]
        is_short = any(recent.practice.percent < goal.percent for goal in unmet)
        if lately.lacks_the_sound:
            yield Concern(
                "Not yet making the sound",
                f"{recent.shaping:,} of the latest {recent.spoken:,} spoken trials were shaping, in lessons. "
                + (in_brief(self.impasse) if self.impasse else _MAY_NEED_HELP),
            )
        elif self.impasse:
            yield Concern("Lessons not helping", in_brief(self.impasse))
        elif lately.is_stuck:
            yield Concern("Stuck", f"Only {_described(recent)}. The sound may need eliciting.")
        elif low := lately.low_since:
            yield Concern(
                "Stuck",
                f"{low.guided} of all trials were correct on {span(low.first, low.last)}, lessons included, "
                f"and {recent.guided} on {span(recent.first, recent.last)}.",
            )
        if min(self.in_sentences.n, self.in_talk.n) >= LEAST_GOAL_TRIES and (
            self.in_sentences.percent >= _RIGHT_FROM_PERCENT and self.in_talk.percent < _NOT_YET_UNDER_PERCENT
        ):
            yield Concern(
                "Not yet in talk", f"{self.in_sentences} in sentences, but {self.in_talk} in free speech."
            )
        if lately.trend is Trend.FALLING:
            is_rescored = len(lately.before.yardsticks | recent.yardsticks) > 1
            caveat = " The scorer or its strictness changed too, so listen to some trials." * is_rescored
            yield Concern(
                "Accuracy falling", f"From {_described(lately.before)}, to {_described(recent)}.{caveat}"
            )
        elif is_short and not (lately.is_stuck or lately.low_since) and (then := lately.plateau_since):
            yield Concern("On a plateau", f"No gain from {_described(then)}, to {_described(recent)}.")


class CaseloadRow:
    def __init__(self, records: Records, child: Child, today: date) -> None:
        self.child, self.today = child, today
        dated = records.children.plans(child)
        plans = PlanHistory(dated)
        self._is_plan_misdated = any(each.is_misdated for each in dated[-1:])
        self._planned_on = day_of(dated[0].since_ms) if dated else None
        self.plan = plans.current
        tomorrow = today + timedelta(1)  # a home may be a time zone ahead
        self.played = records.tallies.played(child, until=tomorrow)
        latest = records.tallies.latest_day(child)
        self._misdated_on = latest if latest and latest > tomorrow else None
        lately = Period.ending(self.played.last if self.played else today, DAYS_LOOKED_AT)
        self._tallies = records.tallies.by_day(child, lately)
        self.week = days_of(self._tallies, plans, Period.ending(max(today, lately.last), 7))
        evidence = GoalEvidence(records, child, tomorrow)
        self.standings = [Standing(term, evidence) for term in plans.running]
        self.seen_on = max((each.day for each in evidence.entries), default=None)
        """The day of the SLP's latest entry."""
        self.is_new = not (dated or self.played or self.seen_on)
        self.sounds = [self._status_of(records, sound) for sound in self.plan.sounds]
        self.missing = sorted(records.deliveries.missing(child))
        self._awaited = records.readers.awaited(child)
        self._is_held = records.joins.records_of(child).is_held

    def _status_of(self, records: Records, sound: str) -> SoundStatus:
        """Single tries are read only if the tallies show that lessons may be going badly."""
        lately, found = (
            RecentTries([each for each in self._tallies if each.level not in _FREE_SPEECH], sound),
            None,
        )
        if self.played and lately.is_failing_lessons:
            days = Period.ending(self.played.last, impasse.DAYS_LOOKED_AT)
            found = impasse.impasse_of(records.log.of_days(self.child, sound, days.first, days.last), sound)
        practice = [each for each in self._tallies if each.sound == sound and each.strand == Kind.PRACTICE]
        counts = (
            Count.of_tallies([each for each in practice if each.level in levels])
            for levels in ((Level.SENTENCE, Level.LONG_SENTENCE, Level.STORY), _FREE_SPEECH)
        )
        return SoundStatus(
            sound, lately, [each for each in self.standings if sound in each.goal.sounds], found, *counts
        )

    @property
    def dose(self) -> int:
        return sum(day.dose for day in self.week)

    @property
    def listening(self) -> int:
        return sum(day.listening for day in self.week)

    @property
    def outside(self) -> int:
        return sum(day.outside for day in self.week)

    @cached_property
    def concerns(self) -> list[Concern]:
        """If the latest tries are misdated, the earlier ones say nothing of the present, and are ignored."""
        if self._misdated_on:
            said = f"The latest trials are dated {long_day(self._misdated_on)}, and count toward no goal."
            return [Concern("Clock wrong", said), *self._exchange_concerns()]
        speech_concerns = (
            Concern(f"/{status.sound}/ " * (len(self.sounds) > 1) + headline, detail)
            for status in self.sounds
            for headline, detail in status.concerns()
        )
        return [
            *speech_concerns,
            *self._goal_concerns(),
            *self._dose_concerns(),
            *self._exchange_concerns(),
            *self._recording_concerns(),
        ]

    def _goal_concerns(self) -> Iterator[Concern]:
        for standing in self.standings:
            goal = standing.goal
            prefix = f"{sounds_of(goal)} " * (len(self.sounds) > 1)
            troubles = (
                each for status in self.sounds if status.sound in goal.sounds for each in status.concerns()
            )
            if standing.is_due_a_probe and not any(troubles):
                yield Concern(
                    f"{prefix}Time to probe", f"Practice has reached the goal for {goal_subject(goal)}."
                )
            if (check_on := standing.check_due_on()) and check_on <= self.today:
                yield Concern(
                    f"{prefix}Time to check", f"Probe {goal_subject(goal)} again, to see that it has held."
                )
            if not standing.is_met and goal.share and goal.due and goal.due < self.today:
                yield Concern(
                    f"{prefix}Goal overdue", f"{goal_subject(goal)} was due by {long_day(goal.due)}."
                )

    @property
    def _plays_only_with_slp(self) -> bool:
        """A child who plays only in live sessions has no daily dose to fall short of."""
        live = {tally.day for tally in self._tallies if tally.live}
        return all(tally.day in live for tally in self._tallies)

    @property
    def _has_done_little(self) -> bool:
        done = self.listening if self.plan.level == Level.LISTENING else self.dose
        return done < _DOSES_A_WEEK * min(day.target for day in self.week)

    @property
    def _has_left_the_plan(self) -> bool:
        """Whether the latest day's practice was mostly of other sounds, with no change of plan that day."""
        played = [(before, day) for before, day in pairwise(self.week) if day.outside or day.dose]
        return any(day.outside > day.dose and before.sounds == day.sounds for before, day in played[-1:])

    def _dose_concerns(self) -> Iterator[Concern]:
        is_seen = self.seen_on and (self.today - self.seen_on).days < _DAYS_BETWEEN_SESSIONS
        if self._awaited or (is_seen and self._plays_only_with_slp):
            return
        if self.played is None:
            if self._planned_on and (self.today - self._planned_on).days >= _DAYS_BETWEEN_SESSIONS:
                yield Concern("Not practicing", "The plan is three weeks old or more, and no trial has come.")
        elif self._plays_only_with_slp and (self.today - self.played.last).days < _DAYS_BETWEEN_SESSIONS:
            return
        elif self.played.last < self.week[0].day:
            yield Concern(
                "Not practicing", f"Nothing since {long_day(self.played.last)}, or no file from home yet."
            )
        elif self._has_left_the_plan:
            yield Concern(
                "Outside the plan",
                f"{count_of(self.outside, 'spoken trial')} in 7 days were of a sound that the "
                "plan does not have. The plan may not have reached home.",
            )
        elif self.played.first < self.week[0].day and self._has_done_little:
            yield Concern(
                "Little practice",
                f"{count_of(self.dose, 'spoken trial')} in 7 days; the dose is {self.plan.daily_dose} a day.",
            )

    def _exchange_concerns(self) -> Iterator[Concern]:
        if self._is_plan_misdated and not self._misdated_on:
            yield Concern(
                "Clock wrong", "The plan is dated in the future. Save it again, to count its goals from now."
            )
        if self._is_held:
            yield Concern(
                "Plan not sent", "Two homes are joined. Say under Details whether both are this child's."
            )
        if self._awaited:
            tries = count_of(self._awaited, "trial")
            yield Concern(
                "Trials missing", f"Home has {tries} more than have arrived. Your next plan asks for them."
            )
        if self.missing:
            days = span(self.missing[0], self.missing[-1])
            yield Concern(
                "Recordings missing",
                f"Some from {days} have not arrived; Details lists the days. Your next plan asks for them.",
            )

    def _recording_concerns(self) -> Iterator[Concern]:
        latest = sorted({tally.day for tally in self._tallies})[-_DAYS_OF_RECORDINGS:]
        spoken = [tally for tally in self._tallies if tally.day in latest and is_spoken(tally.strand)]
        tries = sum(tally.tries for tally in spoken)
        if tries < TRIES_TO_TELL:
            return
        unusable, other_voice = (
            sum(each.unusable for each in spoken),
            sum(each.other_voice for each in spoken),
        )
        by_grown_up = sum(each.by_grown_up for each in spoken if not self.plan.needs_adult(each.sound))
        of_latest = f"of the latest {tries:,} trials"
        if percent(unusable, tries) > _MOST_UNUSABLE_PERCENT:
            yield Concern(
                "Poor recordings", f"{unusable} {of_latest} were too noisy, clipped or unclear to judge."
            )
        if percent(other_voice, tries) > _MOST_OTHER_VOICE_PERCENT:
            yield Concern(
                "Another voice",
                f"{other_voice} {of_latest} sound like someone else, and are left out. Scorer lists them.",
            )
        if percent(by_grown_up, tries) > _MOST_OVERRULED_PERCENT:
            yield Concern("Judged at home", f"A grown-up, not the scorer, judged {by_grown_up} {of_latest}.")


def caseload(records: Records, today: date) -> list[CaseloadRow]:
    """A row for each active child: those who need attention first, and then by name."""
    rows = (CaseloadRow(records, child, today) for child in records.children.active())
    return sorted(rows, key=lambda row: not row.concerns)
