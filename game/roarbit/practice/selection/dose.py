"""Shares each day's dose among a plan's goals."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from roarbit.practice.content.prompts import Level, Prompt
from roarbit.practice.content.wording import has_sound
from roarbit.practice.plan import Goal, Plan
from roarbit.practice.profile import Profile
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.counting import is_days_work
from roarbit.practice.progress.period import Period
from roarbit.practice.selection.syllabus import Syllabus, is_covered_by_dialect

_DAYS_REMEMBERED = 14


def _goals_worked_on(goals: Sequence[Goal], attempt: Attempt) -> list[int]:
    """The indexes of the goals that a try worked on, at any level. Listening and the sound alone fit all."""
    of_sound = [at for at, goal in enumerate(goals) if goal.sound == attempt.sound]
    if attempt.level in (Level.LISTENING, Level.SOUND):
        return of_sound
    return [at for at in of_sound if goals[at].covers(attempt.sound, attempt.narrow_context)] or of_sound


def plan_for(plan: Plan, goal: Goal) -> Plan:
    """The plan as it holds while one of its `parts` is practised. It keeps every goal, for the dose."""
    instead = plan.instead_in(goal)
    return replace(plan, sound=goal.sound, contexts=goal.contexts, instead=instead, goals=plan.working_goals)


def plan_for_words(plan: Plan, texts: Sequence[str]) -> Plan:
    """The plan for the first goal whose sound is in all of these words."""
    fitting = (goal for goal in plan.parts if all(has_sound(text, goal.sound) for text in texts))
    return plan_for(plan, next(fitting, plan.parts[0]))


def plan_for_mission(
    plan: Plan, profile: Profile, attempts: Iterable[Attempt], today: date, listed: Sequence[Prompt] = ()
) -> Plan:
    """The plan for the goal that is furthest behind its share of today's dose.

    Earlier days break a tie, so that a child who plays one mission a day still comes to every goal.
    """
    shares = {
        part: aim.share / len(aim.parts) for aim in plan.working_goals for part in aim.parts if aim.share
    }
    goals = [goal for goal in shares if not is_covered_by_dialect(goal, profile)] or list(shares)
    if len(goals) == 1:
        return plan_for(plan, goals[0])
    # A goal whose contexts the child's accent lacks is practised in all the others.
    practised = [
        replace(goal, contexts=Syllabus(profile, plan_for(plan, goal), listed).plan.contexts)
        for goal in goals
    ]
    lately, day = Period.ending(today, _DAYS_REMEMBERED).first.isoformat(), today.isoformat()
    done = [[0.0, 0.0] for _ in goals]
    for attempt in attempts:
        if attempt.day >= lately and attempt.counts and is_days_work(plan, attempt.kind, attempt.sound):
            for at in (served := _goals_worked_on(practised, attempt)):
                done[at][attempt.day != day] += 1 / len(served) / shares[goals[at]]
    return plan_for(plan, goals[done.index(min(done))])
