"""DTW with its path, against dtaidistance and librosa: Euclidean costs, five templates, one thread."""

from functools import partial

import librosa
import numpy as np
from dtaidistance import dtw_ndim
from threadpoolctl import threadpool_limits

from roarbit_scoring.alignment.dtw import warp_euclidean
from tests.benchmarks.timing import median_seconds

SIZES = {"short word": (40, 12), "word": (80, 12), "word, wide": (50, 43), "sentence": (400, 12)}


def by_librosa(attempt, templates):
    return [librosa.sequence.dtw(template.T, attempt.T) for template in templates]


def by_dtaidistance(attempt, templates):
    return [dtw_ndim.warping_path(template, attempt, use_c=True) for template in templates]


def main():
    rng = np.random.default_rng(0)
    for name, (frames, features) in SIZES.items():
        lengths = [frames, *(frames * rng.uniform(0.8, 1.2, 5)).astype(int)]
        attempt, *templates = (rng.normal(size=(length, features)).cumsum(axis=0) for length in lengths)
        jobs = {
            "roarbit": partial(
                warp_euclidean, attempt.astype("f4"), [each.astype("f4") for each in templates]
            ),
            "librosa": partial(by_librosa, attempt, templates),
            "dtaidistance": partial(by_dtaidistance, attempt, templates),
        }
        times = median_seconds(jobs, rounds=10, repeats=10)
        ratio = min(times["librosa"], times["dtaidistance"]) / times["roarbit"]
        each = ", ".join(f"{who} {1e6 * seconds:.0f} us" for who, seconds in times.items())
        print(f"{name} ({frames} frames of {features}): {each}; {ratio:.1f} times as fast")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
