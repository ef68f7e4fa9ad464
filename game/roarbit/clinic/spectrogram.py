"""A wide-band spectrogram, with the judged sounds marked."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from roarbit.clinic.rendering import render
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import SoundScore

_WIDTH, _HEIGHT, _HEADER = 300, 132, 18
_WINDOW = np.hanning(112)  # 7 ms: short enough to blur a child's harmonics into formants
_FFT = 384
_RANGE_DB = 50
_SHADES = 32
_INK = (42, 27, 84)


def _picture(samples: Floats, top_hz: int) -> bytes:
    emphasised = np.pad(np.diff(samples), len(_WINDOW))
    starts = np.linspace(0, len(samples) - 1, 2 * _WIDTH).astype(int) + len(_WINDOW) // 2
    frames = emphasised[starts[:, None] + np.arange(len(_WINDOW))] * _WINDOW
    power = np.abs(np.fft.rfft(frames, _FFT)[:, : _FFT * top_hz // RATE_HZ]) ** 2
    decibels = 10 * np.log10(power[::2] + power[1::2] + 1e-9)
    darkness = np.clip(1 + (decibels - max(decibels.max(), -40)) / _RANGE_DB, 0, 1) ** 1.5
    picture = Image.fromarray(np.ascontiguousarray((darkness.T[::-1] * (_SHADES - 1)).round(), np.uint8))
    picture.putpalette(np.linspace((255, 255, 255), _INK, _SHADES).astype(np.uint8).tobytes())
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def spectrogram(samples: Floats, sound: str, marks: Sequence[SoundScore]) -> str:
    """An SVG file that needs no other."""
    seconds, top_hz = len(samples) / RATE_HZ, sound_named(sound).spectrogram_top_hz
    return render(
        "spectrogram.svg",
        picture=base64.b64encode(_picture(samples, top_hz)).decode(),
        sound=sound,
        marks=marks,
        seconds=seconds,
        size=(_WIDTH, _HEIGHT, _HEADER),
        x=lambda at_s: round(_WIDTH * min(at_s / seconds, 1), 1),
        y=lambda hz: round(_HEIGHT - (_HEIGHT - _HEADER) * min(hz / top_hz, 1), 1),
    )
