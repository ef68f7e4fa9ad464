"""Test sets for whether an attempt was the prompt at all."""

from collections.abc import Iterable, Iterator
from functools import partial

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.lexicon import lookup
from roarbit_scoring.phonetics.sounds import Sound, find_places
from training.altering import rooms
from training.sets import conditions
from training.sets.clips import ADULT_AGE, Speakers, SpokenWord, clip_of
from training.sets.tokens import cut, differences


class IdentitySets:
    def __init__(self, speakers: Speakers, sound: Sound) -> None:
        self._speakers, self._sound = speakers, sound
        self._with_sound = [token for token in speakers.words if token.places(sound.name)]
        words = sound.teaching.words if sound.teaching else sorted({token.text for token in self._with_sound})
        self._words = [word for word in words if lookup(word) and find_places(lookup(word)[0], sound.name)]

    def _any_word(self) -> str:
        return self._words[self._speakers.rng.integers(len(self._words))]

    def _other_word(self, count: int) -> Iterator[SpokenWord]:
        """Words that differ from the prompt in two or more other phones. Two in three have the sound."""
        speakers = self._speakers
        for token in speakers.some(self._with_sound, 2 * count // 3) + speakers.some(
            speakers.words, count // 3
        ):
            asked = self._any_word()
            if differences(lookup(asked)[0], token.pronunciation, self._sound.name) >= 2:
                yield clip_of(token, "other", word=asked)

    def _chatter(self, count: int) -> Iterator[SpokenWord]:
        for each in self._speakers.some(
            [each for each in self._speakers.recordings if len(each.words) >= 4], count
        ):
            start_s = each.words[0].phones[0].start_s
            yield SpokenWord(
                cut(each, start_s - 0.1, start_s + 2.5), self._any_word(), "other", each.speaker, 7
            )

    def _not_speech(self, words: int) -> Iterator[SpokenWord]:
        rng = self._speakers.rng
        for noise in self._speakers.some(self._speakers.noises, 20 * words):
            for asked in (self._sound.alone, self._any_word()):
                samples = rooms.excerpt(noise.samples, round(rng.uniform(0.6, 2) * RATE_HZ), rng)
                yield SpokenWord(samples, asked, "noise", noise.file, 7)

    def _learners_words(self, count: int) -> list[SpokenWord]:
        """Young learners' words, each scored as itself however well it was said."""
        tokens = [token for token in self._speakers.children if token.places(self._sound.name)]
        return [clip_of(token, "") for token in self._speakers.some(tokens, count)]

    def _learners_sentences(self, count: int) -> Iterator[SpokenWord]:
        said = {
            token.recording.file: token.recording
            for token in self._speakers.children
            if token.places(self._sound.name)
        }
        known = [each for each in said.values() if all(lookup(word.text) for word in each.words)]
        for each in self._speakers.some(known, count):
            text = " ".join(word.text for word in each.words)
            if any(find_places(lookup(word.text)[0], self._sound.name) for word in each.words):
                yield SpokenWord(each.samples, text, "", each.speaker, each.age or ADULT_AGE, padded=True)

    def sets(self) -> dict[str, Iterable[tuple[str, SpokenWord]]]:
        """The sets by name. Each yields (condition, clip) pairs."""
        times = 5 if self._sound.formants else 1  # r has many kinds of place, and needs larger sets
        everywhere = partial(conditions.everywhere, self._speakers, in_a_childs_voice=0)
        quiet = {
            "chatter": self._chatter(10 * times),
            "learners-words": self._learners_words(50 * times),
            "learners-sentences": self._learners_sentences(10 * times),
        }
        return {
            "other-word": everywhere(self._other_word(80 * times)),
            "not-speech": everywhere(self._not_speech(times)),
        } | {name: [("quiet", clip) for clip in clips] for name, clips in quiet.items()}
