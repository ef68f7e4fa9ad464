"""The body of the frame network: a few layers in the shape of Whisper's encoder, with filters over time."""

import numpy as np

from roarbit_scoring.acoustics.layers import Weights, around, dense, gelu, softmax, standardise
from roarbit_scoring.acoustics.samples import Floats

HEAD_WIDTH = 64
# Wide context lets a network hear the word that was meant, so long sound goes through in windows.
WINDOW_FRAMES = 100
_OVERLAP_FRAMES = 8


def windows(count: int) -> list[tuple[slice, slice]]:
    """For each window, its frames and the part of them to keep: the middle, which has context."""
    inner = count - 2 * _OVERLAP_FRAMES
    parts = max(-(-inner // (WINDOW_FRAMES - 2 * _OVERLAP_FRAMES)), 1)
    return [
        (
            slice(inner * at // parts, inner * (at + 1) // parts + 2 * _OVERLAP_FRAMES),
            slice(_OVERLAP_FRAMES if at else 0, -_OVERLAP_FRAMES if at + 1 < parts else None),
        )
        for at in range(parts)
    ]


def _attend(projected: Floats) -> Floats:
    queries, keys, values = projected.reshape(len(projected), 3, -1, HEAD_WIDTH).transpose(1, 2, 0, 3)
    attended = softmax(queries @ keys.transpose(0, 2, 1) * HEAD_WIDTH**-0.5) @ values
    return attended.transpose(1, 0, 2).reshape(len(projected), -1)


def _filter_over_time(x: Floats, taps: Floats) -> Floats:
    """A filter over time for each channel. Attention alone is slow to learn how a formant moves."""
    return np.einsum("ftc,tc->fc", around(standardise(x), len(taps)), taps)


def _encode_window(weights: Weights, mel: Floats) -> Floats:
    x = mel
    for name, stride in (("conv1", 1), ("conv2", 2)):
        x = gelu(dense(weights, name, around(x, 3)[::stride].reshape(len(x) // stride, -1)))
    x += weights["positions"][: len(x)]
    for layer, taps in enumerate(weights["taps"]):
        x += _filter_over_time(x, taps[0])
        x += dense(weights, f"{layer}.out", _attend(dense(weights, f"{layer}.qkv", standardise(x))))
        x += _filter_over_time(x, taps[1])
        x += dense(weights, f"{layer}.down", gelu(dense(weights, f"{layer}.up", standardise(x))))
    return standardise(x)


def encode(weights: Weights, mel: Floats) -> Floats:
    """From (10 ms frames, bands) to (20 ms frames, width)."""
    return np.concatenate(
        [
            _encode_window(weights, mel[2 * each.start : 2 * each.stop])[used]
            for each, used in windows(len(mel) // 2)
        ]
    )
