"""Playback, on the drawing thread. With no speaker everything still takes its time, silently."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame
import soundfile
import soxr

from roarbit.audio.echo import EchoGuard
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_PEAK = 0.8
_MOST_GAIN = 30.0


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Floats
    rate_hz: float = RATE_HZ

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate_hz

    def pitched(self, factor: float) -> "Clip":
        """Higher and quicker, as from a smaller creature; under 1, a bigger one."""
        return Clip(self.samples, self.rate_hz * factor)

    def levelled(self) -> "Clip":
        """As loud as the game's own voices, however quiet the microphone was."""
        sound = self.samples - self.samples.mean()
        return Clip(sound * min(_MOST_GAIN, _PEAK / (float(np.abs(sound).max()) + 1e-9)), self.rate_hz)

    def at_rate(self, rate_hz: float) -> Floats:
        return soxr.resample(self.samples, self.rate_hz, rate_hz, quality="LQ")


@lru_cache(64)
def read_clip(path: Path) -> Clip:
    """One of the game's own mono sound files."""
    return Clip(*soundfile.read(path, dtype="float32"))


class Speaker:
    def __init__(self, echo: EchoGuard, clock: Callable[[], float] = time.monotonic) -> None:
        self.volume = 1.0
        self._echo = echo
        self._clock = clock
        self._speech: Floats = np.zeros(0, np.float32)
        self._speech_started_s = 0.0
        self.connect()

    @property
    def connected(self) -> bool:
        return pygame.mixer.get_init() is not None

    def connect(self) -> bool:
        try:
            pygame.mixer.init(44_100, -16, 2, 1024, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
        except pygame.error:
            return False
        pygame.mixer.set_reserved(1)
        return True

    @property
    def speaking(self) -> bool:
        return self._position() < len(self._speech)

    @property
    def loudness(self) -> float:
        """Of the speech at this moment, 0 to 1, for moving a mouth."""
        now = self._speech[self._position() :][: RATE_HZ // 25]
        return min(1.0, float(now.std()) * 7) if now.size else 0.0

    def say(self, clip: Clip) -> None:
        """Speaks, in place of whatever was being said."""
        self.hush()
        self._speech, self._speech_started_s = self._announce(clip), self._clock()
        if self.connected:
            pygame.mixer.Channel(0).play(self._sound(clip))

    def effect(self, clip: Clip) -> None:
        self._announce(clip)
        if self.connected:
            self._sound(clip).play()

    def hush(self) -> None:
        self._echo.stopped(self._speech, self._clock())
        self._speech = self._speech[:0]
        if self.connected:
            pygame.mixer.Channel(0).stop()

    def _position(self) -> int:
        return round((self._clock() - self._speech_started_s) * RATE_HZ)

    def _announce(self, clip: Clip) -> Floats:
        samples = clip.at_rate(RATE_HZ)
        self._echo.played(samples, self._clock())
        return samples

    def _sound(self, clip: Clip) -> pygame.mixer.Sound:
        rate_hz, _format, channels = pygame.mixer.get_init() or (0, 0, 0)
        pcm = (np.clip(clip.at_rate(rate_hz) * self.volume**2, -1, 1) * 32767).astype(np.int16)
        return pygame.mixer.Sound(buffer=np.repeat(pcm, channels).data)
