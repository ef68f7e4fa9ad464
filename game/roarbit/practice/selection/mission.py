"""One mission, turn by turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from roarbit.practice.content.prompts import Prompt, Twin
from roarbit.practice.plan import Plan
from roarbit.practice.progress.attempts import Kind
from roarbit.practice.selection.asks import Ask, Reply
from roarbit.practice.selection.feedback import one_of, reply_to
from roarbit_scoring.results import Verdict

MISSES_TO_MOVE_ON = 3


class Focus(StrEnum):
    FIRST_FLIGHT = "first_flight"
    PROBE = "probe"
    LADDER = "ladder"
    PAIRS = "pairs"
    GFTA = "gfta"
    HOLD = "hold"
    LISTENING = "listening"
    WORDS = "words"
    """Words that an adult named, once each."""


class Notebook(Protocol):
    """Where a mission notes its tries, so that what it asks next follows from them."""

    def note(self, ask: Ask, verdict: Verdict) -> int:
        """Returns the number of tries that the child has made so far."""

    def strike_last(self) -> None: ...


@dataclass(frozen=True)
class _Position:
    ask: Ask | None
    done: int = 0
    misses: int = 0
    unjudged: int = 0


class Mission:
    """Read `ask`, give the outcome to `answer` or `choose`, and repeat until `ask` is None."""

    def __init__(
        self,
        focus: Focus,
        asks: Iterator[Ask],
        *,
        length: int,
        plan: Plan,
        notebook: Notebook,
        may_repeat: Callable[[Ask], bool],
    ) -> None:
        self.focus = focus
        self.length = length
        self._asks = asks
        self._plan = plan
        self._notebook = notebook
        self._may_repeat = may_repeat
        self._position = _Position(None)
        self._due = True
        self._last: tuple[_Position, str | None] | None = None
        self._drawn: list[Ask] = []
        self._put_back: list[Ask] = []

    @property
    def ask(self) -> Ask | None:
        # The next prompt is drawn only when it is wanted, so that it follows an overruled verdict.
        if self._due:
            self._due = False
            ask = None
            if self._position.done < self.length:
                ask = self._put_back.pop() if self._put_back else next(self._asks, None)
            self._drawn = [ask] if ask else []
            self._position = _Position(ask, self._position.done)
        return self._position.ask

    @property
    def done(self) -> int:
        return min(self._position.done, self.length)

    def answer(self, verdict: Verdict, heard: str | None = None, *, self_rating: bool | None = None) -> Reply:
        """`self_rating` is whether the child thought that their try was good, if they were asked."""
        ask, verdict = self._current(), Verdict(verdict)
        self._last, self._drawn = (self._position, heard), []
        turn = self._notebook.note(ask, verdict)
        return (
            self._judged(ask, verdict, heard, self_rating, turn)
            if verdict.judged
            else self._unjudged(ask, verdict, turn)
        )

    def choose(self, choice: Prompt | Twin) -> Reply:
        """The picture that the child picked in a listening trial."""
        return self.answer(Verdict.GOOD if choice == self._current().spoken else Verdict.NOT_YET)

    def overrule(self, verdict: Verdict) -> Reply:
        """Goes on as if the last answer had been this verdict."""
        if self._last is None:
            raise ValueError("There is no answer to overrule.")
        self._notebook.strike_last()
        self._put_back += self._drawn
        (self._position, heard), self._due = self._last, False
        return self.answer(verdict, heard)

    def skip(self) -> None:
        self._current()
        self._last, self._due = None, True

    def _current(self) -> Ask:
        if self.ask is None:
            raise ValueError("The mission is over.")
        return self.ask

    def _judged(
        self, ask: Ask, verdict: Verdict, heard: str | None, self_rating: bool | None, turn: int
    ) -> Reply:
        misses = self._position.misses + (verdict != Verdict.GOOD)
        retry = verdict != Verdict.GOOD and self.focus != Focus.WORDS and self._may_repeat(ask)
        again = retry and misses < MISSES_TO_MOVE_ON
        reply = reply_to(
            ask, verdict, heard, plan=self._plan, self_rating=self_rating, again=again, turn=turn
        )
        if retry and not again:
            reply = replace(reply, lines=(one_of("move_on", turn),), cue=None)
        following = replace(ask, lines=(), cue=None, cued=ask.cued or reply.cue is not None)
        self._position = _Position(following, self._position.done + 1, misses, self._position.unjudged)
        self._due = not again
        return reply

    def _unjudged(self, ask: Ask, verdict: Verdict, turn: int) -> Reply:
        shown = None if ask.kind == Kind.PROBE else verdict
        if self.focus == Focus.WORDS:
            self._position, self._due = replace(self._position, done=self._position.done + 1), True
            return Reply(shown)
        if ask.kind == Kind.PROBE and not ask.model and verdict != Verdict.UNUSABLE:
            imitation = replace(
                ask, cued=True, model=True, lines=("teach.probe_model",), lines_after=("teach.probe_delay",)
            )
            self._position = replace(self._position, ask=imitation)
            return Reply(shown, again=True)
        # Silence never moves the game on: the child may have left the room.
        unjudged = self._position.unjudged + (verdict != Verdict.NO_SPEECH)
        lines = (
            (ask.prompt.clue,)
            if ask.kind == Kind.PROBE and not ask.model
            else ask.lines
            if ask.lines_after
            else ()
        )
        self._position = replace(self._position, ask=replace(ask, lines=lines, cue=None), unjudged=unjudged)
        if unjudged < MISSES_TO_MOVE_ON:
            return Reply(shown, (f"teach.{verdict}",), again=True)
        self._position, self._due = replace(self._position, done=self._position.done + 1), True
        return Reply(shown, (one_of("move_on", turn),), effort=True)
