"""Test sets for a sound whose errors are other phones. They are made from its `Sound` alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from roarbit_scoring.phonetics.lexicon import CONSONANTS
from roarbit_scoring.phonetics.sounds import Sound
from training.altering import praat
from training.corpus import BRITISH
from training.sets import conditions
from training.sets.clips import Speakers, SpokenWord, clip_of
from training.sets.tokens import Token

_COUNT = 70  # of each corpus
_FEWEST_WORDS_WITH_A_CLUSTER = 3


def _neighbours(before: Sequence[str], after: Sequence[str]) -> tuple[str, ...]:
    """The phones on each side of a place: a consonant, V for any vowel, or # for the word's edge."""
    return tuple(
        "#" if not each else each[0] if each[0] in CONSONANTS else "V" for each in (before[-1:], after)
    )


class ConsonantSets:
    def __init__(self, speakers: Speakers, sound: Sound) -> None:
        self._speakers, self._sound = speakers, sound
        self._adults = [
            each
            for each in speakers.words
            if each.recording.corpus != BRITISH or "R" not in each.pronunciation
        ]
        found = [
            _neighbours(symbols[:at], symbols[at + 1 :])
            for symbols in map(str.split, {token.pronunciation for token in speakers.tokens})
            for at, symbol in enumerate(symbols)
            if symbol == sound.target
        ]
        self._english_neighbours = {
            pair for pair in set(found) if found.count(pair) >= _FEWEST_WORDS_WITH_A_CLUSTER
        }

    def _with_sound(self, tokens: Iterable[Token]) -> list[Token]:
        return [
            each
            for each in tokens
            if len(each.places(self._sound.name)) == 1 and each.says(self._sound.target)
        ]

    def _without_sound(self, tokens: Iterable[Token]) -> list[Token]:
        target = self._sound.target
        return [
            each
            for each in tokens
            if not each.places(self._sound.name) and target not in each.with_neighbours
        ]

    def _twins(self, tokens: Iterable[Token], said: Sequence[str]) -> list[tuple[Token, str]]:
        """Words that lack the sound, each with a pronunciation that has it in place of one of `said`.

        If `said` is empty, the sound is inserted instead.
        """
        twins = []
        for token in self._without_sound(tokens):
            symbols = token.pronunciation.split()
            for at in range(len(symbols) + (not said)):
                before, after = symbols[:at], symbols[at + bool(said) :]
                pair = _neighbours(before, after)
                fits = (
                    symbols[at] in said
                    if said
                    else pair != ("V", "V") and not (before and after and len(symbols) > 4)
                )
                if fits and pair in self._english_neighbours:
                    twins.append((token, " ".join([*before, self._sound.target, *after])))
        return twins

    def right(self, tokens: Iterable[Token], count: int) -> list[SpokenWord]:
        return [clip_of(token, "good") for token in self._speakers.some(self._with_sound(tokens), count)]

    def substituted(self, tokens: Sequence[Token], count: int) -> list[SpokenWord]:
        errors = self._sound.usual_errors
        return [
            clip_of(token, "error", twin, heard=name)
            for name, phones in errors.items()
            for token, twin in self._speakers.some(
                self._twins(tokens, phones.split("|")), count // len(errors)
            )
        ]

    def _rarer_errors(self, count: int) -> Iterator[SpokenWord]:
        for name, sequence in self._sound.kinds["onset"].rivals.items():
            if sequence and name not in self._sound.usual_errors:
                twins = self._twins(self._adults, sequence.split()[-1].split("|"))
                yield from (
                    clip_of(token, "error", twin, heard=name)
                    for token, twin in self._speakers.some(twins, count)
                )

    def _left_out(self, count: int) -> list[SpokenWord]:
        twins = self._speakers.some(self._twins(self._adults, ()), count)
        return [clip_of(token, "error", twin, heard="nothing") for token, twin in twins]

    def _lateral(self, count: int) -> Iterator[SpokenWord]:
        for token in self._speakers.some(self._with_sound(self._adults), count):
            start_s, end_s = token.span_of(self._sound.target)
            vowel_f3_hz = token.recording.neutral_f3_hz
            if vowel_f3_hz > 0:
                samples = praat.lateral(
                    token.samples, start_s, end_s, vowel_f3_hz=vowel_f3_hz, rng=self._speakers.rng
                )
                yield clip_of(token, "error", samples=samples, heard="lateral")

    def _both(self, tokens: Sequence[Token], count: int) -> list[SpokenWord]:
        return self.right(tokens, count) + self.substituted(tokens, count)

    def right_and_wrong(self, count: int) -> list[SpokenWord]:
        return self._both(self._adults, count) + self._left_out(count // 4)

    def sets(self) -> dict[str, Iterable[tuple[str, SpokenWord]]]:
        """The sets by name. Each yields (condition, clip) pairs."""
        speakers, adults = self._speakers, self._adults
        words = [
            *(clip_of(token, "good") for token in speakers.of_each_corpus(self._with_sound(adults), _COUNT)),
            *self.substituted(adults, 2 * _COUNT),
            *self._rarer_errors(_COUNT // 3),
            *self._left_out(_COUNT // 2),
        ]
        sets: dict[str, Iterable[tuple[str, SpokenWord]]] = {
            "words": conditions.everywhere(speakers, words, in_a_childs_voice=4),
            "young-learners": (("quiet", each) for each in self._both(speakers.children, _COUNT // 2)),
        }
        if self._sound.may_be_slushy:
            sets["lateral"] = conditions.everywhere(speakers, self._lateral(_COUNT), in_a_childs_voice=0)
        if self._sound.is_hiss:
            narrow = conditions.at_8_khz(replace(each, expect="") for each in self._both(adults, 15))
            sets["microphones"] = (("8 kHz", each) for each in narrow)
        return sets
