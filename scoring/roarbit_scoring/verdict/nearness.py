"""How near a sound came to the target, from 0 to 100. It guides a child, and has no say in a verdict.

A verdict is a cliff, because the network is sure on either side of it. Where the sound has a formant to aim
for, nearness follows that formant instead, which moves as evenly as the tongue does.
"""

import numpy as np

from roarbit_scoring.acoustics.network import F3, F3_SHARE, Frames
from roarbit_scoring.acoustics.samples import Indices
from roarbit_scoring.alignment.templates import members
from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.phones import SILENCE
from roarbit_scoring.phonetics.sounds import Formants, Sound

_ODDS_RANGE = (-8.0, 3.0)  # log odds of the target, at a plain substitute and at a clear target
_OPEN = members(" ".join(VOWELS) + " R RC RX EE W L Y")  # the sounds whose F3 shows the tongue


def _by_formant(frames: Frames, centre: Indices, formants: Formants, age: float | None) -> float:
    f3, share = frames.measures[centre][:, [F3, F3_SHARE]].mean(axis=0).tolist()
    if norm_hz := formants.child_norm_hz(age):  # which, unlike a guess from the voice, no pitch can sway
        share = (share + f3 - np.log(norm_hz / formants.f3_share)) / 2
    nearest, farthest = formants.nearness_shares
    phones = frames.phones[centre].mean(axis=0)
    is_open = min(2 * phones @ _OPEN / (1.001 - phones @ members(SILENCE)), 1)
    return is_open * np.interp(np.exp(share), (nearest, farthest), (100, 0))


def nearness(frames: Frames, centre: Indices, sound: Sound, age: float | None) -> float:
    """Of the frames at the centre of the sound."""
    if sound.formants:
        return round(float(_by_formant(frames, centre, sound.formants, age)), 1)
    right = frames.phones[centre] @ members(sound.target)
    return round(
        float(np.interp(np.mean(np.log((right + 1e-5) / (1.001 - right))), _ODDS_RANGE, (0, 100))), 1
    )
