"""Which prompts one child may be asked, given their accent, a coming retest and the SLP's plan."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from roarbit.practice.asks import Ask, Kind
from roarbit.practice.content.catalogue import (
    built_in,
    distorted_words,
    gfta_words,
    holds_gfta_word,
    holds_word,
    probe_words,
    reason_to_say,
    rungs,
)
from roarbit.practice.content.prompts import RUNG, WORD_LEVELS, Level, Prompt
from roarbit.practice.content.word_data import word_data
from roarbit.practice.plan import Goal, Plan
from roarbit.practice.profile import Profile, taught_places
from roarbit.practice.progress.ladder import up_to
from roarbit_scoring.phonetics.sounds import Place, find_places, teaching_of

_ENOUGH_WORDS = 12
_EASY_WORDS = 4
_FEWEST_TO_PRACTISE = 4
"""Words that hold another of the child's errors are kept only to bring a context and level up to this."""


def _at_nearest_level(prompts: Sequence[Prompt], level: Level) -> list[Prompt]:
    """The prompts at this level, or at the nearest that has any."""
    found = min(
        {each.level for each in prompts}, key=lambda each: (abs(RUNG[each] - RUNG[level]), -RUNG[each])
    )
    return [prompt for prompt in prompts if prompt.level == found]


@cache
def _built_in_for(sound: str, profile: Profile, other_sounds: frozenset[str]) -> tuple[Prompt, ...]:
    """The built-in prompts from syllables up, in contexts where this accent mostly says the sound.

    Prompts that rehearse a probe word of the child's other sounds are left out.
    """
    probes = [word.text for other in other_sounds for word in probe_words(other)]
    words = built_in(sound, levels=WORD_LEVELS)
    written = Counter(context for word in words for context in word.contexts)
    said = Counter(place.context for word in words for place in taught_places(word, profile))
    kept = {context for context in said if 2 * said[context] >= written[context]}
    return tuple(
        prompt
        for prompt in built_in(sound)
        if prompt.level != Level.SOUND
        and kept >= {place.context for place in taught_places(prompt, profile)}
        and not any(holds_word(prompt.text, word) for word in probes)
    )


def is_covered_by_dialect(part: Goal, profile: Profile) -> bool:
    """Whether the child's dialect has a form of its own for all that a plain goal would practise."""
    if not profile.dialect:
        return False
    with_forms, without = (
        any(taught_places(each, own, part.contexts) for each in _built_in_for(part.sound, own, frozenset()))
        for own in (profile, dataclasses.replace(profile, dialect=()))
    )
    return without and not with_forms


class Syllabus:
    def __init__(self, profile: Profile, plan: Plan, listed: Sequence[Prompt] = ()) -> None:
        if is_covered_by_dialect(Goal(plan.sound), profile):  # an adult has chosen this sound, and no other
            profile = dataclasses.replace(profile, dialect=())
        self.profile = profile
        self.sound = sound = plan.sound
        self.plan = plan
        own = [prompt for prompt in listed if prompt.sound == sound]
        in_accent = _built_in_for(sound, profile, frozenset(plan.sounds) - {sound})
        # A plan may name only contexts that this child's accent does not have.
        if all(prompt.level == Level.SOUND for prompt in self._allowed((*in_accent, *own))):
            self.plan = replace(plan, contexts=())
        teaching = teaching_of(sound)
        for_readers = (*teaching.older_sentences, *word_data("naming")["for_readers"])
        for_others = set(teaching.younger_sentences if profile.reads else for_readers)
        in_accent = tuple(prompt for prompt in in_accent if prompt.text not in for_others)
        self.listed = self._allowed(own)
        # A sound with no words of its own may have borrowed only the retest's, and must still be played.
        self._built_in = self._allowed(in_accent) or (() if self.listed else in_accent)
        self._by_context = {
            context: self._clear_of_other_errors(prompts)
            for context, prompts in self._group(self._built_in).items()
        }
        self._listed_by_context = self._group(self.listed)
        self.contexts = tuple(self._listed_by_context or (c for c in rungs(sound) if c in self._by_context))
        alone = [prompt for prompt in built_in(sound, levels=[Level.SOUND]) if taught_places(prompt, profile)]
        self.simplest = (alone or self.listed or self._built_in)[0]

    def places(self, prompt: Prompt) -> tuple[Place, ...]:
        """The places that decide this prompt's verdict."""
        return taught_places(prompt, self.profile, () if prompt.level == Level.SOUND else self.plan.contexts)

    def ask(self, prompt: Prompt, kind: Kind, context: str = "") -> Ask:
        places = self.places(prompt)
        return Ask(
            prompt,
            kind,
            prompt.level,
            context if any(place.context == context for place in places) else places[0].context,
            taught=tuple(place.index for place in places),
            strictness=self.plan.strictness,
            reason=reason_to_say(prompt),
            held=len(prompt.pronunciation.split()) == 1,
        )

    def _allowed(self, prompts: Iterable[Prompt]) -> tuple[Prompt, ...]:
        return tuple(prompt for prompt in prompts if self.places(prompt) and not self.is_withheld(prompt))

    def is_withheld(self, prompt: Prompt) -> bool:
        return self.profile.gfta_retest and holds_gfta_word(prompt)

    def _group(self, prompts: Iterable[Prompt]) -> dict[str, list[Prompt]]:
        groups: dict[str, list[Prompt]] = {}
        for prompt in prompts:
            for context in dict.fromkeys(place.context for place in self.places(prompt)):
                groups.setdefault(context, []).append(prompt)
        return groups

    def _clear_of_other_errors(self, prompts: list[Prompt]) -> list[Prompt]:
        """Drops words that hold another goal's sound, as long as enough words, and one pair, remain.

        A child who also fronts k cannot say "sock" well, however good the s.
        """
        others = [part for part in self.plan.parts if part.sound != self.sound]
        errors = {
            prompt: sum(
                part.covers(part.sound, place.narrow_context)
                for part in others
                for place in find_places(prompt.pronunciation, part.sound)
            )
            for prompt in (prompts if others else ())
            if prompt.level in WORD_LEVELS
        }
        kept, dropped = Counter[tuple[Level, bool]](), set()
        for prompt in sorted(errors, key=errors.__getitem__):
            kept[kind := (prompt.level, bool(prompt.twins))] += 1
            if errors[prompt] and kept[kind] > (1 if prompt.twins else _FEWEST_TO_PRACTISE):
                dropped.add(prompt)
        return [prompt for prompt in prompts if prompt not in dropped] if dropped else prompts

    def built_in_at(self, context: str, level: Level) -> list[Prompt]:
        wants_it_alone = RUNG[level] <= RUNG[Level.SOUND] and self.simplest.level == Level.SOUND
        if wants_it_alone or context not in self._by_context:
            return [self.simplest]
        return _at_nearest_level(self._by_context[context], level)

    def _enough_words(self, context: str, level: Level) -> list[Prompt]:
        """Where English has few words at a level, easier ones join them, so that none is worn out."""
        words = self.built_in_at(context, level)
        easier = (each for each in self.words(context) if RUNG[each.level] < RUNG[level])
        return words if len(words) >= _ENOUGH_WORDS else [*dict.fromkeys([*words, *easier])]

    def practice(self, context: str, reached: Level) -> list[Prompt]:
        """What to practise in a context where the child has reached a level. The plan comes first."""
        listed, fixed = self._listed_by_context.get(context, []), self.plan.level
        if not listed and not fixed and reached in WORD_LEVELS:
            return self._enough_words(context, reached)
        if not listed or (fixed and RUNG[fixed] < RUNG[Level.WORD]):
            return [p for p in listed if p.level == fixed] or self.built_in_at(context, fixed or reached)
        if fixed is None:
            # An SLP's words are always asked; their phrases wait until the child is ready for them.
            return [p for p in listed if RUNG[p.level] <= max(RUNG[reached], RUNG[Level.COMPETING])] or listed
        if fixed in WORD_LEVELS:
            return [prompt for prompt in listed if prompt.level in WORD_LEVELS] or listed
        return _at_nearest_level(listed, fixed)

    def words(self, context: str) -> list[Prompt]:
        """The SLP's words in this context, or else the built-in ones."""
        listed = self._listed_by_context.get(context, [])
        words = [
            prompt for prompt in listed or self._by_context.get(context, []) if prompt.level in WORD_LEVELS
        ]
        return words or listed or [self.simplest]

    def ease(self, word: Prompt) -> tuple[int, int, int]:
        """For sorting the easiest first: the sound's own easy words, and then short ones with it once."""
        easy = teaching_of(self.sound).easy_words
        return (
            easy.index(word.text) if word.text in easy else len(easy),
            len(word.contexts),
            len(word.pronunciation.split()),
        )

    def easy_words(self, context: str) -> list[Prompt]:
        """The easiest few of `words`, to place a new child with."""
        return sorted(self.words(context), key=self.ease)[:_EASY_WORDS]

    def syllables(self) -> list[Prompt]:
        return [prompt for prompt in self._built_in if prompt.level == Level.SYLLABLE]

    def has_twin(self, prompt: Prompt) -> bool:
        """Whether the prompt has a twin for this child's error, or any twin if no pair has that error."""
        return any(twin.heard == self._error or not self._error for twin in prompt.twins)

    @cached_property
    def _error(self) -> str | None:
        twins = (twin for prompt in self.listed or self._built_in for twin in prompt.twins)
        return self.plan.instead if any(twin.heard == self.plan.instead for twin in twins) else None

    def everything_practised(self) -> list[Prompt]:
        """All that practice can come to ask under this plan, lessons and single steps down aside."""
        found = (
            prompt
            for context in self.contexts
            for level in up_to(rungs(self.sound).get(context, (Level.SOUND,)), self.plan.ceiling(context))
            for prompt in self.practice(context, level)
        )
        return [] if self.plan.level == Level.LISTENING else list(dict.fromkeys(found))

    def places_in_goals(self, prompt: Prompt) -> tuple[Place, ...]:
        """The prompt's places that any goal for this sound covers, whichever goal this mission is for."""
        goals = [goal for goal in self.plan.parts if goal.sound == self.sound and goal.share]
        places = taught_places(prompt, self.profile)
        is_narrowed = self.plan.contexts and goals
        return tuple(
            p
            for p in places
            if not is_narrowed or any(goal.covers(self.sound, p.narrow_context) for goal in goals)
        )

    def _in_goals(self, prompts: Iterable[Prompt]) -> tuple[Prompt, ...]:
        return tuple(each for each in prompts if self.places_in_goals(each) and not self.is_withheld(each))

    @cached_property
    def gfta(self) -> tuple[Prompt, ...]:
        """The GFTA-3 words to ask. They are a test, so they are off when probes are."""
        return self._in_goals(gfta_words(self.sound) if self.plan.gfta and self.plan.probe_every else ())

    @cached_property
    def listening(self) -> tuple[Prompt, ...]:
        """Pairs that are voiced and pictured. A plan for listening alone has them even outside its goals."""
        every = [
            pair
            for pair in built_in(self.sound, pairs=True)
            if taught_places(pair, self.profile) and not self.is_withheld(pair)
        ]
        pairs = self._in_goals(every) or tuple(every if self.plan.level == Level.LISTENING else ())
        return tuple(filter(self.has_twin, pairs)) or pairs

    @cached_property
    def distorted(self) -> tuple[Prompt, ...]:
        """The words that the game can say well and badly, for the later stages of listening."""
        return self._in_goals(distorted_words(self.sound))

    def probes(self, practised: Iterable[str]) -> tuple[Prompt, ...]:
        """The probe words that neither the child's history nor the SLP's lists have spoiled."""
        rehearsed = " ".join([*practised, *(prompt.text for prompt in self.listed)])
        words = self._allowed(probe_words(self.sound))
        return tuple(word for word in words if not holds_word(rehearsed, word.text))
