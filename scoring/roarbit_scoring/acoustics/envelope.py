"""The smooth outline of a spectrum by linear prediction, whose bumps are the formants."""

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_FFT = 256
HZ = np.fft.rfftfreq(_FFT, 1 / RATE_HZ)
_PRE_EMPHASIS = 0.94


def order_for(age: float | None) -> int:
    """Two poles for each formant under 8 kHz, and two more. A small child has fewer formants there."""
    return round(float(np.interp(8 if age is None else age, (4, 16), (14, 18))))


def predictors(lags: np.ndarray) -> np.ndarray:
    """Linear prediction from autocorrelations at lags 0 to the order, along the last axis."""
    steps = np.arange(lags.shape[-1] - 1)
    return np.linalg.solve(lags[..., np.abs(np.subtract.outer(steps, steps))], lags[..., 1:, None])[..., 0]


def envelope_db(samples: Floats, order: int) -> np.ndarray:
    """The envelope at each frequency of `HZ`. It does not depend on loudness."""
    window = (samples[1:] - _PRE_EMPHASIS * samples[:-1].astype(float)) * np.hanning(len(samples) - 1)
    lags = np.array([window[lag:] @ window[: len(window) - lag] for lag in range(order + 1)])
    lags[0] = lags[0] * (1 + 1e-5) + 1e-12
    return -20 * np.log10(np.abs(np.fft.rfft([1, *-predictors(lags)], _FFT)))
