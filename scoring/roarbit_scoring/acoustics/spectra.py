"""Log-mel frames, as Whisper's encoder expects them but independent of loudness."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.samples import Floats

WINDOW = 400
HOP = 160
BANDS = 80
LOUDEST = 1.25
FILTERS = ROOT / "model" / "mel_filters.npy"
"""librosa's mel filters, which training stores here because importing librosa takes seconds."""
_RANGE_DECADES = 7
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
# Sound more than 48 dB under the peak, and 0.16 s from anything louder, is taken to be silence.
_AUDIBLE_LEVEL = 0.05
_MARGIN_FRAMES = 8


@cache
def _filters() -> Floats:
    return np.load(FILTERS)


def log_mel(samples: Floats) -> Floats:
    """(10 ms frames, bands), an even number of frames. A difference of 1 is 40 dB.

    Frame i is centred 10 (i + 1) ms into the sound, so the network's frame j covers 20 j to 20 (j + 1) ms.
    """
    count = max(len(samples) // (2 * HOP), 1) * 2
    lead = WINDOW // 2 - HOP
    padded = np.zeros(count * HOP + 2 * WINDOW, np.float32)
    padded[lead : lead + len(samples)] = samples
    spectrum = np.fft.rfft(sliding_window_view(padded, WINDOW)[: count * HOP : HOP] * _HANN)
    decades = np.log10((spectrum.real**2 + spectrum.imag**2) @ _filters() + np.float32(1e-20))
    return np.maximum(decades - decades.max(), -_RANGE_DECADES) / 4 + LOUDEST


def audible(mel: Floats) -> slice:
    """The range of 20 ms frames that is loud enough to run the network on."""
    loud = np.flatnonzero(mel.max(axis=1) > _AUDIBLE_LEVEL) // 2
    return slice(
        int(max(loud[0] - _MARGIN_FRAMES, 0)), int(min(loud[-1] + 1 + _MARGIN_FRAMES, len(mel) // 2))
    )
