"""MFCC, PLP and LPCC with the settings of Yeung et al. (2017), section 3.1."""

from functools import cache

import librosa
import numpy as np
import scipy.fft
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from roarbit_scoring.acoustics.envelope import predictors
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

FEATURES = ("mfcc", "plp", "lpcc")
COEFFICIENTS = 12  # the 0th is dropped; also the order of the linear prediction
_RATE_HZ = 8000
_WINDOW, _SHIFT, _FFT = 200, 80, 256  # 25 ms and 10 ms
_PRE_EMPHASIS = 0.97
_FILTERS = 23
_LIFTER = 1 + 22 / 2 * np.sin(np.pi * np.arange(1, COEFFICIENTS + 1) / 22)
_FLOOR = 1e-8  # of the loudest frame's power, so that digital silence has a spectrum


@cache
def _mel_filters() -> np.ndarray:
    return librosa.filters.mel(sr=_RATE_HZ, n_fft=_FFT, n_mels=_FILTERS, htk=True, norm=None).T


@cache
def _equal_loudness() -> np.ndarray:
    """The equal-loudness curve of Hermansky (1990), at the filters' centres."""
    squared = librosa.mel_frequencies(_FILTERS + 2, fmax=_RATE_HZ / 2, htk=True)[1:-1] ** 2
    return (squared / (squared + 1.6e5)) ** 2 * (squared + 1.44e6) / (squared + 9.61e6)


def all_pole_cepstra(power: np.ndarray) -> np.ndarray:
    """Cepstral coefficients 1 to 12 of the all-pole model of each row, a one-sided power spectrum."""
    predictor = predictors(scipy.fft.irfft(power)[:, : COEFFICIENTS + 1])
    cepstra = predictor.copy()
    for n in range(1, COEFFICIENTS):
        cepstra[:, n] += (cepstra[:, :n] * predictor[:, n - 1 :: -1]) @ np.arange(1, n + 1) / (n + 1)
    return cepstra


def cepstra(samples: Floats) -> Floats:
    """(10 ms frames, `FEATURES`, 12) of 16 kHz samples. Frame i is centred at 10 i + 5 ms."""
    low = soxr.resample(samples - samples.mean(), RATE_HZ, _RATE_HZ).astype(float)
    low[1:] -= _PRE_EMPHASIS * low[:-1]
    frames = sliding_window_view(np.pad(low, (_WINDOW - _SHIFT) // 2), _WINDOW)[::_SHIFT]
    power = np.abs(scipy.fft.rfft(frames * np.hamming(_WINDOW), _FFT)) ** 2
    power += _FLOOR * power.max() + 1e-30
    bands = power @ _mel_filters()
    mfcc = scipy.fft.dct(np.log(bands), norm="ortho")[:, 1 : COEFFICIENTS + 1]
    loudness = np.pad(np.cbrt(bands * _equal_loudness()), ((0, 0), (1, 1)), mode="edge")
    stacked = np.stack([mfcc, all_pole_cepstra(loudness), all_pole_cepstra(power)], axis=1)
    return (stacked * _LIFTER).astype(np.float32)
