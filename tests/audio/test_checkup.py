import re

import numpy as np
import pytest

from roarbit.audio.checkup import check_echo, check_room
from roarbit.audio.frames import Framer, SoundBlock
from roarbit.practice import line_file
from roarbit_scoring.acoustics.decoding import read_recording
from tests.support.speech import silence

HISS = np.random.default_rng(0).normal(0, 1e-3, 48_000).astype(np.float32)


def frames_of(sound, lost=False):
    framer = Framer(16_000)
    rows = sound[: len(sound) // 160 * 160].reshape(-1, 160, 1)
    return [frame for at, row in enumerate(rows, 1) for frame in framer.cut(SoundBlock(row, at / 100, lost))]


@pytest.mark.parametrize(
    ("sound", "lost", "named"),
    [
        (HISS[:8000], False, "unplugged"),
        (0 * HISS, False, "permission"),
        (HISS, True, "lost samples"),
        (np.clip(HISS * 900, -1, 1), False, "clipping"),
        (HISS * 60, False, "noisy"),
        (None, False, "television"),
    ],
)
def test_each_fault_is_named(sound, lost, named):
    sound = (
        HISS + np.resize(read_recording(line_file("choose_planet")), len(HISS)) if sound is None else sound
    )
    [problem] = [each.text for each in check_room(frames_of(sound, lost), 16_000, 3.0) if not each.is_fine]
    assert named in problem


def test_a_quiet_room_is_fine():
    assert [each.is_fine for each in check_room(frames_of(HISS), 16_000, 3.0)] == [True]


def test_a_late_speaker_is_timed():
    line = read_recording(line_file("choose_planet"))
    text = check_echo(frames_of(np.concatenate([silence(0.3), 0.3 * line])), 16_000, line, 0.0).text
    assert int(re.search(r"(\d+) ms late", text)[1]) == pytest.approx(300, abs=25)
    assert "does not hear" in check_echo(frames_of(HISS), 16_000, line, 0.0).text
