"""The edge of the library: any sound becomes 16 kHz mono float32 here."""

import numpy as np
import soxr
from numpy.typing import ArrayLike, NDArray

from roarbit_scoring.acoustics.channels import speech_channel

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

RATE_HZ = 16_000
LONGEST_S = 30
LOWEST_RATE_HZ = 8_000


class UnusableAudioError(ValueError):
    """The sound cannot be judged. The message says why, in words for a user."""


def check_size(frames: int, rate_hz: float) -> None:
    if rate_hz < LOWEST_RATE_HZ:
        raise UnusableAudioError(f"sampled at {rate_hz} Hz; {LOWEST_RATE_HZ} Hz is the least")
    if frames > LONGEST_S * rate_hz:
        raise UnusableAudioError(f"longer than {LONGEST_S} seconds")


def to_mono(samples: ArrayLike, rate_hz: float = RATE_HZ) -> Floats:
    """One channel at 16 kHz, from (samples,) or (samples, channels), float or integer PCM."""
    given = np.asarray(samples)
    if given.ndim not in (1, 2) or not given.size:
        raise UnusableAudioError("empty")
    check_size(len(given), rate_hz)
    sound = given.astype(np.float32, copy=False)
    if given.dtype.kind in "iu":
        limits = np.iinfo(given.dtype)
        sound = (sound - limits.min) * np.float32(2 / (limits.max - limits.min)) - 1
    if not np.abs(sound).max() < 1e12:
        raise UnusableAudioError("damaged: it holds values that are not sound")
    if sound.ndim == 2:
        sound = speech_channel(sound, rate_hz)
    return sound if rate_hz == RATE_HZ else soxr.resample(sound, rate_hz, RATE_HZ)
