"""Measurements by Praat. Parselmouth is GPL, so only the recipe uses it."""

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.ndimage import median_filter

from roarbit_scoring.samples import RATE_HZ, Floats
from training.corpus import TRACK_STEP_S


def formant_ceiling_hz(pitch_hz: float, age: int | None, sex: str | None) -> float:
    """The band that holds five formants."""
    if age is not None and age <= 12:
        return 7000 if age <= 9 else 6300
    return 5000 if sex == "m" or (sex is None and pitch_hz < 160) else 5500


def measure(samples: Floats, *, age: int | None, sex: str | None) -> tuple[Floats, Floats]:
    """Pitch, F2 and F3 every 10 ms (NaN where unvoiced), and the times of the glottal pulses."""
    sound = parselmouth.Sound(samples.astype(float), RATE_HZ)
    times = (np.arange(int(sound.duration / TRACK_STEP_S) + 1) + 0.5) * TRACK_STEP_S
    pitch = sound.to_pitch(TRACK_STEP_S, 70, 500)
    nearest = np.round((times - pitch.x1) / pitch.dx).astype(int).clip(0, pitch.nx - 1)
    pitch_hz = pitch.selected_array["frequency"][nearest]
    tracks = np.full((len(times), 3), np.nan, np.float32)
    voiced = pitch_hz > 0
    if not voiced.any():
        return tracks, np.zeros(0, np.float32)
    ceiling = formant_ceiling_hz(float(np.median(pitch_hz[voiced])), age, sex)
    formant = sound.to_formant_burg(TRACK_STEP_S, 5, ceiling)
    tracks[:, 0] = pitch_hz
    for number in (2, 3):
        hz = call(formant, "To Matrix", number).values[0]
        tracks[:, number - 1] = np.interp(times, formant.xs(), median_filter(hz, 5))
    tracks[~voiced | (tracks[:, 2] < 500)] = np.nan
    pulses = call([sound, pitch], "To PointProcess (cc)")
    if not call(pulses, "Get number of points"):
        return tracks, np.zeros(0, np.float32)
    return tracks, call(pulses, "To Matrix").values[0].astype(np.float32)
