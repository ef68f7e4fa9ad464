"""Test sets for r, which is right when its F3 is low. No corpus labels a weak r, so those are made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from roarbit_scoring.phonetics.phones import classes_of
from roarbit_scoring.phonetics.sounds import Sound
from training.altering import praat
from training.altering.splicing import BLEND_STARTS, Splicer
from training.corpus import BRITISH, RHOTIC_NATIVES
from training.examples import labels
from training.sets import conditions
from training.sets.clips import Speakers, SpokenWord, clip_of
from training.sets.habits import HabitSets
from training.sets.tokens import Token

_ADULT_F3_NORM_HZ = {"m": 1612, "f": 1884}  # Lee, Potamianos and Narayanan (1999)
_WRONG_F3_FROM = 1.4  # times the norm
_PLAIN_VOWEL_TWINS = (
    (r"(AA|AO)1(?= [^AEIOU]|$)(?! [^AEIOU]\w? [AEIOU])", r"\g<1>1 R"),
    (r"(AH|UH)1", "ER1"),
    (r"AH0$", "ER0"),
    (r"OW1$", "AO1 R"),
)


class RhoticSets:
    def __init__(self, speakers: Speakers, sound: Sound) -> None:
        self._speakers, self._sound = speakers, sound
        self._right = [
            each
            for each in speakers.words
            if (places := each.places(sound.name))
            and (each.says("R") or each.says("ER"))
            and (each.recording.corpus in RHOTIC_NATIVES or all(place.before_vowel for place in places))
        ]
        self._plain = self._without_sound(
            each for each in speakers.words if each.recording.corpus in RHOTIC_NATIVES
        )
        self._plain_or_british = self._without_sound(speakers.words)

    def _without_sound(self, tokens: Iterable[Token]) -> list[Token]:
        return [
            each
            for each in tokens
            if not each.places(self._sound.name) and not {"R", "ER"} & each.with_neighbours
        ]

    def _twins(
        self, tokens: Sequence[Token], pattern: str, replacement: str, count: int, heard: str
    ) -> list[SpokenWord]:
        """Words with no r, scored as the word that has an r in place of `pattern`."""
        pairs = [(token, twin) for token in tokens if (twin := token.respelled(pattern, replacement))]
        return [
            clip_of(token, "error", twin, heard=heard) for token, twin in self._speakers.some(pairs, count)
        ]

    def right(self, count: int) -> list[SpokenWord]:
        return [clip_of(token, "good") for token in self._speakers.some(self._right, count)]

    def w_for_r(self, count: int) -> list[SpokenWord]:
        return self._twins(self._plain_or_british, r"(^|(?<=[AEIOU]\w\d ))W\b", "R", count, "w")

    def _w_in_blends(self, count: int) -> Iterator[SpokenWord]:
        """Blends with w for r: half are real ("queen" as "creen"), and half spliced ("gween", "fwee")."""
        speakers = self._speakers
        yield from self._twins(self._plain_or_british, r"(?<=\b[KTDGS] )W\b", "R", count // 2, "w")
        splicer = Splicer(speakers.recordings, speakers.rng)
        for token in speakers.some(
            [each for each in self._plain_or_british if each.phones[0].symbol == "W"], count // 2
        ):
            consonant = str(speakers.rng.choice([each for each in BLEND_STARTS if each != "S"]))
            if joined := splicer.blend(token.recording, token.recording.words[token.at], consonant):
                yield clip_of(
                    token,
                    "error",
                    f"{consonant} R{token.pronunciation[1:]}",
                    samples=joined.samples,
                    heard="w",
                )

    def _no_r_colour(self, count: int) -> list[SpokenWord]:
        clips = [
            clip_of(each, "error", word="heard", heard="vowel")
            for each in self._speakers.of_corpora("hillenbrand")
            if each.text in ("hud", "hood")
        ]
        clips += [
            clip_of(each, "error", heard="vowel")
            for each in self._speakers.of_corpora(BRITISH)
            if each.places(self._sound.name) and not each.says("R") and not each.says("ER")
        ]
        for pattern, replacement in _PLAIN_VOWEL_TWINS:
            clips += self._twins(self._plain, pattern, replacement, 80, "vowel")
        return self._speakers.some(clips, count)

    def _left_out(self) -> Iterator[SpokenWord]:
        yield from self._twins(self._plain, r"^([PBFKGTD]) (?=[AEIOU])", r"\1 R ", 90, "nothing")
        yield from self._twins(self._plain, r"^(?=[AEIO]\w1)", "R ", 30, "nothing")

    def right_and_wrong(self, count: int) -> list[SpokenWord]:
        share = count // 4
        return [
            *self.right(count),
            *self.w_for_r(share),
            *self._w_in_blends(share),
            *self._no_r_colour(share),
        ]

    def raised_f3(self, words: int, degrees: Sequence[float] = (0, 1.15, 1.3, 1.5)) -> Iterator[SpokenWord]:
        """Words with F3 raised by Praat to each degree times the norm. `rating` is 2 - measured F3 / norm."""
        for token in self._speakers.some(
            [each for each in self._right if each.only_r and each.recording.sex], words
        ):
            recording, r = token.recording, token.only_r
            norm_hz = _ADULT_F3_NORM_HZ[recording.sex or ""]
            if not (r and labels.lowest_f3_hz(recording, r) < 1.25 * norm_hz):
                continue
            start_s, end_s = token.span_of(r.symbol)
            ceiling_hz = praat.formant_ceiling_hz(0, None, recording.sex)
            for degree in degrees:
                samples = praat.raise_f3(
                    token.samples, start_s, end_s, floor_hz=degree * norm_hz, ceiling_hz=ceiling_hz
                )
                f3 = praat.measure(samples, age=None, sex=recording.sex)[0][
                    round(start_s * 100) : round(end_s * 100), 2
                ]
                if np.isfinite(f3).sum() >= 3:
                    ratio = float(np.nanpercentile(f3, 20)) / norm_hz
                    if degree == 0 or abs(ratio - degree) < 0.1:
                        expect = "good" if not degree else "error" if ratio >= _WRONG_F3_FROM else ""
                        yield clip_of(token, expect, samples=samples, rating=round(2 - ratio, 3))

    def _rated(self, tokens: Iterable[Token]) -> Iterator[tuple[Token, float]]:
        for token in tokens:
            word = token.recording.words[token.at]
            rating = labels.expert_rating(word)
            if (
                token.only_r
                and rating is not None
                and labels.is_rated_context(word, classes_of(word.symbols)[word.phones.index(token.only_r)])
            ):
                yield token, rating

    def _young_learners(self) -> Iterator[SpokenWord]:
        """The learners' accepted r's are often weak, so this set serves for the AUC and not a pass rate."""
        children = self._speakers.children
        yield from (clip_of(token, "good") for token, rating in self._rated(children) if rating >= 1.8)
        yield from self._twins(self._without_sound(children), r"(^|(?<=^[KTDG] ))W\b", "R", 400, "w")

    def sets(self) -> dict[str, Iterable[tuple[str, SpokenWord]]]:
        """The sets by name. Each yields (condition, clip) pairs."""
        speakers, everywhere = self._speakers, partial(conditions.everywhere, self._speakers)
        right = [clip_of(token, "good") for token in speakers.of_each_corpus(self._right, 220)]
        wrong = [
            *self.w_for_r(140),
            *self._w_in_blends(120),
            *self._twins(self._plain_or_british, r"(^|(?<=^[PBFKG] ))L\b", "R", 100, "l"),
            *self._no_r_colour(220),
            *self._left_out(),
        ]
        raised = list(self.raised_f3(330, (0, 1.28, 1.47, 1.6)))
        some = self.right_and_wrong(120)
        others = {
            "400 Hz": conditions.as_children(speakers, some, 400),
            "8 kHz": conditions.at_8_khz(some),
            "filtered": conditions.filtered(conditions.at_home(speakers, some)),
        }
        quiet = {
            "resynthesised": [each for each in raised if each.expect == "good"][::2],
            "in-between": [each for each in raised if not each.expect][::2],
            "young-learners": self._young_learners(),
            "expert-ratings": [
                clip_of(token, "", rating=rating) for token, rating in self._rated(speakers.learners)
            ],
        } | HabitSets(speakers, self._right, self._plain, self._sound).sets()
        return {
            "words": everywhere([*right, *wrong]),
            "weak": everywhere([replace(each, rating=None) for each in raised if each.expect == "error"]),
            "microphones": ((name, clip) for name, clips in others.items() for clip in clips),
        } | {name: [("quiet", clip) for clip in clips] for name, clips in quiet.items()}
