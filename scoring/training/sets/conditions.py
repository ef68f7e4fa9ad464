"""The same clips in another voice, room or microphone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import soxr

from roarbit_scoring.acoustics.samples import RATE_HZ
from training.altering import praat, rooms
from training.sets.clips import Clip, Speakers

_NOISE_DOWN_DB = 15


def as_children(speakers: Speakers, clips: Iterable[Clip], pitch_hz: float | None = None) -> Iterator[Clip]:
    """With the pitch and vocal tract of ages 5 to 7."""
    for clip in clips:
        age = int(speakers.rng.integers(5, 8))
        tract = (3750 - 100 * (age - 4)) / np.nan_to_num(speakers.vowel_f3_hz[clip.speaker], nan=2700)
        pitch = pitch_hz or speakers.rng.uniform(240, 300)
        samples = praat.as_child(clip.samples, tract=min(tract, 1.45), pitch_hz=pitch, slower=1.2)
        yield replace(clip, samples=samples, age=age)


def in_a_noisy_room(speakers: Speakers, clips: Iterable[Clip]) -> Iterator[Clip]:
    rng = speakers.rng
    for clip in clips:
        wet = rooms.in_room(
            np.pad(clip.samples, RATE_HZ // 4), speakers.rooms[rng.integers(len(speakers.rooms))]
        )
        source = speakers.noises[rng.integers(len(speakers.noises))].samples
        noise = rooms.hiss(len(wet), rng) if rng.random() < 0.5 else rooms.excerpt(source, len(wet), rng)
        level = float(np.linalg.norm(wet)) / np.sqrt(len(clip.samples))
        yield replace(
            clip, samples=rooms.add_noise(wet, noise, level=level, down_db=_NOISE_DOWN_DB), padded=True
        )


def at_8_khz(clips: Iterable[Clip]) -> Iterator[Clip]:
    for clip in clips:
        yield replace(clip, samples=soxr.resample(soxr.resample(clip.samples, RATE_HZ, 8000), 8000, RATE_HZ))
