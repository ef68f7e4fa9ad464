"""Finds the game's own sounds on the tape, and learns how late and how loud they come back.

A sound is found by its waveform, which nobody else's voice shares. From then on only its power in each
band is followed, so a small speaker's distortion and a drifting clock do no harm.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roarbit.audio.echo import PlayedSound, PlayedSounds
from roarbit.audio.frames import FRAME_S, frames_in
from roarbit.audio.tape import BANDS, SILENT_DB, Tape, band_powers, rows, window_size
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

LATEST_S = 1.75
"""A television used as a speaker may be 1.5 s late, and the buffers on the way out and in add to that."""
_EARLIEST_S = -0.1
"""A delay may seem negative, because the microphone's clock is not known exactly."""
_RINGING_FRAMES = frames_in(0.8)
_UPDATE_EVERY = frames_in(0.3)
_SEARCHED = frames_in(2.0)
_SHORTEST_SEARCHED = frames_in(0.08)
_FOLLOWED = frames_in(2.4)
_JITTER = frames_in(0.04)
"""A sound starts with the mixer's next buffer, so each has a slightly different delay."""
_BAND_HZ = (200, 5000)
_LEAST_LIKENESS = 11.0
"""How far a match must stand out from chance. Other voices that say the same word stay well under this."""
_LEAST_LIKENESS_WHEN_DUE = 7.5
_CERTAIN_LIKENESS = 25.0
_DUE_FAVOURED = 1.4
"""Music repeats itself, so it fits at several delays. This factor favours the delay learned before."""
_SURE_TO_BE_FOUND_S = 0.6
_DECAY_S, _RINGING = 0.9, 0.7
"""The assumed room: its time to fall by 60 dB, and the power of its ringing relative to the sound's. It
rings more than most, because the game's own sound must never be taken for the child's."""
_LOOP_MEMORY = 0.7
_FADE = np.hanning(RATE_HZ // 25).astype(np.float32)[: RATE_HZ // 50]

_Arrival = tuple[PlayedSound, float]
"""A sound and its delay."""


@dataclass
class _Echo:
    """What is known of one sound's return."""

    due_s: float | None
    """The delay to expect: the one that had been learned when this sound began."""
    found_s: float | None = None
    likeness: float = 0.0


class EchoFinder:
    def __init__(self, guard: PlayedSounds, tape: Tape) -> None:
        self.late_s: float | None = None
        """The delay from the speaker to the microphone. None while the microphone does not hear it."""
        self._guard = guard
        self._tape = tape
        self._echoes: dict[PlayedSound, _Echo] = {}
        self._followed_to = 0
        self._gains = np.zeros(BANDS, np.float32)

    def follow(self) -> None:
        """Catches up now and then. Call this after every frame."""
        if self._tape.count - self._followed_to >= _UPDATE_EVERY:
            self.catch_up()

    def catch_up(self) -> None:
        """Searches the new frames for the game's sounds, and marks their echo on the tape."""
        if self._tape.count == self._followed_to:
            return
        since_s, self._followed_to = self._tape.time_of(self._followed_to), self._tape.count
        self._echoes = {sound: self._echoes.get(sound, _Echo(self.late_s)) for sound in self._guard.sounds}
        for sound, echo in self._echoes.items():
            if (sound.loops or echo.likeness < _CERTAIN_LIKENESS) and sound.end_s + LATEST_S > since_s:
                self._search(sound, echo)
        found, due = [], []
        for sound, echo in self._echoes.items():
            if echo.found_s is not None:
                found.append((sound, echo.found_s))
            if echo.found_s is not None and sound.loops:  # a loop slips when a busy computer drops a buffer
                due.append((sound, echo.found_s))
            # A short sound may never be found, and any may be found in the wrong place at first.
            due_s = self.late_s if echo.found_s is None else echo.due_s
            if due_s is not None and echo.likeness < _CERTAIN_LIKENESS and not _is_near(echo.found_s, due_s):
                due.append((sound, due_s))
        if any(sound.end_s + late_s + _RINGING_FRAMES * FRAME_S > since_s for sound, late_s in found + due):
            self._mark_echo(found, due)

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
        likeness = _likeness(match, best)
        if sound.loops:
            echo.likeness *= _LOOP_MEMORY
        is_long = sound.end_s - sound.start_s >= _SURE_TO_BE_FOUND_S
        if likeness >= max(echo.likeness, _LEAST_LIKENESS_WHEN_DUE if is_due[best] else _LEAST_LIKENESS):
            echo.found_s, echo.likeness = float(delays_s[best]), likeness
            if (is_long and not sound.loops) or self.late_s is None:
                self.late_s = echo.found_s
        elif is_over and is_long:
            since = (each for other, each in self._echoes.items() if other.end_s > sound.start_s)
            if all(each.found_s is None for each in since):
                self.late_s = None

    def _mark_echo(self, found: Sequence[_Arrival], due: Sequence[_Arrival]) -> None:
        first = self._tape.count - _FOLLOWED
        powers = self._powers(found, first - _RINGING_FRAMES)
        self._learn_gains(powers, first)
        if due:
            unsure = np.pad(self._powers(due, first - _RINGING_FRAMES), ((_JITTER, _JITTER), (0, 0)))
            powers = powers + sliding_window_view(unsure, 2 * _JITTER + 1, axis=0).max(axis=2)
        echo = _with_ringing(powers) * self._gains
        self._tape.expect_echo(max(first, 0), echo[max(-first, 0) :])

    def _powers(self, arrivals: Sequence[_Arrival], first: int) -> Floats:
        """The (frames, bands) power of these sounds as they would arrive, up to the next `catch_up`."""
        size = window_size(RATE_HZ)
        mixed = np.zeros((_RINGING_FRAMES + _FOLLOWED + _UPDATE_EVERY + 1) * size // 2, np.float32)
        for sound, late_s in arrivals:
            mixed += sound.part(self._tape.time_of(first - 1) - late_s, len(mixed))
        return band_powers(sliding_window_view(mixed, size)[:: size // 2])

    def _learn_gains(self, powers: Floats, first: int) -> None:
        """Learns how loud each band comes back. The median ignores somebody who talks over the sound."""
        skipped = max(-first, 0)
        played = powers[_RINGING_FRAMES + skipped : _RINGING_FRAMES + _FOLLOWED]
        sounding = np.count_nonzero(played.sum(axis=1) > powers.sum(axis=1).max() * 1e-2)
        if sounding >= _SHORTEST_SEARCHED:
            heard, rung = self._tape.bands[rows(first, self._tape.count)], _with_ringing(powers)[skipped:]
            strongest = np.argsort(played, axis=0)[-(sounding // 2) :], np.arange(BANDS)
            self._gains = np.median(heard[strongest] / (rung[strongest] + 1e-12), axis=0)


def _is_near(found_s: float | None, due_s: float) -> bool:
    return found_s is not None and abs(found_s - due_s) < _JITTER * FRAME_S


@cache
def _ringing_matrix() -> Floats:
    """(frames, earlier frames): how much of a frame's power reaches itself and each later one."""
    ago = np.arange(_RINGING_FRAMES, _RINGING_FRAMES + _FOLLOWED + _UPDATE_EVERY)[:, None] - np.arange(
        _RINGING_FRAMES + _FOLLOWED + _UPDATE_EVERY
    )
    kept = 10 ** (-6 * FRAME_S / _DECAY_S)
    ringing = _RINGING * (1 - kept) * kept ** (np.abs(ago) - 1) * ((ago > 0) & (ago <= _RINGING_FRAMES))
    return (ringing + (ago == 0)).astype(np.float32)


def _with_ringing(powers: Floats) -> Floats:
    """Adds the room's ringing to (frames, bands), and drops the first `_RINGING_FRAMES` of lead-in."""
    return _ringing_matrix() @ powers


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
    """Fades both ends in place, because two abrupt edges would match each other."""
    samples[: len(_FADE)] *= _FADE
    samples[-len(_FADE) :] *= _FADE[::-1]
    return samples


def _likeness(match: Floats, place: int) -> float:
    """How far the match at `place` stands out from chance.

    A room rings after a sound and never before it, so chance is measured at slightly shorter delays.
    """
    beside = match.take(np.arange(place + RATE_HZ // 100, place + RATE_HZ // 16), mode="wrap")
    return float(match[place] / (np.sqrt(np.mean(beside**2)) + 0.5 * match.std() + 1e-12))
