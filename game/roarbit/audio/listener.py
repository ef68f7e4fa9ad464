"""The listening thread. It owns the source and the endpointer, and may block.

The drawing thread calls the public methods and reads the public attributes; none of them blocks.
"""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

import numpy as np

from roarbit.audio.echo import PlayedSounds
from roarbit.audio.endpointer import Endpointer, Expectation, Utterance
from roarbit.audio.frames import (
    AudioSource,
    Framer,
    MicrophoneDeniedError,
    NoMicrophoneError,
    OpenSource,
    SoundBlock,
    frames_in,
)
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_GONE_AFTER_S = 0.6
_SLOWEST_START_S = 3.0
_RETRY_EVERY_S = 1.5
_DEVICES_EVERY = frames_in(1.0)
METER_EVERY = frames_in(0.02)
METER_WINDOW_S = 0.4
_MOST_BACKLOG = 4
"""With more blocks than this waiting, the meter is skipped so that listening can catch up."""
_LOUDNESS_RANGE_DB = 30.0
_SILENCE = np.zeros(round(0.064 * RATE_HZ), np.float32)

Meter = Callable[[Floats], float | None]


class Microphone(Enum):
    OPENING = auto()
    MISSING = auto()
    DENIED = auto()
    """There is a microphone, but Windows' privacy settings keep it from the game."""
    MUTE = auto()
    """Every sample so far is exactly zero: there is no permission, or a noise gate has not opened yet."""
    LIVE = auto()


class Listener:
    def __init__(self, open_source: OpenSource, echo: PlayedSounds) -> None:
        self.microphone = Microphone.OPENING
        self.loudness = 0.0
        """0 for the room's own noise, 1 for a shout."""
        self.meter: float | None = None
        self.latest = _SILENCE
        """The last 64 ms at 16 kHz while listening, and zeros otherwise. Replaced, never changed in place."""
        self.failure: Exception | None = None
        """The last error on the listening thread, which keeps running. Whoever shows the error clears it."""
        self._open_source = open_source
        self._echo = echo
        self._endpointer = Endpointer(echo, RATE_HZ)
        self._inbox: queue.SimpleQueue[SoundBlock | Callable[[], None]] = queue.SimpleQueue()
        self._utterances: queue.SimpleQueue[Utterance] = queue.SimpleQueue()
        self._answers = self._utterances
        self._expectation: Expectation | None = None
        self._measure: Meter | None = None
        self._measured_at = 0
        self._reopen = False
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    @property
    def in_word(self) -> bool:
        return self._endpointer.in_word

    def expect(self, expectation: Expectation | None, *, meter: Meter | None = None) -> None:
        """Starts listening, which includes an answer that has just begun. None stops listening."""
        at_s = time.monotonic()
        answers = self._utterances = queue.SimpleQueue()

        def change() -> None:
            self._answers, self._expectation, self._measure = answers, expectation, meter
            self.meter, self.latest = None, _SILENCE
            self._endpointer.expect(expectation, at_s)

        self._inbox.put(change)

    def hold(self, down: bool) -> None:
        at_s = time.monotonic()
        self._inbox.put(lambda: self._endpointer.hold(down, at_s))

    def take(self) -> Utterance | None:
        return None if self._utterances.empty() else self._utterances.get()

    def reopen(self) -> None:
        """Opens the microphone again now, for instance after another one was chosen."""
        self.microphone = Microphone.OPENING
        self._reopen = True
        self._inbox.put(lambda: None)

    def close(self) -> None:
        self._closed = True
        self.reopen()
        self._thread.join(2.0)

    @contextmanager
    def _catching_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failure = error

    def _run(self) -> None:
        while not self._closed:
            self._reopen = False
            trouble, source = Microphone.MISSING, None
            try:
                source = self._open_source(self._inbox.put)
            except MicrophoneDeniedError:
                trouble = Microphone.DENIED
            except NoMicrophoneError:
                pass
            except Exception as error:
                self.failure = error
            if source:
                with self._catching_failure():
                    self._listen_to(source)
            else:
                self.microphone = trouble
                for _ in self._blocks(_RETRY_EVERY_S):
                    pass

    def _listen_to(self, source: AudioSource) -> None:
        framer = Framer(source.rate_hz)
        self._endpointer = Endpointer(self._echo if source.hears_speaker else PlayedSounds(), source.rate_hz)
        self._endpointer.expect(self._expectation, time.monotonic())
        self._measured_at = 0
        try:
            for block in self._blocks(_SLOWEST_START_S):
                if self.microphone is not Microphone.LIVE and not self._reopen:
                    self.microphone = Microphone.LIVE if block.samples.any() else Microphone.MUTE
                self._hear(framer, block, source)
            if cut := self._endpointer.interrupt():
                self._answers.put(cut)
        finally:
            self.loudness, self.meter, self.latest = 0.0, None, _SILENCE
            if not self._reopen:
                self.microphone = Microphone.MISSING
            source.close()

    def _blocks(self, patience_s: float) -> Iterator[SoundBlock]:
        """Yields blocks and runs queued commands, until a reopen or until no sound has come for too long."""
        began_s = time.monotonic()
        deadline_s = began_s + patience_s
        while not self._reopen:
            try:
                item = self._inbox.get(timeout=max(0.0, deadline_s - time.monotonic()))
            except queue.Empty:
                return
            if not isinstance(item, SoundBlock):
                with self._catching_failure():
                    item()
            elif item.at_s >= began_s:  # an earlier block may be from the previous microphone
                yield item
                deadline_s = time.monotonic() + _GONE_AFTER_S

    def _hear(self, framer: Framer, block: SoundBlock, source: AudioSource) -> None:
        endpointer, tape = self._endpointer, self._endpointer.tape
        for frame in framer.cut(block):
            with self._catching_failure():
                if utterance := endpointer.feed(frame):
                    self._answers.put(utterance)
            above_db = tape.now_db - max(endpointer.room.noise_db + 4, -60.0)
            self.loudness = max(self.loudness * 0.93, min(1.0, above_db / _LOUDNESS_RANGE_DB))
            if tape.count % _DEVICES_EVERY == 0 and not self._expectation and source.is_outdated():
                self._reopen = True
        is_due = tape.count - self._measured_at >= METER_EVERY and self._inbox.qsize() <= _MOST_BACKLOG
        if self._expectation and is_due:
            self._measured_at = tape.count
            with self._catching_failure():
                recent = tape.latest(METER_WINDOW_S if self._measure else 0.08)
                self.latest = np.concatenate([_SILENCE, recent])[-len(_SILENCE) :]
                self.meter = self._measure(recent) if self._measure and endpointer.in_word else None
