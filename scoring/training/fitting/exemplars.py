"""Makes a sound's exemplars from many real speakers, at their own and at a child's vocal-tract length."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.cluster.vq import kmeans2

from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.alignment.exemplars import Exemplar, ExemplarStore
from roarbit_scoring.phonetics.sounds import Sound
from roarbit_scoring.phonetics.transcription import transcribe
from roarbit_scoring.verdict.hearing import Hearing, as_exemplar, hear
from training.altering.resynthesis import shorten_tract
from training.sets.cases import sets_of
from training.sets.clips import Speakers
from training.sets.tokens import Token

_TRACTS = (1.0, 1.25)
_CLIPS, _REGIONS = 450, 48  # for every two kinds of place
_LEAST_PEAK = 0.0  # log odds of the target: a saying under this would make a poor exemplar


def hear_token(network: Network, aligner: Aligner, token: Token, sound: str, tract: float = 1) -> Hearing:
    samples = np.pad(shorten_tract(token.samples, tract), RATE_HZ // 8)
    return hear(aligner, network.frames(samples), transcribe(token.text, sound, token.pronunciation))


def _centres(regions: list[Floats], count: int) -> Floats:
    means, _ = kmeans2(np.array(regions), min(len(regions) // 4, count), minit="++", seed=0)
    return means / np.linalg.norm(means, axis=1, keepdims=True)


def _regions(network: Network, speakers: Speakers, sound: Sound) -> tuple[Floats, Floats]:
    """Of real right sayings, and of real words that have an error in the sound's place."""
    aligner, scale = Aligner(None), len(sound.kinds) // 2
    found: dict[str, list[Floats]] = {"good": [], "error": []}
    for clip in sets_of(speakers, sound).right_and_wrong(_CLIPS * scale):
        samples = np.pad(shorten_tract(clip.samples, speakers.rng.choice(_TRACTS)), RATE_HZ // 8)
        heard = hear(
            aligner, network.frames(samples), transcribe(clip.word, sound.name, clip.pronunciation or None)
        )
        found[clip.expect] += [
            each.region
            for each in heard.evidence
            if (each.values["peak"] >= _LEAST_PEAK) == (clip.expect == "good")
        ]
    return _centres(found["good"], _REGIONS * scale), _centres(found["error"], _REGIONS * scale)


def _words(network: Network, speakers: Speakers, sound: Sound) -> list[Exemplar]:
    """The slowest sayings of the built-in words, which are most like a word said by itself."""
    practised = (
        {*sound.teaching.words, *sound.teaching.probes, *sound.teaching.gfta} if sound.teaching else set()
    )
    kept: dict[str, list[Exemplar]] = defaultdict(list)
    for token in sorted(speakers.natives, key=lambda each: -len(each.samples)):
        if token.text in practised and token.places(sound.name) and len(kept[token.text]) < len(_TRACTS):
            heard = hear_token(network, Aligner(None), token, sound.name, _TRACTS[len(kept[token.text])])
            if [each.values["peak"] >= _LEAST_PEAK for each in heard.evidence] == [True] * len(
                token.places(sound.name)
            ):
                kept[token.text].append(as_exemplar(heard))
    return [exemplar for sayings in kept.values() for exemplar in sayings]


def write_exemplars(network: Network, speakers: Speakers, sound: Sound, path: Path) -> None:
    speakers.rng = np.random.default_rng(sound.order)
    ExemplarStore.write(path, _words(network, speakers, sound), *_regions(network, speakers, sound))
