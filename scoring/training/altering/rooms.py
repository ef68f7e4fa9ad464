"""Rooms, noise and microphones."""

from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_ROOMS_FOR_REPORTS = ("living-room", "arroyo-house")
_EARLY = RATE_HZ // 20


def measured_rooms(work: Path, *, for_reports: bool) -> list[Floats]:
    """The measured room responses. Two houses are kept for reports, and the rest train and calibrate."""
    files = sorted((work / "rooms").iterdir())
    responses = [
        soundfile.read(file, dtype="float32")[0]
        for file in files
        if file.stem.startswith(_ROOMS_FOR_REPORTS) == for_reports
    ]
    return [each[max(np.abs(each).argmax() - 32, 0) :] / np.linalg.norm(each) for each in responses]


def clarity_db(response: Floats) -> float:
    """C50: the energy in the first 50 ms of a room's response, which helps a listener, over the rest."""
    early, late = np.split(response**2, [_EARLY])
    return float(10 * np.log10(early.sum() / (late.sum() + 1e-9)))


def in_room(samples: Floats, response: Floats) -> Floats:
    return fftconvolve(samples, response[: len(samples)])[: len(samples)]


def simulated_room(rng: np.random.Generator) -> Floats:
    """A random room response: the direct sound, echoes that thicken, and a tail whose treble dies first."""
    decay_s, direct_db = np.exp(rng.uniform(np.log(0.2), np.log(1.1))), rng.uniform(-14, 9)
    times = np.arange(int(decay_s * RATE_HZ)) / RATE_HZ
    density = np.clip((times / rng.uniform(0.01, 0.07)) ** 2, 0.02, 1) * (times > rng.uniform(0.001, 0.008))
    echoes = rng.standard_normal(len(times)) * (rng.random(len(times)) < density) / np.sqrt(density + 1e-9)
    hz, centres_hz = np.linspace(0, 8000, 65), [250, 1000, 3000, 7000]
    decays_s = decay_s * np.geomspace(rng.uniform(0.8, 1.3), rng.uniform(0.4, 1), len(centres_hz))
    response = np.sum(
        [
            _filter(
                echoes.astype(np.float32),
                hz,
                20 * np.log10(np.interp(hz, centres_hz, band) + 1e-6) + rng.normal(0, 2),
            )
            * 10 ** (-3 * times / band_decay_s)
            for band, band_decay_s in zip(np.eye(len(centres_hz)), decays_s, strict=True)
        ],
        axis=0,
    )
    response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
    response[0] += 1
    return response.astype(np.float32)


def _filter(samples: Floats, hz: np.ndarray, gain_db: np.ndarray) -> Floats:
    size = -(-len(samples) // 2048) * 2048
    gains = 10 ** (np.interp(np.fft.rfftfreq(size, 1 / RATE_HZ), hz, gain_db) / 20)
    filtered = np.fft.irfft(np.fft.rfft(samples, size) * gains.astype(np.float32))
    return filtered[: len(samples)].astype(np.float32, copy=False)


def hiss(count: int, rng: np.random.Generator) -> Floats:
    """Random noise with a slope between white and brown."""
    hz = np.geomspace(50, 8000, 9)
    gain_db = -rng.uniform(0, 6) * np.log2(hz) + rng.normal(0, 2, len(hz))
    return _filter(rng.standard_normal(count, np.float32), hz, gain_db - gain_db.max())


def coloured(noise: Floats, rng: np.random.Generator) -> Floats:
    """The noise with some pitches made louder and others fainter, at random."""
    hz = np.geomspace(100, 8000, 10)
    return _filter(noise, hz, rng.normal(0, rng.uniform(0, 6), len(hz)))


def excerpt(noise: Floats, count: int, rng: np.random.Generator) -> Floats:
    return noise.take(np.arange(count) + rng.integers(len(noise)), mode="wrap")


def add_noise(samples: Floats, noise: Floats, *, level: float, down_db: float) -> Floats:
    """Adds the noise `down_db` below the RMS `level`."""
    return samples + noise * np.float32(level * 10 ** (-down_db / 20) / (noise.std() + 1e-9))


def microphone(samples: Floats, rng: np.random.Generator, *, top_hz: float) -> Floats:
    """Applies a random frequency response, sometimes with no bass, and with nothing above `top_hz`."""
    hz = np.concatenate([[0], np.geomspace(80, 8000, 120)])
    knots = np.geomspace(100, 8000, 8)
    gain_db = np.interp(hz, knots, rng.normal(0, 3, 8) + rng.normal(0, 1.3) * np.log2(knots / 1000))
    if rng.random() < 0.3:
        gain_db -= 10 * np.log10(1 + (rng.uniform(80, 400) / (hz + 1)) ** 4)
    return _filter(samples, hz, gain_db * rng.uniform(0, 1.2) - np.clip((hz - top_hz) * 0.3, 0, 90))
