"""How well a voice was recorded, as the network hears it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from roarbit_scoring.acoustics.samples import Floats


class Conditions(NamedTuple):
    clarity_db: float
    """The ratio of the direct voice to the room's echo (C50). Sitting nearer raises it."""
    above_noise_db: float
    narrow: float
    """The probability that nothing above 4 kHz came through, as from a Bluetooth headset."""
    filtered: float
    """The probability that a noise suppressor was at work."""
    clipped: float
    """The probability that the voice was far too loud for the microphone."""


_NEAR_THE_PEAK = 0.9
DECIBEL_FIELDS = 2
"""The first this many fields of `Conditions` are in decibels, and the rest are probabilities."""
IDEAL = Conditions(clarity_db=18.0, above_noise_db=34.0, narrow=0.0, filtered=0.0, clipped=0.0)
"""Conditions beyond which a better recording would not make the judge any more accurate."""


def clipping(share: float) -> float:
    """The value of `Conditions.clipped` when this share of the voice's samples were cut off."""
    return float(np.clip((share - 0.1) / 0.15, 0, 1))


def with_measured_clipping(heard: Conditions, voice: Floats) -> Conditions:
    """Corrects the network's estimate of clipping, for which it can mistake a steady hiss.

    Clipping leaves many samples near the peak, which only the waveform shows. So does a hum, so the peak must
    also be at full scale, or the network must agree.
    """
    sizes = np.abs(voice)
    peak = float(np.quantile(sizes, 0.99)) if len(sizes) else 0.0
    flat = clipping(np.count_nonzero(sizes > _NEAR_THE_PEAK * peak) / max(len(sizes), 1))
    return heard._replace(clipped=flat * max(heard.clipped, peak >= _NEAR_THE_PEAK))


def most_helpful(can_tell: Callable[[Conditions], float], conditions: Conditions) -> str:
    """The name of the one condition that it would help most to put right."""
    return max(
        Conditions._fields, key=lambda name: can_tell(conditions._replace(**{name: getattr(IDEAL, name)}))
    )
