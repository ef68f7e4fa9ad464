import random

import pygame

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Microphone
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.grown_ups.sharing import Sharing
from tests.support.speech import spoken

EVENTS = 100_000
KEY_NAMES = "SPACE RETURN ESCAPE TAB LEFT RIGHT UP DOWN BACKSPACE F2 1 2 3 a"
KEYS = [getattr(pygame, f"K_{name}") for name in KEY_NAMES.split()]


def random_event(rng):
    at = (rng.uniform(-50, 1330), rng.uniform(-50, 770))
    return rng.choice(
        [
            pygame.Event(pygame.KEYDOWN, key=rng.choice(KEYS), mod=rng.choice((0, pygame.KMOD_SHIFT))),
            pygame.Event(pygame.KEYUP, key=rng.choice(KEYS)),
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=rng.randint(1, 5)),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=at, button=1),
            pygame.Event(pygame.MOUSEMOTION, pos=at),
            pygame.Event(pygame.TEXTINPUT, text=rng.choice(["a", " ", "é", "😀", "\x00", "<b>"])),
        ]
    )


def test_a_child_hammering_everything_breaks_nothing(stage, records, mia, monkeypatch):
    monkeypatch.setattr(Sharing, "_open_clinic", lambda _: None)
    monkeypatch.setattr(
        "roarbit.play.scenes.grown_ups.microphone_check.microphone_names", lambda: ["Headset"]
    )
    rng, listener, seen = random.Random(1), stage.shell.listener, set()
    random.seed(1)
    words = [spoken(word) for word in ("ring", "wing", "red")]
    stage.journey.begin()
    sent = 0
    while sent < EVENTS:
        events = [random_event(rng) for _ in range(rng.choice((1, 2, 3, 12)))]
        sent += len(events)
        stage.step(*events, seconds=rng.choice((0.016, 0.3, 3)))
        seen.add(type(stage.scene).__name__)
        if listener.expectation and rng.random() < 0.2:
            listener.utterance = Utterance(rng.choice(words), stage.now_s)
        if rng.random() < 0.02:
            listener.microphone = rng.choices(list(Microphone), (1, 1, 1, 9))[0]
        if isinstance(stage.scene, Gate) and rng.random() < 0.1:
            stage.scene._opened()
        if rng.random() < 0.001:
            stage.canvas = Canvas(pygame.Surface((rng.randint(1, 700), rng.randint(1, 400))))
        if rng.random() < 0.03:
            stage.draw()
    assert {"StarMap", "MissionScene", "Paused", "Corner", "SetUp", "MicrophoneTrouble"} <= seen
    assert "Problem" not in seen
    assert records.database.value("PRAGMA integrity_check") == "ok"
    assert sum(len(records.log.attempts(child)) for child in records.children.all()) > 50
