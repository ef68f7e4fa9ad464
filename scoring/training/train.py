"""One stage of training, which resumes from its checkpoint."""

import time
from itertools import islice
from pathlib import Path

import librosa
import numpy as np
import torch

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.acoustics.spectra import WINDOW
from training import corpus, network
from training.examples import Examples

_PEAK_RATE = 6e-4
_WARM_UP_STEPS = 100
_CHECKPOINT_EVERY = 250


class _Stream(torch.utils.data.IterableDataset):
    def __init__(self, examples: Examples) -> None:
        self._examples = examples

    def __iter__(self):
        return iter(self._examples)


def train(work: Path, *, stage: int, steps: int) -> None:
    """Stage 1 starts from Whisper, and each later stage from the one before. Writes `stageN.npz`."""
    torch.manual_seed(stage)
    torch.set_num_threads(1)  # the other core makes the examples
    filters = np.ascontiguousarray(librosa.filters.mel(sr=RATE_HZ, n_fft=WINDOW, n_mels=80).T)
    checkpoint = work / f"stage{stage}.pt"
    saved = torch.load(checkpoint) if checkpoint.exists() else {"step": 0}
    examples = Examples(corpus.load(work), filters, seed=stage * 1_000_000 + saved["step"])
    batches = iter(torch.utils.data.DataLoader(_Stream(examples), None, num_workers=1, prefetch_factor=12))
    if stage == 1 and not saved["step"]:
        model = network.from_whisper([mel for mel, _ in islice(batches, 12)])
    else:
        model = network.Network()
        model.load_state_dict(
            (saved if saved["step"] else torch.load(work / f"stage{stage - 1}.pt"))["model"]
        )
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    if saved["step"]:
        optimiser.load_state_dict(saved["optimiser"])
    history, started = [], time.monotonic()
    for step, (mel, targets) in zip(range(saved["step"] + 1, steps + 1), batches, strict=False):
        rate = min(step / _WARM_UP_STEPS, 1, (steps - step) / (0.7 * steps) + 0.01)
        optimiser.param_groups[0]["lr"] = _PEAK_RATE * rate
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            outputs = model(mel)
        losses = network.losses(outputs, targets)
        optimiser.zero_grad()
        sum(losses).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        history.append([loss.item() for loss in losses])
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            torch.save(
                {"step": step, "model": model.state_dict(), "optimiser": optimiser.state_dict()}, checkpoint
            )
            network.export(model, filters, work / f"stage{stage}.npz")
            phones, measures = np.mean(history[-_CHECKPOINT_EVERY:], axis=0)
            minutes = (time.monotonic() - started) / 60
            print(f"step {step}: phones {phones:.3f}, measures {measures:.3f}, {minutes:.1f} min", flush=True)
