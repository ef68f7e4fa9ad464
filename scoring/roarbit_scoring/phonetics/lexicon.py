"""Spelling to pronunciation.

A pronunciation is ARPAbet with stress digits, with ` | ` between words: `DH AH0 | R IH1 NG`.
"""

import gzip
import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.spoken import written_out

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

_PLURAL_ENDINGS = (("'s$", ""), ("(?<![sxz'])(?<![cs]h)s$", ""), ("(?<=[sxzho])es$", ""), ("ies$", "y"))
_PREFIXES = {"re": "R IY0", "pre": "P R IY0"}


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


def with_s(phones: str) -> str:
    """Adds a plural or possessive ending to a pronunciation, as in cats, dogs and horses."""
    last = phones.split()[-1]
    if last in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return f"{phones} IH0 Z"
    return f"{phones} {'S' if last in ('P', 'T', 'K', 'F', 'TH') else 'Z'}"


def _stems(word: str) -> list[str]:
    """What the word would be the plural or possessive of."""
    stems = (re.sub(*ending, word) for ending in _PLURAL_ENDINGS)
    return [stem for stem in stems if stem != word and len(stem) > 1]


def readings(word: str) -> list[str]:
    """Like `lookup`, but also derives regular forms that the dictionary lacks: "rabbit's", "repaint"."""
    if found := lookup(word):
        return found
    if found := next(filter(None, map(lookup, _stems(word))), []):
        return list(map(with_s, found))
    for prefix, phones in _PREFIXES.items():
        if word.startswith(prefix) and len(word) >= len(prefix) + 3:
            return [f"{phones} {rest}" for rest in lookup(word.removeprefix(prefix))]
    return []


@lru_cache(8192)
def _words_of(text: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKD", written_out(text)).casefold()
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+(?:'[^\W_]+)*", plain))


def words_of(text: str) -> list[str]:
    """The words of a prompt as they are said, in lower case, without accents or punctuation."""
    return list(_words_of(text))


def pronunciations(text: str) -> list[str]:
    """Every pronunciation of a word, the usual one first; for a phrase, the usual one alone."""
    words = words_of(text)
    if not words:
        raise PromptError("The prompt holds no word.")
    if len(words) > MOST_WORDS:
        raise PromptError(f"A prompt has at most {MOST_WORDS} words.")
    found = [readings(word) for word in words]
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
