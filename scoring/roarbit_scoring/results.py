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
"""The reason to give for each field of `Conditions`."""


class Verdict(StrEnum):
    GOOD = "good"
    CLOSE = "close"
    NOT_YET = "not_yet"
    OTHER_WORD = "other_word"
    NO_SPEECH = "no_speech"
    UNUSABLE = "unusable"

    @property
    def judged(self) -> bool:
        """Whether the sound got a score, and so counts towards accuracy."""
        return self in (Verdict.GOOD, Verdict.CLOSE, Verdict.NOT_YET)

    @classmethod
    def of_score(cls, score: float) -> "Verdict":
        return cls.GOOD if score >= GOOD_FROM else cls.CLOSE if score >= CLOSE_FROM else cls.NOT_YET


@dataclass(frozen=True)
class SoundScore:
    """One target sound of an attempt."""

    context: str
    taught: bool
    """Whether this place counted in the attempt's verdict."""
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
    """The judge's probabilities for an attempt, before any threshold is applied."""

    prompt: float
    """The probability that the speech was the prompt or its beginning, however the sound was said."""
    finished: float
    """The probability that all of the prompt was said, given that it was the prompt."""
    heard: Mapping[str, float]
    """The probability of the sound and of each error, at the lowest-scoring taught place.

    It assumes that right and wrong sounds are equally common.
    """
    can_tell: float
    """The probability that the room and microphone did not change the verdict."""

    @property
    def whole(self) -> float:
        """The probability that the speech was the whole prompt."""
        return self.prompt * self.finished


@dataclass(frozen=True)
class Result:
    word: str
    verdict: Verdict
    score: float | None = None
    """0 to 100 for the lowest taught sound; None when nothing was judged."""
    heard: str | None = None
    reason: str | None = None
    """Why the verdict is `UNUSABLE`."""
    sounds: tuple[SoundScore, ...] = ()
    voice: tuple[float, ...] = ()
    """A few numbers that describe the speaker, for `voices.is_other_voice`."""
    scorer_version: str = ""
    nearness: float | None = None
    """How near the sound came, from 0 at the error to 100 at the target. It never affects the verdict."""
    probabilities: Probabilities | None = None
    """None if there was no speech to judge."""

    def as_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)
