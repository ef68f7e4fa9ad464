"""The target sounds, and where a pronunciation holds them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import cast

from msgspec import Struct, convert, toml

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.lexicon import CONSONANTS, WORD_BREAK, PromptError
from roarbit_scoring.phonetics.teaching import Teaching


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


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """A place takes the first rule that matches.

    `phone`, `before` and `after` are regular expressions on the phone and on its neighbours in the word.
    V is any vowel, C any consonant and # the word's edge.
    """

    phone: str
    context: str
    kind: str
    before: str = ".+"
    after: str = ".+"


class Rivals(Struct, frozen=True, forbid_unknown_fields=True):
    """What may be said instead at one kind of place.

    Each is a sequence of the network's classes, with | between alternatives. The part of its name before
    any colon is what a result reports as `heard`.
    """

    rivals: dict[str, str]
    spoilers: dict[str, str] = {}
    """Rivals that contain the target, as in "wuh-ring". One fails a try only when it fits clearly better."""


class Sound(Struct, frozen=True, forbid_unknown_fields=True):
    """All that is particular to one sound, read from its folder in `roarbit_assets/sounds`."""

    name: str
    order: int
    """Its place wherever sounds are listed."""
    target: str
    """The network's classes that are the sound, with | between them."""
    weak: str
    """Those that are a weak try at it."""
    substitutes: tuple[str, ...]
    """The rivals that score lower than a weak try does."""
    has_formants: bool
    spectrogram_top_hz: int
    star_target: str
    star_rivals: dict[str, str]
    contexts: dict[str, str]
    """Each context's name, and the words that an SLP would use for it."""
    rules: tuple[Rule, ...]
    kinds: dict[str, Rivals]
    teaching: Teaching | None = None
    """None for a sound that is judged but has no built-in words."""


@cache
def _sounds() -> dict[str, Sound]:
    sounds = []
    for file in (ROOT / "sounds").glob("*/sound.toml"):
        stated = toml.decode(file.read_bytes()) | {"name": file.parent.name}
        if (teaching := file.with_name("teaching.toml")).exists():
            stated["teaching"] = toml.decode(teaching.read_bytes())
        sounds.append(convert(stated, Sound))
    return {sound.name: sound for sound in sorted(sounds, key=lambda sound: sound.order)}


def sound_names() -> tuple[str, ...]:
    """Every sound that the scorer judges."""
    return tuple(_sounds())


def taught_sounds() -> tuple[str, ...]:
    """Those that have built-in words, and so can be played."""
    return tuple(name for name, sound in _sounds().items() if sound.teaching)


def sound_named(name: str) -> Sound:
    if name not in _sounds():
        raise PromptError(f'Roarbit does not judge "{name}". Choose from: {", ".join(sound_names())}.')
    return _sounds()[name]


def teaching_of(name: str) -> Teaching:
    if name not in taught_sounds():
        raise PromptError(f'Roarbit does not teach "{name}". Choose from: {", ".join(taught_sounds())}.')
    return cast(Teaching, _sounds()[name].teaching)


def context_labels(sound: str) -> dict[str, str]:
    return sound_named(sound).contexts


def _matches(pattern: str, symbol: str) -> bool:
    group = "#" if symbol == WORD_BREAK else "C" if symbol in CONSONANTS else "V"
    return group in pattern.split("|") or re.fullmatch(pattern, symbol) is not None


@lru_cache(4096)
def find_places(pronunciation: str, sound: str) -> tuple[Place, ...]:
    """Every occurrence of the sound, in order. "Brother" has a blend and an unstressed er."""
    rules = sound_named(sound).rules
    symbols = [WORD_BREAK, *pronunciation.split(), WORD_BREAK]
    places = []
    for index, (before, phone, after) in enumerate(zip(symbols, symbols[1:], symbols[2:], strict=False)):
        for rule in rules:
            if (
                re.fullmatch(rule.phone, phone)
                and _matches(rule.before, before)
                and _matches(rule.after, after)
            ):
                places.append(Place(index, rule.context, rule.kind, _matches("V", after)))
                break
    return tuple(places)
