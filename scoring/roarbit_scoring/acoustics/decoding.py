"""Reads sound files."""

import re
from os import PathLike
from pathlib import Path

import soundfile

from roarbit_scoring.acoustics.samples import Floats, UnusableAudioError, check_size, to_mono

SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3")

_NO_LENGTH = 0x7F00_0000  # a WAV file that was written to a pipe declares this many bytes or more
_MP3_PADDING = 4608  # samples that an MP3's stated length may be out by


def _is_cut_short(sound: soundfile.SoundFile, head: bytes, read: int) -> bool:
    """libsndfile reads what there is, and only notes in its log that the rest is missing."""
    if declared := re.search(r"data : (\d+) \(should be (\d+)\)", sound.extra_info):
        return int(declared[2]) < int(declared[1]) < _NO_LENGTH
    if sound.format == "MP3":  # without one of these headers, its length is only a guess
        return (b"Xing" in head or b"Info" in head) and read < sound.frames - _MP3_PADDING
    return "end-of-stream" in sound.extra_info and "Junk after the last page" in sound.extra_info


def read_recording(path: str | PathLike[str]) -> Floats:
    """A WAV, FLAC, Ogg or MP3 file as 16 kHz mono; raises `UnusableAudioError` with the cause."""
    try:
        with Path(path).open("rb") as file:
            if (head := file.read(8192))[4:8] == b"ftyp":
                raise UnusableAudioError("m4a (MP4) audio cannot be read; save it as WAV, FLAC, Ogg or MP3")
            file.seek(0)
            with soundfile.SoundFile(file) as sound:
                check_size(sound.frames, sound.samplerate)
                samples = sound.read(dtype="float32")
                if _is_cut_short(sound, head, len(samples)):
                    raise UnusableAudioError("cut short: the end of the file is missing")
                return to_mono(samples, sound.samplerate)
    except OSError as error:
        raise UnusableAudioError(f"unreadable: {error.strerror}") from error
    except soundfile.SoundFileError as error:
        raise UnusableAudioError("unreadable: not WAV, FLAC, Ogg or MP3 audio, or damaged") from error
