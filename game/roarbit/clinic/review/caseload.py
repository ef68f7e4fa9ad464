"""Each child at a glance, and why one needs attention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from roarbit.clinic.review.counts import percent
from roarbit.clinic.review.days import long_day, short_day
from roarbit.clinic.review.sessions import RECENT_SESSIONS, Session, Standing, Trend, sessions_of
from roarbit.practice import Kind, Plan
from roarbit.practice.progress.ladder import BLOCK, BLOCKS_TO_REST, STUCK_AT
from roarbit.records import Child, Day, Records

SESSIONS_SHOWN = 10
_DOSES_A_WEEK = 2  # fewer is little practice
_TRIES_TO_TELL = 20
_MOST_UNUSABLE_PERCENT = 25
_MOST_OTHER_VOICE_PERCENT = 10
_MOST_OVERRULED_PERCENT = 25


class Concern(NamedTuple):
    headline: str
    detail: str


@dataclass(frozen=True)
class Case:
    child: Child
    plan: Plan
    today: date
    week: list[Day]
    sessions: list[Session]
    """The latest, of any sound."""
    standing: Standing

    @classmethod
    def of(cls, records: Records, child: Child, today: date) -> "Case":
        plan = records.children.plan(child)
        most = max(SESSIONS_SHOWN, plan.goal.sessions)
        while True:
            sessions = sessions_of(records.tallies.of(child, sessions=most))
            standing = Standing.of(sessions, plan.sound, plan.goal)
            if len(sessions) < most or len(standing.sessions) >= max(2 * RECENT_SESSIONS, plan.goal.sessions):
                return cls(child, plan, today, records.tallies.week(child, today), sessions, standing)
            most *= 2

    @property
    def last_day(self) -> date | None:
        return date.fromisoformat(self.sessions[-1].tallies[-1].day) if self.sessions else None

    @property
    def tries(self) -> int:
        return sum(day.dose for day in self.week)

    @property
    def days_at_dose(self) -> int:
        return sum(day.dose >= self.plan.daily_dose for day in self.week)

    @cached_property
    def concerns(self) -> list[Concern]:
        return [*self._of_speech(), *_of_recordings(self.sessions[-RECENT_SESSIONS:]), *self._of_dose()]

    def _of_speech(self) -> Iterator[Concern]:
        recent, earlier = self.standing.recent, self.standing.earlier
        if recent.n >= BLOCK * BLOCKS_TO_REST and recent.share <= STUCK_AT / BLOCK:
            yield Concern(
                "Stuck", f"Only {recent} correct in the latest sessions. The sound may need eliciting."
            )
        elif self.standing.trend is Trend.FALLING:
            yield Concern("Accuracy falling", f"From {earlier} to {recent}, with the same level and scorer.")

    def _of_dose(self) -> Iterator[Concern]:
        if not self.last_day:
            return
        if (self.last_day - self.today).days > 1:
            yield Concern("Clock wrong", f"The latest tries are dated {long_day(self.last_day)}.")
        elif not self.tries and self.last_day < self.week[0].day:
            yield Concern(
                f"Nothing since {short_day(self.last_day)}", "No practice, or no file from home yet."
            )
        elif self.tries < _DOSES_A_WEEK * self.plan.daily_dose and self._began_before(self.week[0].day):
            yield Concern(
                "Little practice", f"{self.tries} tries in 7 days; the dose is {self.plan.daily_dose} a day."
            )

    def _began_before(self, day: date) -> bool:
        return self.sessions[0].day < day.isoformat()


def _of_recordings(sessions: Sequence[Session]) -> Iterator[Concern]:
    spoken = [tally for session in sessions for tally in session.tallies if tally.kind != Kind.LISTENING]
    tries = sum(tally.tries for tally in spoken)
    if tries < _TRIES_TO_TELL:
        return
    unusable, other_voice = sum(each.unusable for each in spoken), sum(each.other_voice for each in spoken)
    by_grown_up = sum(each.by_grown_up for each in spoken)
    of_latest = f"of the latest {tries:,} tries"
    if percent(unusable, tries) > _MOST_UNUSABLE_PERCENT:
        yield Concern(
            "Poor recordings", f"{unusable} {of_latest} were too noisy, clipped or unclear to judge."
        )
    if percent(other_voice, tries) > _MOST_OTHER_VOICE_PERCENT:
        yield Concern(
            "Another voice", f"{other_voice} {of_latest} sound like someone else, and are left out."
        )
    if percent(by_grown_up, tries) > _MOST_OVERRULED_PERCENT:
        yield Concern("Judged at home", f"A grown-up, not the scorer, judged {by_grown_up} {of_latest}.")


def caseload(records: Records, today: date) -> list[Case]:
    """Those who need attention first, and then by name."""
    cases = (Case.of(records, child, today) for child in records.children.all())
    return sorted(cases, key=lambda case: not case.concerns)
