"""A progress report on one page. As a file it needs nothing else, and asks the network for nothing."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta

from roarbit.clinic.outputs.plain_words import GoalReport, practice_sentence
from roarbit.clinic.rendering import FONT, STATIC, render
from roarbit.clinic.review.courses import courses_in
from roarbit.clinic.review.goals import GoalEvidence
from roarbit.clinic.review.progress import Review
from roarbit.errors import UserError
from roarbit.practice.progress.history import PlanHistory
from roarbit.practice.progress.period import Period
from roarbit.records import Attempt, Child, Records
from roarbit.records.storage import clips
from roarbit.records.tables.clinical import Comment

MOST_STARS = 24
_LETTERS_A_PAGE, _LETTERS_BESIDE_A_CHART = {"few": 1400, "many": 2600}, 340
_LATEST_SESSIONS = 6
"""How many sessions are read to describe a child who has not yet reached a goal's level."""


def comment_on(comments: Mapping[str, Comment], goal_key: str, period: Period) -> str:
    """The latest of the period, among a child's `comments`, or ""."""
    own = (each for key, each in comments.items() if key.startswith(f"{goal_key}/"))
    return max(((each.day, each.text) for each in own if each.day in period), default=(0, ""))[1]


class Report:
    def __init__(self, records: Records, child: Child, period: Period, today: date) -> None:
        self.child, self.today, self._period = child, today, period
        until = min(period.last, today + timedelta(1))  # a home may be a time zone ahead
        evidence, plans = GoalEvidence(records, child, until), PlanHistory(records.children.plans(child))
        tallies = records.tallies.by_day(child, Period(min(period.first, until), until))
        days = [date.fromisoformat(each.day) for each in tallies]
        days += [each.day for each in evidence.entries if each.day in period]
        last = max(min(period.last, today), period.first, *days)
        self.covered = Period(period.first if period.first > date.min else min([last, *days]), last)
        """The period, with an open start set to the first day with data, and an open end to today."""
        comments = records.clinical.comments.of(child)
        lately = records.tallies.of(child, sessions=_LATEST_SESSIONS, until=until)
        self.goals = [
            GoalReport(child.name, course, lately, comment_on(comments, course.goal.key, period))
            for course in courses_in(period, plans, evidence)
        ]
        self.practice = practice_sentence(child.name, tallies)

    @property
    def density(self) -> str:
        """The class in report.css that makes the report fit one page."""
        texts = ((each.aim, each.baseline, each.now, each.comment) for each in self.goals)
        letters = sum(max(sum(map(len, each)), _LETTERS_BESIDE_A_CHART) for each in texts)
        return next((name for name, most in _LETTERS_A_PAGE.items() if letters <= most), "most")


def set_star(records: Records, child: Child, attempt: Attempt, starred: bool) -> None:
    """A starred try is offered for the report of its period."""
    with records.database.transaction():
        if starred and len({*records.stars.of(child), attempt.id}) > MOST_STARS:
            raise UserError(
                f"A child has at most {MOST_STARS} starred trials. Take a star off another first."
            )
        records.stars.put(attempt, starred)


def suggested_clips(records: Records, reviews: Sequence[Review]) -> list[Attempt]:
    """Early and late recordings of each sound's most practised words, then its starred tries."""
    ids = set(records.stars.of(reviews[0].child))
    paired = [attempt for review in reviews for pair in review.pairs for attempt in pair]
    starred = [each for review in reviews for each in review.attempts if each.id in ids and each.counts]
    return list({attempt.id: attempt for attempt in (*paired, *starred)}.values())


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _clips(records: Records, attempts: Iterable[Attempt]) -> list[tuple[Attempt, str]]:
    found = []
    for attempt in attempts:
        with suppress(clips.DamagedClipError):
            # A try that does not count may be family talk, or somebody else's voice.
            if attempt.counts and (sound := records.log.sound(attempt.id)):
                found.append((attempt, _data_url("audio/wav", clips.to_wav(*sound))))
    return found


def report_html(records: Records, report: Report, chosen: Iterable[Attempt]) -> str:
    return render(
        "report.html",
        report=report,
        clips=_clips(records, chosen),
        font_url=_data_url("font/ttf", FONT.read_bytes()),
        styles="".join((STATIC / name).read_text(encoding="utf-8") for name in ("figures.css", "report.css")),
    )
