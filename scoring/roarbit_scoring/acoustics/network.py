"""The frame network, on numpy: sound in, phone probabilities and formants out, 50 times a second."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided

from roarbit_scoring.acoustics.linear import Linear, integers_are_quicker
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import log_mel
from roarbit_scoring.phonetics.phones import PHONE_INDEX, PHONES, SILENCE

FRAME_S = 0.02
FRAME_SAMPLES = round(FRAME_S * RATE_HZ)
HEADS = 6

# The network learned on word-sized crops, so longer sound goes through in overlapping windows.
_WINDOW_FRAMES = 80
_OVERLAP_FRAMES = 10
# Sound more than 40 dB under the peak, and 0.16 s from anything louder, is silence with no need to ask.
_AUDIBLE_LEVEL = 0.25
_MARGIN_FRAMES = 8


@dataclass(frozen=True)
class Frames:
    """Every array but the samples has one row a frame."""

    samples: Floats
    phones: Floats
    """Probabilities of `PHONES`."""
    measures: Floats
    """Logarithms of pitch, F2 and F3 in Hz, and of F3 over the speaker's vowel F3."""
    hidden: Floats
    """The last layer, which exemplars are compared on."""

    @property
    def framed(self) -> Floats:
        """The samples, one row a frame."""
        return self.samples[: len(self.phones) * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)

    @cached_property
    def power(self) -> Floats:
        return self.framed.var(axis=1)

    @cached_property
    def speech(self) -> Floats:
        return 1 - self.phones[:, PHONE_INDEX[SILENCE]]


PITCH, F2, F3, F3_SHARE = range(4)


def _gelu(x: Floats) -> Floats:
    gate = x * x
    gate *= 0.0356774
    gate += 0.7978846
    gate *= x
    np.tanh(gate, out=gate)
    gate += 1
    gate *= x
    gate *= 0.5
    return gate


def _standardise(x: Floats) -> Floats:
    centred = x - x.sum(axis=1, keepdims=True) / x.shape[1]
    centred /= np.sqrt(np.vecdot(centred, centred) / x.shape[1] + 1e-5)[:, None]
    return centred


def _around(x: Floats, count: int) -> Floats:
    """(frames, count, channels): each frame in the middle of its neighbours, with zeros beyond the ends."""
    padded = np.zeros((len(x) + count - 1, x.shape[1]), np.float32)
    padded[count // 2 : count // 2 + len(x)] = x
    return as_strided(padded, (len(x), count, x.shape[1]), (padded.strides[0], *padded.strides))


def _nearby(x: Floats, taps: Floats) -> Floats:
    """A filter over time, for each channel."""
    return np.einsum("ftc,tc->fc", _around(_standardise(x), len(taps)), taps)


def _softmax(x: Floats) -> Floats:
    weights = np.exp(x - x.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            arrays = {name: stored[name].astype(np.float32) for name in stored.files}
        self._filters, self._positions, self._taps = arrays["filters"], arrays["positions"], arrays["nearby"]
        # The head stays in floats, since 8 bits are too coarse for formants.
        self._head, self._head_bias = arrays.pop("head.weight"), arrays["head.bias"]
        names = [name.removesuffix(".weight") for name in arrays if name.endswith(".weight")]
        by_integers = integers_are_quicker()
        self._linear = {
            name: Linear(arrays[f"{name}.weight"], arrays[f"{name}.bias"], by_integers=by_integers)
            for name in names
        }

    def _encode(self, mel: Floats) -> Floats:
        x, linear = mel, self._linear
        for name, stride in (("conv1", 1), ("conv2", 2)):
            x = _gelu(linear[name](_around(x, 3)[::stride].reshape(len(x) // stride, -1)))
        x += self._positions[: len(x)]
        for layer, taps in enumerate(self._taps):
            x += _nearby(x, taps[0])
            heads = linear[f"{layer}.qkv"](_standardise(x)).reshape(len(x), 3, HEADS, -1)
            queries, keys, values = heads.transpose(1, 2, 0, 3)
            attention = _softmax(queries @ keys.transpose(0, 2, 1) * keys.shape[-1] ** -0.5)
            x += linear[f"{layer}.out"]((attention @ values).transpose(1, 0, 2).reshape(x.shape))
            x += _nearby(x, taps[1])
            x += linear[f"{layer}.down"](_gelu(linear[f"{layer}.up"](_standardise(x))))
        return _standardise(x)

    def frames(self, samples: Floats) -> Frames:
        mel = log_mel(samples, self._filters)
        count = len(mel) // 2
        audible = np.flatnonzero(mel.max(axis=1) > _AUDIBLE_LEVEL) // 2
        first, last = max(audible[0] - _MARGIN_FRAMES, 0), min(audible[-1] + 1 + _MARGIN_FRAMES, count)
        hidden = np.zeros((count, len(self._head)), np.float32)
        inner = last - first - 2 * _OVERLAP_FRAMES
        windows = max(-(-inner // (_WINDOW_FRAMES - 2 * _OVERLAP_FRAMES)), 1)
        for window in range(windows):
            start = first + inner * window // windows
            end = first + inner * (window + 1) // windows + 2 * _OVERLAP_FRAMES
            skip = _OVERLAP_FRAMES if window else 0
            hidden[start + skip : end] = self._encode(mel[2 * start : 2 * end])[skip:]
        outputs = hidden @ self._head + self._head_bias
        outputs[:first, PHONE_INDEX[SILENCE]] = outputs[last:, PHONE_INDEX[SILENCE]] = 12
        return Frames(samples, _softmax(outputs[:, : len(PHONES)]), outputs[:, len(PHONES) :], hidden)
