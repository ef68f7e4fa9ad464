"""What the scorer answers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

# The rings of the bullseye. Scores are calibrated so that these lines are the same for every sound.
GOOD_FROM = 70.0
CLOSE_FROM = 40.0


class Reason(StrEnum):
    """Why the judge could not give a verdict. The first five name what would help most."""

    ECHO = "echo: the voice is too far from the microphone"
    NOISY = "noisy: the room hides whether it was right"
    NARROW = "narrow: this microphone or file leaves out the high sounds"
    FILTERED = "filtered: a noise filter has changed the sound"
    CLIPPED = "clipped: too loud for the microphone"
    UNFINISHED = "cut off: only the beginning was heard"
    UNCLEAR = "unclear: it may have been another word"


REASONS = {
    "clarity_db": Reason.ECHO,
    "above_noise_db": Reason.NOISY,
    "narrow": Reason.NARROW,
    "filtered": Reason.FILTERED,
    "clipped": Reason.CLIPPED,
}
"""For each of the conditions of a recording."""


class Verdict(StrEnum):
    GOOD = "good"
    CLOSE = "close"
    NOT_YET = "not_yet"
    OTHER_WORD = "other_word"
    NO_SPEECH = "no_speech"
    UNUSABLE = "unusable"

    @property
    def judged(self) -> bool:
        """Whether it counts towards accuracy."""
        return self in (Verdict.GOOD, Verdict.CLOSE, Verdict.NOT_YET)

    @classmethod
    def of_score(cls, score: float) -> "Verdict":
        return cls.GOOD if score >= GOOD_FROM else cls.CLOSE if score >= CLOSE_FROM else cls.NOT_YET


@dataclass(frozen=True)
class SoundScore:
    """One target sound of an attempt."""

    context: str
    taught: bool
    """Whether it had a say in the attempt's verdict."""
    score: float
    verdict: Verdict
    heard: str
    """The sound itself when good; otherwise "w", "l", "y", "vowel", "nothing", "t"..."""
    start_s: float
    end_s: float
    f2_hz: float | None
    f3_hz: float | None
    evidence: Mapping[str, float] = field(default_factory=dict)
    nearness: float | None = None


@dataclass(frozen=True)
class Probabilities:
    """What the judge believes of an attempt, before any line is drawn."""

    prompt: float
    """That it was the prompt or its beginning, however the sound was said."""
    finished: float
    """That all of it was said, if it was the prompt."""
    heard: Mapping[str, float]
    """Of the sound and of each error, at the lowest taught place, if right and wrong are equally common."""
    can_tell: float
    """That the room and microphone did not change the verdict."""

    @property
    def whole(self) -> float:
        """That it was the prompt, and all of it."""
        return self.prompt * self.finished


@dataclass(frozen=True)
class Result:
    word: str
    verdict: Verdict
    score: float | None = None
    """0 to 100 for the lowest taught sound; None when nothing was judged."""
    heard: str | None = None
    reason: str | None = None
    """Why it is unusable."""
    sounds: tuple[SoundScore, ...] = ()
    voice: tuple[float, ...] = ()
    """A few numbers that describe the speaker, for `voices.is_other_voice`."""
    scorer_version: str = ""
    nearness: float | None = None
    """0 to 100: how near the sound came, rising steadily from the error to the target. It guides only."""
    probabilities: Probabilities | None = None
    """None if there was no speech to judge."""

    def as_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)
