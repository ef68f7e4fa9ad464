"""The target sounds, and where a pronunciation holds them. The facts are in `sounds.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from roarbit_assets import ROOT
from roarbit_scoring.lexicon import CONSONANTS, WORD_BREAK, PromptError


@dataclass(frozen=True)
class Place:
    """One occurrence of the target sound."""

    index: int
    """Position in `pronunciation.split()`."""
    context: str
    kind: str
    """Places of one kind share their rivals."""
    before_vowel: bool
    """Whether a vowel follows in the same word, so that every accent says this r."""


@cache
def _sounds() -> dict[str, Any]:
    return tomllib.loads((ROOT / "model" / "sounds.toml").read_text(encoding="utf-8"))


def sound_names() -> tuple[str, ...]:
    return tuple(_sounds())


def facts(sound: str) -> dict[str, Any]:
    if sound not in _sounds():
        raise PromptError(f'Roarbit does not teach "{sound}". Choose from: {", ".join(sound_names())}.')
    return _sounds()[sound]


def context_labels(sound: str = "r") -> dict[str, str]:
    """Each context's name, and the words that an SLP would use for it."""
    return facts(sound)["contexts"]


def _matches(pattern: str, symbol: str) -> bool:
    group = "#" if symbol == WORD_BREAK else "C" if symbol in CONSONANTS else "V"
    return group in pattern.split("|") or re.fullmatch(pattern, symbol) is not None


@lru_cache(4096)
def find_places(pronunciation: str, sound: str = "r") -> tuple[Place, ...]:
    """Every occurrence of the sound, in order. "Brother" has a blend and an unstressed er."""
    rules = facts(sound)["rules"]
    symbols = [WORD_BREAK, *pronunciation.split(), WORD_BREAK]
    places = []
    for index, (before, phone, after) in enumerate(zip(symbols, symbols[1:], symbols[2:], strict=False)):
        for rule in rules:
            if (
                re.fullmatch(rule["phone"], phone)
                and _matches(rule.get("before", ".+"), before)
                and _matches(rule.get("after", ".+"), after)
            ):
                places.append(Place(index, rule["context"], rule["kind"], _matches("V", after)))
                break
    return tuple(places)
