"""Where a child stands with one sound: a pure function of their attempts."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from math import inf

from roarbit.practice.asks import SWEEP, Kind
from roarbit.practice.content.prompts import RUNG, STORY_LEVELS, Level
from roarbit.practice.plan import Plan
from roarbit.practice.progress import carry_over
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.guides import Guides
from roarbit.practice.progress.ladder import Ladder
from roarbit.practice.progress.lessons import Lessons
from roarbit.practice.progress.misses import Misses
from roarbit_scoring.results import Verdict

SUBTLEST = 3
"""Listening's last stage. At 0 the child tells words apart, and from 1 right sounds from distorted."""
_LISTENING_BLOCK, _LISTENING_UP_FROM, _LISTENING_DOWN_AT = 8, 7, 4
LATEST_TRIES = 20
_GOOD_TO_KNOW = 2


@dataclass(slots=True)
class PromptHistory:
    """One prompt's history."""

    last_turn: int = 0
    asked: int = 0
    good: int = 0
    missed_last: bool = False

    @property
    def known(self) -> bool:
        """Whether the child can be expected to name it with no model."""
        return self.good >= _GOOD_TO_KNOW and not self.missed_last


@dataclass(slots=True)
class Listening:
    stage: int = 0
    block: deque[bool] = field(default_factory=deque)

    def add(self, right: bool) -> None:
        self.block.append(right)
        if len(self.block) == _LISTENING_BLOCK:
            step = (sum(self.block) >= _LISTENING_UP_FROM) - (sum(self.block) <= _LISTENING_DOWN_AT)
            self.stage = max(0, min(SUBTLEST, self.stage + step))
            self.block.clear()


@dataclass(frozen=True, slots=True)
class LastTry:
    """When something last happened."""

    turn: int
    day: str
    session: str


class Progress:
    """Give attempts to `add` in order, and read the attributes. Here a turn is a spoken try that counts."""

    def __init__(self, plan: Plan, attempts: Iterable[Attempt] = ()) -> None:
        self.sound = sound = plan.sound
        self.ladder = Ladder(plan)
        self.guides = Guides(sound)
        self.lessons = Lessons(sound)
        self.misses = Misses(sound)
        self.listening = Listening()
        self.carry_over = carry_over.CarryOver()
        self.turn = 0
        self.latest: deque[bool] = deque(maxlen=LATEST_TRIES)
        """Whether each of the last practice tries was good."""
        self.practised: dict[str, PromptHistory] = {}
        self.probed: dict[str, int] = {}
        """The turn at which each word was last probed."""
        self.last: dict[str, LastTry] = {}
        """The latest try of each kind, and of each game."""
        self.sessions_since_probe: set[str] = set()
        self.first_syllable = ""
        """The pronunciation of the syllable in which a lesson first got the sound."""
        self.day = ""
        self.today: Counter[str] = Counter()
        """The tries of `day`, by kind."""
        self.worked_on: dict[str, str] = {}
        """The last day before `day` on which each context had a good share of the practice."""
        self.rungs_at_start_of_day: dict[str, int] = {}
        self._contexts_today: Counter[str] = Counter()
        for attempt in attempts:
            self.add(attempt)

    def begin_day(self, day: str) -> None:
        if day == self.day:
            return
        share = self._contexts_today.total() / 6
        self.worked_on |= {
            context: self.day for context, tries in self._contexts_today.items() if tries >= share
        }
        self.rungs_at_start_of_day = {
            context: RUNG[rung.level] for context, rung in self.ladder.rungs.items() if rung.level
        }
        self.day, self.today, self._contexts_today = day, Counter(), Counter()

    def days_since(self, day: str | None) -> float:
        """The days from `day` to `self.day`. Infinite for None, or a future day from a wrong clock."""
        return (
            (date.fromisoformat(self.day) - date.fromisoformat(day)).days if day and day <= self.day else inf
        )

    def add(self, attempt: Attempt) -> None:
        if attempt.sound != self.sound:
            return
        if not attempt.counts:
            if attempt.is_in_a_block and attempt.standing in (Verdict.UNUSABLE, Verdict.OTHER_WORD):
                self.lessons.add(attempt, nearer=False)
            return
        self.begin_day(attempt.day)
        kind, good = attempt.kind, attempt.standing == Verdict.GOOD
        self.turn += kind != Kind.LISTENING
        self.today[kind] += 1
        self.last[kind] = self.last[attempt.game] = LastTry(self.turn, attempt.day, attempt.session)
        if kind == Kind.PROBE:
            self.probed[attempt.word] = self.turn
            self.sessions_since_probe.clear()
            return
        self.sessions_since_probe.add(attempt.session)
        if kind == Kind.LISTENING:
            self.listening.add(good)
            return
        if attempt.level in STORY_LEVELS:
            self.carry_over.add(attempt.level, attempt.word, self.turn, good)
            return
        self.misses.add(attempt)
        self.lessons.note_help(attempt, in_sweep=attempt.game == SWEEP)
        if attempt.is_in_a_block:
            self.guides.add(attempt)
            self.lessons.add(attempt, nearer=self.misses.came_nearer)
        self._add_to_ladder(attempt, good)
        word = self.practised.setdefault(attempt.word, PromptHistory())
        word.last_turn, word.good, word.missed_last = self.turn, word.good + good, not good
        word.asked += 1
        self.latest.append(good and attempt.kind != Kind.SHAPING)

    def _add_to_ladder(self, attempt: Attempt, good: bool) -> None:
        rung, shaping = self.ladder.rungs.get(attempt.context), attempt.kind == Kind.SHAPING
        if rung is None or (shaping and rung.works):
            return
        self._contexts_today[attempt.context] += attempt.kind != Kind.PLACEMENT
        had_sound = shaping and self.ladder.has_sound
        self.ladder.add(attempt.context, attempt.level, good)
        if shaping and rung.level == Level.SYLLABLE and not had_sound:
            self.first_syllable = attempt.pronunciation
