"""What is asked beyond sentences: a story to read, the same one to retell, and a minute of talk."""

from dataclasses import replace
from datetime import date

from roarbit.practice.asks import Ask, Kind
from roarbit.practice.content.prompts import Level, Prompt
from roarbit.practice.content.speech import line_variants
from roarbit.practice.content.stories import Tale, stories
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.syllabus import Syllabus

TALK_TEXT = "conversation"
"""What the log has as the word of a sound that an adult tallied."""
_FEWEST_LINES = 3


def tales_for(syllabus: Syllabus) -> list[Tale]:
    """The tales with enough lines to judge for this child. Only a reader gets those for older children."""
    return [
        tale
        for tale in stories(syllabus.sound)
        if (syllabus.profile.reads or not tale.is_older)
        and not any(map(syllabus.is_withheld, tale.lines))
        and sum(bool(syllabus.places(line)) for line in tale.lines) >= _FEWEST_LINES
    ]


def _read_at(tale: Tale, progress: Progress) -> int:
    return max(progress.carry_over.read_at.get(line.text, 0) for line in tale.lines)


def next_tale(syllabus: Syllabus, progress: Progress) -> Tale:
    """The tale that has gone unread longest. In a tie, those for older children come first."""
    return min(tales_for(syllabus), key=lambda tale: (_read_at(tale, progress), not tale.is_older))


def latest_tale(syllabus: Syllabus, progress: Progress) -> Tale:
    return max(tales_for(syllabus), key=lambda tale: _read_at(tale, progress))


def reading(syllabus: Syllabus, tale: Tale) -> list[Ask]:
    """A tale's asks, with no feedback between. A line with nothing to judge is played before the next."""
    asks: list[Ask] = []
    skipped: list[Prompt] = []
    for line in tale.lines:
        if syllabus.places(line):
            ask = syllabus.ask(line, Kind.PRACTICE)
            asks.append(replace(ask, model=not syllabus.profile.reads, lead_in=(*skipped,)))
            skipped.clear()
        else:
            skipped.append(line)
    return asks


def to_listen_for(syllabus: Syllabus, tale: Tale) -> list[Ask]:
    words = filter(syllabus.places, tale.words)
    return [replace(syllabus.ask(word, Kind.PRACTICE), level=Level.RETELLING, model=False) for word in words]


def tallied(syllabus: Syllabus) -> Ask:
    """The ask to log for a sound tallied in talk. The adult gives no context, so the plan's first is used."""
    prompt = Prompt(TALK_TEXT, syllabus.simplest.pronunciation, syllabus.sound, Level.TALK)
    return Ask(prompt, Kind.PRACTICE, Level.TALK, syllabus.contexts[0], model=False, game=Level.TALK)


def errand_of_the_week(day: date) -> str:
    """The line that gives a small thing to do with the sound in real life."""
    lines = line_variants("errand")
    return lines[(day.toordinal() - 1) // 7 % len(lines)]
