"""The objective part of a progress note."""

from collections.abc import Iterator, Sequence

from roarbit.clinic.review.counts import Count, grouped, percent
from roarbit.clinic.review.courses import Course
from roarbit.clinic.review.days import long_day, span
from roarbit.clinic.review.gfta import GftaSitting
from roarbit.clinic.review.goals import GoalStep
from roarbit.clinic.review.progress import Review, Series
from roarbit.clinic.review.wording import SOURCES, each_count, goal_sentence, work_done
from roarbit.phrasing import count_of
from roarbit.practice import Kind


def _totals(series: list[Series]) -> str:
    return each_count({each.label: each.total for each in series})


def _practice(review: Review) -> Iterator[str]:
    total = review.practice.total
    yield f"Practice: {total} correct; judged by {total.judges}."
    yield f"By support: {_totals(review.supports)}."
    if review.cueings:
        yield f"In sessions with the SLP, by cueing: {_totals(review.cueings)}."
    yield f"By context: {_totals(review.contexts)}."
    yield f"By level: {_totals(review.levels)}."
    if wrong := review.errors_heard:
        errors = "; ".join(f"{label} {percent(times, wrong)}%" for label, times in review.errors)
        yield f"Errors, as the scorer heard them (n = {wrong:,}): {errors}."


def _shaping(review: Review) -> Iterator[str]:
    tries = count_of(review.count(Kind.SHAPING).n, "guided trial")
    yield f"Shaping: {tries} in lessons, in the dose but not in accuracy."
    columns, points = review.shaping_timeline.columns, review.nearness
    ends = dict.fromkeys((min(points), max(points)))
    told = " to ".join(f"{points[at].value:.0f} ({columns[at].title}, n = {points[at].n})" for at in ends)
    yield f"Median nearness in shaping (0 is the error and 100 the target): {told}."
    if helping := [effect for effect in review.guides if effect.helps]:
        named = "; ".join(f"{each.guide.label} ({each.gain:+.0f}, n = {each.tries})" for each in helping)
        yield f"Raising nearness above the other routes and cues: {named}."
    elif review.impasse:
        yield from review.impasse
    elif review.guides:
        yield f"Routes and cues tried: {len(review.guides)}. None yet stands out in nearness."


def _gfta(sitting: GftaSitting) -> str:
    positions = "; ".join(f"{position} {count.fraction}" for position, count in sitting.counts.items())
    return (
        f"GFTA-3 words, {long_day(sitting.time)} (sounds correct, not a test score): "
        f"{positions}; in all {sitting.total.fraction}; judged by {sitting.total.judges}."
    )


def _baseline(course: Course) -> str:
    if course.goal.baseline is not None:
        return f" Baseline: {course.goal.baseline}%, by the SLP."
    if first := course.baseline:
        return f" Baseline: {first.count} on {span(first.first, first.last)}."
    return f" No baseline at this level: {course.beginning}." if course.beginning else ""


def _latest(title: str, steps: Sequence[GoalStep]) -> str:
    latest = "; ".join(f"{span(step.first, step.last)} {step.count}" for step in steps)
    judges = Count.total(step.count for step in steps).judges
    return f" {title}: {latest}; judged by {judges}." if steps else ""


def _goal(review: Review, course: Course) -> Iterator[str]:
    told = f"{course.title}: {goal_sentence(course.goal)}. {course.state}.{_baseline(course)}"
    most = course.goal.sessions
    if latest := _latest("Latest with the SLP", course.own.history[-most:]) + _latest(
        "Latest practice", course.at_home[-most:]
    ):
        yield told + latest
    else:
        near = each_count(review.on_the_way(course.goal))
        yield f"{told} Too few trials fit it so far." + (f" On the way to it: {near}." if near else "")
    entries = (each for each in course.entries if each.day in review.period)
    for (source, work), found in grouped(entries, lambda each: (each.source, work_done(each.work))).items():
        total = Count.total(Count(each.good, each.trials) for each in found)
        days = count_of(len({each.day for each in found}), "day")
        yield f"Outside the game ({SOURCES[source].lower()}, {days}): {work}, {total}."


def _goals(review: Review) -> Iterator[str]:
    return (line for course in review.goals for line in _goal(review, course))


def _lines(review: Review) -> Iterator[str]:
    days = review.days_played
    live = f" ({review.live_sessions} with the SLP)" if review.live_sessions else ""
    yield (
        f"Practice of /{review.sound}/ with Roarbit, {span(review.covered.first, review.covered.last)}: "
        f"{count_of(review.sessions, 'session')}{live} on {count_of(len(days), 'day')}, "
        f"{count_of(review.minutes, 'minute')}, {count_of(review.spoken, 'spoken trial')}."
    )
    if review.dose and review.live_sessions < review.sessions:
        of_days = count_of(len(review.dose), "day")
        yield f"Dose of {review.doses} reached on {review.days_at_dose} of {of_days}."
    yield from _goals(review)
    if review.practice.total:
        yield from _practice(review)
    if review.count(Kind.SHAPING):
        yield from _shaping(review)
    if probes := review.count(Kind.PROBE):
        found = each_count({each.label.lower(): each.total for each in review.probes})
        yield f"Probes (unpracticed words, no feedback): {found}; judged by {probes.judges}."
    yield from map(_gfta, review.gfta)
    if placement := review.count(Kind.PLACEMENT):
        yield f"Placement: {placement}; judged by {placement.judges}."
    if listening := review.count(Kind.LISTENING):
        yield f"Listening taps (not in the dose): {listening}."
    if review.not_counted:
        yield f"Not counted: {'; '.join(f'{label} {times:,}' for label, times in review.not_counted)}."
    if review.timeline.changes or review.shaping_timeline.changes:
        yield "The scorer or its strictness changed in this period; figures before and after do not compare."


def progress_note(review: Review) -> str:
    """The note names no child, because it is pasted into a record that does."""
    days = span(review.covered.first, review.covered.last)
    idle = (f"No practice of /{review.sound}/ with Roarbit in this period, {days}.", *_goals(review))
    return "\n".join(_lines(review) if review.attempts else idle)
