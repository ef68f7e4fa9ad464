"""Whether a typed word holds the sound, and whether two words differ in it alone."""

import re
from functools import lru_cache

from roarbit.practice import pronunciations
from roarbit_scoring.phonetics.lexicon import PromptError, readings, words_of
from roarbit_scoring.phonetics.sounds import find_places, teaching_of


@lru_cache(20_000)
def known_pronunciations(text: str) -> tuple[str, ...]:
    """The dictionary's pronunciations of the text. Empty if any spelling in it is unknown."""
    try:
        return tuple(pronunciations(text))
    except PromptError:
        return ()


@lru_cache(20_000)
def sound_count(text: str, sound: str) -> int:
    """How often the sound is in the text. A word that the dictionary lacks is judged by its letters."""
    if known := known_pronunciations(text):
        return max(len(find_places(each, sound)) for each in known)
    return sum(
        sound_count(word, sound) if readings(word) and word != text else _letter_count(word, sound)
        for word in words_of(text)
    )


def _letter_count(word: str, sound: str) -> int:
    return len(re.findall(teaching_of(sound).letters, word))


def is_minimal_pair(first: str, second: str, sound: str) -> bool:
    """Whether one word lacks the sound where the other has it, and they are otherwise the same."""
    if sound_count(first, sound) == sound_count(second, sound):
        return False
    ones, others = (
        [re.sub(r"\d", "", each).split() for each in known_pronunciations(text)] for text in (first, second)
    )
    return any(_differ_by_one(*sorted((one, other), key=len)) for one in ones for other in others)


def _differ_by_one(short: list[str], long: list[str]) -> bool:
    return any(long[:at] + long[at + 1 :] in (short, short[:at] + short[at + 1 :]) for at in range(len(long)))
