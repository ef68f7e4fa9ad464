"""Lessons and free play on the real screen."""

from datetime import date, datetime

import numpy as np
import pygame
import pytest
from scipy.signal import find_peaks, lfilter

from roarbit.audio.endpointer import Utterance
from roarbit.play.draw.spectrum import Spectrum
from roarbit.play.scenes.lesson.biofeedback import PANEL
from roarbit.play.scenes.lesson.scene import LessonScene
from roarbit.play.scenes.turn_scene import OVERRULE_KEY, TurnScene
from roarbit.play.scenes.wardrobe import Wardrobe
from roarbit.practice import Effort, Focus, Plan, line_text
from roarbit.practice.asks import SWEEP
from roarbit.practice.plan import SLUSHY, errors_of
from roarbit.turns.live_scorer import Answer, LiveScorer
from roarbit.turns.player import Player
from roarbit.turns.states import State
from roarbit_scoring.acoustics.envelope import HZ
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.teaching import mouth_of
from roarbit_scoring.results import Result, SoundScore, Verdict
from tests.support.cards import start, start_free_play
from tests.support.stage import like


@pytest.fixture
def lesson(stage, records, mia):
    """Past the sweep, in which nothing came out well."""
    sweep = Player.load(records, mia, datetime.now()).coach.mission(Focus.LESSON, date.today())
    while (ask := sweep.offer()[0]).game == SWEEP:
        sweep.answer(ask, records.log.add(mia, ask, Result("", Verdict.NOT_YET, 10, "w", nearness=5)))
    return start(stage.shell, mia, Focus.LESSON)


def hold(stage, nearness, seconds=0.6):
    listener = stage.shell.listener
    listener.in_word, listener.meter, listener.latest = True, nearness, np.zeros(1024, np.float32)
    stage.wait(seconds)
    listener.in_word = False


def miss(stage, monkeypatch, nearness, heard="vowel"):
    place = SoundScore("alone", True, 20, Verdict.NOT_YET, heard, 0, 1, 1600, 3000, nearness=nearness)
    answer = Answer(
        stage.turn(), Result("rrr", Verdict.NOT_YET, 20, heard, sounds=(place,), nearness=nearness)
    )
    monkeypatch.setattr(LiveScorer, "answer", lambda *_: answer)
    stage.say()


@pytest.mark.parametrize("sound", ["r", "s", "k"])
@pytest.mark.slow
def test_a_new_child_speaks_within_20_seconds_and_25_times_in_five_minutes(
    stage, records, mia, sound, monkeypatch
):
    records.children.set_plan(mia, Plan(sound))
    stage.journey.play_as(mia)
    stage.reach(LessonScene)
    stage.turn()
    assert stage.now_s < 20
    while stage.now_s < 300:
        stage.reach(TurnScene | Wardrobe)
        if isinstance(stage.scene, Wardrobe):
            break
        if ask := stage.turn():
            answer = Answer(ask, Result("", Verdict.NOT_YET, 20, errors_of(sound)[0], nearness=10))
            monkeypatch.setattr(LiveScorer, "answer", lambda *_, it=answer: it)
            stage.wait(1)
            stage.say()
    assert len(records.log.attempts(mia)) > 25


def test_the_mouth_keeps_the_childs_error_until_the_cue_is_said(stage, lesson, monkeypatch):
    miss(stage, monkeypatch, 10, "w")
    stage.until(lambda: stage.captions[-1] == line_text("cause.round_lips"))
    assert (lesson.cue[0].start.rounding, lesson.cue[1] > stage.now_s) == (1, True)
    stage.until(lambda: stage.captions[-1] != line_text("cause.round_lips"))
    assert lesson.cue[1] <= stage.now_s


@pytest.mark.parametrize("comes", [True, False])
@pytest.mark.slow
def test_a_grown_up_is_given_one_thing_to_do_and_play_goes_on_if_none_comes(
    stage, lesson, monkeypatch, comes
):
    while not lesson.help_card:
        if not stage.turn():
            lesson = start(stage.shell, lesson.player.child, Focus.LESSON)
        miss(stage, monkeypatch, 10, "w")
        stage.wait(0.2)
    stage.wait(10)
    assert "mirror" in lesson.help_card.text and not lesson.turns.hearing
    if comes:
        stage.tap("play")
    assert stage.turn().after_cue == "grown_up"
    assert lesson.help_card is None


def test_the_tour_meets_each_part_by_touch(stage, lesson):
    stage.turn()
    stage.tap("mouth")
    for part in mouth_of("r").parts:
        stage.tap(f"{part} 0")
    stage.turn()
    lines = [line_text(f"part.{part}") for part in mouth_of("r").parts]
    assert [each for each in stage.captions if each in lines][-len(lines) :] == lines


def test_a_child_who_touches_nothing_still_reaches_the_lesson(stage, lesson):
    stage.turn()
    stage.tap("mouth")
    assert stage.turn().held and not lesson.tour.wanted


def test_the_tour_can_be_asked_for_again_and_survives_a_pause(stage, lesson):
    ask = stage.turn()
    stage.tap("mouth")
    stage.tap("tip 0")
    assert not lesson.turns.hearing
    stage.tap("pause")
    stage.tap("play")
    stage.tap("middle 0")
    assert stage.turn().prompt == ask.prompt


def test_the_model_flies_first_and_then_the_ship_follows_the_child(stage, lesson):
    stage.turn()
    sky = lesson.biofeedback.sky
    assert sky.model[2] < 35 and max(sky.model) > 80
    hold(stage, 20)
    low = sky.ship_at[1]
    assert sky.own[0] <= 20
    hold(stage, 70)
    assert (round(sky.own[-1]), sky.ship_at[1] < low - 100) == (70, True)


def test_getting_nearer_moves_the_flag_but_is_never_praised(stage, lesson, monkeypatch):
    for nearness in (20, 22, 21, 60, 20, 20, 20, 20):
        miss(stage, monkeypatch, nearness)
    assert lesson.tries == [*[Effort.TRIED] * 3, Effort.NEARER, *[Effort.TRIED] * 4]
    assert lesson.biofeedback.sky.best == 60
    for _ in range(3):
        miss(stage, monkeypatch, 20)
    stage.until(lambda: line_text("teach.best_try") in stage.captions)
    stage.until(lambda: lesson.biofeedback.sky.own, seconds=3)
    stage.turn()
    assert lesson.biofeedback.sky.best is None  # another route has another prompt
    assert line_text("teach.best_try") in stage.captions
    assert not {line_text(f"teach.good.{number}") for number in range(1, 7)} & set(stage.captions)


def test_an_overrule_takes_the_star_and_the_flag_back(stage, lesson):
    stage.say()
    stage.turn()
    stage.key(OVERRULE_KEY)
    stage.turn()
    assert (lesson.tries, lesson.biofeedback.sky.best) == ([Effort.TRIED], 20)


def test_the_live_picture_is_hidden_once_the_sound_is_steady(stage, mia, lesson):
    while stage.turn().display:
        stage.say()

    def picture(nearness):
        hold(stage, nearness)
        return pygame.image.tobytes(
            stage.draw().subsurface([side / 2 for side in PANEL.inflate(-40, -40)]), "RGB"
        )

    assert picture(10) == picture(90)


@pytest.mark.parametrize(("sound", "adult", "tries"), [("k", False, 7), ("r", True, 12)])
def test_a_lesson_works_for_another_sound_and_with_an_adult_as_judge(
    stage, records, mia, sound, adult, tries
):
    records.children.set_plan(mia, Plan(sound=sound))
    stage.shell.preferences.adult_judges = adult
    stage.shell.preferences.change(reduced_motion=True)
    scene = start(stage.shell, mia, Focus.LESSON)
    stage.finish_mission()
    assert {(each.sound, each.judge == "grown_up") for each in records.log.attempts(mia)} == {(sound, adult)}
    assert (len(scene.tries), scene.turns.state) == (tries, State.IDLE)


@pytest.mark.parametrize(
    ("age", "planned", "shown"), [(7, None, False), (8, None, True), (5, True, True), (9, False, False)]
)
def test_the_spectrum_is_shown_from_eight_or_by_the_plan(stage, records, age, planned, shown):
    child = records.children.add("Sam", age)
    records.children.set_plan(child, Plan(spectrum=planned))
    assert (start_free_play(stage.shell, child).biofeedback.spectrum is not None) == shown


@pytest.mark.parametrize("f3_hz", [2200, 2700, 3300])
def test_the_third_bump_is_where_the_third_formant_is(stage, f3_hz):
    voice = (np.arange(4096) % 67 == 0).astype(float)
    for hz in (550, 1450, f3_hz, 4300, 5600):
        voice = lfilter([1], [1, -2 * 0.975 * np.cos(2 * np.pi * hz / RATE_HZ), 0.975**2], voice)
    spectrum = Spectrum(stage.shell.show.clock, PANEL, "r", 9)
    stage.wait(1)
    spectrum.follow(voice[-1024:])
    assert HZ[find_peaks(spectrum.heights)[0][2]] == pytest.approx(f3_hz, abs=120)
    assert spectrum.target_hz == 2230


def test_free_play_follows_the_voice_and_keeps_nothing(stage, records, mia, home):
    scene = start_free_play(stage.shell, mia)
    files = set(home.rglob("*"))
    for _ in range(12):
        stage.until(lambda: scene.hearing)
        hold(stage, 64, seconds=1.5)
        stage.tap("next")
    assert scene.biofeedback.sky.best == pytest.approx(64, abs=2)
    stage.tap("back")
    assert (stage.shell.listener.expectation, list(records.log.attempts(mia))) == (None, [])
    assert set(home.rglob("*")) == files


def test_a_held_sound_lifts_the_glider_and_silence_lets_it_down(stage, mia):
    game = stage.start_game(mia, "glider").game
    stage.choose()
    heights = []
    for nearness in (30, 80, None):
        hold(stage, nearness, seconds=2 if nearness else 6)
        heights.append(round(game.lift.value))
    assert heights == [30, 80, 0]


def test_a_slushy_try_does_not_lift_the_ship_when_it_is_played_back(stage, records, mia):
    records.children.set_plan(mia, Plan(sound="s", instead=SLUSHY))
    scene = start(stage.shell, mia, Focus.LESSON)
    ask = stage.turn()
    stage.shell.listener.utterance = Utterance(like(ask.prompt), stage.now_s)
    stage.step()
    stage.tap("not_yet")
    stage.tap("me")
    stage.until(lambda: len(scene.biofeedback.sky.own) > 5)
    assert max(scene.biofeedback.sky.own) == 0
