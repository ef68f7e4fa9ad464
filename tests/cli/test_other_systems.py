import sys

import platformdirs
import pygame
import pytest

from roarbit import paths
from roarbit.play.draw.fonts import font_for
from roarbit.records import Records
from roarbit_scoring.acoustics import decoding
from roarbit_scoring.acoustics.samples import UnusableAudioError
from tests.support.speech import wav_of


def test_under_the_microsoft_stores_python_the_records_leave_its_appdata(tmp_path, monkeypatch):
    monkeypatch.delenv("ROARBIT_HOME")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "AppData")
    with Records.open() as records:
        mia = records.children.add("Mia")
    monkeypatch.setattr(
        sys, "base_prefix", r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12"
    )
    with Records.open() as records:
        assert records.children.all() == [mia]
    assert (paths.data_dir(), (tmp_path / "AppData").exists()) == (tmp_path / "Roarbit records", False)


@pytest.mark.parametrize("name", ["Nguyễn", "Ayşe", "Kovač", "Даша", "Ελένη"])
def test_every_letter_of_a_name_is_drawn(name):
    pygame.font.init()
    assert all(font_for(name, True).get_metrics(name, 20))
    assert font_for("Mia", True).name.startswith("Fredoka")


def test_where_there_is_no_ffmpeg_a_wav_file_reads_the_same(tmp_path, monkeypatch):
    file = wav_of("ring", tmp_path)
    expected = decoding.read_recording(file)
    monkeypatch.setattr(decoding, "_HAS_FFMPEG", False)
    assert decoding.read_recording(file) == pytest.approx(expected, abs=1e-4)
    with pytest.raises(UnusableAudioError, match="unreadable"):
        decoding.decode(b"not sound" * 100)
