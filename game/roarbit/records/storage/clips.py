"""Samples to and from the bytes that are stored, sent and played."""

import io

import numpy as np
import soundfile

from roarbit.errors import UserError
from roarbit_scoring.acoustics.samples import LONGEST_S, RATE_HZ, Floats, UnusableAudioError, to_mono

_VORBIS_COMPRESSION = 0.7  # about 35 kbit/s; Opus is smaller, but ten times as slow to write


class DamagedClipError(UserError):
    pass


def _encode(samples: Floats, container: str, codec: str, compression: float | None = None) -> bytes:
    file = io.BytesIO()
    soundfile.write(
        file, np.clip(samples, -1, 1), RATE_HZ, format=container, subtype=codec, compression_level=compression
    )
    return file.getvalue()


def to_flac(samples: Floats) -> bytes:
    return _encode(samples, "FLAC", "PCM_16")


def to_wav(samples: Floats) -> bytes:
    return _encode(samples, "WAV", "PCM_16")


def to_samples(clip: bytes) -> Floats:
    try:
        with soundfile.SoundFile(io.BytesIO(clip)) as sound:
            return to_mono(sound.read(LONGEST_S * RATE_HZ, dtype="float32"), sound.samplerate)
    except (soundfile.SoundFileError, UnusableAudioError) as error:
        raise DamagedClipError("This recording is damaged and cannot be played.") from error


def for_sending(clip: bytes) -> bytes:
    """As Ogg Vorbis. What already is stays as it is, and so loses nothing more."""
    return (
        clip if clip.startswith(b"OggS") else _encode(to_samples(clip), "OGG", "VORBIS", _VORBIS_COMPRESSION)
    )
