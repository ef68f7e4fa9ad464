"""Recordings in place of a microphone, in real time, with silence between them."""

import threading
import time
from collections import deque
from collections.abc import Iterable

import numpy as np

from roarbit.audio.frames import FRAME_S, Deliver, SoundBlock
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_BLOCK = round(FRAME_S * RATE_HZ)
_WAIT_S = 0.6
"""The silence before each recording: about as long as a child takes to answer."""


class Replay:
    name = "recordings"
    rate_hz: float = RATE_HZ
    hears_speaker = False

    def __init__(self, recordings: Iterable[Floats]) -> None:
        self._waiting = deque(recordings)
        self._playing: deque[Floats] = deque()
        self._closed = threading.Event()

    @property
    def remaining(self) -> int:
        return len(self._waiting)

    @property
    def playing(self) -> bool:
        return bool(self._playing)

    def play_next(self) -> None:
        """Starts the next recording, in place of what is left of the last."""
        recording = self._waiting.popleft()
        sound = np.pad(recording, (round(_WAIT_S * RATE_HZ), -len(recording) % _BLOCK))
        self._playing = deque(sound.reshape(-1, _BLOCK))

    def open(self, deliver: Deliver) -> "Replay":
        self._closed = threading.Event()
        threading.Thread(target=self._run, args=(deliver, self._closed), name="replay", daemon=True).start()
        return self

    def is_outdated(self) -> bool:
        return False

    def close(self) -> None:
        self._closed.set()

    def _run(self, deliver: Deliver, closed: threading.Event) -> None:
        silence = np.zeros(_BLOCK, np.float32)
        due_s = time.monotonic()
        while not closed.wait(max(0.0, due_s - time.monotonic())):
            playing = self._playing
            deliver(SoundBlock((playing.popleft() if playing else silence)[:, None], due_s))
            due_s += FRAME_S
