"""Everything that has to be spoken."""

from dataclasses import dataclass, field
from pathlib import Path

from roarbit.practice import Level, Prompt, Twin, built_in, probe_words
from roarbit.practice.content.catalogue import step_prompt
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.content.speech import (
    TWINS_SPEAKER,
    VOICES,
    all_lines,
    line_path,
    listening_speaker,
    model_path,
)
from roarbit.practice.content.stories import stories
from roarbit_scoring.phonetics.sounds import taught_sounds, teaching_of

_CAST = {"match": 4, "rover": 3, "comics": 2, "silly_story": 2, "tower": 6, "glider": 5}
"""The speakers of the aliens who host the games, by the table that their lines are in."""


@dataclass
class VoiceFile:
    """One voice file to make, and the prompts that the scorer checks it against."""

    path: Path
    text: str
    speaker: int = 0
    pronunciation: str = ""
    """Empty for an instruction."""
    models: list[Prompt] = field(default_factory=list)
    """The prompts for which it must score `good`."""
    twin_of: list[Prompt] = field(default_factory=list)
    """The prompts for which it must not score `good`."""
    held: bool = False
    """Whether it ends on the sound, drawn out."""

    @property
    def name(self) -> str:
        return self.path.relative_to(VOICES).as_posix()

    @property
    def levels(self) -> set[Level]:
        return {prompt.level for prompt in self.models}

    @property
    def is_optional(self) -> bool:
        """Whether the file may be missing, since the first speaker can say the word in any other's place."""
        return bool(self.speaker and self.pronunciation)

    @property
    def kind(self) -> str:
        if not self.pronunciation:
            return "line"
        is_connected = any(RUNG[level] >= RUNG[Level.PHRASE] for level in self.levels)
        return "phrase" if is_connected else "syllable" if self.is_nonsense else "word"

    @property
    def is_nonsense(self) -> bool:
        """Whether it is a sound or a syllable, which has no spelling that a transcript could match."""
        return bool(self.levels) and self.levels <= {Level.SOUND, Level.SYLLABLE}


def _speaker_of(line: str) -> int:
    return _CAST.get(line.removeprefix("older.").partition(".")[0], 0)


def script() -> list[VoiceFile]:
    parts = {
        line_path(line): VoiceFile(line_path(line), text, _speaker_of(line))
        for line, text in all_lines().items()
    }

    def part(word: Prompt | Twin, speaker: int) -> VoiceFile:
        path = model_path(word, speaker)
        return parts.setdefault(path, VoiceFile(path, word.text, speaker, word.pronunciation))

    for sound in taught_sounds():
        steps = {step_prompt(step, sound): step.held for step in teaching_of(sound).all_steps}
        told = (line for story in stories(sound) for line in story.lines)
        for prompt in (*built_in(sound), *probe_words(sound), *steps, *told):
            alone = prompt.level == Level.SOUND and " " not in prompt.pronunciation
            part(prompt, 0).held |= alone or steps.get(prompt, False)
            for speaker in (0, listening_speaker(prompt)) if prompt.twins else (0,):
                part(prompt, speaker).models.append(prompt)
                for twin in prompt.twins:
                    part(twin, speaker).twin_of.append(prompt)
            for twin in prompt.twins:
                part(twin, TWINS_SPEAKER).twin_of.append(prompt)
    return sorted(parts.values(), key=lambda each: each.speaker)
