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

from roarbit.audio.echo import PlayedSounds
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_PEAK = 0.8
_MOST_GAIN = 30.0
_SPEECH_CHANNEL, _MUSIC_CHANNEL = 0, 1
_DUCK_S = 0.1
"""The mixer fades in steps of one buffer, so silence comes up to two buffers later."""
_RISE_S = 0.4


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Floats
    rate_hz: float = RATE_HZ

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate_hz

    def pitched(self, factor: float) -> "Clip":
        """The clip higher and quicker, as from a smaller creature. A factor under 1 gives a bigger one."""
        return Clip(self.samples, self.rate_hz * factor)

    def levelled(self) -> "Clip":
        """The clip made as loud as the game's own voices, however quiet the microphone was."""
        sound = self.samples - self.samples.mean()
        return Clip(sound * min(_MOST_GAIN, _PEAK / (float(np.abs(sound).max()) + 1e-9)), self.rate_hz)

    def at_rate(self, rate_hz: float) -> Floats:
        return soxr.resample(self.samples, self.rate_hz, rate_hz, quality="LQ")


@lru_cache(64)
def read_clip(path: Path) -> Clip:
    """One of the game's own mono sound files."""
    return Clip(*soundfile.read(path, dtype="float32"))


@dataclass
class _Music:
    clip: Clip
    samples: Floats
    """The loop at 16 kHz, rotated to start where it last resumed."""
    pcm: np.ndarray | None = None
    position_s: float = 0.0
    since_s: float | None = None
    """When the music last resumed; None while it is ducked."""


class Speaker:
    def __init__(self, echo: PlayedSounds, clock: Callable[[], float] = time.monotonic) -> None:
        self._volume = 1.0
        self._echo = echo
        self._clock = clock
        self._speech: Floats = np.zeros(0, np.float32)
        self._speech_started_s = 0.0
        self._music: _Music | None = None
        self._ducked = False
        self.connect()

    @property
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = volume
        if self.connected and (music := pygame.mixer.Channel(_MUSIC_CHANNEL).get_sound()):
            music.set_volume(volume**2)

    @property
    def connected(self) -> bool:
        return pygame.mixer.get_init() is not None

    def connect(self) -> bool:
        try:
            pygame.mixer.init(44_100, -16, 2, 1024, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
        except pygame.error:
            return False
        pygame.mixer.set_reserved(2)
        return True

    @property
    def speaking(self) -> bool:
        return self._position() < len(self._speech)

    @property
    def loudness(self) -> float:
        """The loudness of the speech at this moment, from 0 to 1, for moving a mouth."""
        now = self._speech[self._position() :][: RATE_HZ // 25]
        return min(1.0, float(now.std()) * 7) if now.size else 0.0

    def say(self, clip: Clip) -> None:
        """Speaks, in place of whatever was being said."""
        self.hush()
        self._speech, self._speech_started_s = self._note_played(clip), self._clock()
        if self.connected:
            pygame.mixer.Channel(_SPEECH_CHANNEL).play(self._sound(clip))

    def effect(self, clip: Clip) -> None:
        self._note_played(clip)
        if self.connected:
            self._sound(clip).play()

    def hush(self) -> None:
        self._echo.stopped(self._speech, self._clock())
        self._speech = self._speech[:0]
        if self.connected:
            pygame.mixer.Channel(_SPEECH_CHANNEL).stop()

    def music(self, clip: Clip | None) -> None:
        """Loops the clip at its own level, in place of any other music. The same clip just plays on."""
        if clip is not (self._music.clip if self._music else None):
            self._fade_music()
            self._music = _Music(clip, clip.at_rate(RATE_HZ)) if clip else None
            self.duck(self._ducked)

    def duck(self, ducked: bool) -> None:
        """Fades the music out while the game listens. It resumes from the same place afterwards."""
        self._ducked = ducked
        if ducked:
            self._fade_music()
        elif (music := self._music) and music.since_s is None:
            music.since_s = self._clock()
            self._echo.played(music.samples, music.since_s, looping=True)
            if self.connected:
                music.pcm = self._pcm(music.clip) if music.pcm is None else music.pcm
                start = round(music.position_s / music.clip.seconds * len(music.pcm))
                sound = pygame.mixer.Sound(buffer=np.roll(music.pcm, -start, axis=0).data)
                sound.set_volume(self.volume**2)
                pygame.mixer.Channel(_MUSIC_CHANNEL).play(sound, loops=-1, fade_ms=round(1e3 * _RISE_S))

    def _fade_music(self) -> None:
        if (music := self._music) and music.since_s is not None:
            self._echo.stopped(music.samples, self._clock() + _DUCK_S)
            played_s, music.since_s = self._clock() - music.since_s, None
            before = round(music.position_s * RATE_HZ)
            music.position_s = (music.position_s + played_s) % music.clip.seconds
            music.samples = np.roll(music.samples, before - round(music.position_s * RATE_HZ))
            if self.connected:
                channel = pygame.mixer.Channel(_MUSIC_CHANNEL)
                if channel.get_volume():
                    channel.fadeout(round(1e3 * _DUCK_S))
                else:  # it has only just begun to rise, and SDL would ignore the fade
                    channel.stop()

    def _position(self) -> int:
        return round((self._clock() - self._speech_started_s) * RATE_HZ)

    def _note_played(self, clip: Clip) -> Floats:
        samples = clip.at_rate(RATE_HZ)
        self._echo.played(samples, self._clock())
        return samples

    def _sound(self, clip: Clip) -> pygame.mixer.Sound:
        return pygame.mixer.Sound(buffer=self._pcm(clip, self.volume**2).data)

    def _pcm(self, clip: Clip, gain: float = 1.0) -> np.ndarray:
        """The clip as 16-bit (samples, channels), at the mixer's rate."""
        rate_hz, _format, channels = pygame.mixer.get_init() or (0, 0, 0)
        pcm = (np.clip(clip.at_rate(rate_hz) * gain, -1, 1) * 32767).astype(np.int16)
        return np.repeat(pcm[:, None], channels, axis=1)
