import subprocess
import sys

import pytest

from tests.support.microphone import MISSING, virtual_microphone

FOLLOW_THE_HEADSET = """
import subprocess, time
from roarbit.audio.devices import open_microphone
from roarbit.audio.echo import PlayedSounds
from roarbit.audio.listener import Listener, Microphone
from roarbit.audio.speaker import Speaker

def until(condition):
    while not condition():
        time.sleep(0.05)

def pactl(command):
    return subprocess.run(["pactl", *command.split()], capture_output=True, text=True).stdout

def listed(kind):
    return [line.split() for line in pactl(f"list short {kind}").splitlines()]

def recording_from():
    numbers = [row[1] for row in listed("source-outputs") if "native" in row[3]]
    return [row[1] for row in listed("sources") if row[0] in numbers]

opened, echo = [], PlayedSounds()
assert Speaker(echo).connected
listener = Listener(lambda deliver: opened.append(open_microphone(None, deliver)) or opened[-1], echo)
until(lambda: listener.microphone is Microphone.MUTE)
pactl("load-module module-remap-source master=feed.monitor source_name=headset")
pactl("set-default-source headset")
until(lambda: len(opened) > 1 and recording_from())
print(*recording_from(), listener.failure)
listener.close()
"""


@pytest.mark.skipif(MISSING, reason=f"the virtual microphone needs {', '.join(MISSING)}")
def test_a_headset_plugged_in_after_the_start_is_opened():
    with virtual_microphone() as microphone:
        environment = microphone.environment | {"SDL_AUDIODRIVER": "pulseaudio"}
        command = [sys.executable, "-c", FOLLOW_THE_HEADSET]
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert ran.stdout.splitlines()[-1] == "headset None", ran.stderr
