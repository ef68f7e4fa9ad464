"""The same clips in another voice, room or microphone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import soxr

from roarbit_scoring.acoustics.samples import RATE_HZ
from training.altering import praat, rooms, suppressors
from training.sets.clips import ADULT_AGE, Speakers, SpokenWord

_NOISE_DOWN_DB = 18


def as_children(
    speakers: Speakers, clips: Iterable[SpokenWord], pitch_hz: float | None = None
) -> Iterator[SpokenWord]:
    """The clips with the pitch and vocal tract of a child aged 5 to 7."""
    for clip in clips:
        age = int(speakers.rng.integers(5, 8))
        tract = (3750 - 100 * (age - 4)) / np.nan_to_num(speakers.vowel_f3_hz[clip.speaker], nan=2700)
        pitch = pitch_hz or speakers.rng.uniform(240, 300)
        samples = praat.as_child(clip.samples, tract=min(tract, 1.45), pitch_hz=pitch, slower=1.2)
        yield replace(clip, samples=samples, age=age)


def at_home(speakers: Speakers, clips: Iterable[SpokenWord]) -> Iterator[SpokenWord]:
    """The clips played through a measured room, with a recorded noise added."""
    rng = speakers.rng
    for clip in clips:
        wet = rooms.in_room(
            np.pad(clip.samples, RATE_HZ // 4), speakers.rooms[rng.integers(len(speakers.rooms))]
        )
        source = speakers.noises[rng.integers(len(speakers.noises))].samples
        noise = rooms.excerpt(source, len(wet), rng)
        level = float(np.linalg.norm(wet)) / np.sqrt(len(clip.samples))
        yield replace(
            clip, samples=rooms.add_noise(wet, noise, level=level, down_db=_NOISE_DOWN_DB), padded=True
        )


def at_8_khz(clips: Iterable[SpokenWord]) -> Iterator[SpokenWord]:
    for clip in clips:
        yield replace(clip, samples=soxr.resample(soxr.resample(clip.samples, RATE_HZ, 8000), 8000, RATE_HZ))


def filtered(clips: Iterable[SpokenWord]) -> Iterator[SpokenWord]:
    for clip in clips:
        yield replace(clip, samples=suppressors.rnnoise(clip.samples))


def everywhere(
    speakers: Speakers, clips: Iterable[SpokenWord], *, in_a_childs_voice: int = 2
) -> Iterator[tuple[str, SpokenWord]]:
    """(condition, clip) pairs, in quiet and at home. One in `in_a_childs_voice` is also made a child's."""
    adults = list(clips)
    shifted = adults[::in_a_childs_voice] if in_a_childs_voice else []
    children = list(as_children(speakers, [each for each in shifted if each.age >= ADULT_AGE]))
    for voice, some in (("", adults), ("child ", children)):
        yield from ((f"{voice}quiet", clip) for clip in some)
        yield from ((f"{voice}home", clip) for clip in at_home(speakers, some))
