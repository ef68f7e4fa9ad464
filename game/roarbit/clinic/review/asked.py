"""Everything that the game would ask of a child under a plan."""

from collections.abc import Iterable
from typing import Any

from roarbit.clinic.review.counts import grouped
from roarbit.clinic.words.models import unvoiced
from roarbit.practice import Goal, Level, Plan, Profile, Prompt, Support
from roarbit.practice.content.prompts import CARRY_OVER_LEVELS, RUNG
from roarbit.practice.profile import READING_AGE
from roarbit.practice.progress.counting import fits_goal
from roarbit.practice.selection.carry_over import tales_for
from roarbit.practice.selection.dose import plan_for
from roarbit.practice.selection.drill import is_always_modelled
from roarbit.practice.selection.syllabus import Syllabus, is_covered_by_dialect
from roarbit.records import Child, Records
from roarbit_scoring.phonetics.sounds import find_places, teaching_of


def _can_count(goal: Goal, asked: list[Prompt], profile: Profile | None = None) -> bool:
    """Whether any prompt can count towards the goal. With no `profile`, each is taken to have no model."""
    return goal.level in CARRY_OVER_LEVELS or any(
        fits_goal(goal, prompt.sound, place.narrow_context, prompt.level, support)
        for prompt in asked
        for support in [
            Support.IMITATED if profile and is_always_modelled(prompt, profile) else Support.INDEPENDENT
        ]
        for place in find_places(prompt.pronunciation, prompt.sound)
    )


def _extras(syllabi: Iterable[Syllabus]) -> dict[str, list[str]]:
    """What the game asks beside practice."""
    names = ("Lessons", "Placement and review", "Listening games", "Probes", "GFTA-3 words", "Stories")
    found: dict[str, dict[str, None]] = {name: {} for name in names}
    for each in syllabi:
        is_spoken = each.plan.level != Level.LISTENING
        kinds: tuple[Iterable[Any], ...] = (
            (*teaching_of(each.sound).all_steps, *each.syllables()) * is_spoken,
            [word for context in each.contexts * is_spoken for word in each.words(context)],
            (*each.listening, *each.distorted),
            each.probes(()) * (is_spoken and each.plan.probe_every > 0),
            each.gfta * is_spoken,
            [line for tale in tales_for(each) * is_spoken for line in tale.lines],
        )
        for words, prompts in zip(found.values(), kinds, strict=True):
            words |= dict.fromkeys(prompt.text for prompt in prompts)
    return {name: list(words) for name, words in found.items() if words}


def _by_level(prompts: Iterable[Prompt]) -> dict[Level, list[str]]:
    found = grouped(sorted(prompts, key=lambda each: RUNG[each.level]), lambda each: each.level)
    return {level: list(dict.fromkeys(each.text for each in own)) for level, own in found.items()}


def what_is_asked(records: Records, child: Child, plan: Plan) -> dict[str, Any]:
    """The template values for `parts/asked.html`."""
    listed = records.lists.of_plan(plan)
    syllabi = {
        goal: [
            Syllabus(child.profile, plan_for(plan, part), listed)
            for part in goal.parts
            if not is_covered_by_dialect(part, child.profile)
        ]
        for goal in plan.working_goals
        if goal.share
    }
    asked = {goal: [p for each in own for p in each.everything_practised()] for goal, own in syllabi.items()}
    everything = {prompt for prompts in asked.values() for prompt in prompts}
    own, shares = [prompt for prompt in listed if prompt in everything], sum(goal.share for goal in asked)
    return {
        "asked": [
            {
                "goal": goal,
                "tries": round(plan.daily_dose * goal.share / shares),
                "levels": _by_level(prompts),
                "is_in_dialect": len(syllabi[goal]) < len(goal.parts),
                "is_out_of_reach": not _can_count(goal, prompts),
                "is_always_modelled": not _can_count(goal, prompts, child.profile),
            }
            for goal, prompts in asked.items()
        ],
        "extras": _extras(each for own in syllabi.values() for each in own),
        "reading_age": READING_AGE,
        "passed_over": any(map(records.lists.get, plan.lists)) and not own,
        "skipped": [prompt.text for prompt in listed if prompt not in everything],
        "silent": [prompt.text for prompt in unvoiced(own)],
    }
