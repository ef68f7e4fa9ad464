"""The real game, in real time, with real audio devices."""

import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
import soundfile

from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.microphone import MISSING, virtual_microphone
from tests.support.speech import spoken, wav_of
from tests.support.watching import watching

pytestmark = pytest.mark.slow

needs_pulseaudio = pytest.mark.skipif(MISSING, reason=f"the virtual microphone needs {', '.join(MISSING)}")


def log_of(roarbit):
    _, printed, _ = roarbit("log", "--child", "Mia", "--json")
    return [(each["word"], each["verdict"]) for each in map(json.loads, printed.splitlines())]


@needs_pulseaudio
def test_a_right_word_its_twin_and_nothing_through_a_microphone_that_hears_the_speaker(roarbit, tmp_path):
    with virtual_microphone() as microphone:
        environment = microphone.environment | {"SDL_AUDIODRIVER": "pulseaudio", "PULSE_SINK": "feed"}
        with watching("play", "--child", "Mia", "--words", "ring,rake,red", environment=environment) as until:
            until(word="ring", listening=True)
            microphone.play(wav_of("ring", tmp_path)).wait()
            until(verdict="good", carried=["rhonda", "ring"])
            until(word="rake", listening=True)
            microphone.play(wav_of("wake", tmp_path)).wait()
            until(verdict="not_yet", carried=["wanda", "wake"])
            until(word="red", listening=True)
            until(word="red", listening=False)
            until(word="red", listening=True)
            until(scene="Paused")
    assert log_of(roarbit) == [("ring", "good"), ("rake", "not_yet"), ("red", "no_speech")]


@needs_pulseaudio
def test_without_portaudio_sdl_listens(roarbit, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    with virtual_microphone() as microphone:
        environment = microphone.environment | {"SDL_AUDIODRIVER": "pulseaudio", "PYTHONPATH": str(tmp_path)}
        with watching("play", "--child", "Mia", "--words", "ring", environment=environment) as until:
            until(listening=True)
            microphone.play(wav_of("ring", tmp_path)).wait()
            until(verdict="good")
    assert log_of(roarbit) == [("ring", "good")]


def test_recordings_are_played_one_a_prompt_with_no_click(roarbit, tmp_path):
    files = [wav_of(word, tmp_path) for word in ("ring", "wed", "tiger")]
    command = [
        sys.executable,
        "-m",
        "roarbit",
        "play",
        "--child",
        "Mia",
        "--words",
        "ring,red,rake",
        "--input",
    ]
    subprocess.run([*command, *files], env=os.environ, check=True, timeout=180)
    assert log_of(roarbit) == [("ring", "good"), ("red", "not_yet"), ("rake", "other_word")]


@needs_pulseaudio
def test_unplugged_during_a_word_nothing_is_counted_and_play_goes_on(roarbit, tmp_path):
    with (
        virtual_microphone() as microphone,
        watching(
            "play", "--child", "Mia", "--words", "rrr,ring", environment=microphone.environment
        ) as until,
    ):
        until(word="rrr", listening=True)
        soundfile.write(tmp_path / "long.wav", np.tile(spoken("rrr", margin_s=0)[2000:-3000], 8), RATE_HZ)
        player = microphone.play(tmp_path / "long.wav")
        time.sleep(1.5)
        microphone.unplug()
        until(scene="MicrophoneTrouble")
        player.wait()
        microphone.plug_in()
        until(word="ring", listening=True)
        microphone.play(wav_of("ring", tmp_path)).wait()
        until(verdict="good")
    assert log_of(roarbit) == [("rrr", "unusable"), ("ring", "good")]


@needs_pulseaudio
def test_the_doctor_finds_a_microphone_that_sends_only_zeros():
    with virtual_microphone() as microphone:
        command = [sys.executable, "-m", "roarbit", "doctor"]
        ran = subprocess.run(command, env=microphone.environment, capture_output=True, text=True)
    assert ran.returncode == 1
    assert "PROBLEM  The microphone sends no sound at all" in ran.stdout
