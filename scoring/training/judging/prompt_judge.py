"""Trains the judge of whether an attempt was the prompt, and calibrates it on other speakers' trials."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu

from roarbit_scoring.acoustics.layers import Weights
from training.judging.fitting import UNITS, exported, temperature_for, train_on_batches
from training.judging.trials import PromptTrial


def prompt_logits(layers: nn.ModuleDict, phones: Sequence[np.ndarray], whole: Tensor) -> Tensor:
    lengths = torch.tensor([len(each) for each in phones])
    units = gelu(layers["phone2"](gelu(layers["phone1"](torch.from_numpy(np.concatenate(phones)).float()))))
    pooled = [torch.segment_reduce(units, how, lengths=lengths) for how in ("mean", "max")]
    pooled.append(pooled[0] * lengths[:, None].sqrt())
    return layers["out"](gelu(layers["whole"](torch.hstack([*pooled, whole]))))


def fit_prompt_judge(trials: Sequence[PromptTrial], calibration: Sequence[PromptTrial]) -> Weights:
    """Trains on `trials` and most of `calibration`. The rest of `calibration` sets the temperature."""
    torch.manual_seed(0)
    kept = len(calibration) // 5
    trials, calibration = [*trials, *calibration[kept:]], calibration[:kept]
    example = trials[0].match
    shapes = {
        "phone1": (example.phones.shape[1], 2 * UNITS),
        "phone2": (2 * UNITS, UNITS // 2),
        "whole": (3 * UNITS // 2 + len(example.whole), UNITS),
        "out": (UNITS, 3),
    }
    layers = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in shapes.items()})

    def logits_of(some: Sequence[PromptTrial]) -> Tensor:
        whole = torch.from_numpy(np.array([each.match.whole for each in some]))
        return prompt_logits(layers, [each.match.phones for each in some], whole)

    def loss(logits: Tensor, some: Sequence[PromptTrial]) -> Tensor:
        losses = cross_entropy(logits, torch.tensor([each.extent for each in some]), reduction="none")
        return (losses * torch.tensor([float(each.weight) for each in some])).mean()

    def loss_of(numbers: Tensor) -> Tensor:
        some = [trials[at] for at in numbers.tolist()]
        return loss(logits_of(some), some)

    train_on_batches(layers, loss_of, len(trials), steps=len(trials) // 16, decay=0.1)
    unheard = logits_of(calibration).detach()
    return exported(layers, temperature_for(lambda each: loss(unheard / each, calibration)))
