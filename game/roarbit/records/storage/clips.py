"""Samples to and from the bytes that are stored, sent and played."""

import io

import numpy as np
import soundfile

from roarbit.errors import UserError
from roarbit_scoring.acoustics.samples import LONGEST_S, RATE_HZ, Floats, UnusableAudioError, to_mono

_VORBIS_COMPRESSION = 0.7  # about 35 kbit/s; Opus is smaller, but ten times as slow to write
_DAMAGED = "This recording is damaged and cannot be played."


class DamagedClipError(UserError):
    pass


def _encode(
    samples: Floats, rate_hz: int, container: str, codec: str, compression: float | None = None
) -> bytes:
    file = io.BytesIO()
    soundfile.write(
        file, np.clip(samples, -1, 1), rate_hz, format=container, subtype=codec, compression_level=compression
    )
    return file.getvalue()


def to_flac(samples: Floats, rate_hz: int = RATE_HZ) -> bytes:
    return _encode(samples, rate_hz, "FLAC", "PCM_16")


def to_wav(samples: Floats, rate_hz: int = RATE_HZ) -> bytes:
    return _encode(samples, rate_hz, "WAV", "PCM_16")


def to_vorbis(samples: Floats, rate_hz: int) -> bytes:
    return _encode(samples, rate_hz, "OGG", "VORBIS", _VORBIS_COMPRESSION)


def to_sound(clip: bytes) -> tuple[Floats, int]:
    """The samples as they were stored, and their rate."""
    try:
        with soundfile.SoundFile(io.BytesIO(clip)) as sound:
            most = LONGEST_S * min(sound.samplerate, 192_000)
            return sound.read(most, dtype="float32", always_2d=True)[:, 0], sound.samplerate
    except soundfile.SoundFileError as error:
        raise DamagedClipError(_DAMAGED) from error


def to_samples(clip: bytes) -> Floats:
    """The clip's samples at 16 kHz."""
    try:
        return to_mono(*to_sound(clip))
    except UnusableAudioError as error:
        raise DamagedClipError(_DAMAGED) from error


def for_sending(clip: bytes) -> bytes:
    """The clip as Ogg Vorbis. One that is Ogg already is not encoded again, and so loses no more quality."""
    return clip if clip.startswith(b"OggS") else to_vorbis(*to_sound(clip))
