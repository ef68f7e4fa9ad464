"""Makes the Yeung method's five templates from the game's own voice, at five vocal-tract lengths."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from roarbit.practice import built_in, gfta_words, model_file
from roarbit.practice.content.prompts import WORD_LEVELS
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.alignment.templates import phone_classes
from roarbit_scoring.papers.cepstra import cepstra
from roarbit_scoring.papers.yeung import mark
from roarbit_scoring.phonetics.phones import PHONES
from roarbit_scoring.phonetics.transcription import transcribe
from roarbit_scoring.verdict.hearing import Ear, Hearing
from training.resynthesis import shorten_tract

_TRACTS = (0.9, 1.0, 1.1, 1.2, 1.3)
_SAYINGS = 3  # of each phone, of which the middle one in length is kept


def _hear(ear: Ear, word, tract: float) -> Hearing:
    samples = shorten_tract(read_recording(model_file(word)), tract)
    return ear.hear(ear.network.frames(samples), transcribe(word.text, word.sound, word.pronunciation))


def _phones(ear: Ear, tract: float) -> dict[str, np.ndarray]:
    found = defaultdict(list)
    for word in (*built_in(levels=WORD_LEVELS), *built_in("k", levels=WORD_LEVELS)):
        classes = phone_classes(word.pronunciation)
        if model_file(word) and any(len(found[phone]) < _SAYINGS for phone in classes):
            heard = _hear(ear, word, tract)
            frames, owners = cepstra(heard.frames.samples), np.repeat(heard.alignment.frame_owners(), 2)
            for index, phone in enumerate(classes):
                if len(saying := frames[: len(owners)][owners[: len(frames)] == index]):
                    found[phone].append(saying)
    middles = {phone: sorted(each, key=len)[len(each) // 2] for phone, each in found.items() if each}
    return {phone: middles.get(phone, middles["AH"]) for phone in PHONES}


def write_yeung(ear: Ear, path: Path) -> None:
    arrays = {}
    for voice, tract in enumerate(_TRACTS):
        arrays |= {f"{voice} phone {phone}": frames for phone, frames in _phones(ear, tract).items()}
        for word in filter(model_file, gfta_words()):
            for marked in mark(_hear(ear, word, tract)):
                arrays[f"{voice} {marked.pronunciation}"] = marked.frames
                arrays[f"{voice} {marked.pronunciation} at {marked.symbol}"] = np.array(marked.centre)
    np.savez_compressed(path, **{name: array.astype(np.float16) for name, array in arrays.items()})
