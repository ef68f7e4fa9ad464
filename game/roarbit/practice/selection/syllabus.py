"""Which prompts one child may be asked, given their accent, a coming retest and the SLP's plan."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from roarbit.practice.content.catalogue import (
    built_in,
    gfta_words,
    holds_gfta_word,
    holds_word,
    probe_words,
    rungs,
)
from roarbit.practice.content.prompts import RUNG, Level, Prompt
from roarbit.practice.plan import Plan
from roarbit.practice.profile import Profile, taught_places
from roarbit_scoring.phonetics.sounds import Place

WORD_LEVELS = (Level.WORD, Level.LONGER_WORD, Level.COMPETING)


class Syllabus:
    def __init__(self, profile: Profile, plan: Plan, listed: Sequence[Prompt], sound: str) -> None:
        self.profile = profile
        self.sound = sound
        # The plan's level and contexts are those of its own sound. So are contexts that this accent has.
        self.plan = plan if sound == plan.sound else replace(plan, sound=sound, contexts=(), level=None)
        if not any(prompt.level != Level.SOUND and self.places(prompt) for prompt in built_in(sound)):
            self.plan = replace(self.plan, contexts=())
        self.listed = self._allowed(prompt for prompt in listed if prompt.sound == sound)
        self._built_in = self._allowed(prompt for prompt in built_in(sound) if prompt.level != Level.SOUND)
        self._by_context = self._group(self._built_in)
        self._listed_by_context = self._group(self.listed)
        self.contexts = tuple(self._listed_by_context or (c for c in rungs(sound) if c in self._by_context))
        self.alone = next(p for p in built_in(sound, levels=[Level.SOUND]) if taught_places(p, profile))

    @property
    def is_led(self) -> bool:
        """Whether the SLP, and not the ladder, has chosen what is asked."""
        return bool(self.listed or self.plan.level)

    def places(self, prompt: Prompt) -> tuple[Place, ...]:
        """The places that decide this prompt's verdict."""
        return taught_places(prompt, self.profile, () if prompt.level == Level.SOUND else self.plan.contexts)

    def _allowed(self, prompts: Iterable[Prompt]) -> tuple[Prompt, ...]:
        return tuple(prompt for prompt in prompts if self.places(prompt) and not self._withheld(prompt))

    def _withheld(self, prompt: Prompt) -> bool:
        return self.profile.gfta_retest and holds_gfta_word(prompt)

    def _group(self, prompts: Iterable[Prompt]) -> dict[str, list[Prompt]]:
        groups: dict[str, list[Prompt]] = {}
        for prompt in prompts:
            for context in dict.fromkeys(place.context for place in self.places(prompt)):
                groups.setdefault(context, []).append(prompt)
        return groups

    def built_in_at(self, context: str, level: Level) -> list[Prompt]:
        """The prompts at this level, or at the nearest that has any."""
        if RUNG[level] <= RUNG[Level.SOUND] or context not in self._by_context:
            return [self.alone]
        prompts = self._by_context[context]
        nearest = min(
            (p.level for p in prompts), key=lambda each: (abs(RUNG[each] - RUNG[level]), -RUNG[each])
        )
        return [prompt for prompt in prompts if prompt.level == nearest]

    def practice(self, context: str, reached: Level) -> list[Prompt]:
        """What to practise in a context where the child has reached a level. The plan comes first."""
        listed, fixed = self._listed_by_context.get(context, []), self.plan.level
        if not listed:
            return self.built_in_at(context, fixed or reached)
        if fixed is None:
            # An SLP's words are always asked; their phrases wait until the child is ready for them.
            return [p for p in listed if RUNG[p.level] <= max(RUNG[reached], RUNG[Level.COMPETING])] or listed
        if fixed in WORD_LEVELS:
            return [prompt for prompt in listed if prompt.level in WORD_LEVELS] or listed
        return [prompt for prompt in listed if prompt.level == fixed] or self.built_in_at(context, fixed)

    @cached_property
    def pairs(self) -> tuple[Prompt, ...]:
        if self.plan.level not in (None, *WORD_LEVELS):
            return ()
        return tuple(prompt for prompt in self.listed or self._built_in if prompt.twins)

    @cached_property
    def gfta(self) -> tuple[Prompt, ...]:
        if self.listed or self.plan.level not in (None, *WORD_LEVELS):
            return ()
        return self._allowed(gfta_words(self.sound))

    @cached_property
    def listening(self) -> tuple[Prompt, ...]:
        """Pairs whose both words are voiced and pictured, in any context that the child's accent has."""
        pairs = built_in(self.sound, pairs=True)
        return tuple(pair for pair in pairs if taught_places(pair, self.profile) and not self._withheld(pair))

    def probes(self, practised: Iterable[str]) -> tuple[Prompt, ...]:
        """The probe words that neither the child's history nor the SLP's lists have spoiled."""
        rehearsed = " ".join([*practised, *(prompt.text for prompt in self.listed)])
        words = probe_words(self.sound, with_gfta=self.profile.gfta_retest)
        return tuple(word for word in words if self.places(word) and not holds_word(rehearsed, word.text))
