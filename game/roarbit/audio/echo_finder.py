"""Finds the game's own sounds on the tape, and learns how late and how loud they come back.

A sound is found by its waveform, which nobody else's voice shares. From then on only its power in each
band is followed, so a small speaker's distortion and a drifting clock do no harm.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roarbit.audio.echo import EchoGuard, PlayedSound
from roarbit.audio.frames import FRAME_S, frames_in
from roarbit.audio.tape import BANDS, SILENT_DB, Tape, band_powers, rows, window_size
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

LATEST_S = 1.75
"""A television used as a speaker may be 1.5 s late, and the buffers on the way out and in add to that."""
_EARLIEST_S = -0.1
"""The microphone's clock is only known so well."""
_RING = frames_in(0.8)
_EVERY = frames_in(0.3)
_SEARCHED = frames_in(2.0)
_SHORTEST_SEARCHED = frames_in(0.08)
_FOLLOWED = frames_in(2.4)
_JITTER = frames_in(0.04)
"""A sound starts with the mixer's next buffer, so each has a slightly different delay."""
_BAND_HZ = (200, 5000)
_SAME_SOUND = 11.0
"""How far the match stands out. Other voices that say the same word stay well under it."""
_SAME_SOUND_WHEN_DUE = 7.5
_BEYOND_DOUBT = 25.0
_DUE_FAVOURED = 1.4
"""Music repeats itself, so it fits at several delays. The one that was learned before then wins."""
_SURE_TO_BE_FOUND_S = 0.6
_DECAY_S, _RINGING = 0.9, 0.7
"""The one room that is assumed: its time to fall by 60 dB, and the power of its ringing over the sound's.
It rings more than most, because the game's own sound must never be taken for the child's."""
_LOOP_MEMORY = 0.7
_EDGE = np.hanning(RATE_HZ // 25).astype(np.float32)[: RATE_HZ // 50]

_Arrival = tuple[PlayedSound, float]
"""A sound and its delay."""


@dataclass
class _Echo:
    """What is known of one sound's return."""

    due_s: float | None
    """The delay that had been learned when it began."""
    found_s: float | None = None
    likeness: float = 0.0


class EchoFinder:
    def __init__(self, guard: EchoGuard, tape: Tape) -> None:
        self.late_s: float | None = None
        """The delay from the speaker to the microphone. None while the one does not hear the other."""
        self._guard = guard
        self._tape = tape
        self._echoes: dict[PlayedSound, _Echo] = {}
        self._followed_to = 0
        self._gains = np.zeros(BANDS, np.float32)

    def follow(self) -> None:
        """Call for every frame."""
        if self._tape.count - self._followed_to >= _EVERY:
            self.catch_up()

    def catch_up(self) -> None:
        """Brings the tape's marks up to date."""
        if self._tape.count == self._followed_to:
            return
        since_s, self._followed_to = self._tape.time_of(self._followed_to), self._tape.count
        self._echoes = {sound: self._echoes.get(sound, _Echo(self.late_s)) for sound in self._guard.sounds}
        for sound, echo in self._echoes.items():
            if (sound.loops or echo.likeness < _BEYOND_DOUBT) and sound.end_s + LATEST_S > since_s:
                self._search(sound, echo)
        found, due = [], []
        for sound, echo in self._echoes.items():
            if echo.found_s is not None:
                found.append((sound, echo.found_s))
            if echo.found_s is not None and sound.loops:  # it slips whenever a busy computer drops a buffer
                due.append((sound, echo.found_s))
            # A short sound may never be found, and any may be found in the wrong place at first.
            due_s = self.late_s if echo.found_s is None else echo.due_s
            if due_s is not None and echo.likeness < _BEYOND_DOUBT and not _is_near(echo.found_s, due_s):
                due.append((sound, due_s))
        if any(sound.end_s + late_s + _RING * FRAME_S > since_s for sound, late_s in found + due):
            self._mark(found, due)

    def _search(self, sound: PlayedSound, echo: _Echo) -> None:
        tape = self._tape
        is_over = tape.time_of(tape.count) >= sound.end_s + LATEST_S
        end = tape.number_at(sound.end_s + LATEST_S) if is_over else tape.count
        first = max(tape.number_at(sound.start_s + _EARLIEST_S), end - _SEARCHED, 0)
        if end - first < _SHORTEST_SEARCHED or tape.level_db[rows(first, end)].max() <= SILENT_DB + 1:
            return
        heard = tape.sound(range(first, end))
        delays_s = np.arange(LATEST_S, _EARLIEST_S, -1 / RATE_HZ)
        match = _match(sound.part(tape.time_of(first) - LATEST_S, len(heard) + len(delays_s)), heard)
        has_arrived = sound.start_s + delays_s < tape.time_of(end - _SHORTEST_SEARCHED)
        is_due = np.abs(delays_s - (np.inf if self.late_s is None else self.late_s)) < _JITTER * FRAME_S
        best = int(np.argmax(match[: len(delays_s)] * has_arrived * np.where(is_due, _DUE_FAVOURED, 1)))
        likeness = _standing_out(match, best)
        if sound.loops:
            echo.likeness *= _LOOP_MEMORY
        is_long = sound.end_s - sound.start_s >= _SURE_TO_BE_FOUND_S
        if likeness >= max(echo.likeness, _SAME_SOUND_WHEN_DUE if is_due[best] else _SAME_SOUND):
            echo.found_s, echo.likeness = float(delays_s[best]), likeness
            if (is_long and not sound.loops) or self.late_s is None:
                self.late_s = echo.found_s
        elif is_over and is_long:
            since = (each for other, each in self._echoes.items() if other.end_s > sound.start_s)
            if all(each.found_s is None for each in since):
                self.late_s = None

    def _mark(self, found: Sequence[_Arrival], due: Sequence[_Arrival]) -> None:
        first = self._tape.count - _FOLLOWED
        powers = self._powers(found, first - _RING)
        self._learn(powers, first)
        if due:
            unsure = np.pad(self._powers(due, first - _RING), ((_JITTER, _JITTER), (0, 0)))
            powers = powers + sliding_window_view(unsure, 2 * _JITTER + 1, axis=0).max(axis=2)
        echo = _with_ringing(powers) * self._gains
        self._tape.expect_echo(max(first, 0), echo[max(-first, 0) :])

    def _powers(self, arrivals: Sequence[_Arrival], first: int) -> Floats:
        """(frames, bands) of those sounds as they would lie on the tape, up to the next catching up."""
        size = window_size(RATE_HZ)
        mixed = np.zeros((_RING + _FOLLOWED + _EVERY + 1) * size // 2, np.float32)
        for sound, late_s in arrivals:
            mixed += sound.part(self._tape.time_of(first - 1) - late_s, len(mixed))
        return band_powers(sliding_window_view(mixed, size)[:: size // 2])

    def _learn(self, powers: Floats, first: int) -> None:
        """How loud each band comes back. A median keeps somebody who talks over the sound out of it."""
        skipped = max(-first, 0)
        played = powers[_RING + skipped : _RING + _FOLLOWED]
        sounding = np.count_nonzero(played.sum(axis=1) > powers.sum(axis=1).max() * 1e-2)
        if sounding >= _SHORTEST_SEARCHED:
            heard, rung = self._tape.bands[rows(first, self._tape.count)], _with_ringing(powers)[skipped:]
            strongest = np.argsort(played, axis=0)[-(sounding // 2) :], np.arange(BANDS)
            self._gains = np.median(heard[strongest] / (rung[strongest] + 1e-12), axis=0)


def _is_near(found_s: float | None, due_s: float) -> bool:
    return found_s is not None and abs(found_s - due_s) < _JITTER * FRAME_S


@cache
def _room() -> Floats:
    """(frames, earlier frames): how much of a frame's power reaches itself and each later one."""
    ago = np.arange(_RING, _RING + _FOLLOWED + _EVERY)[:, None] - np.arange(_RING + _FOLLOWED + _EVERY)
    kept = 10 ** (-6 * FRAME_S / _DECAY_S)
    ringing = _RINGING * (1 - kept) * kept ** (np.abs(ago) - 1) * ((ago > 0) & (ago <= _RING))
    return (ringing + (ago == 0)).astype(np.float32)


def _with_ringing(powers: Floats) -> Floats:
    """(frames, bands), without the first `_RING` frames, which only ring into the rest."""
    return _room() @ powers


def _match(played: Floats, heard: Floats) -> Floats:
    """How well the shorter `heard` fits at each place in `played`.

    This is GCC-PHAT (Knapp and Carter 1976): only phase counts, so a speaker's colour does not matter.
    """
    size = 1 << len(played).bit_length()
    low, high = (hertz * size // RATE_HZ for hertz in _BAND_HZ)
    cross = np.fft.rfft(_faded(played), size) * np.conj(np.fft.rfft(_faded(heard - heard.mean()), size))
    cross[:low] = cross[high:] = 0
    return np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12), size))


def _faded(samples: Floats) -> Floats:
    """Two abrupt edges would match each other."""
    samples[: len(_EDGE)] *= _EDGE
    samples[-len(_EDGE) :] *= _EDGE[::-1]
    return samples


def _standing_out(match: Floats, place: int) -> float:
    """A room rings after a sound and never before it, so chance is measured on slightly shorter delays."""
    beside = match.take(np.arange(place + RATE_HZ // 100, place + RATE_HZ // 16), mode="wrap")
    return float(match[place] / (np.sqrt(np.mean(beside**2)) + 0.5 * match.std() + 1e-12))
