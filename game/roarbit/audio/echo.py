"""Knows what the game has played, and recognises it coming back through the microphone.

The drawing thread calls `played` and `stopped`; the listening thread asks.
"""

from dataclasses import dataclass, replace

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

LATEST_S = 0.75
"""A Bluetooth speaker is 0.3 s late, and the buffers on the way out and in add to that."""
_SHORTEST_S = 0.6
"""A shorter sound counts as this long, so that its late echo is under way before listening starts."""
RING_S = 0.1
_PROBE_S = 0.35
_BAND_HZ = (200, 4000)
_SAME_SOUND = 0.18
"""Peak of the phase-only cross-correlation. Another voice saying the same word stays well under it."""


@dataclass(frozen=True)
class _Played:
    samples: Floats
    start_s: float
    end_s: float


class EchoGuard:
    def __init__(self) -> None:
        self._played: tuple[_Played, ...] = ()

    def played(self, samples: Floats, at_s: float) -> None:
        """16 kHz `samples` have just begun to play."""
        recent = (sound for sound in self._played if sound.end_s > at_s - 10)
        self._played = (*recent, _Played(samples, at_s, at_s + len(samples) / RATE_HZ))

    def stopped(self, samples: Floats, at_s: float) -> None:
        self._played = tuple(
            replace(sound, end_s=min(sound.end_s, at_s)) if sound.samples is samples else sound
            for sound in self._played
        )

    def sounding(self, at_s: float, *, late_s: float = 0.0) -> bool:
        return any(
            sound.start_s <= at_s < max(sound.end_s + late_s, sound.start_s + _SHORTEST_S)
            for sound in self._played
        )

    def echo_until(self, heard: Floats, start_s: float) -> float | None:
        """If `heard` opens with the game's own sound, when that echo is over."""
        probe = heard[: round(_PROBE_S * RATE_HZ)]
        from_s = start_s - LATEST_S
        candidates = [sound for sound in self._played if sound.end_s > from_s and sound.start_s < start_s]
        if not candidates:
            return None
        reference = np.zeros(round(LATEST_S * RATE_HZ) + len(probe), np.float32)
        for sound in candidates:
            offset = round((sound.start_s - from_s) * RATE_HZ)
            part = sound.samples[: round((sound.end_s - sound.start_s) * RATE_HZ)][max(0, -offset) :]
            place = reference[max(0, offset) :][: len(part)]
            place += part[: len(place)]
        likeness, offset = _best_match(reference, probe)
        if likeness < _SAME_SOUND:
            return None
        late_s = LATEST_S - offset / RATE_HZ
        return max(sound.end_s for sound in candidates) + late_s + RING_S


def _best_match(reference: Floats, probe: Floats) -> tuple[float, int]:
    """How alike (0 to 1) and where. GCC-PHAT: only phase counts, so a speaker's colour does not matter."""
    size = 1 << (len(reference) + len(probe)).bit_length()
    cross = np.fft.rfft(reference, size) * np.conj(np.fft.rfft(probe - probe.mean(), size))
    hertz = np.fft.rfftfreq(size, 1 / RATE_HZ)
    band = (hertz >= _BAND_HZ[0]) & (hertz <= _BAND_HZ[1])
    phases = np.where(band, cross / (np.abs(cross) + 1e-12), 0)
    match = np.abs(np.fft.irfft(phases, size)[: len(reference) - len(probe) + 1]) * size / (2 * band.sum())
    return float(match.max()), int(match.argmax())
