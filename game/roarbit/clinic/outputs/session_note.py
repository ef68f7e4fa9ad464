"""The objective part of the note for one child's session."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from roarbit.clinic.review.counts import Count, grouped, with_known_context
from roarbit.clinic.review.days import clock, long_day
from roarbit.clinic.review.goals import fitting
from roarbit.clinic.review.progress import by_strand
from roarbit.clinic.review.sessions import Session
from roarbit.clinic.review.wording import CUEINGS, STRANDS, SUPPORTS, each_count, goal_sentence
from roarbit.phrasing import count_of
from roarbit.practice import Goal, Kind, Level, Support
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress.counting import is_spoken, support_of
from roarbit.practice.progress.history import PlanHistory
from roarbit.records import Attempt, Child, Records
from roarbit_scoring.phonetics.sounds import context_labels
from roarbit_scoring.results import Verdict

_MISSED_WORDS = 6


def _help_given(attempt: Attempt) -> str:
    return CUEINGS[attempt.cueing] if attempt.cueing else SUPPORTS[support_of(attempt.cued, attempt.modelled)]


def _practice(sound: str, tries: Sequence[Attempt]) -> Iterator[str]:
    total = Count.of(tries)
    yield f"Practice of /{sound}/: {total} correct; judged by {total.judges}."
    helps = grouped(tries, _help_given)
    order = [*CUEINGS.values(), *(SUPPORTS[each] for each in reversed(Support))]
    yield f"By help given: {each_count({name: Count.of(helps[name]) for name in order if name in helps})}."
    for field, own, labels in (
        ("context", with_known_context(tries), context_labels(sound)),
        ("level", tries, {each: each.label for each in Level}),
    ):
        groups = grouped(own, attrgetter(field))
        counts = {label: Count.of(groups.get(name, [])) for name, label in labels.items()}
        if own:
            yield f"By {field}: {each_count(counts)}."
    if missed := Counter(each.word for each in tries if each.standing != Verdict.GOOD):
        yield f"Missed most: {'; '.join(word.rstrip('.') for word, _ in missed.most_common(_MISSED_WORDS))}."


def _against(goal: Goal, count: Count) -> str:
    if not count:
        return "No trial in this session fitted it"
    if count.n < LEAST_GOAL_TRIES:
        return f"This session: {count}, too few trials to tell"
    verb = "reaches" if goal.is_reached_by(count.good, count.n) else "is under"
    return f"This session: {count}, which {verb} {goal.percent}%"


def _goals(records: Records, child: Child, attempt: Attempt) -> Iterator[str]:
    """A line for each goal that held when the session began, judged on this session's tries alone."""
    session = Session(records.tallies.of_session(attempt.session))
    sounds = {tally.sound for tally in session.tallies}
    for goal, is_standard, *_ in PlanHistory(records.children.plans(child)).terms_at(session.began_ms):
        if sounds.intersection(goal.sounds):
            title, count = (
                "Standard goal" if is_standard else "Goal",
                Count.of_tallies(fitting(session, goal)),
            )
            yield f"{title}: {goal_sentence(goal)}. {_against(goal, count)}."


def _lines(records: Records, child: Child, attempts: Sequence[Attempt]) -> Iterator[str]:
    spoken = sum(each.counts and is_spoken(each.kind) for each in attempts)
    what = "Session with the SLP" if attempts[0].is_live else "Practice"
    yield (
        f"{what}, using Roarbit, {long_day(attempts[0].time)}, "
        f"{clock(attempts[0].time)} to {clock(attempts[-1].time)}: "
        f"{count_of(spoken, 'spoken trial')}."
    )
    yield from _goals(records, child, attempts[-1])
    for sound, of_sound in grouped(attempts, attrgetter("sound")).items():
        for strand, tries in by_strand(of_sound).items():
            if strand == Kind.PRACTICE:
                yield from _practice(sound, tries)
            elif strand == Kind.SHAPING:
                yield f"Shaping of /{sound}/: {count_of(len(tries), 'guided trial')}."
            else:
                yield f"{STRANDS[strand]}, /{sound}/: {Count.of(tries)}."


def session_note(records: Records, child: Child, attempts: Sequence[Attempt]) -> str:
    """The note names no child, because it is pasted into a record that does."""
    return "\n".join(_lines(records, child, attempts))
