"""Sets for a sound whose errors are other phones. They need nothing but its `Sound`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.lexicon import CONSONANTS
from roarbit_scoring.phonetics.sounds import Sound
from training.altering import praat
from training.sets import conditions
from training.sets.clips import Clip, Speakers, clip_of
from training.sets.tokens import Token

_COUNT = 500
_FEWEST_WORDS_WITH_A_CLUSTER = 3


def _neighbours(before: Sequence[str], after: Sequence[str]) -> tuple[str, ...]:
    """A consonant, V for any vowel, or # for the word's edge."""
    return tuple(
        "#" if not each else each[0] if each[0] in CONSONANTS else "V" for each in (before[-1:], after)
    )


class ConsonantSets:
    def __init__(self, speakers: Speakers, sound: Sound) -> None:
        self._speakers, self._sound = speakers, sound
        self._adults = [
            *speakers.natives,
            *(each for each in speakers.british if "R" not in each.pronunciation),
        ]
        found = [
            _neighbours(symbols[:at], symbols[at + 1 :])
            for symbols in map(str.split, {token.pronunciation for token in speakers.tokens})
            for at, symbol in enumerate(symbols)
            if symbol == sound.target
        ]
        self._english = {pair for pair in set(found) if found.count(pair) >= _FEWEST_WORDS_WITH_A_CLUSTER}

    def _with(self, tokens: Iterable[Token]) -> list[Token]:
        return [
            each
            for each in tokens
            if len(each.places(self._sound.name)) == 1 and each.says(self._sound.target)
        ]

    def _without(self, tokens: Iterable[Token]) -> list[Token]:
        target = self._sound.target
        return [
            each
            for each in tokens
            if not each.places(self._sound.name) and target not in each.with_neighbours
        ]

    def _twins(self, tokens: Iterable[Token], said: Sequence[str]) -> list[tuple[Token, str]]:
        """Each word, and how it would be with the sound in place of one of `said`, or else put in."""
        twins = []
        for token in self._without(tokens):
            symbols = token.pronunciation.split()
            for at in range(len(symbols) + (not said)):
                before, after = symbols[:at], symbols[at + bool(said) :]
                pair = _neighbours(before, after)
                fits = (
                    symbols[at] in said
                    if said
                    else pair != ("V", "V") and not (before and after and len(symbols) > 4)
                )
                if fits and pair in self._english:
                    twins.append((token, " ".join([*before, self._sound.target, *after])))
        return twins

    def right(self, tokens: Iterable[Token], count: int) -> list[Clip]:
        return [clip_of(token, "good") for token in self._speakers.some(self._with(tokens), count)]

    def substituted(self, tokens: Sequence[Token], count: int) -> list[Clip]:
        errors = self._sound.usual_errors
        return [
            clip_of(token, "error", twin, heard=name)
            for name, phones in errors.items()
            for token, twin in self._speakers.some(
                self._twins(tokens, phones.split("|")), count // len(errors)
            )
        ]

    def _rarer_errors(self, count: int) -> Iterator[Clip]:
        for name, sequence in self._sound.kinds["onset"].rivals.items():
            if sequence and name not in self._sound.usual_errors:
                twins = self._twins(self._adults, sequence.split()[-1].split("|"))
                yield from (
                    clip_of(token, "error", twin, heard=name)
                    for token, twin in self._speakers.some(twins, count)
                )

    def _left_out(self, count: int) -> list[Clip]:
        twins = self._speakers.some(self._twins(self._adults, ()), count)
        return [clip_of(token, "error", twin, heard="nothing") for token, twin in twins]

    def _lateral(self, count: int) -> Iterator[Clip]:
        for token in self._speakers.some(self._with(self._speakers.natives), count):
            start_s, end_s = token.span_of(self._sound.target)
            vowel_f3_hz = token.recording.neutral_f3_hz
            if vowel_f3_hz > 0:
                samples = praat.lateral(
                    token.samples, start_s, end_s, vowel_f3_hz=vowel_f3_hz, rng=self._speakers.rng
                )
                yield clip_of(token, "error", samples=samples, heard="lateral")

    def _alone(self, count: int) -> Iterator[Clip]:
        """The sound and its errors, cut out of words and drawn out."""
        wanted = {self._sound.name: self._sound.target} | self._sound.usual_errors
        for name, phones in wanted.items():
            symbol = phones.split("|")[0]
            spans = [
                (each, *each.span_of(symbol)) for each in self._adults if each.phones[0].symbol == symbol
            ]
            for token, start_s, end_s in self._speakers.some([s for s in spans if s[2] - s[1] >= 0.1], count):
                inner = token.samples[round((start_s + 0.015) * RATE_HZ) : round((end_s - 0.015) * RATE_HZ)]
                held = praat.draw_out(inner, 0.005, len(inner) / RATE_HZ - 0.005, 3)
                clip = clip_of(token, "good", samples=held, word=self._sound.alone)
                yield clip if name == self._sound.name else replace(clip, expect="error", heard=name)

    def _both(self, tokens: Sequence[Token], count: int) -> list[Clip]:
        return self.right(tokens, count) + self.substituted(tokens, count)

    def right_and_wrong(self, count: int) -> list[Clip]:
        return self._both(self._adults, count) + self._left_out(count // 4)

    def sets(self) -> dict[str, Iterable[Clip]]:
        speakers, adults = self._speakers, self._adults
        sets: dict[str, Iterable[Clip]] = {
            "native": self._both(adults, _COUNT),
            "child-voice": conditions.as_children(speakers, self._both(adults, _COUNT // 2)),
            "noisy-room": conditions.in_a_noisy_room(speakers, self._both(adults, _COUNT // 4)),
            "young-learners": self._both(speakers.children, _COUNT // 4),
            "rarer-errors": self._rarer_errors(_COUNT // 10),
            "left-out": self._left_out(_COUNT // 3),
        }
        if "held" in self._sound.kinds:
            sets["sound-alone"] = self._alone(25)
        if self._sound.may_be_slushy:
            sets["lateral"] = self._lateral(100)
            sets["lateral-child-voice"] = conditions.as_children(speakers, self._lateral(60))
        if self._sound.is_hiss:
            sets["narrow"] = conditions.at_8_khz(replace(each, expect="") for each in self._both(adults, 30))
        return sets
