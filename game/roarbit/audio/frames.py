"""Turns a source's blocks into evenly timed 10 ms frames of one channel, at the source's own rate."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from roarbit_scoring.acoustics.channels import level_of, most_speechlike
from roarbit_scoring.acoustics.samples import Floats

FRAME_S = 0.01
_FULL_SCALE = 0.985
_CHANNEL_BLOCKS = 1000
"""The channel is chosen on about ten seconds of sound, so that it does not change inside a word."""
_CLOCK_BLOCKS = 100


@dataclass(frozen=True)
class SoundBlock:
    """What a source delivers."""

    samples: Floats
    """(samples, channels)."""
    at_s: float
    """When its last sample arrived, by `time.monotonic`."""
    lost: bool = False
    """Whether samples went missing before it."""


class AudioSource(Protocol):
    name: str
    rate_hz: float
    hears_speaker: bool
    """Whether the game's own sound can reach it."""

    def is_outdated(self) -> bool:
        """Whether a device has come or gone, so that opening again may give a better one."""

    def close(self) -> None: ...


Deliver = Callable[[SoundBlock], None]
OpenSource = Callable[[Deliver], AudioSource]


class NoMicrophoneError(Exception):
    """No source could be opened."""


class MicrophoneDeniedError(NoMicrophoneError):
    """There is a microphone, but the system's privacy settings keep it from the game."""


@dataclass(frozen=True)
class Frame:
    samples: Floats
    at_s: float
    clipped: float
    """The share of its samples that are at full scale."""
    lost: bool


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_S)


class Framer:
    """Cuts blocks into frames. It does not resample, as a streaming resampler would add 25 ms of delay."""

    def __init__(self, rate_hz: float) -> None:
        self._rate_hz = rate_hz
        self._waiting = np.zeros(0, np.float32)
        self._received = 0
        self._count = 0
        self._origins_s: deque[float] = deque(maxlen=_CLOCK_BLOCKS)
        self._levels: Floats | None = None
        self._lost = False

    def cut(self, block: SoundBlock) -> list[Frame]:
        sound = block.samples if np.isfinite(block.samples).all() else np.zeros_like(block.samples)
        self._waiting = np.concatenate([self._waiting, sound[:, self._channel(sound)]])
        self._received += len(sound)
        if block.lost:
            self._lost = True
            self._origins_s.clear()
        # Blocks come late and in bursts, but never early, so the promptest one tells the time best.
        self._origins_s.append(block.at_s - self._received / self._rate_hz)
        origin_s = min(self._origins_s)

        frames = []
        while len(self._waiting) >= (
            size := self._first_sample_of(self._count + 1) - self._first_sample_of(self._count)
        ):
            samples, self._waiting = self._waiting[:size], self._waiting[size:]
            self._count += 1
            clipped = np.count_nonzero(np.abs(samples) >= _FULL_SCALE) / size
            frames.append(Frame(samples, origin_s + self._count * FRAME_S, clipped, self._lost))
            self._lost = False
        return frames

    def _channel(self, sound: Floats) -> int:
        """The channel that holds the speech. Some interfaces wire their one microphone to the second."""
        if sound.shape[1] > 1 and len(sound) > 1:
            latest = level_of(sound.T)[:, None]
            earlier = latest if self._levels is None else self._levels[:, -_CHANNEL_BLOCKS:]
            self._levels = np.hstack([earlier, latest])
        return 0 if self._levels is None else most_speechlike(self._levels)

    def _first_sample_of(self, count: int) -> int:
        return round(count * FRAME_S * self._rate_hz)
