"""From a typed word or phrase to a playable prompt: pronunciation, level, twin and picture."""

from functools import cache
from itertools import pairwise

from roarbit.errors import UserError
from roarbit.practice.content.pictures import is_plainly_pictured, picture_of, pictured_words
from roarbit.practice.content.prompts import Level, Prompt, Twin, check_prompt, user_errors
from roarbit.practice.content.word_data import word_data
from roarbit_scoring.phonetics import lexicon
from roarbit_scoring.phonetics.lexicon import WORD_BREAK, words_of
from roarbit_scoring.phonetics.sounds import find_places, sound_named, teaching_of

MOST_WORDS_IN_A_PHRASE = 4


def make_prompt(
    text: str,
    *,
    sound: str,
    pronunciation: str | None = None,
    twin: str | None = None,
    picture: str | None = None,
    upload: str = "",
    recording: str = "",
) -> Prompt:
    """A prompt for any word or phrase that holds the sound. Raises `UserError` with the cause otherwise.

    With None, `twin` and `picture` are suggested; with "", there is none.
    """
    text = " ".join(text.split())
    with user_errors():
        teaching_of(sound)
        if pronunciation and pronunciation.strip():
            phones = lexicon.parse_pronunciation(pronunciation)
        else:
            variants = pronunciations(text)
            phones = next((each for each in variants if find_places(each, sound)), variants[0])
        if twin is None:
            twins = suggest_twins(phones, sound)[:1]
        else:
            twins = (make_twin(twin, phones, sound),) if twin.strip() else ()
    if picture is None:
        picture = suggest_picture(text, phones, sound)
    level = level_of(text, phones, sound)
    return check_prompt(
        Prompt(text, phones, sound, level, picture, twins, upload=upload, recording=recording)
    )


def pronunciations(text: str) -> list[str]:
    """As `lexicon.pronunciations`, but the reading that we picture comes first ("read", "tear")."""
    ours, words = word_data("pronunciations"), words_of(text)
    if len(words) == 1 and words[0] in ours:
        return list(dict.fromkeys([ours[words[0]], *lexicon.lookup(words[0])]))
    if 1 < len(words) <= lexicon.MOST_WORDS:
        return [f" {WORD_BREAK} ".join(pronunciations(word)[0] for word in words)]
    return lexicon.pronunciations(text)


def syllables_in(pronunciation: str) -> int:
    """As an SLP counts them: "fire" has one."""
    return lexicon.syllable_count(pronunciation) - pronunciation.count("AY1 ER0")


def level_of(text: str, pronunciation: str, sound: str) -> Level:
    words, teaching = words_of(text), teaching_of(sound)
    key = " ".join(words)
    if not lexicon.syllable_count(pronunciation) or key in teaching.alone:
        return Level.SOUND
    if key not in pictured_words():
        if key in teaching.syllables:
            return Level.SYLLABLE
        if len(words) > MOST_WORDS_IN_A_PHRASE or (len(words) > 2 and text.endswith((".", "?", "!"))):
            return Level.SENTENCE
        if len(text.split()) > 1:
            return Level.PHRASE
    if any(phone in sound_named(sound).stand_ins for phone in pronunciation.split()):
        return Level.COMPETING
    return Level.WORD if syllables_in(pronunciation) == 1 else Level.LONGER_WORD


def suggest_picture(text: str, pronunciation: str, sound: str) -> str:
    """The picture of the word or, for a phrase, of a word in it that has the sound; "" if there is none."""
    words, said = words_of(text), pronunciation.split(f" {WORD_BREAK} ")
    # The picture of "tear" is of one of its meanings.
    other_meanings = {
        word for word in words if word in word_data("homographs") and pronunciations(word)[0] not in said
    }
    if other_meanings.issuperset(words):
        return ""
    pairs = [" ".join(pair) for pair in pairwise(words)]
    written = [word for word in words if word not in other_meanings and word in text.casefold()]
    parts = [part for part in (*pairs, *written) if picture_of(part) and has_sound(part, sound)]
    parts.sort(key=lambda part: not (" " in part or is_plainly_pictured(part)))
    return picture_of(" ".join(words)) or (picture_of(parts[0]) if parts else "")


def has_sound(text: str, sound: str) -> bool:
    try:
        return bool(find_places(pronunciations(text)[0], sound))
    except lexicon.PromptError:
        return False


def make_twin(text: str, pronunciation: str, sound: str) -> Twin:
    """`text` as the twin of the prompt that has this pronunciation."""
    variants = pronunciations(text)
    if _unstressed(pronunciation) in map(_unstressed, variants):
        raise UserError(f'The twin "{text}" sounds the same as the word itself.')
    swaps = _mispronunciations(pronunciation, sound)
    phones = next((each for each in variants if _unstressed(each) in swaps), variants[0])
    return Twin(
        " ".join(text.split()),
        phones,
        picture_of(" ".join(words_of(text))),
        swaps.get(_unstressed(phones), ""),
    )


def suggest_twins(pronunciation: str, sound: str) -> tuple[Twin, ...]:
    """The child-safe words that differ from this one only by missing the sound, the usual error first."""
    return tuple(
        Twin(word, phones, picture_of(word), heard)
        for bare, heard in _mispronunciations(pronunciation, sound).items()
        for word, phones in _safe_words().get(bare, ())
    )


def _unstressed(pronunciation: str) -> tuple[str, ...]:
    return tuple(phone.rstrip("012") for phone in pronunciation.split())


def _mispronunciations(pronunciation: str, sound: str) -> dict[tuple[str, ...], str]:
    """Each way to miss one occurrence of the sound, and what is then heard in its place."""
    phones = _unstressed(pronunciation)
    consonants = [((phone,), heard) for phone, heard in sound_named(sound).stand_ins.items()]
    vowels = [((vowel,), "vowel") for vowel in lexicon.VOWELS]
    return {
        (*phones[: place.index], *stand_in, *phones[place.index + 1 :]): heard
        for place in find_places(pronunciation, sound)
        for stand_in, heard in [
            *(vowels if phones[place.index] in lexicon.VOWELS else consonants),
            ((), "nothing"),
        ]
        if stand_in != (phones[place.index],)
    }


@cache
def _safe_words() -> dict[tuple[str, ...], list[tuple[str, str]]]:
    by_sound: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for word in dict.fromkeys([*pictured_words(), *word_data("twins")["unpictured"]]):
        phones = pronunciations(word)[0]
        by_sound.setdefault(_unstressed(phones), []).append((word, phones))
    return by_sound
