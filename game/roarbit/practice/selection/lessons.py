"""What to ask next. Each kind of mission is a generator, which sees the progress made since its last ask."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from roarbit.practice.content.prompts import RUNG, Level, Prompt, Twin
from roarbit.practice.content.speech import SPEAKERS
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.attempts import Kind
from roarbit.practice.progress.ladder import ALONE, RECENT, SENTENCES_TO_PASS, WORDS_TO_PASS, Progress
from roarbit.practice.selection.asks import Ask
from roarbit.practice.selection.feedback import cue_for
from roarbit.practice.selection.syllabus import Syllabus

MISSES_A_DAY_AT_REST = 5
PROBE_WORDS = 10
# Of the tries at the sound alone, the share given to syllables: some children find r in "gree" first.
SYLLABLE_SHARE = 0.25
REVIEW_SHARE = 0.2


class Lessons:
    def __init__(
        self, syllabus: Syllabus, state: Callable[[], Progress], day: str, rng: random.Random
    ) -> None:
        self._syllabus = syllabus
        self._plan = syllabus.plan
        self._state = state
        self._day = day
        self._rng = rng
        self._asked: dict[str, int] = {}

    def is_stuck(self, context: str) -> bool:
        return self._plan.rest_when_stuck and self._state().is_stuck(context)

    def may_repeat(self, ask: Ask) -> bool:
        return ask.kind == Kind.PRACTICE and not self.is_stuck(
            ALONE if ask.level == Level.SOUND else ask.context
        )

    @property
    def _cued_tries_left(self) -> bool:
        return self._state().misses_at_rest[self._day] < MISSES_A_DAY_AT_REST

    def ask(self, prompt: Prompt, context: str = "", kind: Kind = Kind.PRACTICE) -> Ask:
        places = self._syllabus.places(prompt)
        if context not in (place.context for place in places):
            context = places[0].context
        stage = self._plan.feedback or self._state().stages.get(context, Feedback.CUES)
        return Ask(
            prompt,
            kind,
            prompt.level,
            context,
            taught=tuple(place.index for place in places),
            strictness=self._plan.strictness,
            feedback={Kind.PRACTICE: stage, Kind.PLACEMENT: Feedback.RIGHT_WRONG}.get(kind),
        )

    def _freshest(self, prompts: Sequence[Prompt], earlier: Mapping[str, int] | None = None) -> Prompt:
        """The prompt that has waited longest."""
        last = self._state().last_asked if earlier is None else earlier
        prompt = min(
            prompts, key=lambda p: (self._asked.get(p.text, 0), last.get(p.text, 0), self._rng.random())
        )
        self._asked[prompt.text] = max(self._asked.values(), default=0) + 1
        return prompt

    def _fair(self, prompts: Sequence[Prompt], context: str) -> Sequence[Prompt]:
        """Leaves out prompts with a second r that is weaker, whose misses would be blamed on this context."""
        levels = self._state().levels

        def is_ready(other: str, prompt: Prompt) -> bool:
            return not self.is_stuck(other) and RUNG[levels.get(other, prompt.level)] >= RUNG[prompt.level]

        fair = [
            prompt
            for prompt in prompts
            if all(p.context == context or is_ready(p.context, prompt) for p in self._syllabus.places(prompt))
        ]
        return prompts if self._syllabus.listed or not fair else fair

    def _most_promising(self, contexts: Sequence[str]) -> str:
        """Stays with a context that has just worked, and otherwise takes each in turn."""
        forms = self._state().forms
        return max(contexts, key=lambda each: (sum(list(forms[each].recent)[-2:]), -forms[each].last_turn))

    def _cued_try(self, contexts: Sequence[str]) -> Ask:
        context = self._most_promising(contexts)
        ask = self.ask(self._freshest(self._syllabus.built_in_at(context, Level.SYLLABLE)), context)
        cue = cue_for(self._syllabus.sound, None, self._plan.tongue, self._state().practice_tries)
        return replace(ask, cued=True, cue=cue, lines=(cue.line,), feedback=Feedback.CUES)

    def _next_context(self, contexts: Sequence[str]) -> str:
        """The strongest context after a bad patch, and otherwise the one that has waited longest."""
        state = self._state()

        def last_turn(context: str) -> int:
            shared = (
                RUNG[state.levels.get(context, Level.SOUND)] <= RUNG[Level.SOUND]
                and not self._syllabus.is_led
            )
            return state.forms[ALONE if shared else context].last_turn

        def strength(context: str) -> tuple[float, int]:
            recent = state.forms[context].recent
            return sum(recent) / max(len(recent), 1), -last_turn(context)

        if len(state.overall.recent) == RECENT and 2 * sum(state.overall.recent) < RECENT:
            return max(contexts, key=strength)
        learning = [context for context in contexts if context not in state.mastered]
        return min(learning if learning and self._rng.random() > REVIEW_SHARE else contexts, key=last_turn)

    def ladder(self) -> Iterator[Ask]:
        """The child's own level: one context at a time while they need cues, then contexts mixed."""
        context = ""
        while self._plan.level != Level.LISTENING:
            state = self._state()
            stuck = [each for each in (ALONE, *self._syllabus.contexts) if self.is_stuck(each)]
            free = [each for each in self._syllabus.contexts if each not in stuck]
            if self._plan.level == Level.SOUND and ALONE in stuck:
                free = []
            if stuck and self._cued_tries_left and (not free or sum(state.overall.recent) == RECENT):
                yield self._cued_try(stuck)
                continue
            if not free:
                return
            if context not in free or state.stages.get(context) != Feedback.CUES or self._syllabus.listed:
                context = self._next_context(free)
            prompts = self._syllabus.practice(context, state.levels.get(context, Level.SOUND))
            if self._syllabus.listed and self._plan.level in (None, prompts[0].level):
                prompts = [
                    p
                    for each in free
                    for p in self._syllabus.practice(each, state.levels.get(each, Level.SOUND))
                ]
            if (
                prompts == [self._syllabus.alone]
                and not self._syllabus.is_led
                and self._rng.random() < SYLLABLE_SHARE
            ):
                explored = self._most_promising(
                    [each for each in free if RUNG[state.levels[each]] <= RUNG[Level.SOUND]]
                )
                yield self.ask(self._freshest(self._syllabus.built_in_at(explored, Level.SYLLABLE)), explored)
                continue
            ask = self.ask(self._freshest(self._fair(prompts, context)), context)
            yield ask
            if (
                ask.feedback == Feedback.CUES
                and self.may_repeat(ask)
                and all(list(self._state().overall.recent)[-2:])
            ):
                yield ask

    def drill(self, prompts: Sequence[Prompt]) -> Iterator[Ask]:
        """These prompts in turn, less those that the child is stuck on."""
        while free := [
            p for p in prompts if not any(self.is_stuck(at.context) for at in self._syllabus.places(p))
        ]:
            yield self.ask(self._freshest(free))

    def hold(self) -> Iterator[Ask]:
        while not self.is_stuck(ALONE):
            yield self.ask(self._syllabus.alone)
        while self._cued_tries_left:
            yield self._cued_try([ALONE])

    def listening(self) -> Iterator[Ask]:
        while True:
            prompt = self._freshest(self._syllabus.listening, {})
            choices: list[Prompt | Twin] = [prompt, self._rng.choice(prompt.twins)]
            self._rng.shuffle(choices)
            yield Ask(
                prompt,
                Kind.LISTENING,
                Level.LISTENING,
                prompt.contexts[0],
                model=False,
                feedback=Feedback.RIGHT_WRONG,
                choices=tuple(choices),
                spoken=self._rng.choice(choices),
                voice=self._rng.randrange(SPEAKERS),
            )

    def first_flight(self) -> Iterator[Ask]:
        """Up to two words in each context; then sentences if most were passed, or the sound alone if none."""
        contexts = self._syllabus.contexts
        for context in contexts:
            yield from self._until_a_miss(context, [(context, Level.WORD)] * WORDS_TO_PASS)
        passed = [context for context in contexts if context in self._state().can_say]
        if not passed:
            yield from self._until_a_miss(Level.SOUND, [(ALONE, Level.SOUND)] * WORDS_TO_PASS)
        elif 2 * len(passed) > len(contexts):
            steps = [(passed[step % len(passed)], Level.SENTENCE) for step in range(SENTENCES_TO_PASS)]
            yield from self._until_a_miss(Level.SENTENCE, steps)

    def _until_a_miss(self, name: str, steps: Sequence[tuple[str, Level]]) -> Iterator[Ask]:
        for context, level in steps[len(self._state().flight[name]) :]:
            if all(self._state().flight[name]):
                prompt = self._freshest(self._fair(self._syllabus.built_in_at(context, level), context))
                yield self.ask(prompt, context, Kind.PLACEMENT)

    def probe(self) -> list[Ask]:
        """Words from each context in turn, those that have waited longest first."""
        state = self._state()
        words = sorted(
            self._syllabus.probes(state.last_asked), key=lambda p: state.last_probed.get(p.text, 0)
        )
        asks = [replace(self.ask(word, kind=Kind.PROBE), model=False, lines=(word.clue,)) for word in words]
        rounds = [
            sum(other.context == ask.context for other in asks[:index]) for index, ask in enumerate(asks)
        ]
        return [asks[index] for index in sorted(range(len(asks)), key=rounds.__getitem__)[:PROBE_WORDS]]
