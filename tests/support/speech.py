"""The game's own voices. They test the plumbing, and say nothing of accuracy."""

from functools import cache

import numpy as np
import soundfile

from roarbit.practice import built_in, model_file, probe_words
from roarbit.practice.content.catalogue import step_prompt
from roarbit.practice.content.stories import stories
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.sounds import taught_sounds, teaching_of


@cache
def _words():
    prompts = [prompt for sound in taught_sounds() for prompt in (*built_in(sound), *probe_words(sound))]
    prompts += [
        step_prompt(step, sound) for sound in taught_sounds() for step in teaching_of(sound).all_steps
    ]
    prompts += [line for sound in taught_sounds() for tale in stories(sound) for line in tale.lines]
    return {word.text: word for prompt in prompts for word in prompt.with_twins}


def silence(seconds):
    return np.zeros(round(seconds * RATE_HZ), np.float32)


def spoken(text, voice=0, *, margin_s=0.3):
    return np.pad(read_recording(model_file(_words()[text], voice)), round(margin_s * RATE_HZ))


def wav_of(text, folder):
    """Not in the model's voice, which the game would know for its own echo."""
    path = folder / f"{text}.wav"
    soundfile.write(path, spoken(text, 1), RATE_HZ)
    return path
