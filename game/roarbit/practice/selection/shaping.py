"""Guided tries for a sound that the child cannot make yet: one route or cue at a time, in blocks."""

from collections.abc import Sequence
from dataclasses import replace

from roarbit.practice.asks import Ask, Kind
from roarbit.practice.content.catalogue import reason_to_say, step_prompt
from roarbit.practice.content.pictures import character_picture
from roarbit.practice.content.prompts import Level
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.blocks import Block
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.cueing import FADED_FROM, FADING_FROM, CueChooser
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.mouth import Pose
from roarbit_scoring.phonetics.sounds import find_places, teaching_of
from roarbit_scoring.phonetics.teaching import Guide, Step

_EXPLORE_EVERY = 5
"""Once a guide helps, one block in this many still tries another."""
_ROUTES_FIRST = 3
"""A child's first blocks, this many, are all routes. Later ones may be for a cue by itself."""
_BLOCKS_FROM_THE_SWEEP, _CONTEXTS_FROM_THE_SWEEP = 20, 3
"""A child's first blocks keep to the contexts whose words came nearest in the sweep."""
_DISPLAY_BY_SHARE_GOOD = ((FADED_FROM, 0.0), (FADING_FROM, 0.45), (0.0, 1.0))


class Shaping:
    def __init__(self, syllabus: Syllabus, progress: Progress) -> None:
        self.cueing = CueChooser(syllabus.plan, progress)
        self._syllabus = syllabus
        self._progress = progress
        self._teaching = teaching_of(syllabus.sound)

    def _next_guide(self, context: str) -> Guide:
        lessons, rungs, tried = self._progress.lessons, self._progress.ladder.rungs, self._progress.guides
        usable = [
            guide
            for guide in self._teaching.guides.values()
            if self.cueing.suits(guide)
            and (not guide.needs or (context in guide.contexts and any(rungs[c].works for c in guide.needs)))
        ]
        best, promising, is_odd = tried.best(), tried.promising(), lessons.blocks % 2 == 1
        if best in usable and best and lessons.blocks % _EXPLORE_EVERY:
            return best
        if promising in usable and promising and not best and not is_odd:
            return promising
        # A bridge from a context that already works is the likeliest way, so it has every other block.
        bridges = [guide for guide in usable if guide.needs and is_odd]
        routes = [guide for guide in usable if guide.steps and lessons.blocks < _ROUTES_FIRST]
        cause, fitting = self.cueing.likely_cause, self.cueing.fitting()

        def turn(guide: Guide) -> tuple[int, float, bool]:
            """A sort key: longest unused first. Untried guides go by nearness in the sweep, then by fit."""
            fits = guide.name in fitting or bool(cause and guide.name in cause.routes)
            return lessons.last_block.get(guide.name, 0), -lessons.swept.get(guide.name, 0), not fits

        others = [guide for guide in usable if guide.name != self._progress.misses.cue]
        return min(bridges or routes or others, key=turn)

    def cue_for_the_miss(self) -> str:
        """The cue for the latest miss in the block under way."""
        block = self._progress.lessons.block
        return self.cueing.choose(block.guide.name if block else "", may_fetch=True)

    def _standing_cue(self) -> str:
        misses = self._progress.misses
        if misses.run and self._progress.last[Kind.SHAPING].turn == self._progress.turn:
            return self.cue_for_the_miss()
        return misses.cue if misses.cue in self._teaching.guides and misses.share_good < FADED_FROM else ""

    def ask(self, contexts: Sequence[str]) -> Ask:
        """The next try of the block under way, or of a new one. A block ends in one of `contexts`."""
        progress, lessons, ladder = self._progress, self._progress.lessons, self._progress.ladder
        under_way = lessons.under_way(progress.day)
        number = lessons.blocks + (not under_way)
        if lessons.blocks < _BLOCKS_FROM_THE_SWEEP:
            contexts = sorted(contexts, key=lambda c: -lessons.swept.get(c, -1))[:_CONTEXTS_FROM_THE_SWEEP]
        # Stay with a context in which a syllable has just come out well.
        context = max(
            (*contexts[number % len(contexts) :], *contexts),
            key=lambda c: c in ladder.rungs and sum(ladder.rungs[c].syllables),
        )
        block = under_way or lessons.new_block(self._next_guide(context), progress.day)
        guide, ask = block.guide, self._step_of(block, contexts, context, number)
        cue = self._standing_cue() if block.tries else ""
        shown = self.cueing.shown(guide, self.cueing.guide_of(cue) if cue else None)
        gave_up = lessons.block and lessons.block.is_fruitless and lessons.block.guide is not guide
        opening = (
            *["teach.another_way"] * bool(gave_up and progress.today.total()),
            *self.cueing.parts_to_meet(guide),
            guide.line,
        )
        return replace(
            ask,
            guide=guide.name,
            after_cue=cue,
            # A step that begins with the sound itself no longer comes by way of the route's starting sound.
            cue=replace(shown, start=Pose()) if ask.taught[:1] == (0,) else shown,
            lines=("teach.step_back",) * (block.moved < 0) if under_way else opening,
            display=next(to for least, to in _DISPLAY_BY_SHARE_GOOD if progress.misses.share_good >= least),
        )

    def _step_of(self, block: Block, contexts: Sequence[str], context: str, number: int) -> Ask:
        guide = block.guide
        steps = guide.steps or self._teaching.steps
        ask = self.ask_step(steps[block.step])
        # A child who cannot hold the sound may manage it in a syllable, so half of the cues' blocks try one.
        tries_a_syllable = not guide.steps and number % 2 == 0
        if tries_a_syllable or (
            block.step == len(steps) - 1 and (ask.context not in contexts or not guide.steps)
        ):
            syllables = self._syllabus.built_in_at(context, Level.SYLLABLE)
            ask = self._syllabus.ask(syllables[number // 2 % len(syllables)], Kind.SHAPING, context)
        return replace(ask, cued=True, feedback=Feedback.CUES)

    def ask_step(self, step: Step) -> Ask:
        """Every accent takes the same steps, so all of a step's places are judged."""
        prompt = step_prompt(step, self._syllabus.sound)
        places = find_places(prompt.pronunciation, prompt.sound)
        return Ask(
            prompt,
            Kind.SHAPING,
            prompt.level,
            places[-1].context,
            taught=tuple(place.index for place in places),
            strictness=self._syllabus.plan.strictness,
            cued=True,
            reason=reason_to_say(prompt, step),
            held=step.held,
            comes_from=step.comes_from and character_picture(step.comes_from),
        )
