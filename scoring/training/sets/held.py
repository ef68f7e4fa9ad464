"""Real sounds said alone, as they were and drawn out to the lengths that a lesson allows."""

from collections.abc import Iterable

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import Sound
from training.altering import praat
from training.sets import conditions
from training.sets.clips import ADULT_AGE, Speakers, SpokenWord

_LENGTHS_S = (1, 2, 5)
_HOMES = 3
# What each sound counts as, by the part of its file name after the accent. A British "er" has no r-colour.
_HEARD_AS = {"oo": "w", "u": "vowel", "er": "vowel"}
_RHOTIC_VOWEL = "us-er"


def _drawn_out(samples: Floats, seconds: float) -> Floats:
    """Lengthens the sound by stretching its early middle, so that a vowel at its end stays short."""
    power = np.convolve(samples**2, np.ones(320), "same")
    first, last = np.flatnonzero(power > power.max() / 100)[[0, -1]] / RATE_HZ
    start_s, end_s = first + 0.15 * (last - first), first + 0.55 * (last - first)
    added_s = max(seconds - (last - first), 0)
    room = np.pad(samples, (0, round(added_s * RATE_HZ)))  # Praat's output is at most three times its input
    return praat.draw_out(room, start_s, end_s, 1 + added_s / (end_s - start_s))[: len(room)]


def held_sets(speakers: Speakers, sound: Sound) -> dict[str, Iterable[tuple[str, SpokenWord]]]:
    clips = []
    for name, samples in speakers.held.items() if "held" in sound.kinds else ():
        accent, said = name.split("-")
        heard = "r" if name == _RHOTIC_VOWEL else _HEARD_AS.get(said, said)
        if heard == sound.name or heard in sound.kinds["held"].rivals:
            expect = "good" if heard == sound.name else "error"
            clips += [
                SpokenWord(
                    each, sound.alone, expect, accent, ADULT_AGE, heard=heard, note=name, corpus="held"
                )
                for each in (samples, *(_drawn_out(samples, seconds) for seconds in _LENGTHS_S))
            ]
    at_home = conditions.at_home(
        speakers, [*clips, *[each for each in clips if each.expect == "good"] * (_HOMES - 1)]
    )
    return {"held": [*(("quiet", each) for each in clips), *(("home", each) for each in at_home)]}
