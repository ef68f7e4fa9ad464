"""Where a child's lessons stand: the block under way, and how each route and cue has been used."""

from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.blocks import Block
from roarbit.practice.progress.guides import nearness_of
from roarbit_scoring.phonetics.mouth import Part
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Guide
from roarbit_scoring.results import Verdict


class Lessons:
    def __init__(self, sound: str) -> None:
        self.block: Block | None = None
        """The latest block, which may be over."""
        self.blocks = 0
        self.last_block: dict[str, int] = {}
        """The number of each guide's latest block."""
        self.swept: dict[str, float] = {}
        """How near each route, and each context's word, came in the sweep of a child's first minutes."""
        self.parts_met: set[Part | None] = set()
        self._teaching = teaching_of(sound)
        self._steps_reached: dict[str, int] = {}

    def under_way(self, day: str) -> Block | None:
        return self.block if self.block and self.block.day == day and not self.block.is_over else None

    def new_block(self, guide: Guide, day: str) -> Block:
        """A guide that comes round again begins a step below the one that it reached."""
        step = max(self._steps_reached.get(guide.name, 0) - 1, 0)
        return Block(guide, len(guide.steps or self._teaching.steps), day, step)

    def add(self, attempt: Attempt, *, nearer: bool) -> None:
        """Adds a shaping try, whether or not it could be judged."""
        if not (guide := self._teaching.guides.get(attempt.guide)):
            return
        block = self.under_way(attempt.day)
        if not block or block.guide is not guide:
            block = self.block = self.new_block(guide, attempt.day)
            self.blocks += 1
            self.last_block[guide.name] = self.blocks
            self.parts_met.add(guide.names)
        if attempt.counts:
            block.add(good=attempt.standing == Verdict.GOOD, nearer=nearer)
        else:
            block.add_unjudged()
        self._steps_reached[guide.name] = block.step

    def note_help(self, attempt: Attempt, *, in_sweep: bool) -> None:
        if cue := self._teaching.guides.get(attempt.cue):
            self.parts_met.add(cue.names)
        if in_sweep:
            merit = nearness_of(attempt) + 100 * (attempt.standing == Verdict.GOOD)
            self.swept.setdefault(attempt.guide or attempt.context, merit)
