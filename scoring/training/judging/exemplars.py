"""Makes a sound's exemplars from many real speakers, at their own and at a child's vocal-tract length."""

from collections import defaultdict
from collections.abc import Sequence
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
from training.judging.trials import PlaceTrial
from training.sets.clips import Speakers
from training.sets.tokens import Token

_TRACTS = (1.0, 1.25)
_REGIONS = 24  # for each kind of place


def hear_token(network: Network, token: Token, sound: str, tract: float = 1) -> Hearing:
    samples = np.pad(shorten_tract(token.samples, tract), RATE_HZ // 8)
    return hear(Aligner(None), network.frames(samples), transcribe(token.text, sound, token.pronunciation))


def _centres(trials: Sequence[PlaceTrial], count: int) -> Floats:
    regions = np.array([each.region for each in trials], np.float32)
    means, _ = kmeans2(regions, min(len(regions) // 4, count), minit="points", seed=0)
    return means / np.linalg.norm(means, axis=1, keepdims=True)


def _words(network: Network, speakers: Speakers, sound: Sound) -> list[Exemplar]:
    """Exemplars from the slowest sayings of the built-in words, which are most like a word said alone."""
    practised = (
        {*sound.teaching.words, *sound.teaching.probes, *sound.teaching.gfta} if sound.teaching else set()
    )
    kept: dict[str, list[Exemplar]] = defaultdict(list)
    for token in sorted(speakers.natives, key=lambda each: each.phones[0].start_s - each.phones[-1].end_s):
        if token.text in practised and token.places(sound.name) and len(kept[token.text]) < len(_TRACTS):
            heard = hear_token(network, token, sound.name, _TRACTS[len(kept[token.text])])
            is_clear = [each.values["peak_target"] > np.log(0.5) for each in heard.evidence]
            if is_clear == [True] * len(token.places(sound.name)):
                kept[token.text].append(as_exemplar(heard))
    return [exemplar for sayings in kept.values() for exemplar in sayings]


def write_exemplars(
    network: Network, speakers: Speakers, sound: Sound, trials: Sequence[PlaceTrial], path: Path
) -> None:
    """Writes whole-word exemplars, and the typical regions of the right and of the wrong `trials`."""
    right, wrong = (
        [each for each in trials if (each.sound, each.truth.right) == (sound.name, was)] for was in (1, 0)
    )
    count = _REGIONS * len(sound.kinds)
    ExemplarStore.write(
        path, _words(network, speakers, sound), _centres(right, count), _centres(wrong, count)
    )
