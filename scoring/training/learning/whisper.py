"""The network's first weights: the lower layers of a Whisper encoder, less the units that do least."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from roarbit_scoring.acoustics.encoder import WINDOW_FRAMES
from training.learning import network
from training.learning.network import OUTPUTS, TAPS, Parameters


def _copied(source: str, layers: int) -> Parameters:
    """Whisper's lower layers, with each layer norm folded into the matrix after it."""
    from transformers import WhisperModel

    encoder: Any = WhisperModel.from_pretrained(source).encoder.float().requires_grad_(False)
    width = encoder.config.d_model
    parameters = {
        "positions": encoder.embed_positions.weight[:WINDOW_FRAMES].clone(),
        "taps": torch.zeros(layers, 2, TAPS, width),
        "head.weight": torch.zeros(width, OUTPUTS),
        "head.bias": torch.zeros(OUTPUTS),
    }

    def put(name: str, parts: Sequence[Any], norm: Any = None) -> None:
        weight = torch.hstack([each.weight.movedim(1, -1).flatten(1).T for each in parts])
        bias = torch.cat([torch.zeros(width) if each.bias is None else each.bias for each in parts])
        if norm is not None:
            weight, bias = norm.weight[:, None] * weight, bias + norm.bias @ weight
        parameters[f"{name}.weight"], parameters[f"{name}.bias"] = weight.contiguous(), bias

    put("conv1", [encoder.conv1])
    put("conv2", [encoder.conv2])
    for at, layer in enumerate(encoder.layers[:layers]):
        attention = layer.self_attn
        put(f"{at}.qkv", [attention.q_proj, attention.k_proj, attention.v_proj], layer.self_attn_layer_norm)
        put(f"{at}.out", [attention.out_proj])
        put(f"{at}.up", [layer.fc1], layer.final_layer_norm)
        put(f"{at}.down", [layer.fc2])
    return parameters


def _keep_units(parameters: Parameters, layer: int, active: Tensor, units: int) -> None:
    """Drops, a few at a time, the units that the others can best stand in for, and refits those that stay."""
    up, down = f"{layer}.up", f"{layer}.down"
    mean, spread = active.mean(0), active.T.cov().double()
    spread += torch.eye(len(spread)) * 1e-3 * spread.diag().mean()
    wanted, kept = spread @ parameters[f"{down}.weight"].double(), torch.arange(len(spread))
    for count in np.geomspace(len(kept), units, 4).round().astype(int)[1:]:
        inverse = spread[kept][:, kept].inverse()
        kept = kept[((inverse @ wanted[kept]).square().sum(1) / inverse.diag()).topk(count).indices]
    refitted = torch.linalg.solve(spread[kept][:, kept], wanted[kept]).float().contiguous()
    parameters[f"{down}.bias"] += mean @ parameters[f"{down}.weight"] - mean[kept] @ refitted
    parameters[f"{down}.weight"] = refitted
    parameters[f"{up}.weight"] = parameters[f"{up}.weight"][:, kept].contiguous()
    parameters[f"{up}.bias"] = parameters[f"{up}.bias"][kept]


def from_whisper(source: str, mels: Sequence[Tensor], *, layers: int, units: int) -> Parameters:
    """The starting parameters. `mels` are batches of speech, on which the units to keep are chosen."""
    parameters = _copied(source, layers)
    seen: dict[str, list[Tensor]] = {f"{layer}.down": [] for layer in range(layers)}

    def watched(own: Parameters, name: str, x: Tensor) -> Tensor:
        seen.get(name, []).append(x.flatten(0, 1))
        return network.dense(own, name, x)

    for mel in mels:
        network.forward(parameters, mel, watched)
    for layer, active in enumerate(seen.values()):
        _keep_units(parameters, layer, torch.cat(active), units)
    return parameters
