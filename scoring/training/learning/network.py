"""The frame network in torch, as `roarbit_scoring.acoustics` runs it, and its loss."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from roarbit_scoring.acoustics.conditions import DECIBEL_FIELDS
from roarbit_scoring.acoustics.encoder import HEAD_WIDTH
from roarbit_scoring.acoustics.layers import Weights
from roarbit_scoring.acoustics.network import OUTPUT_ENDS
from training.examples import saying
from training.examples.labels import SET_EMPHASIS, SET_MEMBERS

TAPS = 7
# The output layer learns each measure and condition as (value - centre) / spread.
_CENTRES = np.r_[np.zeros(OUTPUT_ENDS[0]), np.log([220, 1600, 2800, 1]), 12, 28, 0, 0, 0].astype(np.float32)
_SPREADS = np.r_[np.ones(OUTPUT_ENDS[0]), [0.25] * 4, 8, 12, 1, 1, 1].astype(np.float32)
OUTPUTS = len(_CENTRES)
_MEASURE_WEIGHTS = torch.tensor([0.75, 1.5, 2.4, 4.5])
_WHOLE_PHONE_WEIGHT = 0.5
_CONDITION_WEIGHT = 0.15


class Batch(NamedTuple):
    """Examples of one length."""

    mel: Tensor
    targets: Tensor
    conditions: Tensor


Parameters = dict[str, Tensor]
"""The trainable tensors, under the same names as the scorer's weights."""
Dense = Callable[[Parameters, str, Tensor], Tensor]


def dense(parameters: Parameters, name: str, x: Tensor) -> Tensor:
    flat = torch.addmm(parameters[f"{name}.bias"], x.flatten(0, 1), parameters[f"{name}.weight"])
    return flat.unflatten(0, x.shape[:2])


def _standardise(x: Tensor) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:])


def _filter_over_time(x: Tensor, taps: Tensor) -> Tensor:
    image = _standardise(x).transpose(1, 2)[:, :, None]
    filtered = functional.conv2d(image, taps.T[:, None, None], padding=(0, TAPS // 2), groups=x.shape[-1])
    return filtered[:, :, 0].transpose(1, 2)


def forward(parameters: Parameters, mel: Tensor, dense: Dense = dense) -> Tensor:
    """From (examples, 10 ms frames, bands) to the output layer."""
    x = mel
    for name, stride in (("conv1", 1), ("conv2", 2)):
        x = functional.pad(x, (0, 0, 1, 1))
        x = functional.gelu(
            dense(parameters, name, torch.cat([x[:, :-2:stride], x[:, 1:-1:stride], x[:, 2::stride]], 2))
        )
    x = x + parameters["positions"][: x.shape[1]]
    for layer, taps in enumerate(parameters["taps"]):
        x = x + _filter_over_time(x, taps[0])
        projected = dense(parameters, f"{layer}.qkv", _standardise(x))
        queries, keys, values = projected.unflatten(2, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        # On a CPU and words this short, torch's fused attention takes far longer than this.
        attended = (queries @ keys.transpose(2, 3) * HEAD_WIDTH**-0.5).softmax(-1) @ values
        x = x + dense(parameters, f"{layer}.out", attended.transpose(1, 2).flatten(2))
        x = x + _filter_over_time(x, taps[1])
        x = x + dense(
            parameters, f"{layer}.down", functional.gelu(dense(parameters, f"{layer}.up", _standardise(x)))
        )
    return dense(parameters, "head", _standardise(x))


def _label_loss(logits: Tensor, targets: Tensor) -> Tensor:
    log_p = logits.log_softmax(1)
    set_log_p = (log_p.exp() @ torch.from_numpy(SET_MEMBERS).float().T + 1e-9).log()
    first, second = set_log_p.gather(1, targets[:, : saying.WEIGHT].long()).T
    weight, emphasis = (
        targets[:, saying.WEIGHT],
        torch.from_numpy(SET_EMPHASIS)[targets[:, saying.FIRST].long()],
    )
    return -(emphasis * (weight * first + (1 - weight) * second + 0.005 * log_p.mean(1))).mean()


def losses(outputs: Tensor, batch: Batch) -> Tensor:
    """Four losses: each frame's phone, each phone as a whole, pitch and formants, and the conditions."""
    logits, measures, conditions = outputs.dsplit(OUTPUT_ENDS)
    centres, spreads = (torch.from_numpy(each).hsplit(OUTPUT_ENDS) for each in (_CENTRES, _SPREADS))
    spoken = 1.1 - logits.detach().softmax(2)[..., :1]
    heard, wanted = (conditions * spoken).sum(1) / spoken.sum(1), (batch.conditions - centres[2]) / spreads[2]
    off = functional.smooth_l1_loss(
        heard[:, :DECIBEL_FIELDS], wanted[:, :DECIBEL_FIELDS].nan_to_num(), reduction="none", beta=0.3
    )
    wrong = functional.binary_cross_entropy_with_logits(
        heard[:, DECIBEL_FIELDS:], wanted[:, DECIBEL_FIELDS:], reduction="none"
    )
    on_conditions = (off * wanted[:, :DECIBEL_FIELDS].isfinite()).sum(1).mean() + 2 * wrong.sum(1).mean()

    # Pool each phone's frames: a blend's r is two frames long, yet decides a verdict as a long vowel does.
    numbers = 1000 * torch.arange(len(outputs))[:, None] + batch.targets[..., saying.PHONE].long()
    _, phones, lengths = torch.unique_consecutive(numbers.flatten(), return_inverse=True, return_counts=True)
    logits, measures, targets = logits.flatten(0, 1), measures.flatten(0, 1), batch.targets.flatten(0, 1)
    pooled = torch.zeros(len(lengths), logits.shape[1]).index_add(0, phones, logits) / lengths[:, None]

    wanted = targets[:, saying.PITCH : saying.TRUST].log()
    wanted[:, 3] = wanted[:, 2] - wanted[:, 3]
    wanted = (wanted - centres[1]) / spreads[1]
    errors = functional.smooth_l1_loss(measures, wanted.nan_to_num(), reduction="none", beta=0.1)
    trust = wanted.isfinite() * targets[:, saying.TRUST, None] * _MEASURE_WEIGHTS
    return torch.stack(
        [
            _label_loss(logits, targets),
            _WHOLE_PHONE_WEIGHT * _label_loss(pooled, targets[lengths.cumsum(0) - 1]),
            (errors * trust).sum(1).mean(),
            _CONDITION_WEIGHT * on_conditions,
        ]
    )


def exported(parameters: Parameters) -> Weights:
    """The weights for the scorer, with the output layer rescaled to give real units."""
    weights = {name: each.detach().numpy() for name, each in parameters.items()}
    head = {
        "head.weight": weights["head.weight"] * _SPREADS,
        "head.bias": weights["head.bias"] * _SPREADS + _CENTRES,
    }
    return weights | head
