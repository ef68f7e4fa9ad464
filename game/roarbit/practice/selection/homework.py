"""What a child who has no computer should practise this week."""

import random
import re
from collections.abc import Sequence
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from roarbit.practice.content.prompts import RUNG, Level, Prompt
from roarbit.practice.plan import Goal, Plan
from roarbit.practice.profile import Profile
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.selection.coach import Coach
from roarbit.practice.selection.dose import plan_for
from roarbit.practice.selection.syllabus import is_covered_by_dialect
from roarbit_scoring.phonetics.sounds import teaching_of

_ITEMS, _FEWEST_ITEMS, _MOST_PARTS = 12, 2, 3


class Exercise(NamedTuple):
    sound: str
    prompts: list[Prompt]

    @property
    def is_early(self) -> bool:
        return all(RUNG[each.level] <= RUNG[Level.SYLLABLE] for each in self.prompts)


def _unfit_for_paper(prompt: Prompt) -> tuple[bool, bool]:
    """A sort key: last come words with no picture, or no letters to colour, as "six" has none for its k."""
    is_spelled = re.search(teaching_of(prompt.sound).letters, prompt.text, re.IGNORECASE)
    return not is_spelled, not (prompt.picture or prompt.upload)


def _prompts(coach: Coach, part: Goal, level: Level | None, rng: random.Random) -> list[Prompt]:
    """Prompts from each context in turn, at `level`, or else the level reached in the game, or else words."""
    syllabus, rungs, ceiling = coach.syllabus, coach.progress.ladder.rungs, part.level or Level.LONG_SENTENCE
    by_context = []
    for context in syllabus.contexts:
        reached = level or (rungs[context].level if context in rungs else None) or Level.WORD
        found = syllabus.practice(
            context, min(max(reached, Level.SYLLABLE, key=RUNG.__getitem__), ceiling, key=RUNG.__getitem__)
        )
        by_context.append(sorted(rng.sample(found, len(found)), key=_unfit_for_paper))
    rng.shuffle(by_context)
    return list(dict.fromkeys(each for turn in zip_longest(*by_context) for each in turn if each))


def exercises(
    profile: Profile,
    plan: Plan,
    attempts: Sequence[Attempt],
    listed: Sequence[Prompt],
    levels: dict[str, Level | None],
    today: date,
) -> list[Exercise]:
    """The exercises, which stay the same all week. `levels` are those of the SLP's latest data, by goal.

    If there are too many sounds for one page, they take turns by the week.
    """
    week = (today.toordinal() - 1) // 7
    parts = [part for part in plan.parts if part.share and not is_covered_by_dialect(part, profile)]
    start = week * _MOST_PARTS % len(parts) if len(parts) > _MOST_PARTS else 0
    parts, rng = (parts[start:] + parts[:start])[:_MOST_PARTS], random.Random(week)
    keys = {part: goal.key for goal in plan.working_goals for part in goal.parts}
    found: dict[str, list[Prompt]] = {}
    for part in parts:
        coach = Coach(profile, plan_for(plan, part), attempts, listed=listed)
        own = found.setdefault(part.sound, [])
        fresh = [each for each in _prompts(coach, part, levels.get(keys[part]), rng) if each not in own]
        is_long = any(RUNG[each.level] >= RUNG[Level.SENTENCE] for each in fresh[:_ITEMS])
        own += fresh[: max(_ITEMS // len(parts) // (1 + is_long), _FEWEST_ITEMS)]
    return [Exercise(sound, prompts) for sound, prompts in found.items()]
