"""A wide-band spectrogram, with the judged sounds marked."""

import base64
import io
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from roarbit.clinic.rendering import render
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import SoundScore

_WIDTH, _HEIGHT, _HEADER = 300, 132, 18
_WINDOW_S = 0.007  # short enough to blur a child's harmonics into formants
_FFT_S = 0.024
_RANGE_DB = 50
_SHADES = 32
_INK = (42, 27, 84)


def _picture(samples: Floats, rate_hz: int, top_hz: int) -> bytes:
    window, size = np.hanning(round(_WINDOW_S * rate_hz)), round(_FFT_S * rate_hz)
    emphasised = np.pad(np.diff(samples), len(window))
    starts = np.linspace(0, len(samples) - 1, 2 * _WIDTH).astype(int) + len(window) // 2
    frames = emphasised[starts[:, None] + np.arange(len(window))] * window
    power = np.abs(np.fft.rfft(frames, size)[:, : size * top_hz // rate_hz]) ** 2
    decibels = 10 * np.log10(power[::2] + power[1::2] + 1e-9)
    darkness = np.clip(1 + (decibels - max(decibels.max(), -40)) / _RANGE_DB, 0, 1) ** 1.5
    picture = Image.fromarray(np.ascontiguousarray((darkness.T[::-1] * (_SHADES - 1)).round(), np.uint8))
    picture.putpalette(np.linspace((255, 255, 255), _INK, _SHADES).astype(np.uint8).tobytes())
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def spectrogram(samples: Floats, rate_hz: int, sound: str, marks: Sequence[SoundScore]) -> str:
    """The spectrogram as a self-contained SVG file."""
    seconds, top_hz = len(samples) / rate_hz, min(sound_named(sound).spectrogram_top_hz, rate_hz // 2)
    return render(
        "spectrogram.svg",
        picture=base64.b64encode(_picture(samples, rate_hz, top_hz)).decode(),
        sound=sound,
        marks=marks,
        seconds=seconds,
        ticks_khz=range(0, math.ceil(top_hz / 1000), math.ceil(top_hz / 5000))[1:],
        size=(_WIDTH, _HEIGHT, _HEADER),
        x=lambda at_s: round(_WIDTH * min(at_s / seconds, 1), 1),
        y=lambda hz: round(_HEIGHT - (_HEIGHT - _HEADER) * min(hz / top_hz, 1), 1),
    )
