"""The objective part of the note for one child's session."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from roarbit.clinic.review.counts import Count, grouped
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.goals import Standing, fitting
from roarbit.clinic.review.progress import by_strand
from roarbit.clinic.review.sessions import sessions_of
from roarbit.clinic.review.wording import CUEINGS, STRANDS, SUPPORTS, each_count, goal_sentence
from roarbit.practice import Kind, Level, Support
from roarbit.practice.progress.counting import PlanHistory, is_spoken, support_of
from roarbit.records import Attempt, Child, Records
from roarbit.records.names import count_of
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
    for field, labels in (
        ("context", context_labels(sound)),
        ("level", {each: each.label for each in Level}),
    ):
        groups = grouped(tries, attrgetter(field))
        counts = {label: Count.of(groups.get(name, [])) for name, label in labels.items()}
        yield f"By {field}: {each_count(counts)}."
    if missed := Counter(each.word for each in tries if each.standing != Verdict.GOOD):
        yield f"Missed most: {'; '.join(word.rstrip('.') for word, _ in missed.most_common(_MISSED_WORDS))}."


def _goals(records: Records, child: Child, last: Attempt) -> Iterator[str]:
    """As they stood when the session ended."""
    sessions = sessions_of(records.tallies.of(child, until=last.time.date()))
    so_far = sessions[: [each.id for each in sessions].index(last.session) + 1][::-1]
    session = so_far[0]
    sounds = {tally.sound for tally in session.tallies}
    for term in PlanHistory(records.children.plans(child)).terms_at(session.began_ms):
        if term.goal.sound in sounds:
            count, standing = Count.of_tallies(fitting(session, term.goal)), Standing(term, so_far)
            today = f"This session: {count}" if count else "No try in this session fitted it"
            state = "Met" if standing.is_met else f"Not yet met ({standing.run} of {term.goal.sessions})"
            title = "Standard goal" if term.is_standard else "Goal"
            yield f"{title}: {goal_sentence(term.goal)}. {today}. {state}."


def _lines(records: Records, child: Child, attempts: Sequence[Attempt]) -> Iterator[str]:
    spoken = sum(each.counts and is_spoken(each.kind) for each in attempts)
    what = "Session with the SLP" if any(each.cueing for each in attempts) else "Practice"
    yield (
        f"{what}, using Roarbit, {long_day(attempts[0].time)}, "
        f"{attempts[0].time:%H:%M} to {attempts[-1].time:%H:%M}: "
        f"{count_of(spoken, 'spoken try', 'spoken tries')}."
    )
    yield from _goals(records, child, attempts[-1])
    for sound, of_sound in grouped(attempts, attrgetter("sound")).items():
        for strand, tries in by_strand(of_sound).items():
            if strand == Kind.PRACTICE:
                yield from _practice(sound, tries)
            elif strand == Kind.SHAPING:
                yield f"Shaping of /{sound}/: {count_of(len(tries), 'guided try', 'guided tries')}."
            else:
                yield f"{STRANDS[strand]}, /{sound}/: {Count.of(tries)}."


def session_note(records: Records, child: Child, attempts: Sequence[Attempt]) -> str:
    """It names no child: it is pasted into a record that does."""
    return "\n".join(_lines(records, child, attempts))
