"""Whether the judge bears other manners of speaking: real single words, changed by Praat.

`python -m tests.benchmarks.variations`. It needs the `train` extra.
"""

import random

import numpy as np
import parselmouth
from parselmouth.praat import call
from threadpoolctl import threadpool_limits

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.real_speech import Said, has_r, recordings, whole

WORDS = 150


def changed(samples, *, pitch="self", pace=1.0):
    """`pitch` is a formula of Praat's, in which `x / xmax` runs from 0 to 1."""
    manipulation = call(parselmouth.Sound(samples.astype(float), RATE_HZ), "To Manipulation", 0.01, 70, 500)
    tier, durations = (call(manipulation, f"Extract {name} tier") for name in ("pitch", "duration"))
    call(tier, "Formula", pitch)
    call(durations, "Add point", 0, 1 / pace)
    call([manipulation, tier], "Replace pitch tier")
    call([manipulation, durations], "Replace duration tier")
    return call(manipulation, "Get resynthesis (overlap-add)").values[0]


MANNERS = {
    "as it was": changed,
    "as a question": lambda samples: changed(samples, pitch="self * (0.85 + 1.1 * (x / xmax) ^ 2)"),
    "fast": lambda samples: changed(samples, pace=1.4),
    "in slow motion": lambda samples: changed(samples, pace=0.5),
    "squeaky": lambda samples: changed(samples, pitch="self * 2.4"),
    "loud enough to clip": lambda samples: np.clip(2.5 * samples / np.abs(samples).max(), -1, 1),
}


def main():
    scorer, rng = Scorer.load(), random.Random(0)
    words = [whole(each) for corpus in ("robotutor", "gcompris", "mrt") for each in recordings("dev", corpus)]
    rights = [each for each in words if has_r(each.text) and " " not in each.text]
    wrongs = [
        Said(twin, each.file, each.speaker, each.age, each.start_s, each.end_s)
        for each in words
        if each.text[0] in "wl" and not has_r(each.text) and has_r(twin := "r" + each.text[1:])
    ]
    sets = [rng.sample(each, min(WORDS, len(each))) for each in (rights, wrongs)]
    for manner, change in MANNERS.items():
        passed, praised = (
            np.mean([scorer.score(change(each.samples()), each.text).verdict == "good" for each in own])
            for own in sets
        )
        print(
            f"{manner}: passed {passed:.1%} of {len(sets[0])};",
            f"w and l praised {praised:.1%} of {len(sets[1])}",
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
