"""What the scorer answers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

# The rings of the bullseye. Scores are calibrated so that these lines are the same for every sound.
GOOD_FROM = 70.0
CLOSE_FROM = 40.0
NARROW = "narrow: this microphone or file leaves out the high sound of"
"""The start of a reason that saying it again cannot cure."""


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

    def as_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)
