"""From a line or a prompt to the ARPAbet symbols and punctuation that are spoken."""

import re

from roarbit.clinic.words.kokoro import in_a_sentence
from roarbit.practice.content.word_data import word_data
from roarbit.practice.content.wording import pronunciations
from roarbit_scoring.phonetics.lexicon import WORD_BREAK, words_of

_IN_LINES = {"excuse": "IH0 K S K Y UW1 S", "tears": "T IH1 R Z", "hiccuped": "HH IH1 K AH0 P T"}


def _usual(word: str) -> str:
    meanings = word_data("homographs").get(word)
    return _IN_LINES.get(word) or (next(iter(meanings.values())) if meanings else pronunciations(word)[0])


def symbols_of(text: str, pronunciation: str = "") -> list[str]:
    """The symbols that Kokoro speaks for the text. A `pronunciation` overrides the dictionary."""
    given = iter(pronunciation.split(f" {WORD_BREAK} ") if pronunciation else ())
    symbols: list[str] = []
    for clause, mark in re.findall(r"([^.,!?:;]+)([.,!?:;]?)", text):
        if words := words_of(clause):
            said = [next(given, None) or _usual(word) for word in words]
            symbols += [*in_a_sentence(words, said), mark or ("." if pronunciation else ","), WORD_BREAK]
    return symbols[:-1]
