"""Reads sound files."""

from os import PathLike
from pathlib import Path

import soundfile

from roarbit_scoring.samples import Floats, UnusableAudioError, check_size, to_mono

SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3")


def read_recording(path: str | PathLike[str]) -> Floats:
    """A WAV, FLAC, Ogg or MP3 file as 16 kHz mono; raises `UnusableAudioError` with the cause."""
    try:
        with Path(path).open("rb") as file:
            if file.read(12)[4:8] == b"ftyp":
                raise UnusableAudioError("m4a (MP4) audio cannot be read; save it as WAV, FLAC, Ogg or MP3")
            file.seek(0)
            with soundfile.SoundFile(file) as sound:
                check_size(sound.frames, sound.samplerate)
                return to_mono(sound.read(dtype="float32"), sound.samplerate)
    except OSError as error:
        raise UnusableAudioError(f"unreadable: {error.strerror}") from error
    except soundfile.SoundFileError as error:
        raise UnusableAudioError("unreadable: not WAV, FLAC, Ogg or MP3 audio, or damaged") from error
