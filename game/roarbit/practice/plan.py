"""The SLP's plan for one child."""

from enum import StrEnum

from msgspec import Struct

from roarbit.errors import UserError
from roarbit.practice.checks import check_whole
from roarbit.practice.content.prompts import Level
from roarbit_scoring.phonetics.sounds import context_labels, sound_named, taught_sounds, teaching_of

LEAST_GOAL_TRIES = 10
MOST_LISTS = 100
SLUSHY = "slushy"
"""A lateral lisp, which the scorer must not be trusted with."""
USUAL_SOUND = "r"
"""What a child practises until an adult chooses."""


class Feedback(StrEnum):
    """The stages through which feedback fades."""

    CUES = "cues"
    RIGHT_WRONG = "right_wrong"
    SELF_RATING = "self_rating"

    @property
    def label(self) -> str:
        return _FEEDBACK_LABELS[self]


_FEEDBACK_LABELS = {
    Feedback.CUES: "how-to cues",
    Feedback.RIGHT_WRONG: "right or wrong only",
    Feedback.SELF_RATING: "the child rates first",
}


def errors_of(sound: str) -> tuple[str, ...]:
    """What an adult may choose for `Plan.instead`."""
    slushy = (SLUSHY,) if sound_named(sound).may_be_slushy else ()
    return (*(phone.lower() for phone in teaching_of(sound).competing), *slushy)


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    percent: int = 80
    sessions: int = 3

    def __post_init__(self) -> None:
        check_whole(self.percent, "The goal's percentage", 1, 100)
        check_whole(self.sessions, "The goal's number of sessions", 1, 20)

    def __str__(self) -> str:
        if self.sessions == 1:
            return f"{self.percent}% in one session"
        return f"{self.percent}% in {self.sessions} sessions running"


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """Every field is checked when a plan is made. None stands for automatic."""

    sound: str = USUAL_SOUND
    instead: str | None = None
    """What the child says in its place, named as `Result.heard` names it, or `SLUSHY`."""
    lists: tuple[str, ...] = ()
    """The word lists to practise; none means the built-in words."""
    contexts: tuple[str, ...] = ()
    """The contexts of `sound` to practise; none means all."""
    level: Level | None = None
    daily_dose: int = 100
    strictness: int = 0
    feedback: Feedback | None = None
    tongue: str | None = None
    """The tongue shape that is taught, for a sound that can be made in more than one way."""
    spectrum: bool | None = None
    """Whether lessons show the live spectrum; automatic is from age 8."""
    probe_every: int = 5
    """Sessions of practice between probes; 0 turns probes off."""
    goal: Goal = Goal()

    def __post_init__(self) -> None:
        if self.sound not in taught_sounds():
            raise UserError(f"The plan's sound must be one of: {', '.join(taught_sounds())}.")
        if len(self.lists) > MOST_LISTS or not all(self.lists):
            raise UserError(f"A plan has at most {MOST_LISTS} word lists, each with a name.")
        known = tuple(context_labels(self.sound))
        if not all(context in known for context in self.contexts):
            raise UserError(f"The contexts of {self.sound} are: {', '.join(known)}.")
        if self.instead not in (None, *errors_of(self.sound)):
            raise UserError(f"For {self.sound}, a child may say: {', '.join(errors_of(self.sound))}.")
        if self.tongue and not any(self.tongue in teaching_of(sound).tongues for sound in taught_sounds()):
            raise UserError(f'Roarbit knows no tongue shape "{self.tongue[:40]}".')
        check_whole(self.daily_dose, "The daily dose", 10, 500)
        check_whole(self.strictness, "Strictness", -1, 1)
        check_whole(self.probe_every, "The number of sessions between probes", 0, 50)
