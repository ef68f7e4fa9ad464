"""Spelling to pronunciation.

A pronunciation is ARPAbet with stress digits, with ` | ` between words: `DH AH0 | R IH1 NG`.
"""

import gzip
import re
import unicodedata
from bisect import bisect_left
from functools import cache

from roarbit_assets import ROOT

WORD_BREAK = "|"
VOWELS = ("AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW")
CONSONANTS = (
    *("B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N"),
    *("NG", "P", "R", "S", "SH", "T", "TH", "V", "W", "Y", "Z", "ZH"),
)
MOST_WORDS = 60
MOST_PHONES = 300
# A letter three times or more, or a doubled one that ends "rr", "shh" or "thh".
_HELD = re.compile(r"([a-z])(?:\1{2,}|(?<=^.)\1$|(?<=^[st]h)\1$)")


class PromptError(ValueError):
    """The prompt cannot be scored, whatever is said. The message says why, in words for a user."""


@cache
def _lines() -> list[bytes]:
    return gzip.decompress((ROOT / "model" / "dictionary.tsv.gz").read_bytes()).split(b"\n")


def _entry(spelling: str) -> list[str]:
    key = spelling.encode() + b"\t"
    line = _lines()[min(bisect_left(_lines(), key), len(_lines()) - 1)]
    return line.decode().split("\t")[1:] if line.startswith(key) else []


def lookup(word: str) -> list[str]:
    """The dictionary's pronunciations of one lower-case word, the usual one first; [] if unknown."""
    # A held sound is spelled with any number of letters: "rrrr", "ssssun", "shh".
    held = (_HELD.sub(r"\1" * count, word) for count in (3, 2, 1))
    return next(filter(None, map(_entry, (word, *held))), [])


def words_of(text: str) -> list[str]:
    """The words of a prompt in lower case, without accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.replace("\u2019", "'")).casefold()
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", plain)


def pronunciations(text: str) -> list[str]:
    """Every pronunciation of a word, the usual one first; for a phrase, the usual one alone."""
    words = words_of(text)
    if not words:
        raise PromptError("The prompt holds no word.")
    if len(words) > MOST_WORDS:
        raise PromptError(f"A prompt has at most {MOST_WORDS} words.")
    found = [lookup(word) for word in words]
    for word, variants in zip(words, found, strict=True):
        if not variants:
            raise PromptError(f'The spelling "{word}" is not in the dictionary.')
    return found[0] if len(words) == 1 else [f" {WORD_BREAK} ".join(variants[0] for variants in found)]


def parse_pronunciation(typed: str) -> str:
    """A typed pronunciation in standard form. A vowel with no stress digit is stressed if it is first."""
    symbols = typed.upper().replace(WORD_BREAK, f" {WORD_BREAK} ").split()
    if len(symbols) > MOST_PHONES:
        raise PromptError(f"A pronunciation has at most {MOST_PHONES} sounds.")
    words: list[list[str]] = [[]]
    for symbol in symbols:
        if symbol == WORD_BREAK:
            words.append([])
        elif symbol in VOWELS:
            words[-1].append(symbol + ("0" if any(phone[-1].isdigit() for phone in words[-1]) else "1"))
        elif symbol in CONSONANTS or (symbol[:-1] in VOWELS and symbol[-1] in "012"):
            words[-1].append(symbol)
        else:
            raise PromptError(f'"{symbol}" is not an ARPAbet sound. "ring" is written R IH1 NG.')
    if not any(words):
        raise PromptError("The pronunciation is empty.")
    return f" {WORD_BREAK} ".join(" ".join(word) for word in words if word)


def syllable_count(pronunciation: str) -> int:
    return sum(symbol[-1].isdigit() for symbol in pronunciation.split())
