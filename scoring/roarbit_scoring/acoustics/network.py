"""The frame network, on numpy: sound in, phone probabilities and formants out, 50 times a second."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import log_mel
from roarbit_scoring.phonetics.phones import PHONE_INDEX, PHONES, SILENCE

FRAME_S = 0.02
FRAME_SAMPLES = round(FRAME_S * RATE_HZ)
HEADS = 6
LAYERS = 2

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

    @property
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
    centred = x - x.mean(axis=1, keepdims=True)
    centred /= np.sqrt(np.vecdot(centred, centred) / x.shape[1] + 1e-5)[:, None]
    return centred


def _softmax(x: Floats) -> Floats:
    weights = np.exp(x - x.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._arrays = {name: stored[name].astype(np.float32) for name in stored.files}

    def _linear(self, name: str, x: Floats) -> Floats:
        out = x @ self._arrays[f"{name}.weight"]
        out += self._arrays[f"{name}.bias"]
        return out

    def _encode(self, mel: Floats) -> Floats:
        x = mel
        for name, stride in (("conv1", 1), ("conv2", 2)):
            edge = np.zeros_like(x[:1])
            x = np.concatenate([edge, x, edge])
            x = _gelu(self._linear(name, np.hstack([x[:-2:stride], x[1:-1:stride], x[2::stride]])))
        x += self._arrays["positions"][: len(x)]
        for layer in range(LAYERS):
            heads = self._linear(f"{layer}.qkv", _standardise(x)).reshape(len(x), 3, HEADS, -1)
            queries, keys, values = heads.transpose(1, 2, 0, 3)
            attention = _softmax(queries @ keys.transpose(0, 2, 1) * keys.shape[-1] ** -0.5)
            x += self._linear(f"{layer}.out", (attention @ values).transpose(1, 0, 2).reshape(x.shape))
            x += self._linear(f"{layer}.down", _gelu(self._linear(f"{layer}.up", _standardise(x))))
        return _standardise(x)

    def frames(self, samples: Floats) -> Frames:
        mel = log_mel(samples, self._arrays["filters"])
        count = len(mel) // 2
        audible = np.flatnonzero(mel.max(axis=1) > _AUDIBLE_LEVEL) // 2
        first, last = max(audible[0] - _MARGIN_FRAMES, 0), min(audible[-1] + 1 + _MARGIN_FRAMES, count)
        hidden = np.zeros((count, len(self._arrays["head.weight"])), np.float32)
        inner = last - first - 2 * _OVERLAP_FRAMES
        windows = max(-(-inner // (_WINDOW_FRAMES - 2 * _OVERLAP_FRAMES)), 1)
        for window in range(windows):
            start = first + inner * window // windows
            end = first + inner * (window + 1) // windows + 2 * _OVERLAP_FRAMES
            skip = _OVERLAP_FRAMES if window else 0
            hidden[start + skip : end] = self._encode(mel[2 * start : 2 * end])[skip:]
        outputs = self._linear("head", hidden)
        outputs[:first, PHONE_INDEX[SILENCE]] = outputs[last:, PHONE_INDEX[SILENCE]] = 12
        return Frames(samples, _softmax(outputs[:, : len(PHONES)]), outputs[:, len(PHONES) :], hidden)
