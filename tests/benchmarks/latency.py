"""On the virtual microphone: the start, and the time from the end of a word to its verdict on the screen."""

import os
import subprocess
import tempfile
import time
from itertools import takewhile
from pathlib import Path

import numpy as np
import soundfile

from roarbit.practice import built_in
from roarbit.practice.content.speech import SPEAKERS, model_path
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.microphone import virtual_microphone
from tests.support.speech import spoken
from tests.support.watching import watching

BLOCK = RATE_HZ // 100
WITHIN_DB = 28


def end_of_word(microphone, file):
    """When the word's last loud 10 ms reached the microphone, by a second recorder on it."""
    command = "parec -d mic --format=float32le --rate=16000 --channels=1 --latency-msec=10"
    with subprocess.Popen(
        command.split(), env=microphone.environment, stdout=subprocess.PIPE, bufsize=0
    ) as recorder:
        player, heard = microphone.play(file), []
        while player.poll() is None:
            heard.append((np.frombuffer(recorder.stdout.read(4 * BLOCK), "f4").std(), time.monotonic()))
        recorder.terminate()
    levels, times = np.array(heard).T
    return times[levels > levels.max() * 10 ** (-WITHIN_DB / 20)][-1]


def other_voices(word):
    return [path for voice in range(1, SPEAKERS) if (path := model_path(word, voice)).is_file()]


def main():
    # The game would know the model's own voice for its echo, so others must say both words.
    pairs = [pair for pair in built_in("r", pairs=True) if all(map(other_voices, pair.with_twins[:2]))][:30]
    with tempfile.TemporaryDirectory() as folder, virtual_microphone() as microphone:
        drivers = {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": os.environ.get("SDL_VIDEODRIVER", "dummy")}
        environment = microphone.environment | drivers | {"ROARBIT_HOME": f"{folder}/home"}
        environment["NUMBA_CACHE_DIR"] = f"{folder}/empty"
        for name in ("very first start", "later start"):
            began = time.monotonic()
            with watching("play", "--child", "Mia", "--words", "ring", environment=environment) as until:
                screen, prompt, ear = (
                    until(**state)["at_s"] - began for state in ({}, {"word": "ring"}, {"listening": True})
                )
            print(f"{name}: first screen {screen:.2f} s, ready {prompt:.2f} s, ear lit {ear:.2f} s")
        soundfile.write(
            held := f"{folder}/held.wav", np.tile(spoken("rrr", margin_s=0)[2000:-3000], 5), RATE_HZ
        )
        with watching("play", "--child", "Mia", "--words", "rrr", environment=environment) as until:
            until(listening=True)
            microphone.play(held).wait()
            states = takewhile(lambda state: state["listening"], iter(until, None))
            times = [state["at_s"] for state in states if state["metered"] is not None]
        print(f"{(len(times) - 1) / (times[-1] - times[0]):.0f} of the meter's readings a second are drawn")
        waits = []
        with watching(
            "play", "--child", "Mia", "--words", ",".join(p.text for p in pairs), environment=environment
        ) as until:
            for number, pair in enumerate(pairs):
                said = read_recording(other_voices(pair.with_twins[number % 2])[0])
                soundfile.write(file := Path(folder, "said.wav"), np.pad(said, 30 * BLOCK), RATE_HZ)
                until(word=pair.text, listening=True)
                ended_s = end_of_word(microphone, file)
                while not (state := until())["verdict"] and state["word"] == pair.text:
                    pass
                if state["verdict"]:
                    waits.append(1e3 * (state["at_s"] - ended_s))
        print(f"{len(waits)} of {len(pairs)} words were judged")
        print(f"median and 95th percentile {np.percentile(waits, [50, 95]).round()} ms")


if __name__ == "__main__":
    main()
