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
    """The next in a ring, or the first if `current` is not among them."""
    return choices[(choices.index(current) + 1) % len(choices)] if current in choices else choices[0]


@dataclass(frozen=True)
class Steer:
    """Laid over one child's plan, and never saved. None leaves a choice to the plan and the ladder."""

    sound: str | None = None
    context: str | None = None
    level: Level | None = None
    word_list: str | None = None
    """The id of a list, or "" for the built-in words."""

    def lists_of(self, plan: Plan) -> Plan:
        if self.word_list is None:
            return plan
        return structs.replace(plan, lists=(self.word_list,) * bool(self.word_list))

    def applied_to(self, plan: Plan) -> Plan:
        """`plan` is a mission's."""
        if self.sound and self.sound != plan.sound:
            part = next((each for each in plan.parts if each.sound == self.sound), None)
            plan = plan_for(plan, part) if part else plan.with_sound(self.sound)
        # She has the child in front of her, so a plan for listening alone does not hold.
        level = self.level or (None if plan.level == Level.LISTENING else plan.level)
        return structs.replace(plan, contexts=(self.context,) if self.context else plan.contexts, level=level)

    def next_context(self, sound: str, contexts: Sequence[str]) -> "Steer":
        """After the last, the plan chooses again."""
        return replace(self, sound=sound, context=after(self.context, [None, *contexts]))

    def moved(self, now: Level, levels: Sequence[Level], step: int) -> "Steer":
        """One of `levels` easier or harder than `now`."""
        beyond = [each for each in levels if (RUNG[each] - RUNG[now]) * step > 0]
        return replace(self, level=min(beyond, key=lambda each: RUNG[each] * step, default=now))

    def told(self, sound: str, list_name: str) -> str:
        context = context_labels(sound)[self.context] if self.context else ""
        return ", ".join(filter(None, (f"/{sound}/", context, self.level and self.level.label, list_name)))


@dataclass
class LiveSession:
    """It outlasts each round."""

    children: Sequence[Child]
    tries_a_turn: int = 1
    is_muted: bool = False
    """Whether the aliens leave the cues to her."""
    steers: dict[str, Steer] = field(default_factory=dict)
    cueing: dict[str, Cueing] = field(default_factory=dict)
    """Both by the child's id."""
    at: int = 0
    """The place among `children` of the one whose turn it is."""
    _tries: int = 0

    def steer_of(self, child: Child) -> Steer:
        return self.steers.get(child.id, Steer())

    @property
    def tries_left(self) -> int:
        return max(self.tries_a_turn - self._tries, 0)

    def count_try(self) -> None:
        self._tries += 1

    def keep_turn(self) -> None:
        self._tries = self.tries_a_turn - self.tries_left - 1

    def end_turn(self) -> None:
        self._tries = self.tries_a_turn

    def pass_on(self, to: int | None = None) -> bool:
        """Whether the turn was used up, and has gone to the next child or `to` this one."""
        if self.tries_left:
            return False
        self.at, self._tries = (self.at + 1) % len(self.children) if to is None else to, 0
        return True
