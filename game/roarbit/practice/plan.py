"""The SLP's plan for one child."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from roarbit.errors import UserError
from roarbit.practice.checks import check_whole
from roarbit.practice.content.prompts import Level
from roarbit_scoring.phonetics.sounds import context_labels, taught_sounds

LEAST_GOAL_TRIES = 10
MOST_LISTS = 100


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


class Tongue(StrEnum):
    """The tongue shape that the cues show."""

    TIP_UP = "tip_up"
    BUNCHED = "bunched"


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

    def run(self, sessions: Iterable[tuple[int, int]]) -> int:
        """How many of the latest sessions in a row reached the percentage; `self.sessions` meets the goal.

        Each session is (good, judged), oldest first. One too short to tell neither counts nor breaks the run.
        """
        run = 0
        for good, judged in sessions:
            if judged >= LEAST_GOAL_TRIES:
                run = run + 1 if 100 * good >= self.percent * judged else 0
        return run


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """Every field is checked when a plan is made. None stands for automatic."""

    sound: str = "r"
    lists: tuple[str, ...] = ()
    """The word lists to practise; none means the built-in words."""
    contexts: tuple[str, ...] = ()
    """The contexts of `sound` to practise; none means all."""
    level: Level | None = None
    daily_dose: int = 100
    strictness: int = 0
    feedback: Feedback | None = None
    tongue: Tongue | None = None
    probe_every: int = 5
    """Sessions of practice between probes; 0 turns probes off."""
    rest_when_stuck: bool = True
    goal: Goal = Goal()

    def __post_init__(self) -> None:
        if self.sound not in taught_sounds():
            raise UserError(f"The plan's sound must be one of: {', '.join(taught_sounds())}.")
        if len(self.lists) > MOST_LISTS or not all(self.lists):
            raise UserError(f"A plan has at most {MOST_LISTS} word lists, each with a name.")
        known = tuple(context_labels(self.sound))
        if not all(context in known for context in self.contexts):
            raise UserError(f"The contexts of {self.sound} are: {', '.join(known)}.")
        check_whole(self.daily_dose, "The daily dose", 10, 500)
        check_whole(self.strictness, "Strictness", -1, 1)
        check_whole(self.probe_every, "The number of sessions between probes", 0, 50)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return to_builtins(self)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Plan":
        """A missing key takes its default. Raises `UserError` for anything else that is not a plan."""
        try:
            return convert(values, cls)
        except ValidationError as error:
            raise UserError(f"This is not a plan that Roarbit can follow: {error}.") from error
