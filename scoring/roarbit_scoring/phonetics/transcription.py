"""A prompt's pronunciations, checked and ready to align."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from roarbit_scoring.phonetics.lexicon import PromptError, parse_pronunciation, pronunciations
from roarbit_scoring.phonetics.sounds import find_places, scored_sound


@dataclass(frozen=True)
class Transcription:
    sound: str
    variants: tuple[str, ...]
    """The accepted pronunciations, the usual one first. All hold the sound equally often."""
    taught: tuple[bool, ...]
    """For each place in order, whether it decides the verdict."""


@lru_cache(1024)
def _variants(word: str, sound: str, pronunciation: str | None) -> tuple[str, ...]:
    known = [parse_pronunciation(pronunciation)] if pronunciation else pronunciations(word)
    counts = [len(find_places(variant, sound)) for variant in known]
    usual = next((count for count in counts if count), 0)
    if not usual:
        raise PromptError(f'"{word}" has no {sound} sound to judge.')
    return tuple(variant for variant, count in zip(known, counts, strict=True) if count == usual)


def transcribe(
    word: str, sound: str, pronunciation: str | None = None, taught: Collection[int] | None = None
) -> Transcription:
    scored_sound(sound)
    variants = _variants(word, sound, pronunciation)
    flags = tuple(taught is None or place.index in taught for place in find_places(variants[0], sound))
    if not any(flags):
        raise PromptError(f'No {sound} in "{word}" is being taught.')
    return Transcription(sound, variants, flags)
