"""Guided tries for a sound that the child cannot make yet: one route or cue at a time, in blocks."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from roarbit.practice.asks import Ask, Cue, Kind
from roarbit.practice.content.catalogue import step_prompt
from roarbit.practice.content.prompts import Level
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.sounds import find_places, teaching_of
from roarbit_scoring.phonetics.teaching import Guide, Step
from roarbit_scoring.results import Verdict

_TRIES_A_STEP = 2
_EXPLORE_EVERY = 5
"""Once a guide helps, one block in this many still tries another."""
_DISPLAY_BY_STEADINESS = ((0.8, 0.0), (0.55, 0.45), (0.0, 1.0))


class Shaping:
    def __init__(self, syllabus: Syllabus, progress: Progress) -> None:
        self._syllabus = syllabus
        self._progress = progress
        self._teaching = teaching_of(syllabus.sound)

    def tongue(self) -> str:
        """The tongue shape to teach: the plan's, or the one that helps. Until then each has whole days."""
        best, shapes = self._progress.guides.best(), list(self._teaching.tongues)
        by_day = shapes[date.fromisoformat(self._progress.day).toordinal() % len(shapes)]
        planned = self._syllabus.plan.tongue
        return (planned in shapes and planned) or (best and best.tongue) or by_day

    def cue(self, guide: Guide, line: str = "") -> Cue:
        return Cue(guide.name, line or guide.line, guide.start, guide.pose or self.tongue(), guide.part)

    def cue_for(self, heard: str | None) -> Cue:
        """For a miss: what helps this child, or else what fits the error, each for ten turns."""
        guides, tongue = self._teaching.guides, self.tongue()
        named = self._teaching.cues.get(heard or "", self._teaching.cues["first"])
        fitting = [guides[name] for name in named if guides[name].tongue in (None, tongue)]
        return self.cue(self._progress.guides.best() or fitting[self._progress.turn // 10 % len(fitting)])

    def _next_guide(self, context: str) -> Guide:
        tried, rungs, tongue = self._progress.guides, self._progress.ladder.rungs, self.tongue()
        usable = [
            guide
            for guide in self._teaching.guides.values()
            if guide.tongue in (None, tongue)
            and (not guide.needs or (context in guide.contexts and any(rungs[c].works for c in guide.needs)))
        ]
        best = tried.best()
        if best in usable and best and tried.blocks % _EXPLORE_EVERY:
            return best
        if (promising := tried.promising()) in usable and promising and not best and tried.blocks % 2 == 0:
            return promising
        # A bridge from a context that already works is the likeliest way, so it has every other block.
        bridges = [guide for guide in usable if guide.needs] if tried.blocks % 2 else []
        return min(bridges or usable, key=lambda guide: tried.last_block.get(guide.name, 0))

    def ask(self, contexts: Sequence[str]) -> Ask:
        """The next try of the block under way, or of a new one. A block ends in one of `contexts`."""
        tried, ladder = self._progress.guides, self._progress.ladder
        under_way = self._teaching.guides.get(tried.under_way(self._progress.day) or "")
        block, number = (tried.block, tried.blocks) if under_way else ([], tried.blocks + 1)
        # Stay with a context in which a syllable has just come out well.
        context = max(
            (*contexts[number % len(contexts) :], *contexts),
            key=lambda c: c in ladder.rungs and sum(ladder.rungs[c].syllables),
        )
        guide = under_way or self._next_guide(context)
        steps = guide.steps or self._teaching.steps
        at, spent = 0, 0
        for attempt in block:
            spent += 1
            if at < len(steps) - 1 and (attempt.standing == Verdict.GOOD or spent == _TRIES_A_STEP):
                at, spent = at + 1, 0
        ask = self._ask(steps[at])
        if at == len(steps) - 1 and (ask.context not in contexts or not guide.steps):
            syllables = self._syllabus.built_in_at(context, Level.SYLLABLE)
            ask = self._syllabus.ask(syllables[number % len(syllables)], Kind.SHAPING, context)
        lines = (*([] if block else [guide.line]), *([] if spent else [steps[at].line]))
        return replace(
            ask,
            cued=True,
            guide=guide.name,
            cue=self.cue(guide),
            lines=tuple(filter(None, lines)),
            feedback=Feedback.CUES,
            display=next(shown for least, shown in _DISPLAY_BY_STEADINESS if tried.steadiness >= least),
        )

    def _ask(self, step: Step) -> Ask:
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
            held=step.held,
        )
