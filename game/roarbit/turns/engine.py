"""Takes turns from prompt to logged verdict. The screens, the simulator and the tests all drive it.

A driver follows `on_enter`, says what is to be said, reports taps, and calls `poll` often. All of that
happens on one thread; scoring and the log are the worker's.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Listener, Microphone
from roarbit.audio.replay import Replay
from roarbit.errors import UserError
from roarbit.practice import Ask, Attempt, Feedback, Judge, Kind, Mission, Reply
from roarbit.records import Cueing, Records
from roarbit.turns import logbook
from roarbit.turns.live_scorer import LiveScorer
from roarbit.turns.player import Player
from roarbit.turns.states import RESUME_EVENTS, TRANSITIONS, Event, State, after
from roarbit.turns.troubles import Troubles
from roarbit.turns.worker import Job, Worker
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.results import Verdict

PATIENCE_S = 7.0
_PATIENCE_FOR_EACH_CHOICE_S = 3.0
_AFTER_RECORDING_S = 0.4
_AFTER_VERDICT_S = 0.6
_MOST_UTTERANCES_KEPT = 6
_WORKING = (Microphone.OPENING, Microphone.MUTE, Microphone.LIVE)


@dataclass(eq=False)
class Seat:
    """One child's place in the game."""

    player: Player
    mission: Mission
    scorer: "Future[LiveScorer]"
    cueing: Cueing | None = None
    """How much help the SLP is giving this child in a live session. If it is set, the SLP judges."""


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
    heard: list[Utterance] = field(default_factory=list)
    """All that the microphone caught while an adult was judging."""
    adults_verdict: Verdict | None = None


class Turns:
    def __init__(
        self,
        listener: Listener,
        worker: Worker,
        *,
        adult_judges: Callable[[], bool] = lambda: False,
        troubles: Troubles | None = None,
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
        self.recording = False
        """Whether sound from the microphone may now be kept as a try."""
        self.meters_words = False
        """Whether the listener measures nearness during any try, and not only a held sound."""
        self.listener = listener
        self.replay = replay
        self._worker = worker
        self._adult_judges = adult_judges
        self._now = now
        self._calendar = calendar
        self._deadline_s = 0.0
        self._talk_key_down = False
        self._resume_event = Event.RESUME
        self._saving: tuple[Job[Turn | None], Future[Turn | None]] | None = None
        self._to_overrule: Turn | None = None
        self._troubles = troubles or Troubles()

    @property
    def hearing(self) -> bool:
        """Whether the scorer is waiting for the child's answer."""
        return self.recording and self.state is not State.JUDGING

    def can(self, event: Event) -> bool:
        needs_a_try = event in (Event.OVERRULE, Event.COMPARE)
        return event in TRANSITIONS[self.state] and not (needs_a_try and self.last is None)

    @property
    def can_resume(self) -> bool:
        return self.can(self._resume_event)

    def _send(self, event: Event) -> None:
        before, self.state = self.state, after(self.state, event)
        # The microphone stays open while a sound is scored, since a cough may come just before the word.
        scoring = self.recording and before is State.LISTENING and event is Event.SAVE
        by_ear = self.state is State.JUDGING and self._current.ask.is_recorded
        self._record(self.state is State.LISTENING or scoring or by_ear)
        self.on_enter(self.state, event)

    def _record(self, on: bool) -> None:
        if on and not self.recording:
            turn = self._current
            scorer = turn.seat.scorer.result()
            meter = scorer.meter(turn.asks) if self.meters_words or turn.ask.held else None
            self.listener.expect(scorer.expectation(turn.asks), meter=meter)
            if self._talk_key_down:
                self.listener.hold(True)
            self._deadline_s = self._now() + PATIENCE_S + _PATIENCE_FOR_EACH_CHOICE_S * (len(turn.asks) - 1)
            if self.replay and self.replay.remaining:
                self.replay.play_next()
        elif self.recording and not on:
            self.listener.expect(None)
        self.recording = on

    @property
    def _current(self) -> Turn:
        assert self.turn
        return self.turn

    def needs_adult(self, seat: Seat, ask: Ask) -> bool:
        return not ask.choices and (
            seat.cueing is not None or self._adult_judges() or ask.needs_adult or seat.player.needs_adult
        )

    def begin(self, seat: Seat, asks: Sequence[Ask]) -> None:
        """Starts a turn for this child, who answers by saying any one of up to three `asks`."""
        after(self.state, Event.BEGIN)
        self.turn = Turn(seat, tuple(asks), asks[0])
        self._send(Event.BEGIN)

    def replay_prompt(self, only: Ask | None = None) -> None:
        """The child wants to hear the prompts again, or `only` one of them. Any may still be the answer."""

        def is_modelled(ask: Ask) -> bool:
            return ask.model or (only in (None, ask) and ask.written and not (ask.choices or ask.needs_adult))

        self._prompt_again(Event.REPLAY, is_modelled)

    def _prompt_again(self, event: Event, is_modelled: Callable[[Ask], bool]) -> None:
        turn = self._current
        turn.asks = tuple(replace(ask, model=is_modelled(ask)) for ask in turn.asks)
        turn.ask, turn.repeated, turn.adults_verdict = turn.asks[0], True, None
        turn.seat.mission.note_models(turn.asks)
        self._send(event)

    def prompted(self) -> None:
        """The driver has finished saying the prompt."""
        turn = self._current
        adult = self.needs_adult(turn.seat, turn.ask)
        self._send(Event.OFFER_PICTURES if turn.ask.choices else Event.ASK_ADULT if adult else Event.LISTEN)

    def hold(self, down: bool) -> None:
        """Reports that the talk key went down or up."""
        if down != self._talk_key_down:
            self._talk_key_down = down
            self.listener.hold(down)

    def pick(self, choice: int) -> None:
        right = choice == self._current.ask.right
        self._save_without_sound(Verdict.GOOD if right else Verdict.NOT_YET)

    def judge(self, verdict: Verdict) -> None:
        """Takes the adult's verdict. If the word is still dying away, saving waits briefly for its sound."""
        after(self.state, Event.SAVE)
        self._current.adults_verdict = verdict
        self._deadline_s = self._now() + _AFTER_VERDICT_S
        self._listen_while_adult_judges()

    def rate(self, good: bool) -> None:
        turn = self._current
        id_ = _attempt_of(turn).id
        self._save(lambda records: replace(turn, attempt=records.judgements.self_rate(id_, good)))

    def overrule(self) -> None:
        """Reverses the last verdict, even if talk that was not judged has come since."""
        if self.state is State.SAVING:
            self._to_overrule = self.last
        elif self.can(Event.OVERRULE) and (last := self.last):
            attempt = _attempt_of(last)
            verdict = Verdict.NOT_YET if attempt.standing == Verdict.GOOD else Verdict.GOOD
            self._save(
                lambda records: replace(
                    last, attempt=logbook.overrule(records, attempt, verdict), overruled=True
                ),
                Event.OVERRULE,
            )

    def withdraw(self) -> None:
        """Drops the turn, unless an adult has given a verdict that only waits for the word to die away."""
        if not self._current.adults_verdict:
            self._send(Event.WITHDRAW)

    def compare(self) -> None:
        self._send(Event.COMPARE)

    def done(self) -> None:
        """The driver has finished replying or comparing."""
        self._send(Event.DONE)

    def pause(self) -> None:
        self.hold(False)
        self._resume_event = RESUME_EVENTS.get(self.state, Event.RESUME)
        self._send(Event.PAUSE)

    def resume(self) -> None:
        if self.state is State.FAILED and self._saving:
            self._saving = self._saving[0], self._worker.submit(self._saving[0])
        event, self._resume_event = self._resume_event, Event.RESUME
        self._send(event)

    def poll(self) -> None:
        """Raises `UserError` if a save has failed, or the microphone needs an adult."""
        if self.can(Event.BREAK_DOWN) and (trouble := self._take_trouble()):
            self._send(Event.BREAK_DOWN)
            raise UserError(trouble)
        if self.state is State.LISTENING:
            self._listen()
        elif self.state is State.JUDGING:
            self._listen_while_adult_judges()
        if self.state is State.SAVING and self._saving and self._saving[1].done():
            try:
                turn = self._saving[1].result()
            except UserError:
                self._resume_event = Event.RESUME_SAVING
                self._send(Event.FAIL)
                raise
            self._saved(turn)

    def _take_trouble(self) -> str | None:
        """What an adult must be told before the child tries again."""
        if failure := self.listener.failure:
            self.listener.failure = None
            return f"Listening went wrong ({failure}). Play can go on."
        return None if self.replay else self._troubles.take()

    def _listen(self) -> None:
        turn, listener = self._current, self.listener
        if listener.microphone is Microphone.OPENING:
            self._deadline_s = self._now() + PATIENCE_S
        elif self.replay and (self.replay.playing or listener.in_word):
            self._deadline_s = self._now() + _AFTER_RECORDING_S
        if utterance := listener.take():
            seat = turn.seat
            self._save_entry(
                partial(logbook.log_scored, seat.player.child, seat.scorer.result(), turn.asks, utterance)
            )
        elif listener.microphone not in _WORKING:
            self._send(Event.LOSE_MICROPHONE)
        elif self._now() > self._deadline_s and not listener.in_word:
            if turn.silent or self._silence_is_an_answer(turn):
                self._save_without_sound(Verdict.NO_SPEECH)
            else:
                turn.silent = True
                self._prompt_again(Event.SILENCE, lambda _: True)

    def _listen_while_adult_judges(self) -> None:
        turn = self._current
        if self.recording and (utterance := self.listener.take()):
            turn.heard = [*turn.heard, utterance][-_MOST_UTTERANCES_KEPT:]
        if (verdict := turn.adults_verdict) and not (
            self.listener.in_word and self._now() < self._deadline_s
        ):
            player, scorer, cueing = turn.seat.player, turn.seat.scorer.result(), turn.seat.cueing
            entry = partial(
                logbook.log_adults_verdict, player.child, scorer, turn.ask, turn.heard, verdict, cueing
            )
            self._save_entry(entry)

    def _silence_is_an_answer(self, turn: Turn) -> bool:
        return self.replay is not None or not turn.ask.written

    def _save(self, job: Job[Turn | None], event: Event = Event.SAVE) -> None:
        after(self.state, event)
        self._saving = job, self._worker.submit(job)
        self._send(event)

    def _save_without_sound(self, verdict: Verdict) -> None:
        """Logs a try that has no recording: silence, or a picked picture."""
        turn = self._current
        self._save_entry(partial(logbook.log_unspoken, turn.seat.player.child, turn.ask, verdict))

    def _save_entry(self, write: Callable[[Records, datetime], logbook.LoggedTry | None]) -> None:
        turn, now = self._current, self._calendar()

        def job(records: Records) -> Turn | None:
            if (entry := write(records, now)) is None:
                return None
            return replace(
                turn, ask=entry.ask, attempt=entry.attempt, reason=entry.reason, samples=entry.samples
            )

        self._save(job)

    def _saved(self, turn: Turn | None) -> None:
        self._saving = None
        if turn is None:
            self._send(Event.NO_TRY)
        else:
            is_new_try, self.turn = self._current.attempt is None and not turn.overruled, turn
            if is_new_try and turn.samples is not None:
                self._troubles.note(turn.reason, other_voice=_attempt_of(turn).other_voice)
            self._answer(turn, _attempt_of(turn))
        wanted, self._to_overrule = self._to_overrule, None
        if wanted is not None and wanted is self.last:
            self.overrule()

    def _answer(self, turn: Turn, attempt: Attempt) -> None:
        mission, ask = turn.seat.mission, turn.ask
        unrated = (
            attempt.standing_judge == Judge.SCORER
            and attempt.score is not None
            and attempt.self_rating is None
            and not turn.overruled
        )
        if ask.feedback == Feedback.SELF_RATING and unrated and not self.replay:
            self._send(Event.ASK_RATING)
        elif attempt.standing == Verdict.NO_SPEECH and not self._silence_is_an_answer(turn):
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
