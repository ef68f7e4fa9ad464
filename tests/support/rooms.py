"""Modelled rooms, and the live path through them on a simulated clock."""

import time
from dataclasses import dataclass

import numpy as np
import soxr
from scipy.signal import butter, fftconvolve, sosfilt

from roarbit.audio.echo import PlayedSounds
from roarbit.audio.endpointer import Endpointer, Utterance
from roarbit.audio.frames import Framer, SoundBlock
from roarbit.practice import Ask, Kind, Level, Prompt
from roarbit.turns.live_scorer import Answer
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.transcription import transcribe

CHILD_DB = -22
"""The loudest 10 ms of the child's voice."""
WORD_WITHIN_DB = 28
_SMALL_SPEAKER = butter(2, 350, "highpass", fs=RATE_HZ, output="sos")


@dataclass(frozen=True)
class Room:
    name: str
    rate_hz: int
    noise_down_db: float
    """Under `CHILD_DB`."""
    decay_s: float
    direct_db: float
    """How far the child's direct sound stands above the ringing."""


HEADSET = Room("headset", 48_000, 55, 0.3, 25)
LIVING_ROOM = Room("living room", 44_100, 42, 0.4, 10)
KITCHEN = Room("kitchen", 16_000, 34, 0.6, 5)
ROOMS = HEADSET, LIVING_ROOM, KITCHEN


def ask_for(text, pronunciation=None, sound="r", *, held=False):
    prompt = Prompt(text, pronunciation or transcribe(text, sound).variants[0], sound)
    taught = tuple(range(len(prompt.pronunciation.split())))
    return Ask(prompt, Kind.PRACTICE, Level.WORD, prompt.contexts[0], taught, held=held)


def levels_db(samples):
    return 10 * np.log10(samples[: len(samples) // 160 * 160].reshape(-1, 160).var(axis=1) + 1e-12)


def span_s(samples, within_db=WORD_WITHIN_DB):
    """From the first to the last 30 ms that are near the peak, and clear of the recording's own noise."""
    levels = levels_db(samples)
    floor_db = np.clip(
        np.percentile(levels[levels > -110], 5) + 6, *(levels.max() - np.array([within_db, 15]))
    )
    loud = np.flatnonzero(np.convolve(levels > floor_db, np.ones(3), "valid") == 3)
    return (loud[0] / 100, (loud[-1] + 3) / 100) if len(loud) else (0, len(samples) / RATE_HZ)


@dataclass(frozen=True)
class Heard:
    answer: Answer
    utterance: Utterance
    at_s: float
    work_s: float
    """The processor time that the last step took, which only a benchmark may count."""


class Scene:
    """What one microphone hears, and what the game does meanwhile."""

    def __init__(self, room, seconds, seed=0):
        self.room, self.seed = room, seed
        self.random = np.random.default_rng(seed)
        white = self.random.standard_normal(round(seconds * RATE_HZ))
        noise = white + 4 * sosfilt(butter(1, 400, fs=RATE_HZ, output="sos"), white)
        self.sound = (noise / noise.std() * 10 ** ((CHILD_DB - room.noise_down_db) / 20)).astype(np.float32)
        self.echo = PlayedSounds()
        self.lost_at_s = None
        self._events = []

    def add(self, samples, at_s, *, db=0.0, direct_db=None):
        """`db` is its peak over the child's usual one."""
        times = np.arange(round(self.room.decay_s * RATE_HZ)) / RATE_HZ
        response = self.random.standard_normal(len(times)) * 10 ** (-3 * times / self.room.decay_s)
        response[:48] = 0
        response *= 10 ** (-(self.room.direct_db if direct_db is None else direct_db) / 20) / np.linalg.norm(
            response
        )
        response[0] = 1
        heard = fftconvolve(samples, response.astype(np.float32))
        heard *= 10 ** ((CHILD_DB + db - levels_db(heard).max()) / 20)
        place = self.sound[round(at_s * RATE_HZ) :][: len(heard)]
        place += heard[: len(place)]

    def play(self, samples, at_s, *, late_s, db=0.0, direct_db=8.0):
        """The game's own sound, through a small speaker that distorts and drifts. Returns when it ends."""
        self.at(at_s, lambda _: self.echo.played(samples, at_s))
        self.return_of(samples, at_s + late_s, db=db, direct_db=direct_db)
        return at_s + len(samples) / RATE_HZ

    def return_of(self, samples, at_s, **how):
        driven = np.tanh(1.5 * sosfilt(_SMALL_SPEAKER, samples) / np.abs(samples).max()).astype(np.float32)
        self.add(
            soxr.resample(driven, RATE_HZ, RATE_HZ * 1.00005), at_s + self.random.uniform(0, 0.02), **how
        )

    def at(self, at_s, action):
        """`action` is given the endpointer."""
        self._events.append((at_s, action))

    def hold(self, from_s, until_s):
        self.at(from_s, lambda endpointer: endpointer.hold(True, from_s))
        self.at(until_s, lambda endpointer: endpointer.hold(False, until_s))

    def between(self, from_s, until_s):
        return self.sound[round(from_s * RATE_HZ) : round(until_s * RATE_HZ)]

    def listen(self, live, asks, from_s):
        """Every answer, as the game would get it if it went on listening."""
        rate_hz = self.room.rate_hz
        expectation = live.expectation(asks)
        self.at(from_s, lambda endpointer: endpointer.expect(expectation, from_s))
        events = sorted(self._events, key=lambda event: event[0])
        framer, self.endpointer = Framer(rate_hz), Endpointer(self.echo, rate_hz)
        sound = soxr.resample(self.sound, RATE_HZ, rate_hz).clip(-1, 1)
        size = rate_hz // 100
        for number, samples in enumerate(sound[: len(sound) // size * size].reshape(-1, size, 1), 1):
            now_s, began_s = number / 100, time.process_time()
            while events and events[0][0] <= now_s:
                events.pop(0)[1](self.endpointer)
            for frame in framer.cut(SoundBlock(samples, now_s, now_s == self.lost_at_s)):
                if (utterance := self.endpointer.feed(frame)) and (answer := live.answer(asks, utterance)):
                    yield Heard(answer, utterance, now_s, time.process_time() - began_s)

    def first(self, live, asks, from_s):
        return next(self.listen(live, asks, from_s), None)
