"""Slows a brief take into a model to follow: a long start, a slow glide, and the sound held on one note."""

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.signal import butter, sosfilt

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import Floats, to_mono
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.verdict.nearness import nearness

_START_S, _GLIDE_S, _HOLD_S = 0.45, 0.45, 0.95
_STEP_S = 0.02
"""The length of one of the network's frames."""
_STEADY_STEPS, _LEAST_GLIDE_STEPS = 8, 4
_STILL_FAR = 25
_PITCH_RANGE_HZ = (70, 400)
_PITCH_FALL = 0.94
_HUM_HZ, _HUM_HARMONICS = 200, (3, 0.5, 0.1, 0.03, *[0.02] * 5)
_SH_BAND_HZ = (2500, 5000)


def landmarks(scorer: Scorer, sound: str, samples: Floats, rate_hz: int, *, after_stop: bool) -> np.ndarray:
    """Four times: the first sound begins, it is left, the target is reached, and the target is left."""
    heard, step = scorer.network.frames(to_mono(samples, rate_hz)), round(_STEP_S * rate_hz)
    steps = np.arange(min(len(heard.speech), len(samples) // step))
    levels = samples[: len(steps) * step].reshape(-1, step).std(axis=1)
    near = (heard.speech[steps] > 0.5) * np.array(
        [nearness(heard, steps[[at]], heard.speech[[at]], sound_named(sound), None) for at in steps]
    )
    there = near >= 0.88 * near.max()
    there &= levels >= 0.55 * levels[there].max()
    arrives = int(np.convolve(there, np.ones(_STEADY_STEPS), "valid").argmax())
    arrives += int(there[arrives:].argmax())
    ends = arrives + min(_STEADY_STEPS, int(np.append(there, False)[arrives:].argmin()))
    begins = int((levels > (0.6 if after_stop else 0.1) * levels.max()).argmax()) + 1
    leaves = min(np.flatnonzero(near[:arrives] < _STILL_FAR).max(initial=0), arrives - _LEAST_GLIDE_STEPS)
    return np.array([begins, max(begins + 2, leaves), arrives, ends]) * _STEP_S


def hold(samples: Floats, rate_hz: int, marks: np.ndarray, *, alone: bool, glides: bool) -> Floats:
    """Slows the take between the `marks` that `landmarks` gives, and cuts off what follows the target."""
    spans = list(zip(marks, marks[1:], (_START_S, _GLIDE_S, _HOLD_S), strict=False))[0 if glides else -1 :]
    spans = [(start, end, seconds) for start, end, seconds in spans if end > start]
    # Praat's result is at most three times as long as what it is given.
    take = parselmouth.Sound(np.pad(samples, (0, rate_hz)).astype(float), rate_hz)
    manipulation = call(take, "To Manipulation", 0.005, *_PITCH_RANGE_HZ)
    pace, pitch = (call(manipulation, f"Extract {name} tier") for name in ("duration", "pitch"))
    call(pace, "Add point", spans[0][0], 1)
    for start, end, seconds in spans:
        for time_s in (start + 1e-4, end):
            call(pace, "Add point", time_s, seconds / (end - start))
    call([manipulation, pace], "Replace duration tier")
    if call(pitch, "Get number of points"):
        note_hz = call(pitch, "Get mean (curve)", marks[0], marks[-1])
        call(pitch, "Formula", f"{note_hz} * {_PITCH_FALL} ^ ((x - {marks[0]}) / {max(np.ptp(marks), 0.1)})")
        call([manipulation, pitch], "Replace pitch tier")
    slowed = call(manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32)
    first_s, last_s = marks[2] * alone, spans[0][0] + sum(seconds for *_, seconds in spans)
    return slowed[round(first_s * rate_hz) : round(last_s * rate_hz)]


def add_voicing(samples: Floats, rate_hz: int, share: np.ndarray) -> Floats:
    """Adds voicing to a long z, which Kokoro says as an s, and makes the hiss pulse with the voicing.

    `share` is 1 for each sample of the z, and 0 away from it.
    """
    to_go_s = np.arange(len(samples))[::-1] / rate_hz
    phase = 2 * np.pi * np.cumsum(_HUM_HZ * _PITCH_FALL**-to_go_s) / rate_hz
    hum = sum(level * np.cos(number * phase) for number, level in enumerate(_HUM_HARMONICS, 1))
    hiss_level = samples[share == share.max()].std()
    return (samples * (1 + 0.6 * share * np.cos(phase)) + share * hum * hiss_level).astype(np.float32)


def sharpen_sh(samples: Floats, rate_hz: int, share: np.ndarray) -> Floats:
    """Gives a long sh its spectral peak. Kokoro's is as flat as a lateral lisp."""
    peaked = sosfilt(butter(2, _SH_BAND_HZ, "band", fs=rate_hz, output="sos"), samples)
    return (samples + share * (peaked - samples)).astype(np.float32)


def held_share(samples: Floats, rate_hz: int) -> np.ndarray:
    """For each sample that `hold` made: 1 in the held sound, falling to 0 over the glide before it."""
    return np.interp(np.arange(len(samples))[::-1] / rate_hz, (_HOLD_S, _HOLD_S + _GLIDE_S), (1, 0))
