"""Tells when a try is clearly in somebody else's voice, such as a parent's."""

from collections.abc import Sequence
from math import exp
from statistics import median
from typing import TYPE_CHECKING

import numpy as np

from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.phones import PHONE_INDEX

if TYPE_CHECKING:
    from roarbit_scoring.acoustics.network import Frames

_VOICED = [PHONE_INDEX[phone] for phone in (*VOWELS, "R", "RC", "RX", "EE", "W", "L")]
_FEWEST_VOICED_FRAMES = 3
FEWEST_USUAL = 10
_OLDEST_UNBROKEN_VOICE = 10
# Limits on `_size`; docs/accuracy.md has the results.
_LARGEST_CHILD = 0.2
_LARGER_THAN_USUAL = 0.19


def voice_of(frames: "Frames") -> tuple[float, ...]:
    """Pitch, and the F3 of this speaker's plain vowels, in Hz. Empty for a hiss, which shows neither."""
    voiced = frames.phones[:, _VOICED].sum(axis=1)
    if voiced.sum() < _FEWEST_VOICED_FRAMES:
        return ()
    pitch, _, f3, f3_share = frames.measures[voiced >= 0.6 * voiced.max()].T
    return tuple(round(exp(median(each.tolist())), 0) for each in (pitch, f3 - f3_share))


def _size(voice: Sequence[float]) -> float:
    """How big the speaker sounds: 0 for a typical child of ten."""
    pitch_hz, vowel_f3_hz = voice
    return float(0.25 * np.log(240 / pitch_hz) + np.log(3200 / vowel_f3_hz))


def is_other_voice(voice: Sequence[float], usual: Sequence[Sequence[float]], *, age: float | None) -> bool:
    """Whether the speaker sounds too big to be the child. `usual` has recent unflagged voices, if any."""
    if not voice:
        return False
    sizes = [_size(each) for each in usual if each]
    if len(sizes) >= FEWEST_USUAL:
        return _size(voice) > median(sizes) + _LARGER_THAN_USUAL
    return age is not None and age <= _OLDEST_UNBROKEN_VOICE and _size(voice) > _LARGEST_CHILD
