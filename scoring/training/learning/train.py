"""One stage of training, which resumes from its checkpoint."""

import time
from itertools import islice
from pathlib import Path
from typing import Any

import librosa
import numpy as np
import torch

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.acoustics.spectra import WINDOW
from training import corpus
from training.altering import rooms
from training.learning import network
from training.learning.examples import Examples

_PEAK_RATE = 3e-4
_WARM_UP_STEPS = 100
_CHECKPOINT_EVERY = 250


def train(work: Path, *, stage: int, steps: int) -> None:
    """Writes `stageN.npz`. It starts from the stage before, or from Whisper if the folder has none."""
    torch.manual_seed(stage)
    filters = np.ascontiguousarray(librosa.filters.mel(sr=RATE_HZ, n_fft=WINDOW, n_mels=80).T)
    checkpoint, earlier = work / f"stage{stage}.pt", work / f"stage{stage - 1}.npz"
    saved: dict[str, Any] = torch.load(checkpoint) if checkpoint.exists() else {"step": 0}
    responses = rooms.measured_rooms(work, for_reports=False)
    examples = Examples(corpus.load(work), responses, filters, seed=stage * 1_000_000 + saved["step"])
    batches = ((torch.from_numpy(mel), torch.from_numpy(targets)) for mel, targets in examples)
    if saved["step"]:
        model = network.Network()
        model.load_state_dict(saved["model"])
    elif earlier.exists():
        model = network.from_export(earlier)
    else:
        model = network.from_whisper([mel for mel, _ in islice(batches, 12)])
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
        (losses[0] + losses[1]).backward()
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
