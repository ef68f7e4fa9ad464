"""The built-in stories, which are read aloud and then retold."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from roarbit.practice.content.pictures import picture_of
from roarbit.practice.content.prompts import Level, Prompt
from roarbit.practice.content.wording import has_sound, make_prompt
from roarbit_assets import ROOT
from roarbit_scoring.phonetics.lexicon import words_of

_FEWEST_PHONES = 3
"""A shorter word is found inside too many others."""
_SMALL_WORDS = frozenset(
    {"for", "her", "there", "were", "our", "your", "from", "was", "his", "has", "is", "off"}
)


@dataclass(frozen=True)
class Tale:
    title: str
    lines: tuple[Prompt, ...]
    is_older: bool = False

    def pictures_of(self, line: Prompt) -> list[str]:
        """The pictures of the line's words that have the sound, in order."""
        words = (word for word in words_of(line.text) if has_sound(word, line.sound))
        return list(dict.fromkeys(filter(None, (*map(picture_of, words), line.picture))))

    @property
    def words(self) -> list[Prompt]:
        """The tale's words that have the sound, to listen for in a retelling."""
        return words_to_find(
            (word for line in self.lines for word in words_of(line.text)), self.lines[0].sound
        )


def words_to_find(texts: Iterable[str], sound: str) -> list[Prompt]:
    found = (
        make_prompt(text, sound=sound, twin="")
        for text in dict.fromkeys(map(str.lower, texts))
        if has_sound(text, sound) and text not in _SMALL_WORDS
    )
    return [word for word in found if len(word.pronunciation.split()) >= _FEWEST_PHONES]


@cache
def stories(sound: str) -> tuple[Tale, ...]:
    file = ROOT / "sounds" / sound / "stories.toml"
    written = tomllib.loads(file.read_text(encoding="utf-8"))["stories"] if file.is_file() else ()
    return tuple(
        Tale(
            each["title"],
            tuple(
                replace(make_prompt(text, sound=sound, twin=""), level=Level.STORY) for text in each["lines"]
            ),
            each.get("is_older", False),
        )
        for each in written
    )
