"""The words that measure and do not teach: probes, and the GFTA-3's."""

from dataclasses import replace

from roarbit.practice.asks import Ask, Kind
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.syllabus import Syllabus

PROBE_WORDS = 10


def probe(syllabus: Syllabus, progress: Progress) -> list[Ask]:
    """A probe's asks: words from each context in turn, the longest unprobed first."""
    words = sorted(syllabus.probes(progress.practised), key=lambda word: progress.probed.get(word.text, 0))
    asks = [replace(syllabus.ask(word, Kind.PROBE), model=False, lines=(word.clue,)) for word in words]
    rounds = [sum(other.context == ask.context for other in asks[:at]) for at, ask in enumerate(asks)]
    return [asks[at] for at in sorted(range(len(asks)), key=rounds.__getitem__)[:PROBE_WORDS]]


def gfta(syllabus: Syllabus) -> list[Ask]:
    """One ask for each GFTA-3 word, which judges all of its places that the goals cover."""
    return [
        Ask(
            word,
            Kind.PRACTICE,
            word.level,
            places[0].context,
            taught=tuple(place.index for place in places),
            strictness=syllabus.plan.strictness,
            feedback=Feedback.RIGHT_WRONG,
        )
        for word in syllabus.gfta
        if (places := syllabus.places_in_goals(word))
    ]
