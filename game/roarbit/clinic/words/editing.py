"""Edits one word of a list, and keeps the picture, recording and twins that the therapist gave it."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from roarbit.clinic.words import ipa
from roarbit.clinic.words.pairs import known_pronunciations
from roarbit.errors import UserError
from roarbit.practice import Prompt, Twin, make_prompt, suggest_picture
from roarbit.practice.content.prompts import MOST_TWINS, check_prompt, user_errors
from roarbit.practice.content.wording import make_twin
from roarbit.records.tables.lists import word_id
from roarbit_scoring.phonetics.lexicon import WORD_BREAK, words_of

_SAME_WORD = 0.6  # difflib's usual cut-off for spellings that are alike


def words_with_phones(prompt: Prompt) -> list[tuple[str, str]]:
    """Each word of the prompt with its own pronunciation. Empty if that was typed in one piece."""
    words, phones = words_of(prompt.text), prompt.pronunciation.split(f" {WORD_BREAK} ")
    return list(zip(words, phones, strict=True)) if len(words) == len(phones) else []


def with_word(prompts: Sequence[Prompt], old: Prompt | None, new: Prompt) -> list[Prompt]:
    """The prompts with `new` in the place of `old`, or at the end."""
    by_id = {word_id(prompt): prompt for prompt in prompts}
    old_id = word_id(old) if old else ""
    if word_id(new) != old_id and word_id(new) in by_id:
        raise UserError(f'"{new.text}" is in the list already.')
    return list((by_id | {old_id: new}).values())


def _is_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= _SAME_WORD


def is_same_word(old: Prompt, new: Prompt) -> bool:
    """Whether a recording of the one is a recording of the other."""
    return ipa.to_ipa(old.pronunciation) == ipa.to_ipa(new.pronunciation)


def _carried_over(old: Prompt, text: str) -> str:
    """A respelled prompt's pronunciation. Each word that stays, or is only corrected, keeps its old one."""
    words, parts = words_of(text), words_with_phones(old)
    if "".join(words) == "".join(words_of(old.text)):
        return old.pronunciation
    if not parts:
        return (
            old.pronunciation
            if _is_alike(old.key, " ".join(words)) and not known_pronunciations(text)
            else ""
        )
    said = {}
    for change, *spans in SequenceMatcher(None, [word for word, _ in parts], words).get_opcodes():
        for (was, phones), at in zip(parts[spans[0] : spans[1]], range(*spans[2:]), strict=False):
            known = known_pronunciations(words[at])
            is_custom = phones not in known_pronunciations(was) or not known
            if change == "equal" or phones in known or (is_custom and _is_alike(was, words[at])):
                said[at] = phones
    for at, word in enumerate(words):
        if at not in said and not known_pronunciations(word):
            raise UserError(f'The spelling "{word}" is not in the dictionary. Type how it is said.')
    return f" {WORD_BREAK} ".join(
        said.get(at) or known_pronunciations(word)[0] for at, word in enumerate(words)
    )


def _is_correction(old: Prompt, new: Prompt) -> bool:
    """Whether the old twins still belong: the word is only corrected, or the SLP chose them."""
    suggested = make_prompt(old.text, sound=old.sound, pronunciation=old.pronunciation).twins
    return _is_alike(old.key, new.key) or old.twins != suggested


def _twin(text: str, word: Prompt, before: Twin | None) -> Twin:
    """Makes a twin. One that the word had `before` keeps its pronunciation and picture."""
    if before and not known_pronunciations(text):
        return before
    with user_errors():
        twin = make_twin(text, word.pronunciation, word.sound)
    return replace(before, heard=twin.heard) if before else twin


def typed_word(old: Prompt | None, sound: str, *, text: str, pronunciation: str, twins: str) -> Prompt:
    """The word that its page's fields describe. The SLP's picture and recording stay, whatever changes."""
    if old and pronunciation == ipa.to_ipa(old.pronunciation):
        phones = _carried_over(old, text)
    else:
        phones = ipa.typed_pronunciation(pronunciation, text)
    word = make_prompt(text, sound=sound, pronunciation=phones)
    named = [name.strip() for name in twins.replace("/", ",").split(",") if name.strip()]
    if len(named) > MOST_TWINS:
        raise UserError(f"A word has at most {MOST_TWINS} twins.")
    is_untouched = named == [twin.text for twin in (old.twins if old else ())]
    keeps_twins = old and is_untouched and old.sound == sound
    if old and keeps_twins and is_same_word(old, word):
        word = replace(word, twins=old.twins)
    elif not is_untouched or (old and keeps_twins and named and _is_correction(old, word)):
        old_twins = {twin.text: twin for twin in (old.twins if old else ())}
        word = replace(word, twins=tuple(_twin(name, word, old_twins.get(name)) for name in named))
    if old:
        was_chosen = old.picture != suggest_picture(old.text, old.pronunciation, sound) or (
            is_same_word(old, word) and old.picture
        )
        word = replace(
            word,
            level=old.level if old.text == word.text and is_same_word(old, word) else word.level,
            picture=old.picture if was_chosen else word.picture,
            upload=old.upload,
            recording=old.recording,
        )
    return check_prompt(word)
