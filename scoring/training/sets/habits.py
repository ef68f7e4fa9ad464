"""Test sets for the other ways in which children say an r: after "um", twice, held, or in a phrase."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.lexicon import lookup
from roarbit_scoring.phonetics.sounds import Sound
from training.altering import praat
from training.sets.clips import Speakers, SpokenWord, clip_of
from training.sets.tokens import Token, cut

_CHILD_ERRORS = ((r"\bTH\b", "S"), (r"\bT\b", "K"), (r"\bD\b", "G"), (r"\bF\b", "TH"), (r"\bS\b", "SH"))


def _silence(seconds: float) -> Floats:
    return np.zeros(round(seconds * RATE_HZ), np.float32)


class HabitSets:
    def __init__(
        self, speakers: Speakers, right: Sequence[Token], plain: Sequence[Token], sound: Sound
    ) -> None:
        """`right` are words with an r, and `plain` words with none."""
        self._speakers, self._right, self._plain, self._sound = speakers, right, plain, sound

    def _by_same_speaker(self, token: Token, symbols: Sequence[str]) -> Floats | None:
        """A long saying of these phones in a row by the token's speaker; None if there is none."""
        found = [
            (other.phones[at + len(symbols) - 1].end_s - phone.start_s, phone.start_s, other.recording)
            for other in self._speakers.natives
            if other.recording.speaker == token.recording.speaker
            for at, phone in enumerate(other.phones)
            if [each.symbol for each in other.phones[at : at + len(symbols)]] == list(symbols)
        ]
        if not found:
            return None
        seconds, start_s, recording = max(
            found, key=lambda each: each[0] * self._speakers.rng.uniform(0.6, 1)
        )
        return cut(recording, start_s, start_s + seconds)

    def _after(
        self, token: Token, symbols: Sequence[str], clip: SpokenWord, pause_s: float
    ) -> Iterator[SpokenWord]:
        first = self._by_same_speaker(token, symbols)
        if first is not None:
            joined = np.concatenate([first, _silence(self._speakers.rng.uniform(0, pause_s)), clip.samples])
            yield replace(clip, samples=joined, note=f"{' '.join(symbols)} + {clip.note}")

    def _habits(self) -> Iterator[SpokenWord]:
        """A good r after "a" or "um", drawn out, said twice, or beside another error."""
        for token in self._speakers.some([token for token in self._right if token.only_r], 40):
            clip = clip_of(token, "good")
            yield from self._after(token, ["AH"], clip, 0.05)
            yield from self._after(token, ["AH", "M"], clip, 0.4)
            twice = np.concatenate(
                [clip.samples, _silence(self._speakers.rng.uniform(0.1, 0.5)), clip.samples]
            )
            yield replace(clip, samples=twice, note="twice")
            held = praat.draw_out(clip.samples, *token.span_of("R", "ER"), 3)
            yield replace(clip, samples=held, note="drawn out")
        for said, asked in _CHILD_ERRORS:
            pairs = [(token, token.respelled(said, asked)) for token in self._right]
            for token, twin in self._speakers.some([pair for pair in pairs if pair[1]], 16):
                yield clip_of(token, "good", twin or "")

    def _spoiled(self) -> Iterator[SpokenWord]:
        """Errors that contain an r all the same: "wuh-ring" and "er-wing"."""
        for token in self._speakers.some([t for t in self._right if t.pronunciation.startswith("R ")], 60):
            yield from self._after(token, ["W", "AH"], clip_of(token, "error"), 0.1)
        for token in self._speakers.some([t for t in self._plain if t.pronunciation.startswith("W ")], 60):
            yield from self._after(token, ["ER"], clip_of(token, "error", "R" + token.pronunciation[1:]), 0.1)

    def _sound_alone(self) -> Iterator[SpokenWord]:
        """The vowels of "heard", "hud", "hood", "who'd" and "hoed", drawn out."""
        for token in self._speakers.tokens:
            if token.recording.corpus == "hillenbrand" and token.text in (
                "heard",
                "hud",
                "hood",
                "who'd",
                "hoed",
            ):
                vowel = token.phones[1]
                samples = cut(token.recording, vowel.start_s, vowel.end_s - 0.04)
                samples = praat.draw_out(samples, 0.02, len(samples) / RATE_HZ - 0.02, 3)
                yield clip_of(
                    token,
                    "good" if token.text == "heard" else "error",
                    samples=samples,
                    word=self._sound.alone,
                )

    def _phrases(self) -> Iterator[SpokenWord]:
        """Three to seven words around a clear r, and other phrases said in their place."""
        clips = []
        for token in self._speakers.some(
            [t for t in self._speakers.of_corpora("librispeech") if t.places(self._sound.name)], 220
        ):
            first = max(token.at - int(self._speakers.rng.integers(1, 4)), 0)
            words = token.recording.words[first : token.at + int(self._speakers.rng.integers(2, 5))]
            if sum(symbol in ("R", "ER") for word in words for symbol in word.symbols) == 1 and all(
                lookup(word.text) for word in words
            ):
                samples = cut(
                    token.recording, words[0].phones[0].start_s - 0.03, words[-1].phones[-1].end_s + 0.03
                )
                clips.append(
                    clip_of(token, "good", samples=samples, word=" ".join(word.text for word in words))
                )
        yield from clips
        for clip, other in zip(clips[::2], clips[::-2], strict=False):
            if clip is not other:
                yield replace(clip, word=other.word, expect="other")

    def sets(self) -> dict[str, Iterable[SpokenWord]]:
        return {
            "habits": self._habits(),
            "spoiled": self._spoiled(),
            "sound-alone": self._sound_alone(),
            "phrases": self._phrases(),
        }
