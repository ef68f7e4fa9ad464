"""Shares each day's dose among a plan's goals."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from roarbit.practice.plan import Goal, Plan
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.counting import Period, towards_dose

_DAYS_REMEMBERED = 14


def _served(goals: Sequence[Goal], attempt: Attempt) -> list[int]:
    """The goals that a try was work on, at whatever level. The sound alone serves all of its sound's."""
    of_sound = [at for at, goal in enumerate(goals) if goal.sound == attempt.sound]
    return [at for at in of_sound if goals[at].covers(attempt.context)] or of_sound


def plan_for(plan: Plan, goal: Goal) -> Plan:
    """The plan as it holds while one goal is practised. It keeps every goal, for the dose is of them all."""
    instead = (plan.instead if goal.sound == plan.sound else None) or goal.instead
    return replace(plan, sound=goal.sound, contexts=goal.contexts, instead=instead, goals=plan.aims)


def plan_for_mission(plan: Plan, attempts: Iterable[Attempt], today: date) -> Plan:
    """For the goal that is furthest behind its share of today's dose.

    Earlier days break a tie, so that a child who plays one mission a day still comes to every goal.
    """
    goals = [goal for goal in plan.aims if goal.share]
    lately, day = Period.ending(today, _DAYS_REMEMBERED).first.isoformat(), today.isoformat()
    done = [[0.0, 0.0] for _ in goals]
    for attempt in attempts if len(goals) > 1 else ():
        if attempt.day >= lately and attempt.counts and towards_dose(plan, attempt.kind, attempt.sound):
            for at in (served := _served(goals, attempt)):
                done[at][attempt.day != day] += 1 / len(served) / goals[at].share
    return plan_for(plan, goals[done.index(min(done))])
