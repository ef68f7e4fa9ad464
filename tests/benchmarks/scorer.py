"""Samples to verdict, against one forward pass of wav2vec2-base, on one thread."""

from functools import partial

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from transformers import Wav2Vec2ForCTC

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.benchmarks.timing import median_seconds
from tests.support.speech import spoken

PROMPTS = {"ring": 1, "brother": 1, "The rabbit hops away.": 3}


def main():
    scorer, peer = Scorer.load(), Wav2Vec2ForCTC.from_pretrained("facebook/wav2vec2-base-960h").eval()
    for prompt, seconds in PROMPTS.items():
        said = spoken(prompt, margin_s=0.1)
        samples = np.pad(said, (0, max(0, seconds * RATE_HZ - len(said))))[: seconds * RATE_HZ]
        samples += (
            np.random.default_rng(0).normal(0, 3e-3, len(samples)).astype(np.float32)
        )  # no frame is skipped
        assert scorer.score(samples, prompt).verdict.judged
        jobs = {
            "ours": partial(scorer.score, samples, prompt),
            "peer": partial(peer, torch.tensor(samples)[None]),
        }
        ours, theirs = median_seconds(jobs, rounds=8, repeats=5).values()
        print(f"{prompt} ({seconds} s): {ours:.4f} s against {theirs:.3f} s; {theirs / ours:.0f} times")


if __name__ == "__main__":
    torch.set_num_threads(1)
    with threadpool_limits(1), torch.inference_mode():
        main()
