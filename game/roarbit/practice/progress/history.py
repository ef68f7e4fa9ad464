"""What the rules need to know of each logged try."""

from typing import NamedTuple

from roarbit.practice.content.prompts import Level
from roarbit.practice.progress.attempts import Kind
from roarbit_scoring.results import Verdict


class Try(NamedTuple):
    """One row of a child's history. The enumerations may be given as their plain strings."""

    at: float
    """UTC, in seconds since 1970."""
    day: str
    """The local date, as 2027-01-31."""
    session: str
    kind: Kind
    sound: str
    word: str
    context: str
    level: Level
    cued: bool
    """Whether it followed a how-to cue or, in a probe, the model."""
    verdict: Verdict
    """The verdict that stands: the SLP's, or else the grown-up's, or else the scorer's."""
