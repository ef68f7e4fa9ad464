"""One mission: what it offers next follows from the turns so far, so an overrule needs no undoing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import Any

from roarbit.practice.asks import Ask, Effort, Kind, Reply
from roarbit.practice.content.prompts import WORD_LEVELS, Prompt
from roarbit.practice.content.speech import Wordings
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.blocks import UNJUDGED_TO_MOVE_ON
from roarbit.practice.selection.drill import Drill, TellApart
from roarbit.practice.selection.feedback import Replies
from roarbit_scoring.results import Verdict


class Focus(StrEnum):
    LESSON = "lesson"
    PRACTICE = "practice"
    PAIRS = "pairs"
    """Practice, with words that have twins wherever the child is ready for any."""
    LISTENING = "listening"
    PROBE = "probe"
    GFTA = "gfta"
    OWN_SENTENCES = "own_sentences"
    STORY = "story"
    RETELLING = "retelling"
    TALK = "talk"
    WORDS = "words"
    """Words that an adult named, once each."""


@dataclass(frozen=True)
class _Turn:
    offer: tuple[Ask, ...]
    ask: Ask
    attempt: Attempt
    reply: Reply

    @property
    def missed(self) -> bool:
        return self.ask.kind == Kind.PRACTICE and self.attempt.standing in (Verdict.CLOSE, Verdict.NOT_YET)


def _any_prompts(_: Sequence[Prompt]) -> bool:
    return True


class Mission:
    """Take an `offer`, log the child's attempt at one of its asks, and give that to `answer`."""

    def __init__(
        self,
        focus: Focus,
        game: str,
        drill: Callable[[], Drill],
        note: Callable[[Attempt], None],
        *,
        script: Sequence[Ask] = (),
        length: int | None = None,
        opening: tuple[str, ...] = (),
    ) -> None:
        """A mission begins with the `script`'s asks, once each. With no `length`, a mini-game ends it."""
        self.focus = focus
        self.game = game
        self.length = length
        self.gives_cues = True
        """False while the SLP gives the cues, in a live session."""
        self._drill = drill
        self._note = note
        self._script = list(script)
        self._opening = opening
        self._turns: list[_Turn] = []
        self._offer: tuple[Ask, ...] = ()
        self._wordings = Wordings()
        self._replies = Replies(self._wordings, in_lesson=focus == Focus.LESSON)
        self._reasons_given: set[str] = set()
        self._skipped: set[Prompt] = set()
        self._first_turn_since_skip = 0
        """The index of the first turn since the last skip. No earlier turn is asked again."""

    @property
    def done(self) -> int:
        """The number of turns so far that counted as tries."""
        return sum(turn.reply.effort is not None for turn in self._turns)

    def offer(self, count: int = 1, tell_apart: TellApart = _any_prompts) -> tuple[Ask, ...]:
        """One to `count` asks, or none when the mission is over. It stays the same until it is answered."""
        if (self.length is not None and self.done >= self.length) or self._needs_no_lesson():
            return ()
        if not self._offer:
            first, *others = self._repeated_offer() or self._next(count, tell_apart)
            reason = [line for line in first.reason if line not in self._reasons_given]
            self._reasons_given.update(reason)
            lines = (*(() if self._turns else self._opening), *first.lines, *reason)
            first = replace(first, lines=tuple(self._wordings.next(line, first=True) for line in lines))
            first = first if self.gives_cues else replace(first, after_cue="")
            self._offer = tuple(replace(ask, game=ask.game or self.game) for ask in (first, *others))
        return self._offer[:count]

    def skip(self) -> None:
        """Drops the current offer. The next is of something else, if there is anything else."""
        if self._offer and self.done < len(self._script):
            del self._script[self.done]
            self.length = self.length and self.length - 1
        self._skipped |= {ask.prompt for ask in self._offer}
        self._offer, self._first_turn_since_skip = (), len(self._turns)

    def _needs_no_lesson(self) -> bool:
        """Whether a lesson's sweep has just shown that the child has the sound in most words."""
        if self.focus != Focus.LESSON or self.done != len(self._script):
            return False
        words = [
            turn.reply.praise for turn in self._turns if turn.ask.level in WORD_LEVELS and turn.attempt.counts
        ]
        return 2 * sum(words) > len(words)

    def note_models(self, asks: Sequence[Ask]) -> None:
        """The child has heard these asks' models, so even after a pause an answer is an imitation."""
        heard = {ask.prompt for ask in asks if ask.model}
        self._offer = tuple(replace(ask, model=ask.model or ask.prompt in heard) for ask in self._offer)

    def _repeated_offer(self) -> tuple[Ask, ...]:
        """The last offer again, if its turn did not count as a try."""
        if (
            not self._turns[self._first_turn_since_skip :]
            or (last := self._turns[-1]).reply.effort is not None
        ):
            return ()
        ask = last.ask
        if ask.kind != Kind.PROBE:
            return tuple(replace(each, lines=(), model=each.prompt == ask.prompt) for each in last.offer)
        if ask.model or last.attempt.verdict == Verdict.UNUSABLE:
            return (replace(ask, lines=ask.lines[-1:]),)
        return (
            replace(
                ask, cued=True, model=True, lines=("teach.probe_model",), lines_after=("teach.probe_delay",)
            ),
        )

    def _next(self, count: int, tell_apart: TellApart) -> tuple[Ask, ...]:
        if self.done < len(self._script):
            return (self._script[self.done].after(self._turns[-1].reply.cue if self._turns else None),)
        if self.focus == Focus.STORY:
            return (self._weakest_line(),)
        drill = self._drill()
        if self.focus == Focus.LESSON:
            return (drill.shaping.ask(drill.to_shape() or drill.focus()),)
        drill.skipped = self._skipped
        return self._after_a_miss(drill) or drill.offer(count, tell_apart, pairs=self.focus == Focus.PAIRS)

    def _weakest_line(self) -> Ask:
        """The story line to try again: one not yet retried, with misses ahead of unjudged lines."""
        again = {turn.ask.prompt for turn in self._turns if turn.ask.retry and turn.reply.effort is not None}
        read = {turn.ask.prompt: turn for turn in self._turns if turn.ask.is_first_reading}

        def merit(turn: _Turn) -> tuple[bool, bool, bool, float]:
            attempt = turn.attempt
            return (
                turn.ask.prompt in again,
                attempt.standing == Verdict.GOOD,
                not attempt.counts,
                attempt.score or 0,
            )

        ask, lines = min(read.values(), key=merit).ask, ("teach.story_again",) * (not again)
        return replace(ask, lines=lines, lead_in=(), model=True, retry=True, feedback=Feedback.RIGHT_WRONG)

    def _after_a_miss(self, drill: Drill) -> tuple[Ask, ...]:
        """After a miss, the same prompt. After two, the part with the sound, then the whole: car, ar, car."""
        real = [turn for turn in self._turns[self._first_turn_since_skip :] if turn.reply.effort is not None]
        retries = list(takewhile(lambda turn: turn.ask.retry, reversed(real)))
        if len(real) == len(retries) or not drill.works((last := real[-1]).ask.context):
            return ()
        guide = last.reply.cue.guide if last.reply.cue else last.ask.guide
        cued: dict[str, Any] = {"guide": guide, "after_cue": guide}
        if not retries and last.missed:
            again = (replace(each, model=each.prompt == last.ask.prompt) for each in last.offer)
            return tuple(replace(each, lines=(), retry=True, cued=bool(guide), **cued) for each in again)
        if len(retries) == 1 and last.missed and (part := drill.step_down(last.ask)):
            return (replace(part, lines=("teach.step_down",), retry=True, **cued),)
        if len(retries) == 2:
            return (replace(real[-2].ask, lines=("teach.step_up",), model=True, cued=True),)
        return ()

    def answer(self, ask: Ask, attempt: Attempt) -> Reply:
        """`attempt` is as it was logged, with the child's own rating if they gave one."""
        self._note(attempt)
        if ask.is_first_reading and attempt.standing != Verdict.NO_SPEECH:
            reply = Reply(None, effort=Effort.TRIED, ends_block=self.done + 1 == len(self._script))
        elif Verdict(attempt.standing).judged:
            drill = self._drill()
            reply = self._replies.to(ask, attempt, drill.progress, drill.shaping)
            if reply.cue and not self.gives_cues:
                reply = replace(reply, lines=(), cue=None, by_hand="")
        else:
            reply = self._unjudged(ask, Verdict(attempt.standing))
        self._turns.append(_Turn(self._offer or (ask,), ask, attempt, reply))
        self._offer = ()
        return reply

    def overrule(self, attempt: Attempt) -> Reply:
        """Goes on as if this attempt had had its new verdict all along, and been the last."""
        at = next(at for at, turn in enumerate(self._turns) if turn.attempt.id == attempt.id)
        turn = self._turns[at]
        del self._turns[at:]
        self._offer = turn.offer
        return self.answer(turn.ask, attempt)

    def _unjudged(self, ask: Ask, verdict: Verdict) -> Reply:
        shown = None if ask.kind == Kind.PROBE else verdict
        if self.focus == Focus.WORDS:
            return Reply(shown, effort=Effort.TRIED)
        if ask.kind == Kind.PROBE and not ask.model and verdict != Verdict.UNUSABLE:
            return Reply(shown)
        # Silence never moves the game on: the child may have left the room.
        run = [
            turn.attempt.standing
            for turn in takewhile(lambda t: t.reply.effort is None, reversed(self._turns))
        ]
        if (
            verdict == Verdict.NO_SPEECH
            or sum(each != Verdict.NO_SPEECH for each in run) < UNJUDGED_TO_MOVE_ON - 1
        ):
            return Reply(shown, (self._wordings.next(f"teach.{verdict}"),))
        return Reply(shown, (self._wordings.next("teach.move_on"),), Effort.TRIED)
