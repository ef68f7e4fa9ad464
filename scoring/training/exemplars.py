"""Makes the built-in exemplars from the game's own checked voices, at adult and child tract lengths."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.cluster.vq import kmeans2

from roarbit.practice import built_in, model_file
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.exemplars import ExemplarStore
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.sounds import sound_names
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from roarbit_scoring.verdict.hearing import Ear, as_exemplar
from training.resynthesis import shorten_tract

_TRACTS = (1.0, 1.25)
_MOST_REGIONS = 96
_LEAST_PEAK = 1.0  # log odds of the target: a take under this would make a poor exemplar


def takes() -> Iterator[tuple[Transcription, Floats]]:
    for sound in sound_names():
        for prompt in built_in(sound):
            if path := model_file(prompt):
                yield transcribe(prompt.text, sound, prompt.pronunciation), read_recording(path)


def write_exemplars(folder: Path) -> None:
    ear = Ear(Network(folder / "network.npz"), ExemplarStore(None))
    exemplars, regions = [], defaultdict(list)
    for prompt, samples in takes():
        if prompt.variants[0].count(WORD_BREAK) > 2:  # a sentence aligns well from its pronunciation
            continue
        for tract in _TRACTS:
            heard = ear.hear(ear.network.frames(shorten_tract(samples, tract)), prompt)
            once = len(heard.evidence) == len(prompt.taught)
            if once and all(each.values["peak"] >= _LEAST_PEAK for each in heard.evidence):
                exemplars.append(as_exemplar(heard))
                regions[prompt.sound] += [each.region for each in heard.evidence]
    centres = {}
    for sound, found in regions.items():
        means, _ = kmeans2(np.array(found), min(len(found) // 2, _MOST_REGIONS), minit="++", seed=0)
        centres[sound] = means / np.linalg.norm(means, axis=1, keepdims=True)
    ExemplarStore.write(folder / "exemplars.npz", exemplars, centres)
