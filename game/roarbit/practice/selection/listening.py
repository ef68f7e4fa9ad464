"""Listening trials: first which word it was, then which alien said it right."""

import random

from roarbit.practice.asks import Ask, Kind, Take
from roarbit.practice.content.prompts import Level, Prompt, Twin
from roarbit.practice.content.speech import SPEAKERS, distorted_voices, listening_speaker, model_path
from roarbit.practice.plan import Feedback
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.sounds import teaching_of


def listening_trials(syllabus: Syllabus, stage: int, count: int, rng: random.Random) -> list[Ask]:
    if (distorted := syllabus.distorted) and (stage or not syllabus.listening):
        words, stage = rng.sample(distorted, min(count, len(distorted))), max(stage, 1)
        takes = [
            (Take(word, voice := rng.choice(distorted_voices(word))), Take(word, voice, stage))
            for word in words
        ]
    else:
        # Where no distortions are recorded, the wrong way to say a word is its twin, which needs no picture.
        rare = () if stage or syllabus.profile.reads else teaching_of(syllabus.sound).rare_twins
        pairs = [(word, twin) for word in syllabus.listening for twin in word.twins]
        known = [(word, twin) for word, twin in pairs if word.text not in rare and twin.text not in rare]
        pairs = rng.sample(known or pairs, min(count, len(known or pairs)))
        words = [word for word, _ in pairs]
        takes = [
            (Take(word, voice := _shared_voice(word, twin, rng)), Take(twin, voice, min(stage, 1)))
            for word, twin in pairs
        ]
    return [_trial(word, list(choices), rng) for word, choices in zip(words, takes, strict=True)]


def _shared_voice(word: Prompt, twin: Twin, rng: random.Random) -> int:
    """A voice that says both words, since two different voices would give the answer away."""
    voice = listening_speaker(word) * bool(rng.randrange(SPEAKERS))
    return voice if model_path(word, voice).is_file() and model_path(twin, voice).is_file() else 0


def _trial(word: Prompt, choices: list[Take], rng: random.Random) -> Ask:
    right = choices[0] if choices[1].subtlety else rng.choice(choices)
    rng.shuffle(choices)
    return Ask(
        word,
        Kind.LISTENING,
        Level.LISTENING,
        word.contexts[0],
        model=False,
        feedback=Feedback.RIGHT_WRONG,
        choices=tuple(choices),
        right=choices.index(right),
    )
