"""The objective part of a progress note."""

from collections.abc import Iterator

from roarbit.clinic.review.counts import Count, percent
from roarbit.clinic.review.days import long_day, span
from roarbit.clinic.review.progress import Review, Series
from roarbit.practice import Kind
from roarbit.records.names import count_of


def _by(counts: dict[str, Count]) -> str:
    return "; ".join(f"{label} {count}" for label, count in counts.items() if count)


def _each(series: list[Series]) -> str:
    return _by({each.label: each.total for each in series})


def _practice(review: Review) -> Iterator[str]:
    total, cued = review.practice.total, review.count(Kind.PRACTICE, cued=True)
    support = _by({"after a model": review.count(Kind.PRACTICE, cued=False), "after a placement cue": cued})
    yield f"Practice: {total} correct; judged by {total.judges}." + (
        f" By support: {support}." if cued else ""
    )
    yield f"By context: {_each(review.contexts)}."
    yield f"By level: {_each(review.levels)}."
    if wrong := total.n - total.good:
        errors = "; ".join(f"{label} {percent(times, wrong)}%" for label, times in review.errors)
        yield f"Errors, as the scorer heard them (n = {wrong:,}): {errors}."


def _goal(review: Review) -> str:
    standing = review.standing
    latest = "; ".join(
        f"{long_day(session.time)} {session.practice}"
        for session in standing.sessions[-standing.goal.sessions :]
    )
    state = "met" if standing.is_met else f"not yet met ({standing.run} of {standing.goal.sessions})"
    level = f", mostly at the level of {standing.level.label}" if standing.level else ""
    return f"Goal of {standing.goal}: {state}." + (f" Latest sessions{level}: {latest}." if latest else "")


def _lines(review: Review) -> Iterator[str]:
    days = review.days_played
    yield (
        f"Home practice of /{review.sound}/ with Roarbit, {span(days[0], days[-1])}: "
        f"{count_of(review.sessions, 'session')} on {count_of(len(days), 'day')}, "
        f"{count_of(review.minutes, 'minute')}, {count_of(review.spoken, 'spoken trial')}."
    )
    if review.dose:
        of_days = count_of(len(review.dose), "day")
        yield f"Dose of {review.plan.daily_dose} trials a day reached on {review.days_at_dose} of {of_days}."
    if review.practice.total:
        yield from _practice(review)
    if probes := review.count(Kind.PROBE):
        found = _by({each.label.lower(): each.total for each in review.probes})
        yield f"Probes (unpractised words, no feedback): {found}; judged by {probes.judges}."
    if placement := review.count(Kind.PLACEMENT):
        yield f"Placement check: {placement}; judged by {placement.judges}."
    if listening := review.count(Kind.LISTENING):
        yield f"Listening (choosing the word heard): {listening}."
    yield _goal(review)
    if review.not_counted:
        yield f"Not counted: {'; '.join(f'{label} {times:,}' for label, times in review.not_counted)}."
    if review.timeline.changes:
        yield "The scorer or its strictness changed in this period; figures before and after do not compare."


def progress_note(review: Review) -> str:
    """It names no child: it is pasted into a record that does."""
    return (
        "\n".join(_lines(review)) if review.attempts else f"No practice of /{review.sound}/ in this period."
    )
