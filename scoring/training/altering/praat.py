"""Measurement and resynthesis by Praat. Parselmouth is GPL, so only the recipe uses it."""

from collections.abc import Sequence

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.ndimage import median_filter, uniform_filter1d

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from training.corpus import TRACK_STEP_S


def formant_ceiling_hz(pitch_hz: float, age: int | None, sex: str | None) -> float:
    """The top of the band that holds this speaker's first five formants."""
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


def _samples(sound: parselmouth.Sound) -> Floats:
    return sound.resample(RATE_HZ).values[0].astype(np.float32)


def as_child(samples: Floats, *, tract: float, pitch_hz: float, slower: float) -> Floats:
    """Changes the voice with Praat, which shares no code with the change of voice used in training."""
    sound = parselmouth.Sound(np.pad(samples, 800).astype(float), RATE_HZ)
    return _samples(call(sound, "Change gender", 70, 500, tract, pitch_hz, 1.0, slower))


def draw_out(samples: Floats, start_s: float, end_s: float, factor: float) -> Floats:
    manipulation = call(parselmouth.Sound(samples.astype(float), RATE_HZ), "To Manipulation", 0.01, 70, 500)
    tier = call(manipulation, "Extract duration tier")
    for time_s, value in ((start_s - 0.001, 1), (start_s, factor), (end_s, factor), (end_s + 0.001, 1)):
        call(tier, "Add point", time_s, value)
    call([manipulation, tier], "Replace duration tier")
    return _samples(call(manipulation, "Get resynthesis (overlap-add)"))


def _with_formants(samples: Floats, formulas: Sequence[str], ceiling_hz: float) -> Floats:
    """Applies Praat formulas to the formants by source-filter resynthesis. Sound over the ceiling is kept."""
    sound = parselmouth.Sound(samples.astype(float), RATE_HZ)
    low = sound.resample(2 * ceiling_hz)
    lpc = call(low, "To LPC (burg)", 10, 0.025, 0.005, 50)
    formant = call(lpc, "To Formant (keep all)")
    for formula in formulas:
        call(formant, "Formula (frequencies)", formula)
    source = call([low, lpc], "Filter (inverse)")
    moved = _samples(call([source, call(formant, "To LPC", 2 * ceiling_hz)], "Filter", "no"))
    moved, kept = (np.pad(each, (0, 8))[: len(samples)] for each in (moved, _samples(low)))
    loudness = [np.sqrt(uniform_filter1d(each.astype(float) ** 2, 480).clip(1e-12)) for each in (kept, moved)]
    return (moved * loudness[0] / loudness[1] + samples - kept).astype(np.float32)


def raise_f3(samples: Floats, start_s: float, end_s: float, *, floor_hz: float, ceiling_hz: float) -> Floats:
    """Raises F3 to at least `floor_hz` in and around this stretch."""
    near = f"x > {start_s - 0.12} and x < {end_s + 0.12}"
    floors = ((4, floor_hz + 450), (3, floor_hz))
    formulas = [f"if row = {number} and {near} then max(self, {hz}) else self fi" for number, hz in floors]
    return _with_formants(samples, formulas, ceiling_hz)


def lateral(
    samples: Floats, start_s: float, end_s: float, *, vowel_f3_hz: float, rng: np.random.Generator
) -> Floats:
    """Imitates a lateral lisp. It shares no code with the imitation used in training.

    The sibilant's own noise is whitened, and then filtered through the resonances of an l.
    """
    sound = parselmouth.Sound(samples.astype(float), RATE_HZ)
    source = call([sound, call(sound, "To LPC (burg)", 16, 0.025, 0.005, 8000)], "Filter (inverse)")
    hiss = np.zeros(len(samples))
    for share, width_hz, gain in ((0.65, 250, 0.4), (1.1, 300, 1), (1.5, 450, 0.8), (1.95, 700, 0.6)):
        centre_hz = share * vowel_f3_hz * rng.uniform(0.92, 1.08)
        ringing = _samples(call(source, "Filter (one formant)", centre_hz, width_hz))[: len(samples)]
        hiss += gain * rng.uniform(0.6, 1.4) * ringing / ringing.std()
    voicing = _samples(call(sound, "Filter (pass Hann band)", 0, 700, 200))[: len(samples)]
    hiss = np.diff(hiss, prepend=0)
    loudness = [
        np.sqrt(uniform_filter1d(each.astype(float) ** 2, 320).clip(1e-12))
        for each in (samples - voicing, hiss)
    ]
    times = np.arange(len(samples)) / RATE_HZ
    hissing = uniform_filter1d(np.diff(samples, prepend=0) ** 2, 160) > 0.5 * uniform_filter1d(
        samples**2, 160
    )
    beyond_s = np.maximum(start_s - times, times - end_s)  # phone times are loose; no plain s may remain
    inside = uniform_filter1d(((beyond_s < 0.005) | (hissing & (beyond_s < 0.05))).astype(float), 160)
    return (samples + inside * (voicing + 0.7 * hiss * loudness[0] / loudness[1] - samples)).astype(
        np.float32
    )


def towards(
    samples: Floats,
    start_s: float,
    end_s: float,
    *,
    degree: float,
    to_hz: tuple[float, float],
    ceiling_hz: float,
) -> Floats:
    """Moves F2 and F3 of this stretch towards `to_hz`, from not at all at 0 to all the way at 1."""
    near = f"{degree} * max(0, min(1, min(x - {start_s - 0.06}, {end_s + 0.06} - x) / 0.06))"
    formulas = [
        f"if row = {number} then self + {near} * ({hz} - self) else self fi"
        for number, hz in zip((2, 3), to_hz, strict=True)
    ]
    return _with_formants(samples, formulas, ceiling_hz)


def seed_praat(number: int) -> None:
    """Makes Praat's resynthesis repeatable. `number` must be 1 or more."""
    parselmouth.praat.run(f"random_initializeWithSeedUnsafelyButPredictably({number})")
