"""What set-up learns about a child, and which sounds of a prompt are therefore judged."""

from collections.abc import Collection
from dataclasses import dataclass

from roarbit.practice.content.prompts import Prompt
from roarbit.practice.dialects import variants
from roarbit_scoring.phonetics.sounds import Place, find_places, is_among, teaching_of

YOUNGEST_TESTED_AGE = 6
YOUNG_CHILD_NOTE = (
    "Under 6, it is normal for some sounds, such as r and th, not to be there yet. "
    "Roarbit's scorer has not been tested on children this young."
)
READING_AGE = 8


@dataclass(frozen=True)
class Profile:
    age: int | None = None
    gfta_retest: bool = False
    """Whether an SLP will retest with the GFTA-3, so that its words must not be practised."""
    rhotic: bool = True
    """Whether the family says the r in "car"."""
    dialect: tuple[str, ...] = ()
    """The names of the forms that are no error for this child."""

    @property
    def reads(self) -> bool:
        return (self.age or 0) >= READING_AGE

    @property
    def age_note(self) -> str | None:
        """What set-up must tell the grown-up about this age."""
        return YOUNG_CHILD_NOTE if self.age is not None and self.age < YOUNGEST_TESTED_AGE else None


def taught_places(prompt: Prompt, profile: Profile, contexts: Collection[str] = ()) -> tuple[Place, ...]:
    """The places of the sound that this child's accent has, narrowed to `contexts` if any are given.

    If there are none, the prompt must not be judged for this child.
    """
    return tuple(
        place
        for place in find_places(prompt.pronunciation, prompt.sound)
        if is_among(place.narrow_context, contexts)
        and not (profile.dialect and variants(profile.dialect, prompt.pronunciation, place.index))
        and (
            profile.rhotic
            or not teaching_of(prompt.sound).silent_after_vowels
            or place.before_vowel
            or place.kind == "held"
        )
    )
