"""Trains the frame network, and resumes from its checkpoint."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from roarbit_scoring.acoustics.encoder import windows
from roarbit_scoring.acoustics.layers import save_weights
from training.examples.shards import Heard
from training.learning import network
from training.learning.network import Batch, Parameters
from training.workers import CORES

_BATCH_FRAMES, _BATCHES_A_STEP = 560, 8  # a small batch stays in the processor's cache
_CHECKPOINT_EVERY = 100
_WEIGHT_DECAY = 0.1

Window = tuple[np.ndarray, np.ndarray, Sequence[float]]


def batches_of(heard: Sequence[Heard], rng: np.random.Generator) -> list[list[Window]]:
    """Batches in a random order. Each has windows of one length, so that nothing is padded."""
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


def _losses(parameters: Parameters, windows: Sequence[Window]) -> Tensor:
    batch = stacked(windows)
    return network.losses(network.forward(parameters, batch.mel), batch)


def _gradients(parameters: Parameters, batches: Sequence[Sequence[Window]]) -> tuple[list[Tensor], Tensor]:
    """Gradients and losses summed over the batches. Each thread has its own view of the parameters."""
    own = {name: each.detach().requires_grad_() for name, each in parameters.items()}
    total = torch.zeros(4)
    for batch in batches:
        losses = _losses(own, batch)
        losses.sum().backward()
        total += losses.detach()
    return [each.grad for each in own.values() if each.grad is not None], total


def _muon(matrix: Tensor, gradient: Tensor, momentum: Tensor, rate: float) -> None:
    """A step of Muon (Jordan et al. 2024). torch's uses bfloat16, which many processors only emulate."""
    change = gradient.lerp(momentum.lerp_(gradient, 0.08), 0.92)
    wide = change.T if (is_tall := change.shape[0] > change.shape[1]) else change
    wide = wide / (wide.norm() + 1e-9)
    # Newton-Schulz steps, which bring every singular value near to 1.
    for linear, cubic, quintic in ((8.287, -23.596, 17.3), (4.107, -2.948, 0.545), (3.318, -2.488, 0.51)):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), wide, beta=linear)
    matrix.mul_(1 - _WEIGHT_DECAY * rate)
    matrix.sub_(wide.T if is_tall else wide, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


def train(
    path: Path,
    first_parameters: Callable[[], Parameters],
    heard: Sequence[Heard],
    unheard: Sequence[Heard],
    steps: range,
    rates: dict[int, float],
) -> None:
    """Runs these `steps`, and writes the weights. The `unheard` examples are only used to report progress.

    `rates` has the learning rate at some steps, and it runs in straight lines between them.
    """
    torch.set_num_threads(1)
    rng, checkpoint = np.random.default_rng(0), path.with_suffix(".pt")
    state: dict = (
        torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "parameters": first_parameters()}
    )
    parameters = state["parameters"]
    inner = [name for name in parameters if name.endswith(".weight") and name != "head.weight"]
    state.setdefault("momenta", {name: 0 * parameters[name] for name in inner})
    adam = torch.optim.AdamW(
        [each for name, each in parameters.items() if name not in inner], betas=(0.9, 0.98)
    )
    if "adam" in state:
        adam.load_state_dict(state["adam"])
    batches: list[list[Window]] = []
    while len(batches) < len(steps) * _BATCHES_A_STEP:
        batches += batches_of(heard, rng)
    tests, history, started = batches_of(unheard, rng), [], time.monotonic()
    with ThreadPoolExecutor(CORES) as threads:
        for step in range(state["step"] + 1, steps.stop + 1):
            mine = batches[(step - 1 - steps.start) * _BATCHES_A_STEP :][:_BATCHES_A_STEP]
            shares = [mine[at::CORES] for at in range(min(CORES, len(mine)))]
            gradients, losses = zip(*threads.map(partial(_gradients, parameters), shares), strict=True)
            for parameter, (first, *others) in zip(
                parameters.values(), zip(*gradients, strict=True), strict=True
            ):
                parameter.grad = sum(others, first)
            history.append(sum(losses) / _BATCHES_A_STEP)
            torch.nn.utils.clip_grad_norm_(list(parameters.values()), 3.0 * _BATCHES_A_STEP)
            rate = float(np.interp(step, list(rates), list(rates.values())))
            jobs = [(parameters[name], parameters[name].grad, state["momenta"][name], rate) for name in inner]
            list(threads.map(_muon, *zip(*jobs, strict=True)))
            adam.param_groups[0]["lr"] = 2 * rate
            adam.step()
            if step % _CHECKPOINT_EVERY == 0 or step == steps.stop:
                torch.save(state | {"step": step, "adam": adam.state_dict()}, checkpoint)
                on_unheard = np.mean(list(threads.map(partial(_losses, parameters), tests)), axis=0)
                print(
                    f"{path.stem}, step {step}: losses {np.mean(history, axis=0).round(3)},",
                    f"unheard speakers {on_unheard.round(3)}, {(time.monotonic() - started) / 60:.1f} min",
                    flush=True,
                )
                history.clear()
    save_weights(path, network.exported(parameters))
