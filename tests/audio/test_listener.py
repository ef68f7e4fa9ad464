"""The listening thread, fed as fast as it will go."""

import time

import numpy as np
import pytest

from roarbit.audio.echo import PlayedSounds
from roarbit.audio.endpointer import Expectation
from roarbit.audio.frames import MicrophoneDeniedError, SoundBlock
from roarbit.audio.listener import Listener, Microphone

TONE = (0.1 * np.sin(np.arange(8000) * 0.2)).astype(np.float32)
QUIET = np.random.default_rng(0).normal(0, 1e-4, 16_000).astype(np.float32)


def until(condition):
    deadline = time.monotonic() + 20
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return value


class Source:
    name, rate_hz, hears_speaker = "test", 16_000, True

    def __init__(self):
        self.opened, self.outdated = 0, False
        self.listener = Listener(self.open, PlayedSounds())

    def open(self, deliver):
        self.deliver, self.now_s = deliver, time.monotonic() + 100
        self.opened += 1
        self.outdated = False
        return self

    def is_outdated(self):
        return self.outdated

    def close(self):
        pass

    def send(self, *sounds):
        """Returns when the listener has heard them."""
        until(lambda: self.opened)
        for block in np.concatenate(sounds).reshape(-1, 160, 1):
            self.now_s += 0.01
            self.deliver(SoundBlock(block, self.now_s))
            done = []
            self.deliver(lambda done=done: done.append(True))
            until(lambda done=done: done)


@pytest.fixture
def source():
    source = Source()
    yield source
    source.listener.close()


def test_an_exception_is_reported_and_listening_goes_on(source):
    def broken(*_):
        raise RuntimeError("the scorer broke")

    source.listener.expect(Expectation(broken, pause_s=0.4), meter=broken)
    source.send(QUIET[:4800], TONE, QUIET[:8000])
    assert str(source.listener.failure) == "the scorer broke"
    assert len(source.listener.take().samples) > len(TONE)
    assert source.listener.microphone is Microphone.LIVE


def test_the_meter_and_the_latest_samples_follow_a_held_sound_fifty_times_a_second(source):
    seen, listener = [], source.listener
    listener.expect(Expectation(lambda *_: False), meter=lambda samples: seen.append(samples) or len(seen))
    source.send(QUIET[:4800], TONE)
    before = listener.meter
    source.send(TONE)
    assert listener.meter - before == 25
    np.testing.assert_array_equal(seen[-1][-1024:], TONE[-1024:])
    np.testing.assert_array_equal(listener.latest, TONE[-1024:])
    listener.expect(None)
    source.send(TONE[:160])
    assert (listener.meter, listener.latest.any()) == (None, False)


def test_a_new_headset_is_opened_between_turns_and_not_during_one(source):
    source.listener.expect(Expectation(lambda *_: False))
    source.send(QUIET[:160])
    source.outdated = True
    source.send(QUIET)
    assert source.opened == 1
    source.listener.expect(None)
    source.send(QUIET)
    until(lambda: source.opened == 2)


@pytest.mark.parametrize(
    ("error", "state", "is_failure"),
    [(MicrophoneDeniedError(), Microphone.DENIED, False), (KeyError("index"), Microphone.MISSING, True)],
)
def test_a_microphone_that_will_not_open_leaves_nobody_waiting(error, state, is_failure):
    def refuse(_):
        raise error

    listener = Listener(refuse, PlayedSounds())
    until(lambda: listener.microphone is state)
    listener.close()
    assert (listener.failure is error) == is_failure
