"""The frame network in torch: the first two layers of Whisper-tiny's encoder, narrowed, with our head."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from roarbit_scoring.phonetics.phones import PHONES
from training.learning import examples
from training.learning.labels import SET_EMPHASIS, SET_MEMBERS

SOURCE = "openai/whisper-tiny"
WIDTH, HEADS, LAYERS, POSITIONS, TAPS = 384, 6, 2, 128, 7
KEPT_UNITS = 896  # of the 1536 in each feed-forward block
# The head gives the logarithms of pitch, F2, F3 and F3 over the speaker's vowel F3, less these, times 4.
MEASURE_CENTRES = np.log([220, 1600, 2800, 1]).astype(np.float32)
MEASURE_GAIN = 4
_MEASURE_WEIGHTS = torch.tensor([0.25, 0.5, 0.8, 1.5])


def _with_nearby(x: Tensor, taps: Tensor) -> Tensor:
    """Adds a filter over time to each channel. Attention alone is slow to learn how a formant moves."""
    image = functional.layer_norm(x, (WIDTH,)).transpose(1, 2)[:, :, None]
    filtered = functional.conv2d(image, taps.T[:, None, None], padding=(0, TAPS // 2), groups=WIDTH)
    return x + filtered[:, :, 0].transpose(1, 2)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.nearby = nn.Parameter(torch.zeros(2, TAPS, WIDTH))
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, KEPT_UNITS), nn.Linear(KEPT_UNITS, WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        x = _with_nearby(x, self.nearby[0])
        queries, keys, values = self.qkv(self.norm1(x)).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # On a CPU and words this short, torch's fused attention takes far longer than this.
        attention = (queries @ keys.transpose(2, 3) * keys.shape[-1] ** -0.5).softmax(-1)
        x = x + self.out((attention @ values).transpose(1, 2).flatten(2))
        x = _with_nearby(x, self.nearby[1])
        return x + self.down(functional.gelu(self.up(self.norm2(x))))


class Network(nn.Module):
    positions: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.conv2 = nn.Linear(3 * 80, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.register_buffer("positions", torch.zeros(POSITIONS, WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, len(PHONES) + len(MEASURE_CENTRES))

    def forward(self, mel: Tensor) -> Tensor:
        x = mel
        for conv, stride in ((self.conv1, 1), (self.conv2, 2)):
            x = functional.pad(x, (0, 0, 1, 1))
            x = functional.gelu(conv(torch.cat([x[:, :-2:stride], x[:, 1:-1:stride], x[:, 2::stride]], 2)))
        x = x + self.positions[: x.shape[1]]
        for layer in self.layers:
            x = layer(x)
        with torch.autocast("cpu", enabled=False):  # half precision is too coarse for formants
            return self.head(self.norm(x))


@torch.no_grad()
def from_whisper(mels: list[Tensor]) -> Network:
    """Copies Whisper's weights, keeping the feed-forward units that do most on these batches."""
    from transformers import WhisperModel

    encoder: Any = WhisperModel.from_pretrained(SOURCE).encoder
    network = Network()
    network.positions.copy_(encoder.embed_positions.weight[:POSITIONS])
    for linear, theirs in ((network.conv1, encoder.conv1), (network.conv2, encoder.conv2)):
        linear.load_state_dict({"weight": theirs.weight.transpose(1, 2).flatten(1), "bias": theirs.bias})
    for ours, theirs in zip(cast(Iterable[Layer], network.layers), encoder.layers, strict=False):
        q, k, v = theirs.self_attn.q_proj, theirs.self_attn.k_proj, theirs.self_attn.v_proj
        ours.qkv.weight.copy_(torch.cat([q.weight, k.weight, v.weight]))
        ours.qkv.bias.copy_(torch.cat([q.bias, torch.zeros(WIDTH), v.bias]))
        ours.out.load_state_dict(theirs.self_attn.out_proj.state_dict())
        ours.norm1.load_state_dict(theirs.self_attn_layer_norm.state_dict())
        ours.norm2.load_state_dict(theirs.final_layer_norm.state_dict())
        seen: list[Tensor] = []
        hook = ours.norm2.register_forward_hook(lambda _, __, out, seen=seen: seen.append(out.flatten(0, 1)))
        for mel in mels:
            network(mel)
        hook.remove()
        active = functional.gelu(theirs.fc1(torch.cat(seen)))
        order = (active.std(0) * theirs.fc2.weight.norm(dim=0)).argsort(descending=True)
        kept, cut = order[:KEPT_UNITS], order[KEPT_UNITS:]
        ours.up.load_state_dict({"weight": theirs.fc1.weight[kept], "bias": theirs.fc1.bias[kept]})
        ours.down.weight.copy_(theirs.fc2.weight[:, kept])
        ours.down.bias.copy_(theirs.fc2.bias + theirs.fc2.weight[:, cut] @ active.mean(0)[cut])
    return network


@torch.no_grad()
def from_export(path: Path) -> Network:
    """Undoes `export`, to train a network further. Classes that it lacks start out unlikely."""
    network = Network()
    with np.load(path) as stored:
        arrays = {name: torch.from_numpy(stored[name]).float() for name in stored.files}
    network.positions.copy_(arrays["positions"])
    for layer, nearby in zip(cast(Iterable[Layer], network.layers), arrays["nearby"], strict=True):
        layer.nearby.copy_(nearby)
    for name, linear, _ in _exported(network):
        weight, bias = arrays[f"{name}.weight"].T, arrays[f"{name}.bias"]
        if name == "head":
            known, new = len(bias) - len(MEASURE_CENTRES), linear.out_features - len(bias)
            measures = (bias[known:] - torch.from_numpy(MEASURE_CENTRES)) * MEASURE_GAIN
            weight = torch.cat([weight[:known], torch.zeros(new, WIDTH), weight[known:] * MEASURE_GAIN])
            bias = torch.cat([bias[:known], torch.full((new,), -3.0), measures])
        linear.load_state_dict({"weight": weight, "bias": bias})
    return network


def _exported(network: Network) -> Iterator[tuple[str, nn.Linear, nn.LayerNorm | None]]:
    """Each matrix, with its name in the file and the norm that comes before it."""
    yield "conv1", network.conv1, None
    yield "conv2", network.conv2, None
    for at, layer in enumerate(cast(Iterable[Layer], network.layers)):
        yield f"{at}.qkv", layer.qkv, layer.norm1
        yield f"{at}.out", layer.out, None
        yield f"{at}.up", layer.up, layer.norm2
        yield f"{at}.down", layer.down, None
    yield "head", network.head, network.norm


def losses(outputs: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """The loss on phone classes, and on pitch and formants."""
    outputs, targets = outputs.flatten(0, 1), targets.flatten(0, 1)
    log_p = outputs[:, : len(PHONES)].log_softmax(1)
    set_log_p = (log_p.exp() @ torch.from_numpy(SET_MEMBERS).float().T + 1e-9).log()
    first, second = set_log_p.gather(1, targets[:, : examples.WEIGHT].long()).T
    weight = targets[:, examples.WEIGHT]
    emphasis = torch.from_numpy(SET_EMPHASIS)[targets[:, examples.FIRST].long()]
    phone_loss = -(emphasis * (weight * first + (1 - weight) * second + 0.01 * log_p.mean(1))).mean()
    wanted = targets[:, examples.PITCH : examples.TRUST].log()
    wanted[:, 3] = wanted[:, 2] - wanted[:, 3]
    wanted = (wanted - torch.from_numpy(MEASURE_CENTRES)) * MEASURE_GAIN
    errors = functional.smooth_l1_loss(
        outputs[:, len(PHONES) :], wanted.nan_to_num(), reduction="none", beta=0.1
    )
    trust = wanted.isfinite() * targets[:, examples.TRUST, None] * _MEASURE_WEIGHTS
    return phone_loss, 3 * (errors * trust).sum(1).mean()


@torch.no_grad()
def export(network: Network, filters: np.ndarray, path: Path) -> None:
    """Writes the arrays that the scorer runs, with each norm folded into the next matrix."""
    arrays: dict[str, Any] = {"positions": network.positions.half().numpy(), "filters": filters}
    arrays["nearby"] = torch.stack([layer.nearby for layer in cast(Iterable[Layer], network.layers)]).numpy()
    for name, linear, norm in _exported(network):
        weight, bias = linear.weight.T, linear.bias.detach()
        if norm is not None:
            weight, bias = norm.weight[:, None] * weight, bias + norm.bias @ weight
        arrays[f"{name}.weight"] = weight.contiguous().half().numpy()
        arrays[f"{name}.bias"] = bias.detach().numpy().copy()
    measures = slice(len(PHONES), None)
    arrays["head.weight"][:, measures] /= MEASURE_GAIN
    arrays["head.bias"][measures] = arrays["head.bias"][measures] / MEASURE_GAIN + MEASURE_CENTRES
    np.savez(path, **arrays)
