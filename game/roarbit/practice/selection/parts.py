"""The part of a word that holds the sound: "ire" for fire, and "ray" for rake."""

from collections.abc import Sequence

from roarbit.practice.asks import Ask
from roarbit.practice.content.prompts import Prompt
from roarbit_scoring.phonetics.sounds import find_places

# The dictionary spells these in two ways, which a child says alike.
_ALIKE = {"AO": "AA", "ER": "R"}
_ALIKE_BEFORE_R = {"IY": "IH", "AE": "EH", "EY": "EH", "OW": "AO", "AO": "AO"}


def _phones(pronunciation: str) -> list[str]:
    bare = [phone.rstrip("012") for phone in pronunciation.split()]
    return [
        (_ALIKE | _ALIKE_BEFORE_R if after == "R" else _ALIKE).get(phone, phone)
        for phone, after in zip(bare, [*bare[1:], ""], strict=True)
    ]


def part_of(ask: Ask, syllables: Sequence[Prompt]) -> Prompt | None:
    """The syllable that is heard in the word at the place asked, preferably one of the ask's context."""
    whole, sound = _phones(ask.prompt.pronunciation), ask.prompt.sound
    places = [each for each in find_places(ask.prompt.pronunciation, sound) if each.context == ask.context]

    def is_inside(syllable: Prompt) -> bool:
        part, [own, *_] = _phones(syllable.pronunciation), find_places(syllable.pronunciation, sound)
        is_vowel = own.kind == "syllabic"
        return part != whole and any(
            (start := place.index - own.index) >= 0
            and whole[start : start + len(part)] == part
            and (not is_vowel or place.kind in ("syllabic", "linking"))
            for place in places
        )

    inside = filter(is_inside, syllables)
    return max(
        inside,
        key=lambda each: (ask.context in each.contexts, len(_phones(each.pronunciation))),
        default=None,
    )
