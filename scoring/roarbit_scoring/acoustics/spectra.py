"""Log-mel frames, as Whisper's encoder expects them but independent of loudness."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roarbit_scoring.acoustics.samples import Floats

WINDOW = 400
HOP = 160
_RANGE_DECADES = 7
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def log_mel(samples: Floats, filters: Floats) -> Floats:
    """(10 ms frames, bands), an even number of frames. `filters` is (201, bands).

    Frame i is centred 10 (i + 1) ms into the sound, so the network's frame j covers 20 j to 20 (j + 1) ms.
    """
    count = max(len(samples) // (2 * HOP), 1) * 2
    lead = WINDOW // 2 - HOP
    padded = np.zeros(count * HOP + 2 * WINDOW, np.float32)
    padded[lead : lead + len(samples)] = samples - samples.mean()
    spectrum = np.fft.rfft(sliding_window_view(padded, WINDOW)[: count * HOP : HOP] * _HANN)
    decades = np.log10((spectrum.real**2 + spectrum.imag**2) @ filters + np.float32(1e-20))
    return np.maximum(decades - decades.max(), -_RANGE_DECADES) / 4 + 1.25
