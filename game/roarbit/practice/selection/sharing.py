"""Shares each day's dose among a plan's goals."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from roarbit.practice.content.catalogue import built_in
from roarbit.practice.content.prompts import Level
from roarbit.practice.plan import Goal, Plan
from roarbit.practice.profile import Profile, taught_places
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.counting import Period, is_days_work

_DAYS_REMEMBERED = 14


def _served(goals: Sequence[Goal], attempt: Attempt) -> list[int]:
    """The goals that a try was work on, at whatever level. The sound alone serves all of its sound's."""
    of_sound = [at for at, goal in enumerate(goals) if goal.sound == attempt.sound]
    return [at for at in of_sound if goals[at].covers(attempt.context)] or of_sound


def plan_for(plan: Plan, goal: Goal) -> Plan:
    """The plan as it holds while one goal is practised. It keeps every goal, for the dose is of them all."""
    instead = plan.instead_of(goal.sound)
    return replace(plan, sound=goal.sound, contexts=goal.contexts, instead=instead, goals=plan.aims)


def _as_practised(goal: Goal, profile: Profile) -> Goal:
    """A goal whose contexts the child's accent lacks is practised in all the others, as `Syllabus` has it."""
    prompts = (prompt for prompt in built_in(goal.sound) if prompt.level != Level.SOUND)
    can_be_asked = any(taught_places(prompt, profile, goal.contexts) for prompt in prompts)
    return goal if can_be_asked else replace(goal, contexts=())


def plan_for_mission(plan: Plan, profile: Profile, attempts: Iterable[Attempt], today: date) -> Plan:
    """For the goal that is furthest behind its share of today's dose.

    Earlier days break a tie, so that a child who plays one mission a day still comes to every goal.
    """
    goals = [goal for goal in plan.aims if goal.share]
    practised = [_as_practised(goal, profile) for goal in goals]
    lately, day = Period.ending(today, _DAYS_REMEMBERED).first.isoformat(), today.isoformat()
    done = [[0.0, 0.0] for _ in goals]
    for attempt in attempts if len(goals) > 1 else ():
        if attempt.day >= lately and attempt.counts and is_days_work(plan, attempt.kind, attempt.sound):
            for at in (served := _served(practised, attempt)):
                done[at][attempt.day != day] += 1 / len(served) / goals[at].share
    return plan_for(plan, goals[done.index(min(done))])
