"""The real turn engine with no screen, sound or threads: whatever it asks for happens at once."""

from concurrent.futures import Future
from datetime import timedelta
from types import SimpleNamespace

from msgspec.structs import replace

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Microphone
from roarbit.practice import Attempt
from roarbit.turns.engine import Seat, Turns
from roarbit.turns.states import State
from roarbit_scoring import Verdict


def finished(value):
    future = Future()
    future.set_result(value)
    return future


class ScriptedListener:
    def __init__(self, *_):
        self.microphone = Microphone.LIVE
        self.loudness, self.meter, self.in_word = 0.0, None, False
        self.expectation = self.utterance = self.failure = None
        self.latest = ()
        self.held = False

    def expect(self, expectation, meter=None):
        self.expectation, self.utterance = expectation, None

    def take(self):
        utterance, self.utterance = self.utterance, None
        return utterance

    def hold(self, down):
        self.held = down

    def reopen(self):
        pass

    def close(self):
        pass


class InstantWorker:
    def __init__(self, records):
        self._records = records

    def submit(self, job):
        future = Future()
        try:
            future.set_result(job(self._records))
        except Exception as error:
            future.set_exception(error)
        return future


class Memory:
    """Stands in for `Records` where only the rules are under test."""

    def __init__(self):
        self.attempts = []
        self.log = self
        self.judgements = SimpleNamespace(self_rate=lambda id_, good: self._rated(good))

    def add(self, _child, ask, result, _samples=None, *, now, rate_hz=None, **options):
        self.attempts.append(
            Attempt.of(ask, result, now, self.attempts[-1] if self.attempts else None, **options)
        )
        return self.attempts[-1]

    def _rated(self, good):
        self.attempts[-1] = replace(self.attempts[-1], self_rating=good)
        return self.attempts[-1]


class ScriptedScorer:
    """Hears whatever `next_answer` holds."""

    next_answer = None

    def expectation(self, asks):
        return asks

    def meter(self, asks):
        return None

    def answer(self, asks, utterance):
        return self.next_answer


class Table:
    def __init__(self, records, now, worker=None, **options):
        self.now, self.now_s = now, 0.0
        self.listener, self.scorer = ScriptedListener(), ScriptedScorer()
        worker = worker or InstantWorker(records)
        self.turns = Turns(
            self.listener, worker, now=lambda: self.now_s, calendar=lambda: self.now, **options
        )

    def seat(self, player, mission):
        return Seat(player, mission, finished(self.scorer))

    def speak(self, answer, samples=None):
        self.scorer.next_answer = answer
        self.listener.utterance = Utterance(samples, self.now_s)
        self.turns.poll()

    def take_turn(self, seat, asks, answer, *, hears_right=True, samples=None, seconds=7):
        """A whole turn, in which the child gives this `Answer`. Returns the finished turn."""
        turns = self.turns
        self.now += timedelta(seconds=seconds)
        turns.begin(seat, asks)
        turns.prompted()
        if turns.state is State.PICKING:
            turns.pick(asks[0].right if hears_right else 1 - asks[0].right)
        elif turns.state is State.JUDGING:
            turns.judge(answer.result.verdict)
        else:
            self.speak(answer, samples)
        turns.poll()
        if turns.state is State.RATING:
            turns.rate(answer.result.verdict is Verdict.GOOD)
            turns.poll()
        turns.done()
        return turns.turn
