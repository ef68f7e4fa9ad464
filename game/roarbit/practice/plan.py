"""The SLP's plan for one child."""

import zlib
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roarbit.errors import UserError
from roarbit.practice.checks import check_whole
from roarbit.practice.content.prompts import RUNG, STORY_LEVELS, Level
from roarbit.practice.patterns import patterns
from roarbit_scoring.phonetics.sounds import (
    broad,
    goal_labels,
    is_among,
    playable_sounds,
    sound_named,
    teaching_of,
)

LEAST_GOAL_TRIES = 10
MOST_LISTS = 100
MOST_GOALS = 8
MOST_SHARE = 3
SLUSHY = "slushy"
"""A lateral lisp, which the scorer must not be trusted with."""
LEFT_OUT = "nothing"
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
    return (*sound_named(sound).usual_errors, LEFT_OUT, *slushy)


class Support(StrEnum):
    """The help that came before a try, from the most to the least."""

    CUED = "cued"
    IMITATED = "imitated"
    INDEPENDENT = "independent"
    """Named or read, with no model and no cue."""


def _check_sound(sound: str, contexts: tuple[str, ...], instead: str | None) -> None:
    if sound not in playable_sounds():
        raise UserError(f"The sound must be one of: {', '.join(playable_sounds())}.")
    known = tuple(goal_labels(sound))
    if not all(context in known for context in contexts):
        raise UserError(f"The contexts of {sound} are: {', '.join(known)}.")
    if instead not in (None, *errors_of(sound)):
        raise UserError(f"For {sound}, a child may say: {', '.join(errors_of(sound))}.")


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """A goal, as an IEP words it. `counting.fits_goal` says which tries count towards it."""

    sound: str
    contexts: tuple[str, ...] = ()
    """Any of `goal_labels`. Empty means all."""
    level: Level | None = None
    """The level to reach, which the game climbs to. None means any, from syllables up."""
    support: Support = Support.CUED
    """The most help that a try may have had."""
    percent: int = 80
    sessions: int = 3
    due: date | None = None
    baseline: int | None = None
    """The SLP's own percentage from before the work began."""
    share: int = 1
    """The goal's weight in the daily dose. With 0 it is reported, but has no missions of its own."""
    instead: str | None = None
    """As `Plan.instead`, for this goal's sound and contexts."""
    id: Annotated[str, Meta(max_length=64)] = ""
    """Stays the same through every correction of the goal. It may be empty, so identify a goal by `key`."""
    pattern: str | None = None
    """One of `patterns`. The goal then covers `sound` and `others` where the pattern says: see `parts`."""
    others: tuple[str, ...] = ()
    counts_scorer: bool = False
    """Whether tries that the scorer judged can meet the goal. Otherwise only the SLP's judgments can."""

    def __post_init__(self) -> None:
        _check_sound(self.sound, self.contexts, self.instead)
        if self.pattern or self.others:
            known = patterns()[self.pattern].parts if self.pattern in patterns() else {}
            if self.contexts or self.instead or sorted(self.sounds) != sorted(known.keys() & self.sounds):
                raise UserError(f"Roarbit knows no such pattern for {', '.join(self.sounds)[:40]}.")
        check_whole(self.percent, "The goal's percentage", 1, 100)
        check_whole(self.sessions, "The goal's number of sessions", 1, 20)
        check_whole(self.baseline or 0, "The baseline", 0, 100)
        check_whole(self.share, "The goal's share of the dose", 0, MOST_SHARE)

    @property
    def sounds(self) -> tuple[str, ...]:
        return (self.sound, *self.others)

    @property
    def parts(self) -> tuple["Goal", ...]:
        """The goal split into plain goals, one for each of its sounds."""
        return _parts_of(self) if self.pattern else (self,)

    @property
    def criterion(self) -> str:
        """What must be done to meet the goal, as text for comparing goals."""
        parts = (self.sound, sorted(self.contexts), self.level, self.support, self.percent, self.sessions)
        return " ".join(map(str, (*parts, *filter(None, [self.pattern]), *sorted(self.others))))

    @property
    def key(self) -> str:
        """The goal's identity: its `id` or, if it has none, a checksum of its criterion."""
        return self.id or f"{zlib.crc32(self.criterion.encode()):08x}"

    def corrected_to(self, other: "Goal") -> "Goal":
        """This goal with `other`'s criterion. It keeps its due date, baseline, share and `counts_scorer`."""
        if self.criterion == other.criterion:
            return self
        kept = ("due", "baseline", "share", "counts_scorer")
        return replace(other, **{name: getattr(self, name) for name in kept})

    def is_reached_by(self, good: int, tries: int) -> bool:
        return 100 * good >= self.percent * tries

    def covers(self, sound: str, context: str) -> bool:
        """Whether all of a context, narrow or not, is in the goal."""
        return any(each.sound == sound and is_among(context, each.contexts) for each in self.parts)

    def touches(self, sound: str, context: str) -> bool:
        """Whether any of a context is in the goal, as ar is in a goal for final ar."""
        parts = (each for each in self.parts if each.sound == sound)
        return any(is_among(context, [*map(broad, each.contexts)]) for each in parts)

    def __str__(self) -> str:
        if self.sessions == 1:
            return f"{self.percent}% in one session"
        return f"{self.percent}% in {self.sessions} sessions in a row"


@lru_cache(256)
def _parts_of(goal: Goal) -> tuple[Goal, ...]:
    parts = patterns()[goal.pattern or ""].parts
    return tuple(
        replace(goal, sound=sound, contexts=part.contexts, instead=part.instead, pattern=None, others=())
        for sound, part in parts.items()
        if sound in goal.sounds
    )


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """Every field is checked when a plan is made. None stands for automatic.

    `sound` and `contexts` are what a mission practises: `plan_for_mission` sets them from one of the goals.
    """

    sound: str = USUAL_SOUND
    instead: str | None = None
    """What the child says in place of `sound`, named as in `Result.heard`, or `SLUSHY`."""
    lists: tuple[str, ...] = ()
    """The word lists to practise; none means the built-in words."""
    contexts: tuple[str, ...] = ()
    """The contexts of `sound` to practise; none means all."""
    level: Level | None = None
    """The level at which all practice is held."""
    daily_dose: int = 100
    strictness: int = 0
    feedback: Feedback | None = None
    tongue: str | None = None
    """The tongue shape that is taught, for a sound that can be made in more than one way."""
    spectrum: bool | None = None
    """Whether lessons show the live spectrum; automatic is from age 8."""
    probe_every: int = 5
    """Sessions of practice between probes; 0 turns probes off."""
    goals: tuple[Goal, ...] = ()
    """The goals that the SLP wrote. Most code wants `working_goals`, which may add a standard goal."""
    gfta: bool = True
    """Whether the GFTA-3 words are asked now and then. They are off when probes are."""

    @property
    def working_goals(self) -> tuple[Goal, ...]:
        """The goals, led by a standard one if none is for the plan's sound, as when a family chose it."""
        if any(self.sound in goal.sounds for goal in self.goals):
            return self.goals
        level = None if self.level == Level.LISTENING else self.level
        return (Goal(self.sound, self.contexts, level, instead=self.instead), *self.goals)

    @property
    def parts(self) -> tuple[Goal, ...]:
        """The `parts` of every goal in `working_goals`."""
        return tuple(part for goal in self.working_goals for part in goal.parts)

    @property
    def sounds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.sound, *(sound for goal in self.goals for sound in goal.sounds))))

    def _errors_in_goals(self, sound: str) -> list[str]:
        parts = (part for goal in self.goals for part in goal.parts)
        return [part.instead for part in parts if part.sound == sound and part.instead]

    def instead_of(self, sound: str) -> str | None:
        """What the child says for one of the plan's sounds, whether a family or the SLP has said so."""
        own = self.instead if sound == self.sound else None
        return own or next(iter(self._errors_in_goals(sound)), None)

    def instead_in(self, part: Goal) -> str | None:
        """What the child says in one goal's contexts: the goal's error, unless a family named a new one."""
        usual = self.instead_of(part.sound)
        return (part.instead or usual) if usual in self._errors_in_goals(part.sound) else usual

    def needs_adult(self, sound: str) -> bool:
        """Whether the scorer must not judge this child's sound."""
        errors = self._errors_in_goals(sound)
        usual = self.instead_of(sound)
        return sound_named(sound).needs_adult(slushy=SLUSHY in (errors if usual in errors else [usual]))

    def with_sound(self, sound: str) -> "Plan":
        """The plan after a family picks a sound. The lists stay, and so do the goals and their errors."""
        if sound == self.sound:
            return self
        goals = tuple(
            each if each.pattern else replace(each, instead=self.instead_in(each)) for each in self.goals
        )
        level = self.level if self.level != Level.LISTENING or teaching_of(sound).pairs else None
        instead = self.instead_of(sound)
        return replace(self, sound=sound, instead=instead, contexts=(), level=level, goals=goals)

    def with_goals(self, goals: Sequence[Goal]) -> "Plan":
        """The plan with these goals. The first one sets its sound, contexts and `instead`."""
        lead = goals[0].parts[0]
        return replace(
            self, sound=lead.sound, contexts=lead.contexts, instead=lead.instead, goals=tuple(goals)
        )

    def ceiling(self, context: str) -> Level | None:
        """The level at which practice of `sound` stops climbing. Any higher would hide that a goal is met."""
        levels = [goal.level for goal in self.goals if goal.touches(self.sound, context)]
        return None if None in levels else max(filter(None, levels), key=RUNG.__getitem__, default=None)

    def __post_init__(self) -> None:
        _check_sound(self.sound, self.contexts, self.instead)
        if self.level in STORY_LEVELS:
            raise UserError("Practice cannot be held at that level. Write a goal for it instead.")
        if len(self.lists) > MOST_LISTS or not all(self.lists):
            raise UserError(f"A plan has at most {MOST_LISTS} word lists, each with a name.")
        if len(self.goals) > MOST_GOALS + 1:  # with the standard one that `working_goals` may add
            raise UserError(f"A plan has at most {MOST_GOALS} goals.")
        if len({goal.criterion for goal in self.goals}) < len(self.goals):
            raise UserError("Two of the goals are the same. Change or remove one.")
        if not any(goal.share for goal in self.working_goals):
            raise UserError("At least one goal needs a share of the dose.")
        if self.tongue and not any(self.tongue in teaching_of(sound).tongues for sound in playable_sounds()):
            raise UserError(f'Roarbit knows no tongue shape "{self.tongue[:40]}".')
        if self.level == Level.LISTENING and (by_ear := [s for s in self.sounds if not teaching_of(s).pairs]):
            raise UserError(f"Roarbit has no listening trials for {by_ear[0]}. Choose another level.")
        check_whole(self.daily_dose, "The daily dose", 10, 500)
        check_whole(self.strictness, "Strictness", -1, 1)
        check_whole(self.probe_every, "The number of sessions between probes", 0, 50)
