"""Makes the frame network in stages.

The first is on well-timed speech, which lets it time the learners' phones. The second is on all speech. The
last three are on examples like the game's own: whole words with the judged sounds, mostly in a room. Each has
new examples, because the network learns one by heart after hearing it twice.
"""

from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.network import Network
from training.examples.shards import Shards
from training.learning.network import Parameters
from training.learning.realign import realign
from training.learning.train import batches_of, stacked, train
from training.learning.whisper import from_whisper

SOURCE, LAYERS, UNITS = "openai/whisper-tiny", 3, 896
_FIRST = Shards("first", "network", 22, with_learners=False)
_STAGES = (
    # Each stage's marker file in the work folder, its examples, and the step that it ends on.
    ("realigned", [_FIRST], 240),
    ("trained", [_FIRST, Shards("main", "network", 84)], 1650),
    ("aimed", [Shards("last", "network", 100, for_prompts=True, in_rooms=0.75)], 2900),
    ("finished", [Shards("final", "network", 150, for_prompts=True, in_rooms=0.75)], 4600),
    ("polished", [Shards("polish", "network", 76, for_prompts=True, in_rooms=0.7)], 5600),
)
_RATES = {0: 0, 30: 1.2e-3, 437: 1.2e-3, 600: 1.083e-3, 1650: 1e-5}
_RATES |= {1690: 9e-4, 2600: 8e-4, 2900: 6.683e-4, 4600: 1e-5, 4630: 5e-4, 5600: 1e-5}
_UNHEARD = Shards("unheard", "calibration", 1, with_learners=False)


def make_network(work: Path) -> Path:
    """Each stage is skipped if its marker is in the work folder, and training resumes from its checkpoint."""
    path, unheard = work / "network.npz", _UNHEARD.read(work)

    def first_parameters() -> Parameters:
        batches = batches_of(_FIRST.read(work)[:2000], np.random.default_rng(0))[:24]
        return from_whisper(SOURCE, [stacked(batch).mel for batch in batches], layers=LAYERS, units=UNITS)

    start = 0
    for marker, shards, end in _STAGES:
        if not (work / marker).exists():
            heard = [each for some in shards for each in some.read(work)]
            train(path, first_parameters, heard, unheard, range(start, end), _RATES)
            if not start:
                realign(work, Network(path))
            (work / marker).touch()
        start = end
    return path
