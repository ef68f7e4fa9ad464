"""A prompt: something that a child is asked to say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from roarbit.errors import UserError
from roarbit.practice.checks import known_fields
from roarbit_scoring.phonetics.lexicon import PromptError, parse_pronunciation, words_of
from roarbit_scoring.phonetics.sounds import find_places

MOST_LETTERS = 200
MOST_TWINS = 10


class Level(StrEnum):
    """The rungs of the STAR ladder, easiest first."""

    LISTENING = "listening"
    SOUND = "sound"
    SYLLABLE = "syllable"
    WORD = "word"
    LONGER_WORD = "longer_word"
    COMPETING = "competing"
    PHRASE = "phrase"
    SENTENCE = "sentence"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Level.LISTENING: "listening",
    Level.SOUND: "the sound alone",
    Level.SYLLABLE: "syllables",
    Level.WORD: "one-syllable words",
    Level.LONGER_WORD: "longer words",
    Level.COMPETING: "words with a competing sound",
    Level.PHRASE: "phrases",
    Level.SENTENCE: "sentences",
}
RUNG = {level: rung for rung, level in enumerate(Level)}


@dataclass(frozen=True)
class Twin:
    """The word that a prompt turns into when the sound is missed: "wing" for ring."""

    text: str
    pronunciation: str
    picture: str = ""
    heard: str = ""
    """What stands in the sound's place, named as `Result.heard` names it."""


@dataclass(frozen=True)
class Prompt:
    text: str
    pronunciation: str
    sound: str = "r"
    level: Level = Level.WORD
    picture: str = ""
    """A built-in picture, for `picture_file`; empty if there is none."""
    twins: tuple[Twin, ...] = ()
    clue: str = ""
    """The id of the line that asks for this word without saying it. Only probe words have one."""
    upload: str = ""
    """The records' id of a therapist's picture, which is shown in place of `picture`."""
    recording: str = ""
    """The records' id of a therapist's model, which is played in place of the built-in one."""

    @property
    def key(self) -> str:
        """The text without case or punctuation."""
        return " ".join(words_of(self.text))

    @property
    def contexts(self) -> tuple[str, ...]:
        """The context of each occurrence of the sound, in order."""
        return tuple(place.context for place in find_places(self.pronunciation, self.sound))

    @property
    def with_twins(self) -> tuple["Prompt | Twin", ...]:
        return (self, *self.twins)

    def twin_for(self, heard: str | None) -> Twin | None:
        """The twin that a miss is taken for: the one that fits what was heard, or else the first."""
        return next((twin for twin in self.twins if twin.heard == heard), next(iter(self.twins), None))

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self) | {"twins": [asdict(twin) for twin in self.twins]}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Prompt":
        """Raises `UserError` for anything that is not a playable prompt."""
        given = known_fields(values, cls, "word")
        twins = given.pop("twins", ())
        if not isinstance(twins, list | tuple) or len(twins) > MOST_TWINS:
            raise UserError("The word's twins are damaged.")
        level = given.pop("level", Level.WORD)
        if level not in list(Level):
            raise UserError("The word's level is damaged.")
        twins = tuple(Twin(**_texts(known_fields(twin, Twin, "twin"))) for twin in twins)
        return check_prompt(cls(**_texts(given), level=Level(level), twins=twins))


def _texts(values: dict[str, Any]) -> dict[str, Any]:
    """The fields of a prompt or a twin that are all text, with the pronunciation in standard form."""
    if not {"text", "pronunciation"} <= values.keys() or not all(isinstance(v, str) for v in values.values()):
        raise UserError("The word is damaged.")
    with user_errors():
        return values | {"pronunciation": parse_pronunciation(values["pronunciation"])}


def check_prompt(prompt: Prompt) -> Prompt:
    """The prompt itself, if it can be played."""
    for word in prompt.with_twins:
        if len(word.text) > MOST_LETTERS:
            raise UserError(f"A prompt has at most {MOST_LETTERS} letters.")
        if not words_of(word.text):
            raise UserError("The prompt holds no word.")
        if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in word.text):
            raise UserError("The prompt holds a character that cannot be shown.")
    with user_errors():
        if not prompt.contexts:
            raise UserError(f'There is no {prompt.sound} sound in "{prompt.text}".')
    return prompt


@contextmanager
def user_errors() -> Iterator[None]:
    """Passes on the scorer's complaints about a prompt as the user's to put right."""
    try:
        yield
    except PromptError as error:
        raise UserError(str(error)) from error
