"""Runs the real game in its own process, and follows what it shows."""

import json
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def watching(*arguments, environment):
    """Gives `until(**wanted)`, which returns the next state of the screen that has those values."""
    command = [sys.executable, Path(__file__).with_name("watched_play.py"), *arguments]
    environment = environment | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    states = queue.Queue()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:
        threading.Thread(
            target=lambda: [states.put(json.loads(line)) for line in game.stdout], daemon=True
        ).start()

        def until(**wanted):
            while not wanted.items() <= (state := states.get(timeout=90)).items():
                pass
            return state

        try:
            yield until
        finally:
            game.kill()
