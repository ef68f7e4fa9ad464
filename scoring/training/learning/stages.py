"""Makes the frame network in two stages.

The first is short and on well-timed speech, which lets the network time the learners' phones. The second is
on all speech, and most of its examples are like the game's own: words with the judged sounds, in a room.
"""

from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.network import Network
from training.examples.shards import Shards, read_shards
from training.learning.batches import batches_of, stacked
from training.learning.realign import realign
from training.learning.train import Trainer
from training.learning.whisper import from_whisper

SOURCE, LAYERS, UNITS = "openai/whisper-tiny", 3, 896
_FIRST = Shards("first", "network", 30, with_learners=False)
_SECOND = (Shards("main", "network", 100), Shards("aimed", "network", 400, for_prompts=True, in_rooms=0.75))
_PASSES = 2  # with more, the network learns its examples by heart
_SHARDS_A_ROUND = 20  # as many as are in memory at once
_ROUNDS = 1 + _PASSES * sum(each.count for each in _SECOND) // _SHARDS_A_ROUND
_RATES = {0: 0, 0.1: 1.3e-3, _ROUNDS / 4: 1.3e-3, _ROUNDS: 1e-5}
"""The learning rate after some numbers of rounds. It runs in straight lines between them."""
_UNHEARD = Shards("unheard", "calibration", 2, with_learners=False)


def _rounds(work: Path) -> list[list[Path]]:
    """The second stage's shards in groups. Each pass has them all, in a new order."""
    paths, rng = [each for some in _SECOND for each in some.write(work)], np.random.default_rng(0)
    order = [paths[at] for _ in range(_PASSES) for at in rng.permutation(len(paths))]
    return [order[at : at + _SHARDS_A_ROUND] for at in range(0, len(order), _SHARDS_A_ROUND)]


def make_network(work: Path) -> Path:
    """Trains the network, or goes on from the last round that was finished."""
    path = work / "network.npz"
    first = _FIRST.read(work)
    mels = [stacked(batch).mel for batch in batches_of(first[:2000], np.random.default_rng(0))[:24]]
    trainer = Trainer(
        path, from_whisper(SOURCE, mels, layers=LAYERS, units=UNITS), _RATES, _UNHEARD.read(work)
    )
    if not trainer.rounds_done:
        trainer.run_round(first)
    if not (work / "realigned").exists():
        realign(work, Network(path))
        (work / "realigned").touch()
    for paths in _rounds(work)[trainer.rounds_done - 1 :]:
        trainer.run_round(read_shards(paths))
    return path
