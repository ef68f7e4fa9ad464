"""A parent's card for the week: what the child is working on, and how to help."""

from dataclasses import dataclass
from datetime import date

from roarbit.practice.content.prompts import RUNG, Level
from roarbit.practice.content.speech import line_text
from roarbit.practice.selection.coach import Coach
from roarbit_scoring.phonetics.sounds import context_labels

_EXAMPLES = 3
_ADVICE = {
    Level.SYLLABLE: "Say the syllable slowly together, five times in a row, and stop while it is still fun.",
    Level.WORD: "Pick one of these words for the day. Say it slowly, and let your child copy you.",
    Level.PHRASE: "Make up silly phrases with these words at a meal. Say so when the sound is good.",
    Level.SENTENCE: "Talk or read together for five minutes a day, and listen for the sound only then.",
}


@dataclass(frozen=True)
class Card:
    working_on: str
    how_to_help: str


def card_for(coach: Coach, day: date) -> Card:
    drill, sound = coach.drill(day), coach.plan.sound
    best = coach.progress.guides.best()
    working = [context for context in drill.focus() if drill.works(context)]
    if not working:
        found = (
            f"What helps most so far is {best.label}."
            if best
            else "The game is trying different ways to get there."
        )
        cueing = drill.shaping.cueing
        advice = (best or cueing.guide_of(next(iter(cueing.fitting())))).advice
        if not best and coach.progress.misses.helped_on and (cause := cueing.likely_cause):
            advice = cause.by_hand
        return Card(
            f"Finding the {sound} sound. {found}", f"{advice} Do not correct it in everyday talk yet."
        )
    rung = coach.progress.ladder.rungs.get(working[0])
    level = coach.plan.level or (rung and rung.level) or Level.WORD
    words = [coach.syllabus.words(context)[0].text for context in working][:_EXAMPLES]
    contexts = ", ".join(context_labels(sound)[context] for context in working)
    advice = next(
        (text for least, text in reversed(_ADVICE.items()) if RUNG[level] >= RUNG[least]),
        _ADVICE[Level.SYLLABLE],
    )
    if errand := coach.errand(day):
        advice, best = f'{advice} The crew has asked your child: "{line_text(errand)}"', None
    return Card(
        f"{contexts[0].upper()}{contexts[1:]} (as in {', '.join(words)}), in {level.label}.",
        f"{advice} {best.advice}" if best else advice,
    )
