"""Spellings that leave their sound open, such as "tear", and the likeliest way to say each."""

from collections.abc import Sequence
from functools import cache

from roarbit.clinic.words.cells import is_name
from roarbit.clinic.words.pairs import known_pronunciations
from roarbit.practice.content.pictures import picture_of
from roarbit.practice.content.word_data import word_data
from roarbit_scoring.phonetics.lexicon import readings, with_s

_BEFORE_A_VERB = ("to", "i", "you", "we", "they", "he", "she", "can", "will", "don't", "please", "let's")
_AFTER_A_VERB = ("the", "a", "an", "my", "your", "his", "her", "our", "this", "that", "it", "up", "me")
_BEFORE_A_NOUN = ("the", "a", "an", "my", "your", "his", "her", "our")


@cache
def _homographs() -> dict[str, dict[str, str]]:
    stated = word_data("homographs")
    plurals = {
        f"{word}s": {meaning: with_s(phones) for meaning, phones in meanings.items()}
        for word, meanings in stated.items()
    }
    return plurals | stated


def meanings_of(words: Sequence[str], at: int) -> dict[str, str]:
    """The pronunciation of each meaning of `words[at]`, the likeliest first. Empty for most words."""
    meanings = _homographs().get(words[at], {})
    if len(meanings) < 2:
        return {}
    before, after = words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    is_verb = before in _BEFORE_A_VERB or (after in _AFTER_A_VERB and before not in _BEFORE_A_NOUN)
    return dict(sorted(meanings.items(), key=lambda meaning: is_verb and not meaning[0].startswith("to ")))


def as_compound(word: str) -> dict[str, str]:
    """A guess at a spelling that the dictionary lacks, if it is two words run together: "racecar"."""
    cuts = (
        []
        if known_pronunciations(word)
        else sorted(range(3, len(word) - 2), key=lambda at: abs(2 * at - len(word)))
    )
    for first, second in ((word[:at], word[at:]) for at in cuts):
        are_common = min(len(first), len(second)) > 3 or picture_of(first) or picture_of(second)
        if are_common and readings(first) and readings(second) and not (is_name(first) or is_name(second)):
            return {f"{first} + {second}": f"{readings(first)[0]} {readings(second)[0].replace('1', '2')}"}
    return {}
