"""The network's large matrix products, in 8-bit integers, which can take half the time that floats do."""

from functools import partial
from timeit import repeat

import numkong
import numpy as np
from numpy.typing import NDArray

from roarbit_scoring.acoustics.samples import Floats

_LARGEST = 127


def _rounded(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Integers, and the size of one step in each row."""
    steps = np.abs(rows).max(axis=1, keepdims=True, initial=1e-9) / _LARGEST
    scaled = rows / steps
    return np.rint(scaled, out=scaled).astype(np.int8), steps


class Linear:
    """Every processor gets the same sums, however it multiplies."""

    def __init__(self, weight: Floats, bias: Floats, *, by_integers: bool) -> None:
        """`weight` is (inputs, outputs)."""
        integers, steps = _rounded(np.ascontiguousarray(weight.T))
        self._steps, self._bias = steps.T, bias
        self._weight = numkong.dots_pack(integers) if by_integers else integers.T.astype(np.float32)

    def __call__(self, x: Floats) -> Floats:
        integers, steps = _rounded(x)
        if isinstance(self._weight, np.ndarray):
            out = integers @ self._weight
        else:
            out = np.asarray(numkong.dots_packed(integers, self._weight)).astype(np.float32)
        out *= steps
        out *= self._steps
        out += self._bias
        return out


def integers_are_quicker() -> bool:
    """Without vector code, as on a Celeron or in its Windows wheel, numkong is ten times slower than numpy.

    It reports the same capabilities either way, so only timing tells.
    """
    ones = np.ones((384, 384), np.float32)
    integers_s, floats_s = (
        min(repeat(partial(Linear(ones, ones[0], by_integers=each), ones[:32]), number=1, repeat=3))
        for each in (True, False)
    )
    return integers_s < floats_s
