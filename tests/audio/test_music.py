import time

import numpy as np
import pygame
import pytest

from roarbit.audio.echo import PlayedSounds
from roarbit.audio.speaker import Clip, Speaker
from roarbit.turns.live_scorer import LiveScorer
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support.rooms import LIVING_ROOM, Scene, ask_for
from tests.support.speech import spoken


def tune():
    times = np.arange(RATE_HZ // 4) / RATE_HZ
    notes = 262 * 2 ** (np.array([0, 4, 7, 12, 9, 5, 2, 7, 11, 14, 4, 0]) / 12)
    waves = [sum(np.sin(2 * np.pi * hertz * step * times) / step for step in range(1, 7)) for hertz in notes]
    return (0.1 * np.array(waves) * np.exp(-6 * times)).astype(np.float32).ravel()


def test_music_loops_ducks_and_goes_on_from_where_it_was():
    now_s, echo, clip = 0.0, PlayedSounds(), Clip(tune())
    speaker = Speaker(echo, lambda: now_s)
    channel = pygame.mixer.Channel(1)
    speaker.music(clip)
    now_s = 7.0
    speaker.music(clip)
    speaker.volume = 0.5
    assert channel.get_sound().get_volume() == 0.25
    speaker.duck(True)
    [played] = echo.sounds
    assert played.end_s - now_s < 0.15
    deadline = time.monotonic() + 10
    while channel.get_busy():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    now_s = 9.0
    speaker.duck(False)
    assert channel.get_busy()
    np.testing.assert_array_equal(echo.sounds[-1].part(9.0, 800), played.part(7.0 - 3.0, 800))
    speaker.music(None)
    assert echo.sounds[-1].end_s - now_s < 0.15


@pytest.mark.parametrize("late_s", [0.03, 1.2])
@pytest.mark.parametrize("answers", [False, True])
def test_music_that_is_still_on_its_way_is_no_answer_and_hides_none(scorer, late_s, answers):
    scene, music = Scene(LIVING_ROOM, 8), tune()
    scene.at(0.5, lambda _: scene.echo.played(music, 0.5, looping=True))
    scene.at(4.5, lambda _: scene.echo.stopped(music, 4.6))
    scene.return_of(np.resize(music, round(4.1 * RATE_HZ)), 0.5 + late_s, db=-3)
    if answers:
        scene.add(spoken("rrr", 1, margin_s=0), 4.7 + late_s)
    heard = scene.listen(LiveScorer(scorer), [ask_for("rrr", held=True)], 4.5)
    assert [each.answer.result.verdict for each in heard] == ["good"] * answers
