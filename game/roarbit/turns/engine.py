"""Takes turns from prompt to logged verdict. The screens, the simulator and the tests all drive it.

A driver follows `on_enter`, says what is to be said, reports taps, and calls `poll` often. All of that
happens on one thread; scoring and the log are the worker's.
"""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from datetime import datetime

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Listener, Microphone
from roarbit.audio.replay import Replay
from roarbit.errors import UserError
from roarbit.practice import Ask, Attempt, Feedback, Judge, Kind, Mission, Reply
from roarbit.records import Records
from roarbit.turns.hearing import Answer, LiveScorer
from roarbit.turns.player import Player
from roarbit.turns.states import RETURNED_TO, TRANSITIONS, Event, State, after
from roarbit.turns.worker import Job, Worker
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.results import Result, Verdict

PATIENCE_S = 7.0
_PATIENCE_FOR_EACH_CHOICE_S = 3.0
_AFTER_RECORDING_S = 0.4
_WORKING = (Microphone.OPENING, Microphone.MUTE, Microphone.LIVE)


@dataclass(frozen=True)
class Seat:
    """One child's place in the game."""

    player: Player
    mission: Mission
    scorer: "Future[LiveScorer]"


@dataclass
class Turn:
    seat: Seat
    asks: tuple[Ask, ...]
    ask: Ask
    """The first of `asks` until the child has answered, and then the one that was said."""
    repeated: bool = False
    """Whether the prompt has been given before, so that its instructions need not be."""
    silent: bool = False
    """Whether a wait for the answer has run out."""
    attempt: Attempt | None = None
    reason: str | None = None
    samples: Floats | None = None
    reply: Reply | None = None
    overruled: bool = False


class Turns:
    def __init__(
        self,
        listener: Listener,
        worker: Worker,
        *,
        adult_judges: Callable[[], bool] = lambda: False,
        replay: Replay | None = None,
        now: Callable[[], float] = time.monotonic,
        calendar: Callable[[], datetime] = datetime.now,
    ) -> None:
        """With a `replay`, recordings stand in for the microphone and nobody is there to tap."""
        self.state = State.IDLE
        self.on_enter: Callable[[State, Event], None] = lambda *_: None
        self.turn: Turn | None = None
        self.last: Turn | None = None
        """The latest spoken try that got a verdict, which can be heard again or overruled."""
        self.hearing = False
        """Whether sound from the microphone would now be taken for an answer."""
        self.listener = listener
        self.replay = replay
        self._worker = worker
        self._adult_judges = adult_judges
        self._now = now
        self._calendar = calendar
        self._deadline_s = 0.0
        self._talk_key_down = False
        self._paused_in = State.IDLE
        self._saving: tuple[Job[Turn | None], Future[Turn | None]] | None = None
        self._to_overrule: Turn | None = None

    def can(self, event: Event) -> bool:
        needs_a_try = event in (Event.OVERRULE, Event.COMPARE)
        return event in TRANSITIONS[self.state] and not (needs_a_try and self.last is None)

    def _send(self, event: Event) -> None:
        before, self.state = self.state, after(self.state, event)
        if self.state is State.PAUSED:
            self._paused_in = before if event is Event.PAUSE else State.IDLE
        elif before is State.PAUSED and self._paused_in in RETURNED_TO:
            self.state = self._paused_in
        # The microphone stays open while a sound is scored, since a cough may come just before the word.
        self._hear(self.state is State.LISTENING or (self.hearing and event is Event.SAVE))
        self.on_enter(self.state, event)

    def _hear(self, on: bool) -> None:
        if on and not self.hearing:
            turn = self._current
            scorer = turn.seat.scorer.result()
            self.listener.expect(scorer.expectation(turn.asks), meter=scorer.meter(turn.asks))
            if self._talk_key_down:
                self.listener.hold(True)
            self._deadline_s = self._now() + PATIENCE_S + _PATIENCE_FOR_EACH_CHOICE_S * (len(turn.asks) - 1)
            if self.replay and self.replay.remaining:
                self.replay.play_next()
        elif self.hearing and not on:
            self.listener.expect(None)
        self.hearing = on

    @property
    def _current(self) -> Turn:
        assert self.turn
        return self.turn

    def needs_adult(self, seat: Seat, ask: Ask) -> bool:
        return not ask.choices and (self._adult_judges() or ask.needs_adult or seat.player.needs_adult)

    def begin(self, seat: Seat, asks: Sequence[Ask]) -> None:
        """A turn for this child, who answers by saying any one of up to three `asks`."""
        after(self.state, Event.BEGIN)
        self.turn = Turn(seat, tuple(asks), asks[0])
        self._send(Event.BEGIN)

    def replay_prompt(self, only: Ask | None = None) -> None:
        """The child wants to hear it again. With `only`, they have tapped that one of the choices."""
        turn = self._current
        asks = (only,) if only else turn.asks
        modelled = (
            replace(ask, model=ask.written and not ask.choices and not ask.needs_adult) for ask in asks
        )
        turn.asks, turn.repeated = tuple(modelled), True
        turn.ask = turn.asks[0]
        self._send(Event.REPLAY)

    def prompted(self) -> None:
        """The driver has finished saying the prompt."""
        turn = self._current
        adult = self.needs_adult(turn.seat, turn.ask)
        self._send(Event.OFFER_PICTURES if turn.ask.choices else Event.ASK_ADULT if adult else Event.LISTEN)

    def hold(self, down: bool) -> None:
        """The talk key."""
        if down != self._talk_key_down:
            self._talk_key_down = down
            self.listener.hold(down)

    def pick(self, choice: int) -> None:
        right = choice == self._current.ask.right
        self._note(Verdict.GOOD if right else Verdict.NOT_YET, Judge.SCORER)

    def judge(self, verdict: Verdict) -> None:
        self._note(verdict, Judge.GROWN_UP)

    def rate(self, good: bool) -> None:
        turn = self._current
        id_ = _attempt_of(turn).id
        self._save(lambda records: replace(turn, attempt=records.judgements.self_rate(id_, good)))

    def overrule(self) -> None:
        """Turns the last verdict round. Talk that was not judged since then does not get in the way."""
        if self.state is State.SAVING:
            self._to_overrule = self.last
        elif self.can(Event.OVERRULE) and (last := self.last):
            attempt = _attempt_of(last)
            verdict = Verdict.NOT_YET if attempt.standing == Verdict.GOOD else Verdict.GOOD
            self._save(
                lambda records: replace(
                    last, attempt=records.judgements.overrule(attempt.id, verdict), overruled=True
                ),
                Event.OVERRULE,
            )

    def compare(self) -> None:
        self._send(Event.COMPARE)

    def done(self) -> None:
        """The driver has finished replying or comparing."""
        self._send(Event.DONE)

    def pause(self) -> None:
        self.hold(False)
        self._send(Event.PAUSE)

    def resume(self) -> None:
        if self.state is State.FAILED and self._saving:
            self._saving = self._saving[0], self._worker.submit(self._saving[0])
        self._send(Event.RESUME)

    def poll(self) -> None:
        """Raises `UserError` if a save has failed."""
        if self.state is State.LISTENING:
            self._listen()
        if self.state is State.SAVING and self._saving and self._saving[1].done():
            try:
                turn = self._saving[1].result()
            except UserError:
                self._send(Event.FAIL)
                raise
            self._saved(turn)

    def _listen(self) -> None:
        turn, listener = self._current, self.listener
        if listener.microphone is Microphone.OPENING:
            self._deadline_s = self._now() + PATIENCE_S
        elif self.replay and (self.replay.playing or listener.in_word):
            self._deadline_s = self._now() + _AFTER_RECORDING_S
        if utterance := listener.take():
            self._save(lambda records: self._score(records, turn, utterance))
        elif listener.microphone not in _WORKING:
            self._send(Event.LOSE_MICROPHONE)
        elif self._now() > self._deadline_s and not listener.in_word:
            if turn.silent or self._silence_is_an_answer(turn):
                self._note(Verdict.NO_SPEECH, Judge.SCORER)
            else:
                turn.silent = turn.repeated = True
                turn.asks = tuple(replace(ask, model=True) for ask in turn.asks)
                turn.ask = turn.asks[0]
                self._send(Event.SILENCE)

    def _silence_is_an_answer(self, turn: Turn) -> bool:
        return self.replay is not None or not turn.ask.written

    def _save(self, job: Job[Turn | None], event: Event = Event.SAVE) -> None:
        after(self.state, event)
        self._saving = job, self._worker.submit(job)
        self._send(event)

    def _note(self, verdict: Verdict, judge: Judge) -> None:
        """A try with no recording: silence, a picture picked, or an adult's verdict."""
        turn, now = self._current, self._calendar()
        child, result = turn.seat.player.child, Result(turn.ask.prompt.text, verdict)
        self._save(
            lambda records: replace(
                turn, attempt=records.log.add(child, turn.ask, result, judge=judge, now=now)
            )
        )

    def _score(self, records: Records, turn: Turn, utterance: Utterance) -> Turn | None:
        try:
            answer = turn.seat.scorer.result().answer(turn.asks, utterance)
        except Exception:
            logging.getLogger(__name__).exception("The scorer failed.")
            answer = Answer(
                turn.ask, Result(turn.ask.prompt.text, Verdict.UNUSABLE, reason="the scorer failed")
            )
        if answer is None:
            return None
        attempt = records.log.add(
            turn.seat.player.child,
            answer.ask,
            answer.result,
            utterance.samples,
            other_voice=answer.other_voice,
            now=self._calendar(),
        )
        return replace(
            turn, ask=answer.ask, attempt=attempt, reason=answer.result.reason, samples=utterance.samples
        )

    def _saved(self, turn: Turn | None) -> None:
        self._saving = None
        if turn is None:
            self._send(Event.NO_TRY)
        else:
            self.turn = turn
            self._answer(turn, _attempt_of(turn))
        wanted, self._to_overrule = self._to_overrule, None
        if wanted is not None and wanted is self.last:
            self.overrule()

    def _answer(self, turn: Turn, attempt: Attempt) -> None:
        mission, ask = turn.seat.mission, turn.ask
        unrated = attempt.score is not None and attempt.self_rating is None and not turn.overruled
        if ask.feedback == Feedback.SELF_RATING and unrated and not self.replay:
            self._send(Event.ASK_RATING)
        elif attempt.verdict == Verdict.NO_SPEECH and not self._silence_is_an_answer(turn):
            self._send(
                Event.GIVE_UP if self.listener.microphone is Microphone.LIVE else Event.LOSE_MICROPHONE
            )
        else:
            turn.reply = mission.overrule(attempt) if turn.overruled else mission.answer(ask, attempt)
            if turn.reply.effort is not None:
                shows_a_verdict = Verdict(attempt.standing).judged and ask.kind not in (
                    Kind.PROBE,
                    Kind.LISTENING,
                )
                self.last = turn if shows_a_verdict else None
            self._send(Event.REPLY)


def _attempt_of(turn: Turn) -> Attempt:
    assert turn.attempt
    return turn.attempt
