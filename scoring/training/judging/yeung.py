"""Makes the Yeung method's five templates from real speakers, in five groups by the size of their voice."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.papers.cepstra import cepstra
from roarbit_scoring.papers.yeung import TEMPLATES, mark
from roarbit_scoring.phonetics.phones import PHONES, classes_of
from roarbit_scoring.phonetics.sounds import sound_named, taught_sounds, teaching_of
from training.corpus import RHOTIC_NATIVES, step_of
from training.judging.exemplars import hear_token
from training.sets.clips import Speakers
from training.sets.tokens import Token

_WORDS_FOR_PHONES = 1500
_SHORTEST_STEPS = 6
_FEWEST_SAYINGS = 3


def _most_typical(sayings: Sequence[Floats]) -> Floats:
    centres = np.array([each[len(each) // 2, 0] for each in sayings])
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    return sayings[int(np.argmax(centres @ centres.mean(axis=0)))]


def _phones(tokens: Sequence[Token]) -> dict[str, Floats]:
    found = defaultdict(list)
    for token in tokens:
        frames = cepstra(token.samples)
        for phone, name in zip(token.phones, classes_of([each.symbol for each in token.phones]), strict=True):
            saying = frames[step_of(phone.start_s - token.start_s) : step_of(phone.end_s - token.start_s)]
            if len(saying) >= _SHORTEST_STEPS:
                found[name].append(saying)
    return {
        name: _most_typical(found[name if len(found[name]) >= _FEWEST_SAYINGS else "AH"]) for name in PHONES
    }


def write_yeung(network: Network, speakers: Speakers, path: Path) -> None:
    tokens = [each for each in speakers.of_corpora(*RHOTIC_NATIVES) if each.recording.neutral_f3_hz > 0]
    tokens.sort(key=lambda each: each.recording.neutral_f3_hz)
    arrays: dict[str, Any] = {}
    for voice in range(TEMPLATES):
        group = tokens[voice * len(tokens) // TEMPLATES : (voice + 1) * len(tokens) // TEMPLATES]
        arrays |= {
            f"{voice} phone {name}": frames
            for name, frames in _phones(speakers.some(group, _WORDS_FOR_PHONES)).items()
        }
        slowest = {each.text: each for each in sorted(group, key=lambda each: len(each.samples))}
        for sound in filter(lambda name: sound_named(name).formants, taught_sounds()):
            for word in sorted({*teaching_of(sound).gfta, *teaching_of(sound).words} & set(slowest)):
                if slowest[word].places(sound):
                    for marked in mark(hear_token(network, slowest[word], sound)):
                        arrays[f"{voice} {marked.pronunciation}"] = marked.frames
                        arrays[f"{voice} {marked.pronunciation} at {marked.symbol}"] = np.array(marked.centre)
    np.savez_compressed(path, **{name: array.astype(np.float16) for name, array in arrays.items()})
