"""The level at which each context is practised: the one where the child succeeds 60 to 80% of the time."""

import math
from collections import deque
from dataclasses import dataclass, field

from roarbit.practice.content.catalogue import rungs
from roarbit.practice.content.prompts import RUNG, Level
from roarbit.practice.plan import Plan
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.verdict.calibration import pass_rate

UP_FROM, DOWN_UNDER = 0.85, 0.55
# Words are where a sound is learned, so they are reached sooner and left later than other levels.
UP_TO_WORDS_FROM, DOWN_FROM_WORDS_UNDER = 0.65, 0.38
TRIES_TO_MOVE, TRIES_TO_LEAVE_SYLLABLES = 10, 6
_PRIOR, _PRIOR_WEIGHT = 0.62, 3
"""At a new level the running estimate starts at this pass rate, with the weight of this many tries."""
_LEAST_WEIGHT = 0.07
"""The least weight of a new try in the running estimate, which therefore remembers about 15 tries."""
# A syllable works once 4 of its context's last 5 were good. By luck, at 1 in 5, that is 1 time in 150.
_WORKS_FROM, _WORKS_OF = 4, 5
_HAS_SOUND, _LOST_SOUND = 0.6, 0.2
"""The pass rates of a child who still has the sound, and of one who has lost it."""
_EVIDENCE_OF_LOSS = 11.0
"""In nats. A child at 20% gives this much in about 30 tries, and one at 60% once in 300,000."""
_PLACING_WORDS = 2


@dataclass(slots=True)
class Rung:
    """Where one context stands."""

    levels: tuple[Level, ...]
    """The levels that have prompts, from syllables up."""
    level: Level | None = None
    """None until the context has been placed. `Level.SOUND` while the sound is still being shaped."""
    tries: int = 0
    """The number of tries at this level."""
    passed: float = _PRIOR
    mastered: bool = False
    placing: list[bool] = field(default_factory=list)
    has_lessons: bool = True
    judge_passes: float = 1.0
    """The share of right sounds that are called good, which `success` allows for."""
    syllables: deque[bool] = field(default_factory=lambda: deque(maxlen=_WORKS_OF))

    @property
    def works(self) -> bool:
        """Whether the child can make the sound here often enough to practise it."""
        return self.level not in (None, Level.SOUND)

    @property
    def success(self) -> float:
        return min(1.0, self.passed / self.judge_passes)

    def move_to(self, level: Level) -> None:
        """Moves to `level`, or the next that has prompts: unstressed er has no word of one syllable."""
        higher = (each for each in self.levels if RUNG[each] >= RUNG[level])
        self.level = level if level == Level.SOUND and self.has_lessons else next(higher, self.levels[-1])
        self.tries, self.passed, self.mastered = 0, _PRIOR, False
        self.syllables.clear()

    def place(self, good: bool) -> None:
        """Two good words start the context at words, and two misses in lessons."""
        self.placing.append(good)
        if self.placing.count(good) == _PLACING_WORDS:
            self.move_to(Level.WORD if good else Level.SYLLABLE if any(self.placing) else Level.SOUND)

    def shape(self, good: bool) -> None:
        self.syllables.append(good)
        if sum(self.syllables) >= _WORKS_FROM:
            self.move_to(Level.SYLLABLE)

    def bears_on(self, level: Level) -> bool:
        """Whether a try at `level` tells how the child does at their own. All words are alike."""
        assert self.level
        own = RUNG[self.level]
        return RUNG[level] >= (min(own, RUNG[Level.WORD]) if own <= RUNG[Level.COMPETING] else own)

    def practise(self, good: bool) -> None:
        assert self.level
        self.tries += 1
        self.passed += (good - self.passed) * max(1 / (self.tries + _PRIOR_WEIGHT), _LEAST_WEIGHT)
        at, at_syllables = self.levels.index(self.level), self.level == Level.SYLLABLE
        if self.tries < (TRIES_TO_LEAVE_SYLLABLES if at_syllables else TRIES_TO_MOVE):
            return
        below = self.levels[at - 1] if at else Level.SOUND
        if self.success >= (UP_TO_WORDS_FROM if at_syllables else UP_FROM):
            if self.level == self.levels[-1]:
                self.mastered = True
            else:
                self.move_to(self.levels[at + 1])
        elif self.success < (DOWN_FROM_WORDS_UNDER if RUNG[below] < RUNG[Level.WORD] else DOWN_UNDER):
            self.move_to(below)


def up_to(levels: tuple[Level, ...], ceiling: Level | None) -> tuple[Level, ...]:
    """The levels up to the first that reaches `ceiling`, since a context may have no prompt at that one."""
    return levels[: 1 + sum(RUNG[level] < RUNG[ceiling] for level in levels)] if ceiling else levels


class Ladder:
    def __init__(self, plan: Plan) -> None:
        has_lessons = bool(teaching_of(plan.sound).guides)
        self.rungs = {
            context: Rung(
                up_to(levels, plan.ceiling(context)),
                None if has_lessons else levels[0],
                has_lessons=has_lessons,
                judge_passes=pass_rate(plan.sound),
            )
            for context, levels in rungs(plan.sound).items()
        }
        self._evidence_of_loss = 0.0

    @property
    def has_sound(self) -> bool:
        return any(rung.works for rung in self.rungs.values())

    def add(self, context: str, level: Level, good: bool) -> None:
        rung = self.rungs.get(context)
        if rung is None or RUNG[level] < RUNG[Level.SYLLABLE]:
            return
        if rung.level is None and level != Level.SYLLABLE:
            rung.place(good)
        elif not rung.works:
            rung.shape(good)
        elif rung.bears_on(level):
            rung.practise(good)
            self._check_for_lost_sound(good)

    def _check_for_lost_sound(self, good: bool) -> None:
        """A child who has lost the sound goes back to lessons at once, not down each rung in turn.

        The evidence is a running sum that never falls below 0 (Page's CUSUM), so no bad stretch is forgotten
        until good tries outweigh it.
        """
        odds = _LOST_SOUND / _HAS_SOUND if good else (1 - _LOST_SOUND) / (1 - _HAS_SOUND)
        self._evidence_of_loss = max(0.0, self._evidence_of_loss + math.log(odds))
        if self._evidence_of_loss >= _EVIDENCE_OF_LOSS:
            self._evidence_of_loss = 0.0
            for rung in self.rungs.values():
                rung.move_to(Level.SOUND)
