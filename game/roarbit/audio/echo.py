"""What the game has played lately. The drawing thread writes it, and the listening thread reads it."""

import math
from dataclasses import dataclass

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_KEPT_S = 10.0


@dataclass(eq=False)
class PlayedSound:
    samples: Floats
    """The samples at 16 kHz, which repeat if the sound `loops`."""
    start_s: float
    end_s: float
    loops: bool

    def part(self, from_s: float, count: int) -> Floats:
        """`count` samples from that time on, with silence where it was not playing."""
        part = np.zeros(count, np.float32)
        offset = round((from_s - self.start_s) * RATE_HZ)
        first, end = max(-offset, 0), round(min(count, (self.end_s - from_s) * RATE_HZ))
        if first < end:
            part[first:end] = self.samples.take(np.arange(first, end) + offset, mode="wrap")
        return part


class PlayedSounds:
    def __init__(self) -> None:
        self.sounds: tuple[PlayedSound, ...] = ()

    def played(self, samples: Floats, at_s: float, *, looping: bool = False) -> None:
        """Records that these 16 kHz samples began to play at `at_s`."""
        if len(samples):
            recent = (sound for sound in self.sounds if sound.end_s > at_s - _KEPT_S)
            end_s = math.inf if looping else at_s + len(samples) / RATE_HZ
            self.sounds = (*recent, PlayedSound(samples, at_s, end_s, looping))

    def stopped(self, samples: Floats, at_s: float) -> None:
        for sound in self.sounds:
            if sound.samples is samples:
                sound.end_s = min(sound.end_s, at_s)
