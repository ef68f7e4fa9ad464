"""A new child's first tries: easy words and each route in turn, to find what they can nearly do."""

from dataclasses import replace
from itertools import zip_longest

from roarbit.practice.asks import SWEEP, Ask, Kind
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.shaping import Shaping
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.sounds import teaching_of

_MOST_WORDS = 5


def sweep(syllabus: Syllabus, progress: Progress, shaping: Shaping) -> list[Ask]:
    """The asks of the sweep that are still to do. Its words are placement, and its steps are shaping."""
    teaching, cueing = teaching_of(syllabus.sound), shaping.cueing
    planned = syllabus.plan.tongue if syllabus.plan.tongue in teaching.tongues else None
    steps = [shaping.ask_step(teaching.steps[0])] + [
        replace(shaping.ask_step(guide.steps[0]), guide=guide.name, cue=cueing.shown(guide))
        for guide in teaching.guides.values()
        if guide.steps and not guide.needs and (not planned or guide.tongue in (None, planned))
    ]
    words = [
        syllabus.ask(syllabus.easy_words(context)[0], Kind.PLACEMENT, context)
        for context in syllabus.contexts
    ]
    words.sort(key=lambda ask: syllabus.ease(ask.prompt))
    asks = [ask for pair in zip_longest(steps, words[:_MOST_WORDS]) for ask in pair if ask]
    if progress.turn >= len(asks):
        return []
    plain = cueing.shown(teaching.guides[teaching.first_cues[0]])
    return [
        replace(ask, game=SWEEP, cue=ask.cue or plain, feedback=Feedback.CUES, display=1.0)
        for ask in {ask.prompt.text: ask for ask in asks}.values()
        if ask.prompt.text not in progress.practised
    ]
