"""Reads sound files, with the audio-only FFmpeg that codecpod carries.

codecpod has no wheel for Linux or Windows on ARM, and a system may block it. Without it, libsndfile reads the
files, and m4a and WebM are refused.
"""

import io
from os import PathLike
from pathlib import Path
from typing import cast

import numpy as np

from roarbit_scoring.acoustics.samples import LONGEST_S, Floats, UnusableAudioError, check_size, to_mono

try:
    import codecpod
except (ImportError, OSError):
    _HAS_FFMPEG = False
else:
    _HAS_FFMPEG = True

SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".m4a", ".webm", ".aif", ".aiff")
FORMATS = "WAV, FLAC, Ogg, MP3, m4a or WebM"
MOST_MEGABYTES = 200  # 30 seconds of a phone's video
MOST_CHANNELS = 8  # codecpod's limit

_CODECS = ("pcm", "flac", "vorbis", "opus", "mp3", "aac", "alac")  # FFmpeg only partly supports others
_NO_LENGTH = 0x7F00_0000  # a WAV file that was written to a pipe declares this many bytes or more
_HEADER_BYTES = 100  # some programs count a WAV file's header twice
_LENGTH_TOLERANCE = 4608  # samples that a stated length may be out by
_CUT_SHORT = "cut short: the end of the file is missing or damaged"


def _is_truncated(data: bytes) -> bool:
    """Checks the file's own headers, because FFmpeg does not notice a truncated WAV or Ogg file."""
    if data.startswith(b"RIFF"):
        return len(data) + _HEADER_BYTES < int.from_bytes(data[4:8], "little") < _NO_LENGTH
    if data.startswith(b"OggS"):
        page = data[data.rfind(b"OggS\0") :]
        return len(page) < 27 or len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]])
    return False


def _stated_frames(stream: "codecpod.AudioInfo", data: bytes) -> int:
    """0 if the file states no length. Without an encoder's tag, an MP3's is a guess from its bit rate."""
    is_guess = stream.codec == "mp3" and b"Xing" not in data and b"Info" not in data
    return 0 if is_guess else stream.frames or 0


def _by_ffmpeg(data: bytes) -> tuple[Floats, int]:
    try:
        stream = codecpod.info(data)
    except codecpod.CodecpodError as error:
        raise UnusableAudioError(f"unreadable: not {FORMATS} audio, or damaged") from error
    if not 0 < stream.channels <= MOST_CHANNELS:
        raise UnusableAudioError(f"it has {stream.channels} channels; {MOST_CHANNELS} is the most")
    if stream.codec == "aac" and data[4:8] != b"ftyp":  # damaged bare AAC can crash the decoder
        raise UnusableAudioError(f"unreadable: bare AAC; save it as {FORMATS}")
    most = LONGEST_S * stream.sample_rate + _LENGTH_TOLERANCE  # decode no more, so a long file fails fast
    try:
        sound, rate_hz = cast(tuple[Floats, int], codecpod.load(data, num_frames=most))
    except codecpod.CodecpodError as error:
        if str(stream.codec).startswith(_CODECS):
            raise UnusableAudioError(_CUT_SHORT) from error
        raise UnusableAudioError(f"unreadable: {stream.codec} audio; save it as {FORMATS}") from error
    sound = np.atleast_2d(sound).T
    check_size(len(sound), rate_hz)
    if len(sound) < _stated_frames(stream, data) - _LENGTH_TOLERANCE:
        raise UnusableAudioError(_CUT_SHORT)
    return sound, rate_hz


def _by_libsndfile(data: bytes) -> tuple[Floats, int]:
    import soundfile

    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            most = LONGEST_S * file.samplerate + _LENGTH_TOLERANCE
            sound, rate_hz = file.read(most, dtype="float32", always_2d=True), file.samplerate
    except (soundfile.SoundFileError, ValueError) as error:
        raise UnusableAudioError("unreadable: not WAV, FLAC, Ogg or MP3 audio, or damaged") from error
    check_size(len(sound), rate_hz)
    return sound, rate_hz


def decode(data: bytes) -> Floats:
    """The bytes of a sound file as 16 kHz mono; raises `UnusableAudioError` with the cause."""
    sound, rate_hz = _by_ffmpeg(data) if _HAS_FFMPEG else _by_libsndfile(data)
    if _is_truncated(data):
        raise UnusableAudioError(_CUT_SHORT)
    with np.errstate(all="ignore"):  # `to_mono` refuses values that are not sound
        return to_mono(sound, rate_hz)


def read_recording(path: str | PathLike[str]) -> Floats:
    """As `decode`, from a file."""
    most = MOST_MEGABYTES * 10**6
    try:
        with Path(path).open("rb") as file:
            # Windows allocates all that is asked for, so ask for the file's size. A pipe has none.
            data = file.read(min(Path(path).stat().st_size or most, most) + 1)
    except OSError as error:
        raise UnusableAudioError(f"unreadable: {error.strerror}") from error
    if len(data) > most:
        raise UnusableAudioError(f"longer than {LONGEST_S} seconds, or larger than {MOST_MEGABYTES} MB")
    return decode(data)
