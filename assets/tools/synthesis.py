"""The building blocks of the sound effects: notes, glides, noise and babble."""

import numpy as np
from scipy import signal

RATE_HZ = 22_050
_VOWELS = {"oo": (340, 900), "ee": (300, 2600), "o": (560, 950), "i": (450, 2100)}
"""The first two formants, in Hz."""


def _times(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE_HZ)) / RATE_HZ


def shaped(sound: np.ndarray, decay: float) -> np.ndarray:
    share = np.linspace(0, 1, len(sound))
    return sound * np.minimum(1, np.arange(len(sound)) / 90) * np.exp(-decay * share) * (1 - share**4)


def bell(semitones: float, seconds: float = 0.35) -> np.ndarray:
    """A soft mallet note, counted from the C above middle C."""
    phase = 2 * np.pi * 523.25 * 2 ** (semitones / 12) * _times(seconds)
    return shaped(np.sin(phase) + 0.3 * shaped(np.sin(4 * phase), 12) + 0.15 * np.sin(2 * phase), 4)


def glide(from_hz: float, to_hz: float, seconds: float) -> np.ndarray:
    return shaped(signal.chirp(_times(seconds), from_hz, seconds, to_hz, "logarithmic", phi=-90), 2)


def air(low_hz: float, high_hz: float, seconds: float) -> np.ndarray:
    noise = np.random.default_rng(0).normal(size=len(_times(seconds)))
    band = signal.sosfilt(signal.butter(2, (low_hz, high_hz), "band", fs=RATE_HZ, output="sos"), noise)
    return band / np.abs(band).max() * np.hanning(len(band))


def run(gap_s: float, *notes: np.ndarray) -> np.ndarray:
    """Each note starts `gap_s` after the one before."""
    gap = round(gap_s * RATE_HZ)
    mixed = np.zeros(max(index * gap + len(note) for index, note in enumerate(notes)))
    for index, note in enumerate(notes):
        mixed[index * gap :][: len(note)] += note
    return mixed


def babble(syllable: str, rise: float) -> np.ndarray:
    """A hummed start and a vowel. It has no consonant, so it can never model a sound wrongly."""
    vowel = next(formants for letters, formants in _VOWELS.items() if letters in syllable)
    times = _times(0.12 + 0.035 * len(syllable))
    pitch = 210 * (1 + rise * times / times[-1]) * (1 + 0.04 * np.sin(2 * np.pi * 11 * times))
    buzz = signal.sawtooth(2 * np.pi * np.cumsum(pitch) / RATE_HZ)
    hum, *formants = (signal.lfilter(*signal.iirpeak(hz, 6, RATE_HZ), buzz) for hz in (250, *vowel))
    opened = np.clip(times / 0.03 - 1, 0, 1)
    return np.pad(shaped(hum * (1 - opened) / 2 + sum(formants) * opened, 0.8), (0, RATE_HZ // 14))
