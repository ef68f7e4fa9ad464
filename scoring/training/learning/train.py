"""One stage of training, which resumes from its checkpoint."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import librosa
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.acoustics.spectra import WINDOW
from training import corpus
from training.altering import rooms
from training.corpus import Role
from training.learning import network
from training.learning.examples import Examples

_PEAK_RATE = 1e-3
_WARM_UP_STEPS = 40
_BATCHES_A_STEP = 4
_CHECKPOINT_EVERY = 200
_UNHEARD_BATCHES = 120


def _optimisers(model: network.Network) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices: in the same time, it gets further than Adam does."""
    inner = {each for name, each in model.named_parameters() if each.ndim == 2 and "head" not in name}
    return [
        torch.optim.Muon(
            [each for each in model.parameters() if each in inner],
            weight_decay=0.1,
            adjust_lr_fn="match_rms_adamw",
        ),
        torch.optim.AdamW(
            [each for each in model.parameters() if each not in inner], betas=(0.9, 0.98), weight_decay=0.01
        ),
    ]


def _losses(model: network.Network, mel: Tensor, targets: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        outputs = model(mel)
    return torch.stack(network.losses(outputs, targets))


def train(work: Path, *, stage: int, steps: int) -> None:
    """Writes `stageN.npz`. It starts from the stage before, or from Whisper if the folder has none."""
    torch.manual_seed(stage)
    filters = np.ascontiguousarray(librosa.filters.mel(sr=RATE_HZ, n_fft=WINDOW, n_mels=80).T)
    checkpoint, earlier = work / f"stage{stage}.pt", work / f"stage{stage - 1}.npz"
    saved: dict[str, Any] = torch.load(checkpoint) if checkpoint.exists() else {"step": 0}
    recordings, responses = corpus.load(work), rooms.measured_rooms(work, for_reports=False)

    def batches_of(role: Role, seed: int) -> Iterator[tuple[Tensor, Tensor]]:
        examples = Examples(recordings, role, responses, filters, seed)
        return iter(DataLoader(examples, batch_size=None, num_workers=1, prefetch_factor=16))

    batches = batches_of("network", stage * 1_000_000 + saved["step"])
    unheard = list(islice(batches_of("calibration", 0), _UNHEARD_BATCHES))
    if saved["step"]:
        model = network.Network()
        model.load_state_dict(saved["model"])
    elif earlier.exists():
        model = network.from_export(earlier)
    else:
        model = network.from_whisper([mel for mel, _ in islice(batches, 12)])
    optimisers = _optimisers(model)
    for optimiser, state in zip(optimisers, saved.get("optimisers", ()), strict=False):
        optimiser.load_state_dict(state)
    history, started = [], time.monotonic()
    for step in range(saved["step"] + 1, steps + 1):
        model.zero_grad()
        for batch in islice(batches, _BATCHES_A_STEP):
            losses = _losses(model, *batch)
            (losses.sum() / _BATCHES_A_STEP).backward()
            history.append(losses.tolist())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        rate = min(step / _WARM_UP_STEPS, 1, (steps - step) / (0.7 * steps) + 0.01)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _PEAK_RATE * rate
            optimiser.step()
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save({"step": step, "model": model.state_dict(), "optimisers": states}, checkpoint)
            network.export(model, filters, work / f"stage{stage}.npz")
            with torch.no_grad():
                on_unheard = np.mean([_losses(model, *batch).tolist() for batch in unheard], axis=0)
            print(
                f"step {step}: loss on phones and measures {np.mean(history, axis=0).round(3)},",
                f"unheard speakers {on_unheard.round(3)}, {(time.monotonic() - started) / 60:.1f} min",
                flush=True,
            )
            history.clear()
