"""What the SLP has chosen in a live session: each child's work, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from msgspec import structs

from roarbit.practice import Level, Plan
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.selection.dose import plan_for
from roarbit.records import Child, Cueing
from roarbit_scoring.phonetics.sounds import context_labels

TRIES_A_TURN = (1, 2, 3, 5)
_Item = TypeVar("_Item")


def after(current: _Item, choices: Sequence[_Item]) -> _Item:
    """The choice after `current`, wrapping round, or the first if `current` is not among them."""
    return choices[(choices.index(current) + 1) % len(choices)] if current in choices else choices[0]


@dataclass(frozen=True)
class Steer:
    """The SLP's choices, laid over a child's plan and never saved. None defers to the plan and the ladder."""

    sound: str | None = None
    context: str | None = None
    level: Level | None = None
    word_list: str | None = None
    """The id of a list, or "" for the built-in words."""

    def lists_of(self, plan: Plan) -> Plan:
        """The plan with its word lists replaced by the chosen one."""
        if self.word_list is None:
            return plan
        return structs.replace(plan, lists=(self.word_list,) * bool(self.word_list))

    def applied_to(self, plan: Plan) -> Plan:
        """A mission's plan, with the chosen sound, context and level."""
        if self.sound and self.sound != plan.sound:
            part = next((each for each in plan.parts if each.sound == self.sound), None)
            plan = plan_for(plan, part) if part else plan.with_sound(self.sound)
        # The child is with the SLP, so a plan for listening alone does not apply.
        level = self.level or (None if plan.level == Level.LISTENING else plan.level)
        return structs.replace(plan, contexts=(self.context,) if self.context else plan.contexts, level=level)

    def next_context(self, sound: str, contexts: Sequence[str]) -> "Steer":
        """Steps to the next context. After the last one, the plan chooses again."""
        return replace(self, sound=sound, context=after(self.context, [None, *contexts]))

    def moved(self, now: Level, levels: Sequence[Level], step: int) -> "Steer":
        """Steps to the nearest of `levels` that is harder than `now`, or easier if `step` is negative."""
        beyond = [each for each in levels if (RUNG[each] - RUNG[now]) * step > 0]
        return replace(self, level=min(beyond, key=lambda each: RUNG[each] * step, default=now))

    def told(self, sound: str, list_name: str) -> str:
        """A short description of the choices, to show to the SLP."""
        context = context_labels(sound)[self.context] if self.context else ""
        return ", ".join(filter(None, (f"/{sound}/", context, self.level and self.level.label, list_name)))


@dataclass
class LiveSession:
    """The state of a live session, which lasts across its rounds."""

    children: Sequence[Child]
    tries_a_turn: int = 1
    is_muted: bool = False
    """Whether the aliens leave the cues to the SLP."""
    steers: dict[str, Steer] = field(default_factory=dict)
    cueing: dict[str, Cueing] = field(default_factory=dict)
    """`steers` and `cueing` are both keyed by the child's id."""
    at: int = 0
    """The index in `children` of the child whose turn it is."""
    _tries: int = 0

    def steer_of(self, child: Child) -> Steer:
        return self.steers.get(child.id, Steer())

    @property
    def tries_left(self) -> int:
        return max(self.tries_a_turn - self._tries, 0)

    def count_try(self) -> None:
        self._tries += 1

    def keep_turn(self) -> None:
        """Gives the child one more try in this turn."""
        self._tries = self.tries_a_turn - self.tries_left - 1

    def end_turn(self) -> None:
        self._tries = self.tries_a_turn

    def pass_on(self, to: int | None = None) -> bool:
        """If the turn is used up, passes it to the next child or to index `to`, and returns True."""
        if self.tries_left:
            return False
        self.at, self._tries = (self.at + 1) % len(self.children) if to is None else to, 0
        return True
