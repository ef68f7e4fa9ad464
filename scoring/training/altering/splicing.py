"""Joins pieces of one speaker's real words into words that nobody said, such as "gween" and "thtop".

A network that has heard only real words learns to hear the word that was meant. Right sounds are spliced as
often as wrong ones, so that a join is no sign of an error.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.acoustics.spectra import HOP
from roarbit_scoring.phonetics.lexicon import VOWELS
from training.corpus import TRACK_STEP_S, Phone, Recording, Word, step_of

BLEND_STARTS = ("B", "P", "F", "G", "K", "D", "T", "TH", "SH", "S")
_BEFORE_A_GLIDE = ("W", "L", "UW", "UH", "OW", "AO", "AH", "AA")
_ASPIRATED = ("P", "T", "K")  # their breath already has the colour of the sound that follows
_SHORTEST_DONOR_S = 0.05
_FADE = 64  # samples


class Piece(NamedTuple):
    recording: Recording
    phones: Sequence[Phone]


class _Donor(NamedTuple):
    piece: Piece
    following: str
    starts_word: bool


def join(pieces: Sequence[Piece], text: str = "") -> Recording:
    """Joins one speaker's pieces into a recording of one word, whose stress is later taken from `text`."""
    pieces = [piece for piece in pieces if piece.phones]
    samples, tracks, pulses, phones = np.zeros(_FADE, np.float32), [], [], []
    ramp = np.linspace(0, 1, _FADE, dtype=np.float32)
    for recording, own in pieces:
        first, end = step_of(own[0].start_s), step_of(own[-1].end_s)
        shift_s = (len(samples) // HOP - first) * TRACK_STEP_S
        sound = recording.samples.take(np.arange(first * HOP, end * HOP + _FADE), mode="clip")
        sound[:_FADE] = sound[:_FADE] * ramp + samples[-_FADE:] * ramp[::-1]
        samples = np.concatenate([samples[:-_FADE], sound])
        tracks.append(recording.tracks_hz.take(np.arange(first, end), axis=0, mode="clip"))
        inside = np.searchsorted(recording.pulses_s, np.array([first, end]) * HOP / RATE_HZ)
        pulses.append(recording.pulses_s[slice(*inside)] + np.float32(shift_s))
        phones += [Phone(each.symbol, each.start_s + shift_s, each.end_s + shift_s) for each in own]
    joined = replace(pieces[0].recording, words=[Word(text, phones, [])], samples=samples[:-_FADE])
    joined.tracks_hz, joined.pulses_s = np.concatenate(tracks), np.concatenate(pulses)
    return joined


class Splicer:
    def __init__(self, recordings: Iterable[Recording], rng: np.random.Generator) -> None:
        self._rng = rng
        self._donors: dict[tuple[str, str], list[_Donor]] = defaultdict(list)
        for recording in recordings:
            for word in recording.words:
                for at, (phone, after) in enumerate(zip(word.phones, [*word.symbols[1:], ""], strict=True)):
                    if phone.symbol not in VOWELS and phone.end_s - phone.start_s >= _SHORTEST_DONOR_S:
                        donor = _Donor(Piece(recording, [phone]), after, not at)
                        self._donors[recording.speaker, phone.symbol].append(donor)

    def _one_of(self, donors: Sequence[_Donor]) -> Piece | None:
        return donors[int(self._rng.integers(len(donors)))].piece if donors else None

    def blend(self, recording: Recording, word: Word, consonant: str) -> Recording | None:
        """Puts a consonant before a word: G and "wean" make "gween". None if the speaker has no such one."""
        glide, *rest = word.phones
        after = (*_BEFORE_A_GLIDE, *(["R"] if glide.symbol == "R" or consonant not in _ASPIRATED else []))
        donors = self._donors[recording.speaker, consonant]
        start = self._one_of([each for each in donors if each.starts_word and each.following in after])
        kept_s = min(glide.end_s - glide.start_s, self._rng.uniform(0.04, 0.1))
        phones = [replace(glide, start_s=glide.end_s - kept_s), *rest]
        return join([start, Piece(recording, phones)], word.text) if start else None

    def substitute(self, recording: Recording, word: Word, index: int, consonant: str) -> Recording | None:
        """Replaces the phone at `index` with the speaker's `consonant` from before the same kind of sound."""
        before_vowel = "".join(word.symbols[index + 1 : index + 2]) in VOWELS
        donors = self._donors[recording.speaker, consonant]
        middle = self._one_of([each for each in donors if (each.following in VOWELS) == before_vowel])
        before, after = Piece(recording, word.phones[:index]), Piece(recording, word.phones[index + 1 :])
        return join([before, middle, after], word.text) if middle else None
