"""The listening thread. It owns the source and the endpointer, and may block.

The drawing thread calls the public methods and reads the public attributes; none of them blocks.
"""

import queue
import threading
import time
from collections.abc import Callable
from enum import Enum, auto

from roarbit.audio.echo import EchoGuard
from roarbit.audio.endpointer import Endpointer, Expectation, Utterance
from roarbit.audio.frames import Block, Framer, NoMicrophoneError, OpenSource, Source
from roarbit_scoring.acoustics.samples import Floats

_GONE_AFTER_S = 0.6
_SLOWEST_START_S = 3.0
_RETRY_EVERY_S = 1.5
_METER_EVERY_S = 0.03
_METER_WINDOW_S = 0.4
_LOUDNESS_RANGE_DB = 30.0

Meter = Callable[[Floats], float | None]


class Microphone(Enum):
    OPENING = auto()
    MISSING = auto()
    MUTE = auto()
    """Open, but every sample so far is exactly zero: no permission, or a gate that nothing has opened."""
    LIVE = auto()


class Listener:
    def __init__(self, open_source: OpenSource, echo: EchoGuard) -> None:
        self.microphone = Microphone.OPENING
        self.loudness = 0.0
        """0 for the room's own noise, 1 for a shout."""
        self.meter: float | None = None
        self._open_source = open_source
        self._endpointer = Endpointer(echo)
        self._inbox: queue.SimpleQueue[Block | Callable[[], None]] = queue.SimpleQueue()
        self._utterances: queue.SimpleQueue[Utterance] = queue.SimpleQueue()
        self._answers = self._utterances
        self._measure: Meter | None = None
        self._measured_at_s = 0.0
        self._reopen = False
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    @property
    def in_word(self) -> bool:
        return self._endpointer.in_word

    def expect(self, expectation: Expectation | None, *, meter: Meter | None = None) -> None:
        """Listens from now on; None stops. Nothing heard before now is delivered."""
        at_s = time.monotonic()
        answers = self._utterances = queue.SimpleQueue()

        def change() -> None:
            self._endpointer.expect(expectation, at_s)
            self._answers, self._measure = answers, meter

        self._inbox.put(change)

    def hold(self, down: bool) -> None:
        at_s = time.monotonic()
        self._inbox.put(lambda: self._endpointer.hold(down, at_s))

    def take(self) -> Utterance | None:
        return None if self._utterances.empty() else self._utterances.get()

    def reopen(self) -> None:
        """Tries again now, for instance after another microphone was chosen."""
        self.microphone = Microphone.OPENING
        self._reopen = True
        self._inbox.put(lambda: None)

    def close(self) -> None:
        self._closed = True
        self.reopen()
        self._thread.join(2.0)

    def _run(self) -> None:
        while not self._closed:
            self._reopen = False
            try:
                source = self._open_source(self._inbox.put)
            except NoMicrophoneError:
                self.microphone = Microphone.MISSING
                self._follow(None, _RETRY_EVERY_S)
                continue
            self._follow(source, _SLOWEST_START_S)
            if cut := self._endpointer.interrupt():
                self._answers.put(cut)
            self.loudness = 0.0
            if not self._reopen:
                self.microphone = Microphone.MISSING
            source.close()

    def _follow(self, source: Source | None, patience_s: float) -> None:
        """Serves the inbox until no sound has come for too long, as when a device ends its stream."""
        framer = Framer(source.rate_hz) if source else None
        deadline_s = time.monotonic() + patience_s
        while not self._reopen:
            try:
                item = self._inbox.get(timeout=max(0.0, deadline_s - time.monotonic()))
            except queue.Empty:
                return
            if not isinstance(item, Block):
                item()
            elif framer:
                self._hear(item, framer)
                deadline_s = time.monotonic() + _GONE_AFTER_S

    def _hear(self, block: Block, framer: Framer) -> None:
        if self.microphone is not Microphone.LIVE:
            self.microphone = Microphone.LIVE if block.samples.any() else Microphone.MUTE
        endpointer = self._endpointer
        for frame in framer.cut(block):
            if utterance := endpointer.feed(frame):
                self._answers.put(utterance)
            above_db = frame.level_db - max(endpointer.room.noise_db + 4, -60.0)
            self.loudness = max(self.loudness * 0.93, min(1.0, above_db / _LOUDNESS_RANGE_DB))
        if not (self._measure and endpointer.in_word):
            self.meter = None
        elif block.at_s - self._measured_at_s >= _METER_EVERY_S and self._inbox.qsize() < 5:
            self._measured_at_s = block.at_s
            self.meter = self._measure(endpointer.latest(_METER_WINDOW_S))
