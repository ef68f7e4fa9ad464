"""Makes the takes for "which alien said it right?": each word with its F3 as it was, and raised by degrees.

All four takes of a word and voice go through the same resynthesis, so that only the sound differs. A set
ships if our scorer passes the right take and none of the wrong ones, and Praat finds F3 rising from each to
the next. It makes what is missing, so after a new scorer, delete the sets that fail the tests. Run it
with `scoring` on PYTHONPATH.
"""

import argparse
import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

import numpy as np
import soundfile
from voicing.script import VoiceFile
from voicing.studio import make_take

from roarbit.practice import Prompt
from roarbit.practice.content.catalogue import distorted_words
from roarbit.practice.content.speech import distorted_voices, distortion_path
from roarbit.practice.progress.summary import SUBTLEST
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats, to_mono
from roarbit_scoring.acoustics.spectra import HOP
from roarbit_scoring.phonetics.sounds import taught_sounds
from roarbit_scoring.results import GOOD_FROM, Result, Verdict
from training.altering import praat

_SOURCES = 6
_FEWEST_VOICES = 3
_STEP = 1.03
_RIGHT_FROM, _WRONG_UNDER = GOOD_FROM + 18, GOOD_FROM - 18
_BETWEEN_LEVELS = 1.09
"""Each level's F3 over that of the next subtler one."""
_LEAST_RISE = 1.03
_LOUDNESS = 0.08


@dataclass(frozen=True)
class Voice:
    speaker: int
    sex: str
    f3_hz: float
    """Of the speaker's plain vowels."""
    tract: float = 1
    """The factor by which the vocal tract is shortened. It applies only if `pitch_hz` is set."""
    pitch_hz: float = 0


_WOMAN, _MAN = partial(Voice, sex="f", f3_hz=2900), partial(Voice, sex="m", f3_hz=2500)
_OWN = (_WOMAN(0), _MAN(2), _WOMAN(1, tract=1.12, pitch_hz=280), _WOMAN(3), _MAN(4), _WOMAN(5))
_STAND_INS = ((1, 0), (0.9, 130), (1.12, 280), (1.06, 240), (0.93, 110), (0.97, 170))
VOICES = [
    (own, _WOMAN(0, tract=tract, pitch_hz=hz)) for own, (tract, hz) in zip(_OWN, _STAND_INS, strict=True)
]
"""Where a speaker's own sound is too weak, the first speaker's stands in for it, with another pitch."""


def decode(take: bytes) -> Floats:
    return to_mono(*soundfile.read(io.BytesIO(take), dtype="float32"))


def encode(samples: Floats) -> bytes:
    file = io.BytesIO()
    gain = min(_LOUDNESS / samples.std(), 0.85 / np.abs(samples).max())
    soundfile.write(file, samples * gain, RATE_HZ, format="OGG", subtype="OPUS", compression_level=0.9)
    return file.getvalue()


class RightTake:
    """One right take, and where its sound is."""

    def __init__(self, scorer: Scorer, word: Prompt, voice: Voice, samples: Floats) -> None:
        self._scorer, self._word, self._voice, self._samples = scorer, word, voice, samples
        self.result = self._score(samples)

    def _score(self, samples: Floats) -> Result:
        word = self._word
        return self._scorer.score(samples, word.text, sound=word.sound, pronunciation=word.pronunciation)

    def _raised(self, floor_hz: float) -> tuple[bytes, float, float]:
        """The take as it would ship, its score, and its F3 in the sound before the voice is changed."""
        voice, place = self._voice, self.result.sounds[0]
        ceiling_hz = praat.formant_ceiling_hz(0, None, voice.sex)
        samples = praat.raise_f3(
            self._samples, place.start_s, place.end_s, floor_hz=floor_hz, ceiling_hz=ceiling_hz
        )
        tracks, _ = praat.measure(samples, age=None, sex=voice.sex)
        f3_hz = tracks[round(place.start_s * RATE_HZ / HOP) : round(place.end_s * RATE_HZ / HOP), 2]
        if voice.pitch_hz:
            samples = praat.as_child(samples, tract=voice.tract, pitch_hz=voice.pitch_hz, slower=1)
        take = encode(samples)
        lowest_hz = np.percentile(f3_hz[f3_hz > 0], 30) if (f3_hz > 0).any() else np.nan
        return take, self._score(decode(take)).score or np.nan, float(lowest_hz)

    def graded(self) -> list[tuple[bytes, float, float]] | None:
        """The right take, and then the wrong ones from the subtlest to the plainest."""
        right = self._raised(0)
        if not right[1] >= _RIGHT_FROM:
            return None
        floor_hz = right[2] * _STEP**4
        while floor_hz < self._voice.f3_hz * 0.9:
            if self._raised(floor_hz)[1] < _WRONG_UNDER:
                takes = [
                    right,
                    *(self._raised(floor_hz * _BETWEEN_LEVELS**level) for level in range(SUBTLEST)),
                ]
                rising = all(b[2] >= a[2] * _LEAST_RISE and b[1] < _WRONG_UNDER for a, b in pairwise(takes))
                return takes if rising else None
            floor_hz *= _STEP
        return None


@cache
def _take(scorer: Scorer, word: Prompt, speaker: int, number: int) -> Floats:
    part = VoiceFile(distortion_path(word, 0, 0), word.text, speaker, word.pronunciation, [word])
    return decode(make_take(scorer, part, number))


def sources(scorer: Scorer, word: Prompt, voice: Voice) -> Iterator[RightTake]:
    """The takes that pass the scorer. Only even-numbered ones, cut from a phrase, have no stray vowel."""
    takes = (_take(scorer, word, voice.speaker, 2 * number) for number in range(_SOURCES))
    return (
        each
        for take in takes
        if (each := RightTake(scorer, word, voice, take)).result.verdict is Verdict.GOOD
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args()
    scorer, failed = Scorer.load(), []
    for sound in taught_sounds():
        for word in distorted_words(sound):
            for number, voices in enumerate(VOICES):
                paths = [distortion_path(word, number, level) for level in (0, *range(SUBTLEST, 0, -1))]
                if all(path.exists() for path in paths):
                    continue
                graded = (each.graded() for voice in voices for each in sources(scorer, word, voice))
                takes = next(filter(None, graded), None)
                if not takes:
                    continue
                paths[0].parent.mkdir(exist_ok=True)
                for path, (take, _, _) in zip(paths, takes, strict=True):
                    path.write_bytes(take)
                print(word.text, number, *(f"{hz:.0f} Hz: {score:.0f}" for _, score, hz in takes), sep="\t")
            failed += [word.text] * (len(distorted_voices(word)) < _FEWEST_VOICES)
    if failed:
        sys.exit(f"Too few voices passed for: {', '.join(failed)}. Choose other words.")


if __name__ == "__main__":
    main()
