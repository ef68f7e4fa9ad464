"""What the SLP lays over one child's plan during a live session."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from msgspec import structs

from roarbit.practice import Level, Plan
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.selection.dose import plan_for
from roarbit_scoring.phonetics.sounds import context_labels

_Item = TypeVar("_Item")


def next_in_cycle(current: _Item, choices: Sequence[_Item]) -> _Item:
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
        return replace(self, sound=sound, context=next_in_cycle(self.context, [None, *contexts]))

    def moved(self, now: Level, levels: Sequence[Level], step: int) -> "Steer":
        """Steps to the nearest of `levels` that is harder than `now`, or easier if `step` is negative."""
        beyond = [each for each in levels if (RUNG[each] - RUNG[now]) * step > 0]
        return replace(self, level=min(beyond, key=lambda each: RUNG[each] * step, default=now))

    def told(self, sound: str, list_name: str) -> str:
        """A short description of the choices, to show to the SLP."""
        context = context_labels(sound)[self.context] if self.context else ""
        return ", ".join(filter(None, (f"/{sound}/", context, self.level and self.level.label, list_name)))
