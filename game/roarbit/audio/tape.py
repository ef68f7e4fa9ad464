"""The last half minute from the microphone, kept so that listening can revise what it decided."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import soxr

from roarbit.audio.frames import FRAME_S, Frame, frames_in
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats, Indices

LENGTH = frames_in(32)
SILENT_DB = -120.0
_BAND_EDGES_HZ = (
    100,
    250,
    400,
    550,
    700,
    900,
    1100,
    1350,
    1650,
    2000,
    2400,
    2900,
    3500,
    4300,
    5400,
    6600,
    8000,
)
BANDS = len(_BAND_EDGES_HZ) - 1
_ECHO_MARGIN = 4.0
"""A band counts as the game's own sound up to this many times the power expected of its echo."""
_LEAST_NOT_ECHO = 0.35


def window_size(rate_hz: float) -> int:
    return round(2 * FRAME_S * rate_hz)


@cache
def _analysis(size: int) -> tuple[Floats, Floats]:
    taper = np.hanning(size + 1)[:-1].astype(np.float32)
    band_of_bin = np.searchsorted(_BAND_EDGES_HZ, np.arange(size // 2 + 1) / (2 * FRAME_S), side="right") - 1
    return taper, (band_of_bin[:, None] == np.arange(BANDS)) * np.float32(2 / (size * (taper @ taper)))


def band_powers(windows: Floats) -> Floats:
    """The (..., bands) power of (..., samples) windows, two frames long. DC and rumble fall in no band."""
    taper, bands = _analysis(windows.shape[-1])
    spectrum = np.fft.rfft(windows * taper)
    return ((spectrum.real**2 + spectrum.imag**2) @ bands).astype(np.float32, copy=False)


def decibels(power: Floats) -> Floats:
    return 10 * np.log10(power + 10 ** (SILENT_DB / 10), dtype=np.float32)


def rows(first: int, end: int) -> Indices:
    """The rows of a tape's arrays that hold frames `first` up to `end`."""
    return np.arange(max(first, 0), end) % LENGTH


class Tape:
    """A ring buffer of frames, which are numbered from the first that was heard."""

    def __init__(self, rate_hz: float) -> None:
        self.rate_hz = rate_hz
        self.count = 0
        self.bands = np.zeros((LENGTH, BANDS), np.float32)
        self.level_db = np.full(LENGTH, SILENT_DB, np.float32)
        self.is_echo = np.zeros(LENGTH, bool)
        """Whether there is nothing in the frame but the game's own sound."""
        self.may_be_echo = np.zeros(LENGTH, bool)
        """Whether the frame is not much louder than the game's own sound, and so says nothing of the room."""
        self.is_answer = np.zeros(LENGTH, bool)
        self._echo = np.zeros((LENGTH, BANDS), np.float32)
        self._echo_until = 0
        self._frames: dict[int, Frame] = {}
        self._window = np.zeros(window_size(rate_hz), np.float32)
        self._now_s = 0.0

    def append(self, frame: Frame) -> None:
        row = self.count % LENGTH
        self._frames[row], self._now_s = frame, frame.at_s
        self._window = np.concatenate([self._window[len(frame.samples) :], frame.samples])
        self.bands[row] = band_powers(self._window)
        self.level_db[row] = decibels(self.bands[row].sum())
        self.is_echo[row] = self.may_be_echo[row] = self.is_answer[row] = False
        if self.count < self._echo_until:
            self._mark_echo(np.array([row]))
        self.count += 1

    def expect_echo(self, first: int, powers: Floats) -> None:
        """Marks echo, given its expected power in each band from frame `first` to a little past now."""
        self._echo_until = first + len(powers)
        self._echo[rows(first, self._echo_until)] = powers
        self._mark_echo(rows(first, self.count))

    def _mark_echo(self, marked: Indices) -> None:
        bands = self.bands[marked]
        beyond = np.maximum(bands - _ECHO_MARGIN * self._echo[marked], 0)
        self.is_echo[marked] = beyond.sum(axis=1) < _LEAST_NOT_ECHO * bands.sum(axis=1)
        self.may_be_echo[marked] = bands.sum(axis=1) < _ECHO_MARGIN * self._echo[marked].sum(axis=1)

    @property
    def now_db(self) -> float:
        return float(self.level_db[(self.count - 1) % LENGTH])

    def others_db(self, first: int, end: int) -> Floats:
        """The levels of these frames, with the game's own sound silenced."""
        wanted = rows(first, end)
        return np.where(self.is_echo[wanted], SILENT_DB, self.level_db[wanted])

    def number_at(self, at_s: float) -> int:
        """The number of the frame that begins at `at_s`."""
        return self.count + frames_in(at_s - self._now_s)

    def time_of(self, number: int) -> float:
        """The time at which frame `number` begins."""
        return self._now_s + (number - self.count) * FRAME_S

    def frames(self, numbers: Iterable[int]) -> list[Frame]:
        return [self._frames[number % LENGTH] for number in numbers if number >= 0]

    def sound(self, numbers: Iterable[int], rate_hz: float = RATE_HZ) -> Floats:
        samples = np.concatenate([frame.samples for frame in self.frames(numbers)])
        return samples if rate_hz == self.rate_hz else soxr.resample(samples, self.rate_hz, rate_hz)

    def latest(self, seconds: float) -> Floats:
        return self.sound(range(self.count - frames_in(seconds), self.count))
