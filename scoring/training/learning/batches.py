"""Cuts examples into the network's windows, and stacks windows of one length so that nothing is padded."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from roarbit_scoring.acoustics.encoder import windows
from training.examples.shards import Heard
from training.learning.network import Batch

_BATCH_FRAMES = 1700

Window = tuple[np.ndarray, np.ndarray, Sequence[float]]


def batches_of(heard: Sequence[Heard], rng: np.random.Generator) -> list[list[Window]]:
    """Batches in a random order."""
    by_length = defaultdict(list)
    for mel, example in (heard[at] for at in rng.permutation(len(heard))):
        for frames, _ in windows(len(example.targets)):
            count = frames.stop - frames.start
            start = frames.start + count % 2  # half as many lengths, and so fuller batches
            window = (
                mel[2 * start : 2 * frames.stop],
                example.targets[start : frames.stop],
                example.conditions,
            )
            by_length[frames.stop - start].append(window)
    batches = [
        [found[at] for at in part]
        for length, found in by_length.items()
        for part in (
            np.array_split(range(len(found)), -(-len(found) * length // _BATCH_FRAMES)) if length else ()
        )
    ]
    return [batches[at] for at in rng.permutation(len(batches))]


def stacked(batch: Sequence[Window]) -> Batch:
    return Batch(*(torch.from_numpy(np.array(column)).float() for column in zip(*batch, strict=True)))
