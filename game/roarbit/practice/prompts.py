"""A prompt: something that a child is asked to say."""

from dataclasses import dataclass
from enum import StrEnum

from roarbit_scoring.lexicon import words_of
from roarbit_scoring.sounds import find_places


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

    def twin_for(self, heard: str | None) -> Twin | None:
        """The twin that a miss is taken for: the one that fits what was heard, or else the first."""
        return next((twin for twin in self.twins if twin.heard == heard), next(iter(self.twins), None))
