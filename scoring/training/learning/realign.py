"""Replaces the manifest's phone times with the network's own, which are tighter on young voices."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.network import FRAME_S, Network
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.align import relative_phones, state_costs
from roarbit_scoring.alignment.dtw import warp
from roarbit_scoring.alignment.templates import members
from roarbit_scoring.phonetics.phones import SILENCE, classes_of
from training import corpus
from training.corpus import Recording, Word
from training.workers import in_parallel

# An r's states also accept its errors, or the alignment would cut those out of the labels.
_ALSO_ACCEPTED = {"R": "RX W ER", "RC": "EE ER AH", "ER": "EE RC AH"}
_NEAR_FRAMES = 20  # further than this from its old time, a phone pays for every frame


def time_phones(words: Sequence[Word], samples: Floats, network: Network) -> None:
    """Sets each phone's start and end by alignment, keeping them near the times that it has."""
    phones = [phone for word in words for phone in word.phones]
    states, owners = [members(SILENCE)], [-1]
    for word in words:
        for name in classes_of(word.symbols):
            states += [members(name) + 0.5 * members(_ALSO_ACCEPTED.get(name, ""))] * 2
            owners += [max(owners) + 1] * 2
        states.append(np.maximum(members(SILENCE), 0.5 * states[-1]))
        owners.append(-1)
    heard = network.frames(samples)
    costs = state_costs(np.maximum(states, 0.002), relative_phones(heard.phones))
    frames = np.arange(costs.shape[1]) - 1
    for row, owner in zip(costs, owners, strict=True):
        if owner >= 0:
            start, end = phones[owner].start_s / FRAME_S, phones[owner].end_s / FRAME_S
            row += (frames < start - _NEAR_FRAMES) | (frames > end + _NEAR_FRAMES)
    (path,) = warp(costs, [np.arange(len(owners))])
    order = np.argsort(-costs[path.states, path.frames], kind="stable")
    frame_owners = np.empty(len(frames), int)
    frame_owners[path.frames[order]] = np.array(owners)[path.states[order]]
    end = 0
    for at, phone in enumerate(phones):
        own = frames[1:-1][frame_owners[1:-1] == at]
        start, end = (own[0], own[-1] + 1) if len(own) else (end, end)
        phone.start_s, phone.end_s = (max(float(each * FRAME_S) - heard.lead_s, 0) for each in (start, end))


def _timed(network: Network, recording: Recording) -> list[Word]:
    time_phones(recording.words, recording.samples, network)
    return recording.words


def realign(work: Path, network: Network) -> None:
    """Retimes the learners' phones, for which the manifest often just divides up a word's length."""
    recordings = corpus.load(work)
    loose = [each for each in recordings if each.corpus == corpus.LEARNERS and each.role != "report"]
    for recording, words in zip(loose, in_parallel(partial(_timed, network), loose), strict=True):
        recording.words = words
    corpus.save(recordings, work)
