"""The stories of Silly story. Each page has a sentence for every kind of word, so that any prompt fits."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from roarbit.practice import WORD_LEVELS, Prompt, built_in, line_text
from roarbit.world.data import data
from roarbit.world.manner import Manner


class WordKind(StrEnum):
    THING = "thing"
    DOING = "doing"
    QUALITY = "quality"
    SAYING = "saying"
    """Anything else: a sound, a sentence, or a word that is not known."""


@cache
def _kinds(sound: str) -> dict[str, WordKind]:
    """A built-in word is a thing unless it is listed."""
    listed = {
        word.replace("_", " "): WordKind(kind)
        for kind, words in data("word_kinds").items()
        for word in words.split()
    }
    return {prompt.key: WordKind.THING for prompt in built_in(sound, levels=WORD_LEVELS)} | listed


def kind_of(prompt: Prompt) -> WordKind:
    return _kinds(prompt.sound).get(prompt.key, WordKind.SAYING)


@dataclass(frozen=True)
class Comic:
    name: str

    @classmethod
    def after(cls, told: int, manner: Manner) -> "Comic":
        """The comic that follows `told` earlier ones. None comes again before all the others have."""
        names = [name for name, comic in data("comics").items() if manner in comic["manners"]]
        return cls(names[told % len(names)])

    def scene(self, page: int) -> tuple[str, str]:
        """A setting, and the pictured word of whoever is in it."""
        setting, actor = data("comics")[self.name]["pages"][page]
        return setting, actor

    @property
    def last_pictures(self) -> list[str]:
        return data("comics")[self.name]["end"]

    @property
    def last_line(self) -> str:
        return f"comics.{self.name}.end"

    def line(self, page: int, word: Prompt) -> str:
        """The id of the page's spoken line, which stops at the gap for the word."""
        return f"comics.{self.name}.{page + 1}.{kind_of(word)}"

    def sentence(self, page: int, word: Prompt, gags: tuple[str, ...]) -> str:
        start, kind = line_text(self.line(page, word)).rstrip(".:"), kind_of(word)
        if kind is WordKind.SAYING:
            return f'{start}: "{exclaimed(word)}"'
        described = [data("gags")[gag] for gag in gags if kind is WordKind.THING]
        return " ".join(filter(None, (start, ", ".join(described), f"{word.text}!")))


def exclaimed(prompt: Prompt) -> str:
    return prompt.text[0].upper() + prompt.text[1:].rstrip(".!") + "!" * (not prompt.text.endswith("?"))
