"""Trains the frame network a round at a time, with a checkpoint after each."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from roarbit_scoring.acoustics.layers import save_weights
from training.examples.shards import Heard
from training.learning import network
from training.learning.batches import Window, batches_of, stacked
from training.learning.network import Parameters
from training.workers import CORES

# bfloat16 is three times as fast on a processor that has it, and far slower on one that does not.
_PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
_BATCHES_A_STEP = 4
_WEIGHT_DECAY = 0.1
_DROPOUT = 0.08


def _dense_with_dropout(rng: np.random.Generator, parameters: Parameters, name: str, x: Tensor) -> Tensor:
    """Drops some of a layer's units for a whole example, so that words are harder to learn by heart."""
    if name.endswith((".out", ".down")):
        kept = (rng.random((len(x), 1, x.shape[2])) > _DROPOUT) / (1 - _DROPOUT)
        x = x * torch.from_numpy(kept).to(x.dtype)
    return network.dense(parameters, name, x)


def _losses(
    parameters: Parameters, windows: Sequence[Window], dense: network.Dense = network.dense
) -> Tensor:
    batch = stacked(windows)
    return network.losses(network.forward(parameters, batch.mel.to(_PRECISION), dense).float(), batch)


def _gradients(
    parameters: Parameters, batches: Sequence[Sequence[Window]], rng: np.random.Generator
) -> tuple[list[Tensor], Tensor]:
    """Gradients and losses summed over the batches. Each thread has its own view of the parameters."""
    own = {name: each.detach().to(_PRECISION).requires_grad_() for name, each in parameters.items()}
    total = torch.zeros(4)
    for batch in batches:
        losses = _losses(own, batch, partial(_dense_with_dropout, rng))
        losses.sum().backward()
        total += losses.detach()
    return [each.grad.float() for each in own.values() if each.grad is not None], total


def _muon(matrix: Tensor, gradient: Tensor, momentum: Tensor, rate: float) -> None:
    """A step of Muon (Jordan et al. 2024). torch's uses bfloat16 even where the processor lacks it."""
    change = gradient.lerp(momentum.lerp_(gradient, 0.08), 0.92)
    change = (change / (1.02 * change.norm() + 1e-9)).to(_PRECISION)
    wide = change.T if (is_tall := change.shape[0] > change.shape[1]) else change
    # Newton-Schulz steps, which bring every singular value near to 1.
    for linear, cubic, quintic in ((8.287, -23.596, 17.3), (4.107, -2.948, 0.545), (3.318, -2.488, 0.51)):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), wide, beta=linear)
    matrix.mul_(1 - _WEIGHT_DECAY * rate)
    matrix.sub_(wide.T if is_tall else wide, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


class Trainer:
    def __init__(
        self, path: Path, first: Parameters, rates: dict[float, float], unheard: Sequence[Heard]
    ) -> None:
        """Starts from the checkpoint beside `path` if there is one, and from the `first` parameters if not.

        `rates` has the learning rate after some numbers of rounds. `unheard` is only for reports of progress.
        """
        torch.set_num_threads(1)
        self._path, self._checkpoint, self._rates = path, path.with_suffix(".pt"), rates
        self._unheard = batches_of(unheard, np.random.default_rng(0))
        saved = torch.load(self._checkpoint) if self._checkpoint.exists() else {}
        self.rounds_done: int = saved.get("rounds", 0)
        self._parameters: Parameters = saved.get("parameters", first)
        inner = [name for name in first if name.endswith(".weight") and name != "head.weight"]
        self._momenta: Parameters = saved.get("momenta", {name: 0 * first[name] for name in inner})
        others = [each for name, each in self._parameters.items() if name not in inner]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98))
        if saved:
            self._adam.load_state_dict(saved["adam"])

    def _step(
        self,
        threads: ThreadPoolExecutor,
        batches: Sequence[list[Window]],
        rate: float,
        rng: np.random.Generator,
    ) -> Tensor:
        parameters, shares = self._parameters, [batches[at::CORES] for at in range(min(CORES, len(batches)))]
        found = threads.map(partial(_gradients, parameters), shares, rng.spawn(len(shares)))
        gradients, losses = zip(*found, strict=True)
        for parameter, (first, *others) in zip(
            parameters.values(), zip(*gradients, strict=True), strict=True
        ):
            parameter.grad = sum(others, first)
        torch.nn.utils.clip_grad_norm_(list(parameters.values()), 3.0 * _BATCHES_A_STEP)
        jobs = [(parameters[name], parameters[name].grad, each, rate) for name, each in self._momenta.items()]
        list(threads.map(_muon, *zip(*jobs, strict=True)))
        self._adam.param_groups[0]["lr"] = 2 * rate
        self._adam.step()
        return torch.stack(losses).sum(0) / len(batches)

    def run_round(self, heard: Sequence[Heard]) -> None:
        """Trains on each example once, and writes the weights and the checkpoint."""
        rng, started = np.random.default_rng(self.rounds_done), time.monotonic()
        batches, history = batches_of(heard, rng), []
        with ThreadPoolExecutor(CORES) as threads:
            for at in range(0, len(batches), _BATCHES_A_STEP):
                progress = self.rounds_done + at / len(batches)
                rate = float(np.interp(progress, list(self._rates), list(self._rates.values())))
                history.append(self._step(threads, batches[at : at + _BATCHES_A_STEP], rate, rng))
            rounded = {name: each.to(_PRECISION) for name, each in self._parameters.items()}
            on_unheard = list(threads.map(partial(_losses, rounded), self._unheard))
        self.rounds_done += 1
        self._save()
        print(
            f"round {self.rounds_done}: losses {np.mean(history, axis=0).round(3)},",
            f"unheard speakers {np.mean(on_unheard, axis=0).round(3)}, {time.monotonic() - started:.0f} s",
            flush=True,
        )

    def _save(self) -> None:
        save_weights(self._path, network.exported(self._parameters))
        state = {"rounds": self.rounds_done, "parameters": self._parameters, "momenta": self._momenta}
        torch.save(state | {"adam": self._adam.state_dict()}, self._checkpoint.with_suffix(".part"))
        self._checkpoint.with_suffix(".part").replace(self._checkpoint)
