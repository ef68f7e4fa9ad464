"""Signs that a recording holds no speech, or cannot be judged fairly."""

from statistics import median

import numpy as np

from roarbit_scoring.acoustics.network import FRAME_SAMPLES, Frames
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.align import Alignment

_FAINTEST = 3e-5  # one step of 16-bit audio
_FEWEST_SPEECH_FRAMES = 5
_MOST_CLIPPED_SHARE = 0.1  # of the speech's samples; mild clipping was part of training
_LEAST_ABOVE_ROOM_DB = 6
_NOISY_UNDER_DB = 18
_LOUD_EDGE_DB = 15  # under the loudest frame
_HANN = np.hanning(FRAME_SAMPLES).astype(np.float32)
_UNDER_4_KHZ, _OVER_4_KHZ = slice(44, 68), slice(92, 140)  # in bins of 50 Hz
_STEADY_DB, _FULL_DB, _EMPTY_DB = 3.5, 18, 45


def is_blank(samples: Floats) -> bool:
    return len(samples) < _FEWEST_SPEECH_FRAMES * FRAME_SAMPLES or float(np.ptp(samples)) < 2 * _FAINTEST


def has_speech(frames: Frames) -> bool:
    return int(np.count_nonzero(frames.speech > 0.5)) >= _FEWEST_SPEECH_FRAMES


def above_room_db(frames: Frames) -> float:
    """How much louder the speech is than the rest; infinite if there is too little of either to tell."""
    power, spoken = frames.power, frames.speech > 0.5
    if not spoken.any() or np.count_nonzero(~spoken) < _FEWEST_SPEECH_FRAMES:
        return np.inf
    return float(10 * np.log10((power[spoken].mean() + 1e-20) / (median(power[~spoken].tolist()) + 1e-20)))


def is_noisy(frames: Frames) -> bool:
    return above_room_db(frames) < _NOISY_UNDER_DB


def recording_fault(frames: Frames) -> str | None:
    """Why nothing in this recording can be judged, whatever was asked."""
    speech = frames.framed[frames.speech > 0.5]
    if _flat_tops(speech) and _piles_up(speech):
        return "clipped: too loud for the microphone"
    if above_room_db(frames) < _LEAST_ABOVE_ROOM_DB:
        return "noisy: the voice is hardly louder than the room"
    return None


def _piles_up(speech: Floats) -> bool:
    """Resampling rounds off flat tops, so look for a pile-up near the extremes, not at them."""
    low, high = np.percentile(speech[:, ::4], [0.5, 99.5])
    margin = 0.04 * (high - low)
    return bool(np.mean((speech > high - margin) | (speech < low + margin)) > _MOST_CLIPPED_SHARE)


def _flat_tops(speech: Floats) -> bool:
    """Whether many frames peak at one level. A steady high voice also lingers near its extremes."""
    peaks = np.sort(np.abs(speech).max(axis=1))
    top = peaks[-max(len(peaks) // 3, 3) :]
    return bool(top[0] > 0.85 * top[-1])


def is_narrow(frames: Frames) -> bool:
    """Whether nothing above 4 kHz came through, as from a telephone or a Bluetooth headset.

    Either that band is empty, or it holds only steady noise while the band under it is full of speech.
    """
    power = np.abs(np.fft.rfft(frames.framed * _HANN)) ** 2
    under, over = (10 * np.log10(power[:, band].mean(axis=1) + 1e-20) for band in (_UNDER_4_KHZ, _OVER_4_KHZ))
    # A click at a cut reaches every band, so the loudest two frames do not count.
    under_peak, over_peak = np.sort(under)[-3], np.sort(over)[-3]
    steady = over_peak - np.median(over) < _STEADY_DB and under_peak - over_peak > _FULL_DB
    return bool(steady or under_peak - over_peak > _EMPTY_DB)


def is_cut_off(frames: Frames, alignment: Alignment) -> bool:
    """Whether the recording starts or ends in mid-speech, with the prompt's outer sound missing."""
    power = frames.power
    last = len(alignment.template.symbols) - 1
    return any(
        frames.speech[frame] > 0.5
        and power[frame] > power.max() * 10 ** (-_LOUD_EDGE_DB / 10)
        and not alignment.was_said(index)
        for frame, index in ((0, 0), (-1, last))
    )
