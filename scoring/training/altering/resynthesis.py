"""Changes a real voice: its formants, pitch, timing and vocal-tract length."""

import numba
import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d

from roarbit_scoring.acoustics import envelope
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import HOP

_WINDOW = np.hanning(3 * HOP + 1)[:-1]
_FFT = 640
_HZ = np.fft.rfftfreq(_FFT, 1 / RATE_HZ)
_ORDER = 18
_DELAY = np.exp(-2j * np.pi * _HZ / RATE_HZ)


def _predictors(spectra: np.ndarray) -> np.ndarray:
    """LPC polynomials of pre-emphasised frames."""
    lags = np.fft.irfft(np.abs(spectra * (1 - 0.95 * _DELAY)) ** 2)[:, : _ORDER + 1]
    lags[:, 0] = lags[:, 0] * (1 + 1e-6) + 1e-12
    return np.column_stack([np.ones(len(lags)), -envelope.predictors(lags)])


def _warp_gains(predictors: np.ndarray, old_hz: np.ndarray, new_hz: np.ndarray, top_hz: float) -> np.ndarray:
    envelopes = -np.log(np.abs(np.fft.rfft(predictors, _FFT)))
    gains = np.empty_like(envelopes)
    for at, (outline, old, new) in enumerate(zip(envelopes, old_hz, new_hz, strict=True)):
        low, top = 0.6 * min(old[0], new[0]), max(top_hz, 1.2 * old[1], 1.2 * new[1])
        source_hz = np.interp(_HZ, [0, low, *new, top, _HZ[-1]], [0, low, *old, top, _HZ[-1]])
        # A formant that leaves its neighbour grows weaker.
        dip = np.interp(_HZ, [new[0], new[1], top], [0, 1.2 * np.log(old[1] / new[1]), 0])
        gains[at] = np.interp(source_hz, _HZ, outline) - outline + dip
    return np.exp(gains)


def _pole_gains(predictors: np.ndarray, old_hz: np.ndarray, new_hz: np.ndarray) -> np.ndarray:
    companions = np.tile(np.eye(_ORDER, k=-1), (len(predictors), 1, 1))
    companions[:, 0] = -predictors[:, 1:]
    poles = np.linalg.eigvals(companions).astype(complex)
    rows = np.arange(len(poles))
    distance = np.where(poles.imag > 0, 1500 * (1 - np.abs(poles)), 1e9)
    gains = np.ones((len(poles), len(_HZ)))

    def resonance(pole: np.ndarray) -> np.ndarray:
        response = np.abs((1 - pole[:, None] * _DELAY) * (1 - pole[:, None].conj() * _DELAY))
        return response[:, :1] / response

    for formant in (1, 0):
        off_hz = np.abs(np.angle(poles) * RATE_HZ / (2 * np.pi) - old_hz[:, formant, None])
        nearest = (off_hz + distance).argmin(axis=1)
        distance[rows, nearest] = 1e9
        pole = poles[rows, nearest]
        moved = pole * np.exp(2j * np.pi * (new_hz[:, formant] - old_hz[:, formant]) / RATE_HZ)
        gains *= resonance(moved) / resonance(pole)
    return gains


def move_formants(
    samples: Floats, old_hz: np.ndarray, new_hz: np.ndarray, *, by_poles: bool, top_hz: float
) -> Floats:
    """Moves F2 and F3, given as (10 ms steps, 2), by shifting LPC poles or by warping the envelope.

    There are two methods so that the network cannot learn one method's artefacts as the sign of an error.
    """
    steps = np.flatnonzero(np.abs(new_hz - old_hz).max(axis=1) > 5)
    if not len(steps):
        return samples
    padded = np.pad(samples, (HOP, 4 * HOP))
    frames = sliding_window_view(padded, 3 * HOP)[steps * HOP] * _WINDOW
    spectra = np.fft.rfft(frames, _FFT)
    old, new, predictors = old_hz[steps], new_hz[steps], _predictors(spectra)
    gains = _pole_gains(predictors, old, new) if by_poles else _warp_gains(predictors, old, new, top_hz)
    changed = spectra * gains
    changed *= np.linalg.norm(spectra, axis=1, keepdims=True) / (
        np.linalg.norm(changed, axis=1, keepdims=True) + 1e-12
    )
    differences = (np.fft.irfft(changed)[:, : 3 * HOP] - frames) * _WINDOW / 1.125
    for step, difference in zip(steps, differences, strict=True):
        padded[step * HOP : (step + 3) * HOP] += difference
    return padded[HOP : HOP + len(samples)]


def _lateral_spectrum_db(vowel_f3_hz: float, rng: np.random.Generator) -> np.ndarray:
    """A lateral lisp's spectrum: lower and peakier than an s, as a long front cavity rings like an l."""
    shares = _HZ / vowel_f3_hz
    top_db = rng.uniform(-24, -8)
    level_db = np.interp(
        shares, [0, 0.5, 1, 1.7, 3], [-30, rng.uniform(-24, -12), -7, rng.uniform(-14, -5), top_db]
    )
    for lowest, highest, most_db in ((0.55, 0.8, 12), (0.95, 1.25, 13), (1.35, 1.6, 10), (1.7, 2.1, 8)):
        distance = (shares - rng.uniform(lowest, highest)) / rng.uniform(0.04, 0.16)
        level_db += rng.uniform(0.4, 1) * most_db / (1 + distance**2)
    return level_db


def remake_hiss(
    samples: Floats, steps: slice, *, lateral: float, vowel_f3_hz: float, rng: np.random.Generator
) -> Floats:
    """Replaces a sibilant's noise, and keeps its voicing. `lateral` runs from 0, its own spectrum, to 1."""
    padded = np.pad(samples, (HOP, 4 * HOP))
    starts = np.arange(steps.start, steps.stop) * HOP
    frames = sliding_window_view(padded, 3 * HOP)[starts] * _WINDOW
    spectra = np.fft.rfft(frames, _FFT)
    high = np.clip((_HZ - 700) / 400, 0, 1)
    power = np.abs(spectra) ** 2 + 1e-14
    own_db = 10 * np.log10(uniform_filter1d(power.mean(axis=0), 7))
    shape = high * 10 ** ((lateral * _lateral_spectrum_db(vowel_f3_hz, rng) + (1 - lateral) * own_db) / 20)
    noise = sliding_window_view(rng.standard_normal(len(padded)), 3 * HOP)[starts] * _WINDOW
    hiss = np.fft.rfft(noise, _FFT) * shape
    wet_db = lateral * (rng.uniform(-8, 1) + rng.normal(0, rng.uniform(0, 4), len(starts)))
    gains = np.sqrt(power @ high**2 / np.sum(np.abs(hiss) ** 2, axis=1)) * 10 ** (wet_db / 20)
    changed = spectra * (1 - high) + hiss * gains[:, None]
    differences = (np.fft.irfft(changed)[:, : 3 * HOP] - frames) * _WINDOW / 1.125
    for start, difference in zip(starts, differences, strict=True):
        padded[start : start + 3 * HOP] += difference
    return padded[HOP : HOP + len(samples)]


@numba.njit(fastmath=True)
def _overlap_add(
    samples: Floats, pulses: np.ndarray, source_of: np.ndarray, pitch_factor: float, seed: int
) -> np.ndarray:
    """TD-PSOLA. `source_of[i]` is the input sample that output sample i stands for."""
    np.random.seed(seed)
    out = np.zeros(len(source_of), np.float32)
    at = 0.0
    while at < len(out):
        centre = source_of[int(at)]
        near = np.searchsorted(pulses, centre)
        if 0 < near < len(pulses) and pulses[near] - pulses[near - 1] < RATE_HZ / 65:
            period = pulses[near] - pulses[near - 1]
            centre = pulses[near] if pulses[near] - centre < centre - pulses[near - 1] else pulses[near - 1]
            step = period / pitch_factor * (1 + 0.006 * np.random.randn())
            half = min(period, 1.25 * step)
            gain = np.sqrt(step / half)
        else:
            step = half = 100.0
            gain = 1.0
            centre += np.random.uniform(-30, 30)  # or stretched noise would buzz
        for offset in range(-int(half), int(half) + 1):
            source, target = int(centre) + offset, round(at) + offset
            if 0 <= source < len(samples) and 0 <= target < len(out):
                out[target] += gain * samples[source] * (0.5 + 0.5 * np.cos(np.pi * offset / half))
        at += step
    return out


def shorten_tract(samples: Floats, factor: float) -> Floats:
    """Raises formants and pitch by the factor, and shortens the sound by it."""
    return soxr.resample(samples, round(RATE_HZ * factor, -2), RATE_HZ, quality="MQ")


def change_voice(
    samples: Floats, pulses: Floats, source_steps: np.ndarray, *, tract: float, pitch: float, seed: int
) -> Floats:
    """Multiplies formants by `tract` and pitch by `pitch`. Output step i comes from `source_steps[i]`."""
    count = round(len(source_steps) * HOP * tract)
    source_of = np.interp(np.arange(count) / (HOP * tract) - 0.5, np.arange(len(source_steps)), source_steps)
    return shorten_tract(_overlap_add(samples, pulses, source_of * HOP, pitch / tract, seed), tract)
