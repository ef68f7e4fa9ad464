"""Noise suppressors, standing in for the filters that Windows and laptop makers put on a microphone."""

import numpy as np
import soxr
from scipy.ndimage import uniform_filter, uniform_filter1d
from scipy.signal import istft, stft

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_RNNOISE_HZ = 48_000
_RNNOISE_DELAY = 320  # samples at 16 kHz
_SETTLING = RATE_HZ // 5


def rnnoise(samples: Floats) -> Floats:
    """Xiph's recurrent network. It passes speech, and silences a held hiss within a fifth of a second."""
    from pyrnnoise import rnnoise as library

    padded = np.concatenate([np.resize(samples[:800], _SETTLING), samples, samples[-2 * _RNNOISE_DELAY :]])
    wide = soxr.resample(padded * (0.3 / (np.abs(samples).max() + 1e-9)), RATE_HZ, _RNNOISE_HZ, "MQ")
    state = library.create()
    frames = np.split(wide, range(library.FRAME_SIZE, len(wide), library.FRAME_SIZE))
    cleaned = np.concatenate([library.process_mono_frame(state, each)[0] for each in frames])
    library.destroy(state)
    narrow = soxr.resample(cleaned.astype(np.float32) / 32768, _RNNOISE_HZ, RATE_HZ, "MQ")
    return np.resize(narrow[_SETTLING + _RNNOISE_DELAY :], len(samples))


def spectral(samples: Floats, noise: Floats, rng: np.random.Generator) -> Floats:
    """A Wiener filter that knows the noise's mean spectrum, and may also take any steady sound for noise."""
    padding = (0, max(512 - len(samples), 0))
    spectra, of_noise = (stft(np.pad(each, padding), nperseg=320)[2] for each in (samples, noise))
    power = uniform_filter(np.abs(spectra) ** 2, (int(rng.integers(1, 9)), 2))
    believed = np.mean(np.abs(of_noise) ** 2, axis=1, keepdims=True) * rng.uniform(1, 4)
    if rng.random() < 0.5:
        lag = int(rng.integers(15, 50))
        earlier = np.pad(power, ((0, 0), (lag, 0)))[:, : power.shape[1]]
        believed = believed + uniform_filter1d(np.minimum(power, 2 * earlier), 9, axis=0)
    gains = np.clip(1 - believed / (power + 1e-20), 10 ** (-rng.uniform(15, 45) / 20), 1)
    return istft(spectra * gains, nperseg=320)[1][: len(samples)].astype(np.float32)
