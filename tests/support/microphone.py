"""A virtual microphone: a private PulseAudio server, whose source hears what is played to `feed`."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

MISSING = [name for name in ("pulseaudio", "pactl", "paplay") if not shutil.which(name)]
_FEED = "module-null-sink sink_name=feed rate=48000 channels=1 norewinds=1"
_SOURCE = "module-remap-source master=feed.monitor source_name=mic"


class VirtualMicrophone:
    def __init__(self, folder):
        self.environment = os.environ | {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
            "PULSE_SERVER": f"unix:{folder}/sock",
        }

    def pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self.environment, capture_output=True).returncode

    def plug_in(self):
        for module in (_FEED, _SOURCE):
            self.pactl("load-module", *module.split())
        self.pactl("set-default-source", "mic")

    def unplug(self):
        self.pactl("unload-module", "module-null-sink")

    def play(self, file):
        return subprocess.Popen(["paplay", "--latency-msec=200", "-d", "feed", file], env=self.environment)


@contextmanager
def virtual_microphone():
    with tempfile.TemporaryDirectory() as folder:
        microphone = VirtualMicrophone(folder)
        Path(folder, ".asoundrc").write_text("pcm.!default { type pulse }\n")
        command = "pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes -L"
        protocol = f"module-native-protocol-unix socket={folder}/sock auth-anonymous=1"
        server = subprocess.Popen(
            [*command.split(), protocol], env=microphone.environment, stderr=subprocess.DEVNULL
        )
        try:
            deadline = time.monotonic() + 20
            while microphone.pactl("info"):
                assert time.monotonic() < deadline, "PulseAudio did not start"
                time.sleep(0.1)
            microphone.plug_in()
            yield microphone
        finally:
            server.terminate()
            server.wait()
