"""A prompt: something that a child is asked to say."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from roarbit.errors import UserError
from roarbit_scoring.phonetics.lexicon import PromptError, parse_pronunciation, words_of
from roarbit_scoring.phonetics.sounds import find_places

MOST_LETTERS = 200
MOST_TWINS = 10


class Level(StrEnum):
    """The rungs of the ladder, easiest first."""

    LISTENING = "listening"
    SOUND = "sound"
    SYLLABLE = "syllable"
    WORD = "word"
    LONGER_WORD = "longer_word"
    COMPETING = "competing"
    PHRASE = "phrase"
    SENTENCE = "sentence"
    LONG_SENTENCE = "long_sentence"
    STORY = "story"
    OWN_SENTENCE = "own_sentence"
    RETELLING = "retelling"
    TALK = "talk"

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
    Level.LONG_SENTENCE: "long sentences",
    Level.STORY: "stories read aloud",
    Level.OWN_SENTENCE: "the child's own sentences",
    Level.RETELLING: "retelling a story",
    Level.TALK: "conversation",
}
RUNG = {level: rung for rung, level in enumerate(Level)}
WORD_LEVELS = (Level.WORD, Level.LONGER_WORD, Level.COMPETING)
STORY_LEVELS = (Level.STORY, Level.RETELLING, Level.TALK)
"""These levels are not on the ladder. Doing well at one opens the next."""
CARRY_OVER_LEVELS = (Level.STORY, Level.OWN_SENTENCE, Level.RETELLING, Level.TALK)
"""Each of these levels has a mission of its own, and is never asked in a mini-game."""


class Twin(Struct, frozen=True, forbid_unknown_fields=True):
    """The word that a prompt turns into when the sound is missed: "wing" for ring."""

    text: str
    pronunciation: str
    picture: str = ""
    heard: str = ""
    """What stands in the sound's place, named as `Result.heard` names it."""


class Prompt(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    pronunciation: str
    sound: str
    level: Level = Level.WORD
    picture: str = ""
    """A built-in picture, for `picture_file`; empty if there is none."""
    twins: Annotated[tuple[Twin, ...], Meta(max_length=MOST_TWINS)] = ()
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


def check_prompt(prompt: Prompt) -> Prompt:
    """Returns the prompt if it can be played, and raises `UserError` otherwise."""
    for word in prompt.with_twins:
        if len(word.text) > MOST_LETTERS:
            raise UserError(f"A prompt has at most {MOST_LETTERS} letters.")
        if not words_of(word.text):
            raise UserError("The prompt holds no word.")
        if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in word.text):
            raise UserError("The prompt holds a character that cannot be shown.")
    with user_errors():
        for word in prompt.with_twins:
            if parse_pronunciation(word.pronunciation) != word.pronunciation:
                raise UserError(f'The pronunciation of "{word.text}" is damaged.')
        if not prompt.contexts:
            raise UserError(f'There is no {prompt.sound} sound in "{prompt.text}".')
    return prompt


@contextmanager
def user_errors() -> Iterator[None]:
    """Turns the scorer's `PromptError` into a `UserError`."""
    try:
        yield
    except PromptError as error:
        raise UserError(str(error)) from error
