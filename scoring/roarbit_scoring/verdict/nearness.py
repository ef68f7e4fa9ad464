"""How near a sound came to the target, from 0 to 100. It guides a child, and has no say in a verdict.

The score changes abruptly at the pass line, because the network is sure on either side of it. Where the sound
has a formant to aim for, nearness follows that formant instead, which moves as evenly as the tongue does.
"""

import numpy as np

from roarbit_scoring.acoustics.network import F3, F3_SHARE, Frames
from roarbit_scoring.acoustics.samples import Floats, Indices
from roarbit_scoring.alignment.templates import members
from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.sounds import Formants, Sound

_ODDS_RANGE = (-8.0, 3.0)  # log odds of the target, at a plain substitute and at a clear target
_SOFTNESS = 0.05  # frames of low F3 weigh most; picking the lowest alone would make nearness jump
_SHOWS_F3 = members(" ".join(VOWELS) + " R RC RX EE W L Y")  # the sounds whose F3 shows the tongue


def _by_formant(
    frames: Frames, span: Indices, weights: Floats, formants: Formants, age: float | None
) -> float:
    shares = frames.measures[span, F3_SHARE]
    if norm_hz := formants.child_norm_hz(age):  # unlike a guess from the voice, pitch cannot sway it
        shares = (shares + frames.measures[span, F3] - np.log(norm_hz / formants.f3_share)) / 2
    weights = weights * np.exp((shares.min() - shares) / _SOFTNESS)
    weights /= weights.sum()
    shows_f3 = weights @ (frames.phones[span] @ _SHOWS_F3 / (frames.speech[span] + 1e-3))
    return min(2 * shows_f3, 1) * np.interp(np.exp(weights @ shares), formants.nearness_shares, (100, 0))


def nearness(frames: Frames, span: Indices, presence: Floats, sound: Sound, age: float | None) -> float:
    """`presence` is how far each frame of `span` belongs to the attempt at the sound, right or wrong."""
    weights = presence**2 + np.float32(1e-6)
    if sound.formants:
        return round(float(_by_formant(frames, span, weights, sound.formants, age)), 1)
    right = frames.phones[span] @ members(sound.target) / (frames.speech[span] + 0.01)
    odds = np.average(np.log((right + 1e-5) / (1.001 - right)), weights=weights)
    return round(float(np.interp(odds, _ODDS_RANGE, (0, 100))), 1)
