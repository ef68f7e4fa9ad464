import random
from datetime import date, timedelta
from functools import partial
from itertools import cycle

import pygame
import pytest

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Microphone
from roarbit.play.draw.canvas import Canvas
from roarbit.play.games.registry import GAMES
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.grown_ups.sharing import Sharing
from roarbit.play.shell.clinic import ClinicPages
from roarbit.practice import Level, Plan
from roarbit.world.places import places
from tests.support.simulate import simulate
from tests.support.speech import spoken

pytestmark = pytest.mark.slow

EVENTS = 100_000
EVENTS_AT_EACH_START = 1_000
SCREENS = """
    ChapterScene Chest Corner FreePlay GameScene Gate Goodnight GroupScene RoundRewards HomePlanet
    LiveScene LiveOverview
    Retelling Talk Friends MatchScene PictureBook LessonScene MicrophoneTrouble MissionScene
    Paused SetUp StarMap Storybook Wardrobe WhoIsPlaying
"""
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


def starts(stage, children):
    """Ways to every screen, since chance alone would seldom get far into any."""
    journey = stage.journey

    def from_the_map(child, *taps):
        journey.star_map(child)
        for name in taps:
            stage.tap(name)

    def finish(child):
        stage.fly(child, "Glider")
        stage.scene.exits.finished()

    def live():
        journey.grown_ups._live(children)
        stage.tap("Rover")

    for child in children:
        yield partial(journey.play_as, child)
        yield from (partial(journey.fly, child, place.name) for place in places())
        for taps in (
            ["Home"],
            ["Home", "chest"],
            ["Home", "book"],
            ["two"],
            ["two", "adult"],
            ["shirt"],
            ["book"],
            ["gear"],
        ):
            yield partial(from_the_map, child, *taps)
        yield partial(finish, child)
    yield from (journey.begin, journey.grown_ups.set_up, journey.grown_ups.live_session, live)


def test_a_child_hammering_everything_breaks_nothing(stage, records, mia, monkeypatch):
    monkeypatch.setattr(Sharing, "_open_clinic", lambda _: None)
    monkeypatch.setattr(ClinicPages, "open", lambda _: None)
    monkeypatch.setattr(
        "roarbit.play.scenes.grown_ups.microphone_check.microphone_names", lambda: ["Headset"]
    )
    leo = records.children.find_or_add("Leo", 11)
    simulate(records, leo, days=3, chance=0.9, tries=30)
    records.children.set_plan(leo, Plan(daily_dose=10, level=Level.SENTENCE))
    for ago in range(3, 56):
        records.world.put(leo, f"day/{date.today() - timedelta(ago)}", True)
    rng, listener, seen = random.Random(1), stage.shell.listener, set()
    random.seed(1)
    words = [spoken(word) for word in ("ring", "wing", "red")]
    ways, sent, started = cycle(starts(stage, [mia, leo])), 0, 0
    while sent < EVENTS:
        if sent >= started * EVENTS_AT_EACH_START:
            started, stage.shell.running = started + 1, True
            next(ways)()
        events = [random_event(rng) for _ in range(rng.choice((1, 2, 3, 12)))]
        sent += len(events)
        stage.step(*events, seconds=rng.choice((0.016, 0.3, 3)))
        seen |= {type(stage.scene).__name__, type(getattr(stage.scene, "game", None))}
        if listener.expectation and rng.random() < 0.2:
            listener.utterance = Utterance(rng.choice(words), stage.now_s)
        if rng.random() < 0.02:
            listener.microphone = rng.choice([*Microphone, *[Microphone.LIVE] * 20])
        if isinstance(stage.scene, Gate) and rng.random() < 0.1:
            stage.scene._opened()
        if rng.random() < 0.001:
            stage.canvas = Canvas(pygame.Surface((rng.randint(1, 700), rng.randint(1, 400))))
        if rng.random() < 0.05:
            stage.draw()
    assert {*SCREENS.split(), *GAMES.values()} - seen == set()
    assert "Problem" not in seen
    assert records.database.value("PRAGMA integrity_check") == "ok"
    assert len(records.log.attempts(mia)) > 50
