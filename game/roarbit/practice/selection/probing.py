"""The items of a probe that the SLP gives herself, at one goal's level."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import cycle, islice

from roarbit.practice.asks import Ask, Kind
from roarbit.practice.content.catalogue import built_in, holds_gfta_word, holds_word, probe_words
from roarbit.practice.content.pictures import is_plainly_pictured, pictured_words
from roarbit.practice.content.prompts import RUNG, WORD_LEVELS, Level, Prompt
from roarbit.practice.content.wording import has_sound, make_prompt
from roarbit.practice.plan import LEAST_GOAL_TRIES, Goal
from roarbit.practice.profile import Profile, taught_places

_NONSENSE = (Level.SOUND, Level.SYLLABLE)


@cache
def _pictured(sound: str) -> tuple[Prompt, ...]:
    words = (text for text in pictured_words() if is_plainly_pictured(text) and has_sound(text, sound))
    return tuple(make_prompt(text, sound=sound, twin="") for text in words)


def candidates(goal: Goal, profile: Profile) -> dict[str, Ask]:
    """Every ask that could count towards the goal, by the name that the clinic's forms use for it.

    From phrases up, the child makes their own around a pictured word.
    """
    found = {}
    for part in goal.parts:
        nonsense = built_in(part.sound, levels=[goal.level]) if goal.level in _NONSENSE else ()
        for prompt in nonsense or _pictured(part.sound):
            is_connected = goal.level is not None and RUNG[goal.level] >= RUNG[Level.PHRASE]
            level = goal.level if goal.level and is_connected else prompt.level
            places = taught_places(prompt, profile, () if level == Level.SOUND else part.contexts)
            is_hard_enough = goal.level not in WORD_LEVELS or RUNG[level] >= RUNG[goal.level or level]
            if places and is_hard_enough and not (profile.gfta_retest and holds_gfta_word(prompt)):
                taught = tuple(place.index for place in places)
                ask = Ask(prompt, Kind.PROBE, level, places[0].context, taught, model=False)
                found[f"{part.sound}/{prompt.text}"] = ask
    return found


def probe_items(
    goal: Goal, profile: Profile, tried: Mapping[tuple[str, bool], int], listed: Sequence[Prompt]
) -> list[tuple[str, Ask, bool]]:
    """A probe's items as (name, ask, is practised). Practised words are used only if no others fit.

    `tried` is as `Log.words_tried` gives it. Contexts take turns, the longest unprobed word first.
    """
    rehearsed = " ".join(
        [*(text for text, is_probe in tried if not is_probe), *(each.text for each in listed)]
    )
    asks = candidates(goal, profile)
    is_practised = {name: holds_word(rehearsed, ask.prompt.key.split()[-1]) for name, ask in asks.items()}
    drilled = {each.text for sound in goal.sounds for each in built_in(sound)}
    reserved = {each.text for sound in goal.sounds for each in probe_words(sound)}

    def freshness(name: str) -> tuple[int, bool, bool, bool, bool]:
        text = asks[name].prompt.text
        is_off_level = goal.level in WORD_LEVELS and asks[name].level != goal.level
        return tried.get((text, True), 0), text in drilled, is_off_level, text not in reserved, " " in text

    turns, ranked = Counter[tuple[str, str]](), []
    for name in sorted([name for name in asks if not is_practised[name]] or asks, key=freshness):
        turns[place := (asks[name].prompt.sound, asks[name].context)] += 1
        ranked.append((turns[place], name))
    names = (name for _, name in sorted(ranked, key=lambda each: each[0]))
    return [(name, asks[name], is_practised[name]) for name in islice(cycle(names), LEAST_GOAL_TRIES)]
