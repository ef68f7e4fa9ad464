"""Where a child stands with one sound: a pure function of their history.

The thresholds are those of blocked practice in speech therapy (staRt): blocks of 10, up at 80%, down at 50%.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from roarbit.practice.content.catalogue import rungs
from roarbit.practice.content.prompts import RUNG, Level
from roarbit.practice.plan import Feedback
from roarbit.practice.profile import Profile
from roarbit.practice.progress.attempts import Kind
from roarbit.practice.progress.history import Try
from roarbit_scoring.results import Verdict

BLOCK = 10
UP_FROM = 8
BLOCKS_TO_GO_UP = 2
DOWN_AT = 5
STUCK_AT = 2
BLOCKS_TO_REST = 2
# A rest ends with 4 good of the last 5, which a child who is right 1 time in 10 reaches once in 2,000 tries.
RECENT = 5
GOOD_TO_END_REST = 4
WORDS_TO_PASS = 2
SENTENCES_TO_PASS = 3

ALONE = "alone"
"""Stands for the context of listening and of the sound alone, which all contexts share."""

REST_NOTE = (
    "This sound is not coming yet, and repeating it would only practise the error. Roarbit now plays "
    "listening games, with a few guided tries a day. Please ask your speech-language pathologist for help "
    "with the sound."
)

_JUDGED = frozenset(verdict for verdict in Verdict if verdict.judged)
_SHARED_LEVELS = frozenset((Level.LISTENING, Level.SOUND))
_NEXT_STAGE = {
    Feedback.CUES: Feedback.RIGHT_WRONG,
    Feedback.RIGHT_WRONG: Feedback.SELF_RATING,
    Feedback.SELF_RATING: Feedback.SELF_RATING,
}


@dataclass(slots=True)
class _Blocks:
    tries: int = 0
    good: int = 0
    run: int = 0
    """Blocks in a row that met the owner's condition."""

    def add(self, good: bool) -> int | None:
        """The number of good tries in the block, if this one completes it."""
        self.tries += 1
        self.good += good
        if self.tries < BLOCK:
            return None
        total, self.tries, self.good = self.good, 0, 0
        return total


@dataclass(slots=True)
class Form:
    """How speaking has gone lately, in one context or in all."""

    recent: deque[bool] = field(default_factory=lambda: deque(maxlen=RECENT))
    resting: bool = False
    last_turn: int = 0
    blocks: _Blocks = field(default_factory=_Blocks)

    def add(self, good: bool, turn: int, may_rest: bool) -> None:
        self.recent.append(good)
        self.last_turn = turn
        if self.resting:
            self.resting = sum(self.recent) < GOOD_TO_END_REST
        elif may_rest and (total := self.blocks.add(good)) is not None:
            self.blocks.run = self.blocks.run + 1 if total <= STUCK_AT else 0
            if self.blocks.run == BLOCKS_TO_REST:
                self.resting, self.blocks.run = True, 0


class Progress:
    """Give it tries in order with `add`; the rest is for reading."""

    def __init__(self, profile: Profile, sound: str = "r") -> None:
        self.sound = sound
        self.levels = dict.fromkeys(rungs(sound), Level.LISTENING)
        self.stages = dict.fromkeys(self.levels, Feedback.CUES)
        self.mastered: set[str] = set()
        self.can_say: set[str] = set()
        """The contexts that were passed in the first flight."""
        self.overall = Form()
        self.forms: defaultdict[str, Form] = defaultdict(Form)
        self.flight: defaultdict[str, list[bool]] = defaultdict(list)
        """The first flight's tries: words by context, and the others by level."""
        self.practice_tries = 0
        self.last_asked: dict[str, int] = {}
        """The turn at which each text was last practised."""
        self.last_probed: dict[str, int] = {}
        self.last_of_kind: dict[Kind, tuple[int, str]] = {}
        """The turn and the session of the latest try of each kind."""
        self.sessions_since_probe: set[str] = set()
        self.misses_at_rest: defaultdict[str, int] = defaultdict(int)
        """By local date."""
        self._resumed_at = profile.resumed_at
        self._blocks: defaultdict[tuple[str, Level], _Blocks] = defaultdict(_Blocks)
        self._turn = 0

    @property
    def placed(self) -> bool:
        return any(self.flight.values())

    @property
    def resting(self) -> bool:
        """Whether the child cannot make the sound yet, so that an adult should be shown `REST_NOTE`."""
        return self.overall.resting

    @property
    def resting_contexts(self) -> set[str]:
        return {context for context in self.levels if self.is_stuck(context)}

    def is_stuck(self, context: str) -> bool:
        """Whether only a few cued tries a day should be asked in this context."""
        return (
            self.overall.resting
            or self.forms[context].resting
            or (self.forms[ALONE].resting and self.levels.get(context) in _SHARED_LEVELS)
        )

    def add(self, attempt: Try) -> None:
        at, day, session, kind, sound, word, context, level, _, verdict = attempt
        if sound != self.sound or verdict not in _JUDGED:
            return
        self._turn = turn = self._turn + 1
        self.last_of_kind[kind] = (turn, session)
        good = verdict == Verdict.GOOD
        if level in _SHARED_LEVELS:
            context = ALONE
        if kind == Kind.PRACTICE:
            self.practice_tries += 1
            self.last_asked[word] = turn
            if not good and self.is_stuck(context):
                self.misses_at_rest[day] += 1
            may_rest = at > self._resumed_at
            self.overall.add(good, turn, may_rest)
            self.forms[context].add(good, turn, may_rest)
        elif kind == Kind.PLACEMENT:
            self.forms[context].add(good, turn, may_rest=False)
            self._place(context, level, good)
            return
        elif kind == Kind.PROBE:
            self.last_probed[word] = turn
            self.sessions_since_probe.clear()
            return
        self.sessions_since_probe.add(session)
        blocks = self._blocks[context, level]
        if (total := blocks.add(good)) is not None:
            blocks.run = blocks.run % BLOCKS_TO_GO_UP + 1 if total >= UP_FROM else 0
            self._end_block(context, level, total, blocks.run == BLOCKS_TO_GO_UP)

    def _end_block(self, context: str, level: Level, total: int, passed: bool) -> None:
        """Success on a harder rung than the child's own counts for them; failure there does not count."""
        for each in self.levels if context == ALONE else self.levels.keys() & {context}:
            ladder, own = rungs(self.sound)[each], self.levels[each]
            if context == ALONE and RUNG[own] > RUNG[level]:
                continue
            if passed and RUNG[level] >= RUNG[own]:
                self._go_up(each, level)
            elif total >= UP_FROM and level != Level.LISTENING:
                self.stages[each] = _NEXT_STAGE[self.stages[each]]
            elif total <= DOWN_AT:
                self.stages[each] = Feedback.CUES
                if RUNG[level] <= RUNG[own]:
                    self.levels[each] = ladder[max(ladder.index(own) - 1, 0)]
                    self.mastered.discard(each)

    def _go_up(self, context: str, passed: Level) -> None:
        above = [level for level in rungs(self.sound)[context] if RUNG[level] > RUNG[passed]]
        if above:
            self.levels[context] = above[0]
            self.stages[context] = (
                Feedback.CUES if RUNG[above[0]] <= RUNG[Level.WORD] else Feedback.RIGHT_WRONG
            )
        else:
            self.levels[context] = rungs(self.sound)[context][-1]
            self.stages[context] = Feedback.SELF_RATING
            self.mastered.add(context)

    def _place(self, context: str, level: Level, good: bool) -> None:
        tries = self.flight[level if level in (Level.SOUND, Level.SENTENCE) else context]
        tries.append(good)
        if not all(tries):
            return
        if level == Level.SENTENCE:
            if len(tries) == SENTENCES_TO_PASS:
                self._start(self.can_say, Level.PHRASE)
        elif len(tries) < WORDS_TO_PASS:
            self._start(self.levels, Level.SOUND)
        else:
            self.can_say |= self.levels.keys() & {context}
            self._start(self.levels, Level.SYLLABLE)
            self._start(self.can_say, Level.WORD)

    def _start(self, contexts: Iterable[str], least: Level) -> None:
        for context in contexts:
            ladder = rungs(self.sound)[context]
            if RUNG[self.levels[context]] < RUNG[least]:
                self.levels[context] = next(
                    (each for each in ladder if RUNG[each] >= RUNG[least]), ladder[-1]
                )


def progress_of(tries: Iterable[Try], profile: Profile, sound: str = "r") -> Progress:
    """The tries may come in any order, and from any number of computers."""
    state = Progress(profile, sound)
    for attempt in sorted(tries):
        state.add(attempt)
    return state
