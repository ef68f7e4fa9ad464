import io
import shutil
import subprocess
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from roarbit_scoring.acoustics.decoding import decode
from roarbit_scoring.acoustics.samples import RATE_HZ, UnusableAudioError
from tests.support.speech import silence, spoken

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs FFmpeg to write the files")


def saved(samples, container="WAV", subtype=None):
    file = io.BytesIO()
    soundfile.write(file, samples, RATE_HZ, subtype, format=container)
    return file.getvalue()


def converted(samples, options, to="-"):
    command = ["ffmpeg", "-v", "error", "-i", "-", *options.split(), to]
    written = subprocess.run(command, input=saved(samples), capture_output=True, check=True).stdout
    return written or to.read_bytes()


@needs_ffmpeg
@pytest.mark.parametrize(
    "options",
    [
        "-f webm -c:a libopus",  # Chrome
        "-f ogg -c:a libopus",  # Firefox
        "-f mp4 -c:a aac -movflags frag_keyframe+empty_moov",  # Safari
        "-f mp3 -q:a 2 -ar 44100",
        "-f flac",
        "-f wav",
    ],
)
def test_a_recording_that_was_streamed_and_so_states_no_length_is_read_whole(scorer, options):
    samples = decode(converted(spoken("ring"), options))
    assert len(samples) == pytest.approx(len(spoken("ring")), abs=0.15 * RATE_HZ)
    assert scorer.score(samples, "ring").verdict == "good"


@needs_ffmpeg
def test_a_phones_recording_is_read_unless_it_is_cut_short(scorer, tmp_path):
    data = converted(spoken("ring"), "-ar 44100 -ac 2 -movflags faststart", tmp_path / "a.m4a")
    assert scorer.score(decode(data), "ring").verdict == "good"
    with pytest.raises(UnusableAudioError, match="cut short"):
        decode(data[: len(data) * 2 // 3])


@pytest.mark.parametrize("subtype", ["GSM610", "ULAW", "IMA_ADPCM", "PCM_U8", "DOUBLE"])
def test_a_dictaphones_wav_file_is_read(subtype):
    assert (
        np.corrcoef(decode(saved(spoken("ring"), "WAV", subtype))[:9000], spoken("ring")[:9000])[0, 1] > 0.9
    )


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("other", ["hum", "buzz", "hiss", "click", "silence", "echo"])
def test_the_channel_with_the_speech_is_chosen(other, side):
    word = spoken("ring") * 0.1
    mains = np.sin(2 * np.pi * 60 * np.arange(len(word)) / RATE_HZ)
    beside = {
        "hum": 0.5 * mains,
        "buzz": 0.3 * np.sign(mains),
        "hiss": np.random.default_rng(0).normal(0, 0.2, len(word)),
        "click": np.arange(len(word)) == 4000,
        "silence": 0 * word,
        "echo": 0.1 * np.roll(word, 300),
    }[other]
    both = np.roll(np.column_stack([word, beside]), side, axis=1)
    assert np.array_equal(decode(saved(both, "WAV", "FLOAT")), word)


@pytest.mark.parametrize("container", ["WAV", "FLAC", "MP3"])
def test_thirty_seconds_is_the_longest(container):
    assert len(decode(saved(silence(30), container))) == 30 * RATE_HZ
    with pytest.raises(UnusableAudioError, match="longer than 30 seconds"):
        decode(saved(silence(30.1), container))


def test_too_many_channels_are_refused():
    with pytest.raises(UnusableAudioError, match="9 channels"):
        decode(saved(np.zeros((RATE_HZ, 9))))


FILES = [saved(spoken("ring"), container) for container in ("WAV", "FLAC", "OGG", "MP3", "AIFF")]


@settings(max_examples=300)
@given(st.sampled_from(FILES), st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_gives_sound_or_a_plain_refusal(data, at, new):
    with suppress(UnusableAudioError):
        assert np.isfinite(decode(data[:at] + new + data[at + len(new) :])).all()
