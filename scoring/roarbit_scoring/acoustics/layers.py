"""The arithmetic that the networks share, and the file that holds their weights."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided

from roarbit_scoring.acoustics.samples import Floats

Weights = dict[str, Floats]
_STEPS = ":steps"
_QUANTISED_FROM = 100_000  # values; smaller arrays would save little, and the outputs need precision


def save_weights(path: Path, weights: Weights) -> None:
    """Large matrices are stored in 8 bits, with a scale for each row and each column."""
    stored: dict = {}
    for name, array in weights.items():
        if array.size < _QUANTISED_FROM or array.ndim != 2:
            stored[name] = array.astype(np.float32)
            continue
        rows = np.sqrt(np.abs(array).max(axis=1, keepdims=True, initial=1e-12))
        columns = np.abs(array / rows).max(axis=0, initial=1e-12) / 127
        stored[name] = np.rint(array / rows / columns).astype(np.int8)
        stored[name + _STEPS] = np.concatenate([rows[:, 0], columns], dtype=np.float32)
    np.savez(path, **stored)


def load_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        weights = {name: stored[name].astype(np.float32) for name in stored.files}
    for name in [each for each in weights if each + _STEPS in weights]:
        rows, columns = np.split(weights.pop(name + _STEPS), [len(weights[name])])
        weights[name] *= rows[:, None]
        weights[name] *= columns
    return weights


def dense(weights: Weights, name: str, x: Floats) -> Floats:
    """`x` times a matrix (inputs, outputs), plus a bias."""
    out = x @ weights[f"{name}.weight"]
    out += weights[f"{name}.bias"]
    return out


def gelu(x: Floats) -> Floats:
    gate = x * x
    gate *= 0.0356774
    gate += 0.7978846
    gate *= x
    np.tanh(gate, out=gate)
    gate += 1
    gate *= x
    gate *= 0.5
    return gate


def standardise(x: Floats) -> Floats:
    centred = x - x.sum(axis=1, keepdims=True) / x.shape[1]
    centred /= np.sqrt(np.vecdot(centred, centred) / x.shape[1] + 1e-5)[:, None]
    return centred


def around(x: Floats, count: int) -> Floats:
    """(frames, count, channels): each frame in the middle of its neighbours, with zeros beyond the ends."""
    padded = np.zeros((len(x) + count - 1, x.shape[1]), np.float32)
    padded[count // 2 : count // 2 + len(x)] = x
    return as_strided(padded, (len(x), count, x.shape[1]), (padded.strides[0], *padded.strides))


def softmax(x: Floats) -> Floats:
    weights = np.exp(x - x.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def sigmoid(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2), x.dtype)
