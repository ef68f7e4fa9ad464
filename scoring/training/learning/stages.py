"""Makes the frame network: first on well-timed speech, which lets it time the learners', and then on all."""

from functools import partial
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.network import Network
from training.examples.shards import Shards
from training.learning.realign import realign
from training.learning.train import batches_of, stacked, train
from training.learning.whisper import from_whisper

SOURCE, LAYERS, UNITS = "openai/whisper-tiny", 3, 896
_FIRST_STEPS, _STEPS = 240, 1650
_FIRST = Shards("first", "network", 22, with_learners=False)
_MAIN = Shards("main", "network", 84)
_UNHEARD = Shards("unheard", "calibration", 1, with_learners=False)


def make_network(work: Path) -> Path:
    """Each stage is skipped if its file is there, and training resumes from its checkpoint."""
    path, timed = work / "network.npz", work / "realigned"
    if (done := work / "trained").exists():
        return path
    first, unheard = _FIRST.read(work), _UNHEARD.read(work)
    mels = [stacked(batch).mel for batch in batches_of(first[:2000], np.random.default_rng(0))[:24]]
    parameters = partial(from_whisper, SOURCE, mels, layers=LAYERS, units=UNITS)
    if not timed.exists():
        train(path, parameters, first, unheard, range(_FIRST_STEPS), _STEPS)
        realign(work, Network(path))
        timed.touch()
    train(path, parameters, first + _MAIN.read(work), unheard, range(_FIRST_STEPS, _STEPS), _STEPS)
    done.touch()
    return path
