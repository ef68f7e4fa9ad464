"""The same world is told in two manners."""

from enum import StrEnum

from roarbit.practice import Profile
from roarbit.practice.content.speech import all_lines

OLDER_FROM = 8


class Manner(StrEnum):
    YOUNG = "young"
    """Nothing needs reading."""
    OLDER = "older"
    """No baby talk: a cooler look, text, harder puzzles and personal records."""

    @classmethod
    def of(cls, profile: Profile) -> "Manner":
        return cls.OLDER if (profile.age or 0) >= OLDER_FROM else cls.YOUNG

    def line(self, line: str) -> str:
        """A line's older wording is the one of the same id under `[older]`, in any file of lines."""
        own = f"{self}.{line}"
        return own if own in all_lines() else line
