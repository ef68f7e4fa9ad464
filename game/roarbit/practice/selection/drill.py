"""Everyday practice: which context, at which level, and which words."""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from roarbit.practice.asks import Ask, Kind
from roarbit.practice.content.pictures import is_plainly_pictured
from roarbit.practice.content.prompts import RUNG, WORD_LEVELS, Level, Prompt
from roarbit.practice.content.speech import line_variants
from roarbit.practice.plan import Feedback, Support
from roarbit.practice.profile import Profile
from roarbit.practice.progress.ladder import TRIES_TO_MOVE, Rung
from roarbit.practice.progress.summary import LATEST_TRIES, Progress
from roarbit.practice.selection.parts import part_of
from roarbit.practice.selection.shaping import Shaping
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.lexicon import words_of
from roarbit_scoring.phonetics.sounds import teaching_of

CONTEXTS_AT_A_TIME = 3
LEAST_SUCCESS = 0.6
"""When today's contexts succeed less often than this, more practice is review in those that go well."""
_LEAST_REVIEW, _MOST_REVIEW = 0.1, 0.5
_RUNGS_PER_DAY_WAITED = 0.6
_MOST_DAYS_OF_WAITING = 14
_TRIES_BETWEEN_BLOCKS = 16
# A child with no good sound yet is asked only this many test words a day, and a few of the SLP's.
_PLACING_ON_THE_FIRST_DAY, _PLACING_PER_DAY = 5, 2
_LISTED_AFTER_A_BLOCK = 2
_CHAIN_TRIES = 4
_SELF_RATE_EVERY = 4
_SOON, _DUE = 6, 40
"""A word is not asked again for `_SOON` turns, and is due to come back after `_DUE`."""
_ASKS_TO_HALVE_PRIORITY = 4
_PRIORITY_IF_CANNOT_COUNT, _PRIORITY_IF_MODELLED = 0.1, 0.5
"""Factors on the priority of a prompt that always needs a model, such as a word with a vague picture.

A small child knows such words least. The first factor applies under a goal for independent speech.
"""
_VARIED_EVERY, _VARIED_FROM = 7, 0.8
"""One turn in this many is asked in another manner, once this share of the latest tries is good."""

TellApart = Callable[[Sequence[Prompt]], bool]


def _unstressed(pronunciation: str) -> str:
    return f" {' '.join(phone.rstrip('012') for phone in pronunciation.split())} "


def _can_name(prompt: Prompt) -> bool:
    is_plain = prompt.picture and is_plainly_pictured(prompt.key)
    return prompt.level in WORD_LEVELS and bool(is_plain or prompt.upload)


def _can_read(prompt: Prompt, profile: Profile) -> bool:
    return profile.reads and RUNG[prompt.level] >= RUNG[Level.WORD]


def is_always_modelled(prompt: Prompt, profile: Profile) -> bool:
    """Whether this child can neither name the prompt from its picture nor read it."""
    return not (_can_name(prompt) or _can_read(prompt, profile))


class Drill:
    def __init__(self, syllabus: Syllabus, progress: Progress, rng: random.Random) -> None:
        self._syllabus = syllabus
        self._plan = syllabus.plan
        self.progress = progress
        self._rng = rng
        self.shaping = Shaping(syllabus, progress)
        self.skipped: Collection[Prompt] = ()
        """Prompts that an adult has skipped, which are offered last."""

    def _rung(self, context: str) -> Rung:
        """A therapist's "rrr" has no ladder, and is always practised."""
        return self.progress.ladder.rungs.get(context) or Rung((Level.SYLLABLE,), Level.SYLLABLE)

    def works(self, context: str) -> bool:
        return self._plan.level is not None or self._rung(context).works

    def focus(self) -> list[str]:
        """Today's contexts: the lowest, with a turn for any that has waited, and always one that works."""
        progress = self.progress

        def need(context: str) -> tuple[bool, float]:
            waited = progress.days_since(progress.worked_on.get(context))
            rung = progress.rungs_at_start_of_day.get(context, RUNG[Level.WORD])
            earned = _RUNGS_PER_DAY_WAITED * min(waited, _MOST_DAYS_OF_WAITING)
            return self._rung(context).mastered, rung - earned

        placed = [each for each in self._syllabus.contexts if self._plan.level or self._rung(each).level]
        ranked = sorted(placed, key=need)
        working = [context for context in ranked if self.works(context)]
        return list(dict.fromkeys([*working[:1], *ranked]))[:CONTEXTS_AT_A_TIME]

    def to_shape(self) -> list[str]:
        """The contexts that need a lesson today."""
        if not any(map(self.works, self._syllabus.contexts)):
            return list(self._syllabus.contexts)
        return [context for context in self.focus() if not self.works(context)]

    def offer(self, count: int, tell_apart: TellApart, *, pairs: bool = False) -> tuple[Ask, ...]:
        """Up to `count` prompts, any one of which would do."""
        progress, to_shape = self.progress, self.to_shape()
        since_block = (
            progress.turn - mark.turn if (mark := progress.last.get(Kind.SHAPING)) else progress.turn
        )
        context = self._context_to_place()
        # A context whose first word was good may need no lesson, so placing it comes before a block's end.
        if (
            to_shape
            and progress.lessons.under_way(progress.day)
            and not (context and any(self._rung(context).placing))
        ):
            return (self.shaping.ask(to_shape),)
        if context:
            asks = self._asks(self._syllabus.easy_words(context), context, count, tell_apart, pairs=pairs)
            return tuple(replace(ask, kind=Kind.PLACEMENT, feedback=Feedback.RIGHT_WRONG) for ask in asks)
        working = [context for context in self.focus() if self.works(context)]
        if not working and self._syllabus.listed and since_block < _LISTED_AFTER_A_BLOCK:
            working = list(self._syllabus.contexts)
        elif not working or (to_shape and since_block >= _TRIES_BETWEEN_BLOCKS):
            return (self.shaping.ask(to_shape),)
        context, review = self._next_context(working, pairs=pairs)
        level = self._rung(context).level or Level.WORD
        prompts = self._syllabus.practice(context, level)
        if (review or pairs) and self._plan.level is None and level != Level.SYLLABLE:
            twinned = [word for word in self._syllabus.words(context) if self._syllabus.has_twin(word)]
            prompts = (
                twinned if pairs else self._syllabus.words(context) * (self._rng.random() < 0.5)
            ) or prompts
        asks = self._asks(prompts, context, count, tell_apart, pairs=pairs)
        # A therapist's list may have too few words in one context to choose between.
        for other in working if self._syllabus.listed else ():
            prompts = self._syllabus.practice(other, self._rung(other).level or Level.WORD)
            asks = self._asks(prompts, other, count, tell_apart, pairs=pairs, beside=asks)
        return (self._varied(asks[0]), *asks[1:])

    def _varied(self, ask: Ask) -> Ask:
        """Once practice goes well, now and then asks for another manner, such as fast or squeaky."""
        is_steady = sum(self.progress.latest) >= _VARIED_FROM * LATEST_TRIES
        if self.progress.turn % _VARIED_EVERY or not is_steady or RUNG[ask.level] < RUNG[Level.WORD]:
            return ask
        return replace(ask, lines_after=(self._rng.choice(line_variants("vary")),))

    def _context_to_place(self) -> str | None:
        """The context to place now, if any: on every other try, and only a few a day while none works."""
        progress = self.progress
        unplaced = [context for context in self._syllabus.contexts if self._rung(context).level is None]
        just_placed = (mark := progress.last.get(Kind.PLACEMENT)) and mark.turn == progress.turn
        if self._plan.level or not unplaced or just_placed:
            return None
        if any(map(self.works, self._syllabus.contexts)):
            return max(unplaced, key=lambda each: len(self._rung(each).placing))
        promising = [context for context in unplaced if any(self._rung(context).placing)]
        most = _PLACING_PER_DAY if progress.turn > progress.today.total() else _PLACING_ON_THE_FIRST_DAY
        if promising or progress.today[Kind.PLACEMENT] < most:
            return min(promising or unplaced, key=lambda each: len(self._rung(each).placing))
        return None

    def _next_context(self, working: Sequence[str], *, pairs: bool) -> tuple[str, bool]:
        """The next context, and whether it is review: one of today's or, for review, another that works."""
        others = [c for c in self._syllabus.contexts if c not in working and self.works(c)]
        if others:
            weak = sum(self._rung(each).success for each in working) / len(working)
            lead = max(self._rung(each).success for each in others) - weak
            share = (LEAST_SUCCESS - weak) / lead if lead > 0 else 0
            if self._rng.random() < max(_LEAST_REVIEW, min(_MOST_REVIEW, share)):
                return self._rng.choices(others, [self._rung(each).success ** 4 + 1e-9 for each in others])[
                    0
                ], True
        if pairs:
            paired = [
                c
                for c in (*working, *others)
                if any(self._syllabus.has_twin(word) for word in self._syllabus.words(c))
            ]
            working = [context for context in paired if context in working] or paired or working
        weights = [len(self._syllabus.words(each)) if self._syllabus.listed else 1 for each in working]
        return self._rng.choices(working, weights)[0], False

    def _asks(
        self,
        prompts: Sequence[Prompt],
        context: str,
        count: int,
        tell_apart: TellApart,
        *,
        pairs: bool,
        beside: tuple[Ask, ...] = (),
    ) -> tuple[Ask, ...]:
        """`beside`, filled up to `count` with prompts that can be told apart. A sentence is offered alone."""
        asks = list(beside)
        for prompt in sorted(
            self._without_weaker_places(prompts, context),
            key=lambda each: -self._priority(each, context, pairs=pairs),
        ):
            together = [*(ask.prompt for ask in asks), prompt]
            is_short = all(RUNG[each.level] < RUNG[Level.SENTENCE] for each in together)
            if not asks or (
                len(asks) < count and is_short and prompt not in together[:-1] and tell_apart(together)
            ):
                asks.append(self.ask(prompt, context))
        return tuple(asks)

    def _priority(self, prompt: Prompt, context: str, *, pairs: bool) -> float:
        """Words that were missed or are half learned come back soon; the rest take turns with new ones."""
        progress, priority = self.progress, self._rng.random()
        if word := progress.practised.get(prompt.text):
            waited = progress.turn - word.last_turn
            priority *= min(waited / _DUE, 1.0) * (1.0 if word.known else 1.5) if waited >= _SOON else 0.01
            priority *= 0.5 ** (word.asked / _ASKS_TO_HALVE_PRIORITY)
        if is_always_modelled(prompt, self._syllabus.profile):
            priority *= (
                _PRIORITY_IF_CANNOT_COUNT if self._aims_at_independence(context) else _PRIORITY_IF_MODELLED
            )
        chained = progress.first_syllable and self._rung(context).tries < _CHAIN_TRIES
        return (
            priority
            + bool(chained and _unstressed(progress.first_syllable) in _unstressed(prompt.pronunciation))
            + bool(pairs and self._syllabus.has_twin(prompt))
            - 4 * (prompt in self.skipped)
        )

    def _without_weaker_places(self, prompts: Sequence[Prompt], context: str) -> Sequence[Prompt]:
        """Leaves out prompts with a second, weaker place, whose misses would be blamed on this context."""
        if self._syllabus.listed or self._plan.level:
            return prompts

        def is_ready(other: str, prompt: Prompt) -> bool:
            return other == context or RUNG[self._rung(other).level or Level.SOUND] >= RUNG[prompt.level]

        fair = [p for p in prompts if all(is_ready(place.context, p) for place in self._syllabus.places(p))]
        return fair or prompts

    def ask(self, prompt: Prompt, context: str = "") -> Ask:
        ask = self._syllabus.ask(prompt, Kind.PRACTICE, context)
        rung = self._rung(ask.context)
        return replace(
            ask,
            feedback=self._plan.feedback or self._feedback(rung),
            model=self._needs_model(prompt, ask.context),
        )

    def _feedback(self, rung: Rung) -> Feedback:
        """Cues while a level is new or hard, then right or wrong. From phrases, some tries are self-rated."""
        level = RUNG[rung.level or Level.WORD]
        if rung.success < LEAST_SUCCESS or (rung.tries < TRIES_TO_MOVE and level <= RUNG[Level.WORD]):
            return Feedback.CUES
        rates = level >= RUNG[Level.PHRASE] and self.progress.turn % _SELF_RATE_EVERY == 0
        return Feedback.SELF_RATING if rates else Feedback.RIGHT_WRONG

    def _aims_at_independence(self, context: str) -> bool:
        return any(
            goal.touches(self._plan.sound, context) and goal.support == Support.INDEPENDENT
            for goal in self._plan.goals
        )

    def _needs_model(self, prompt: Prompt, context: str) -> bool:
        """A child names the pictures that they know. One who can read does so once a level goes well.

        Under a goal for independent speech, having heard a word once is enough.
        """
        word, rung = self.progress.practised.get(prompt.text), self._rung(context)
        if word and word.missed_last:
            return True
        independent = self._aims_at_independence(context)
        if _can_name(prompt) and word and (word.known or independent):
            return False
        reads = _can_read(prompt, self._syllabus.profile)
        goes_well = RUNG[rung.level or Level.SOUND] > RUNG[Level.WORD] and rung.success >= LEAST_SUCCESS
        return not (reads and (goes_well or independent))

    def step_down(self, ask: Ask) -> Ask | None:
        """The part of a prompt that holds the sound: "ar" for car, and car for "a fast car"."""
        if RUNG[ask.level] <= RUNG[Level.SYLLABLE]:
            return None
        parts = [word for word in self._syllabus.words(ask.context) if word.key in words_of(ask.prompt.text)]
        if ask.level in WORD_LEVELS or not parts:
            if not teaching_of(self._plan.sound).syllables:
                return None
            parts = [part_of(ask, self._syllabus.syllables()) or self._syllabus.simplest]
        return replace(self.ask(parts[0], ask.context), model=True, cued=True, feedback=Feedback.CUES)
