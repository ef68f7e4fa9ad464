"""Turns a source's blocks, at any rate, into 10 ms frames of 16 kHz mono."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import soxr

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

FRAME_S = 0.01
FRAME_SAMPLES = round(FRAME_S * RATE_HZ)
_FULL_SCALE = 0.985
_CHANNEL_MEMORY = 0.995
"""Per block: some seconds, so that the channel does not change inside a word."""


@dataclass(frozen=True)
class Block:
    """What a source delivers."""

    samples: Floats
    """(samples, channels)."""
    at_s: float
    """When its last sample arrived, by `time.monotonic`."""
    lost: bool = False
    """Whether samples went missing before it."""


class Source(Protocol):
    name: str
    rate_hz: float

    def close(self) -> None: ...


Deliver = Callable[[Block], None]
OpenSource = Callable[[Deliver], Source]


class NoMicrophoneError(Exception):
    """No source could be opened."""


@dataclass(frozen=True)
class Frame:
    samples: Floats
    at_s: float
    level_db: float
    clipped: float
    """The share of the device's samples that were at full scale."""
    lost: bool


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_S)


def join(frames: list[Frame]) -> Floats:
    return np.concatenate([frame.samples for frame in frames])


class Framer:
    def __init__(self, rate_hz: float) -> None:
        # soxr holds sound back: for about 20 ms at this quality.
        self._resampler = soxr.ResampleStream(rate_hz, RATE_HZ, 1, dtype="float32", quality="MQ")
        self._left_over = np.zeros(0, np.float32)
        self._energies: Floats | float = 0.0
        self._lost = False

    def cut(self, block: Block) -> list[Frame]:
        sound = np.nan_to_num(block.samples)
        # Some interfaces wire their one microphone to the second channel.
        self._energies = self._energies * _CHANNEL_MEMORY + sound.var(axis=0)
        channel = np.ascontiguousarray(sound[:, np.argmax(self._energies)])
        clipped = float(np.mean(np.abs(channel) >= _FULL_SCALE))
        self._lost |= block.lost

        waiting = np.concatenate([self._left_over, self._resampler.resample_chunk(channel)])
        count = len(waiting) // FRAME_SAMPLES
        rows = waiting[: count * FRAME_SAMPLES].reshape(count, FRAME_SAMPLES)
        self._left_over = waiting[count * FRAME_SAMPLES :]
        if not count:
            return []
        # Variance, not power: a DC offset and most rumble then count for nothing.
        levels_db = 10 * np.log10(rows.var(axis=1) + 1e-12)
        lost, self._lost = self._lost, False
        return [
            Frame(row, block.at_s - (count - 1 - index) * FRAME_S, float(level_db), clipped, lost)
            for index, (row, level_db) in enumerate(zip(rows, levels_db, strict=True))
        ]
