"""Every mini-game on the real screen, with the real teaching rules and log."""

import random

import pygame
import pytest

from roarbit.audio.listener import Microphone
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.turn_scene import OVERRULE_KEY
from roarbit.practice import Effort, Feedback, Level, Plan, make_prompt
from roarbit.turns.states import State
from roarbit.world.games.grid import cells_of
from tests.support.games import GAMES
from tests.support.stage import Stopped

LONG_SENTENCE = "The red robot ran around the garden to rescue the little rabbit"
every_game = pytest.mark.parametrize("name", GAMES)


def listed(records, *texts, **plan):
    return Plan(
        lists=(records.lists.save("own", [make_prompt(each, sound="r") for each in texts]).id,), **plan
    )


PLANS = {
    "shaping": lambda _: Plan(),
    "words": lambda _: Plan(level=Level.WORD),
    "sentences": lambda _: Plan(level=Level.SENTENCE),
    "k": lambda _: Plan(sound="k", level=Level.WORD),
    "list": lambda records: listed(records, "rabbit", "rhubarb", LONG_SENTENCE),
    "adult": lambda _: Plan(level=Level.WORD),
}


@every_game
@pytest.mark.parametrize("case", PLANS)
@pytest.mark.slow
def test_a_whole_round_can_be_played_and_is_logged(stage, records, mia, name, case):
    records.children.set_plan(mia, PLANS[case](records))
    stage.shell.preferences.adult_judges = case == "adult"
    stage.shell.preferences.change(reduced_motion=case == "k")
    scene, rng, said = (
        stage.start_game(mia, name, seed=1, difficulty=len(case), first_time=True),
        random.Random(0),
        [],
    )
    while ask := stage.choose(lambda round_: rng.choice(list(round_.moves()))):
        before = scene.game.round
        stage.try_out(
            ask, "not_yet" if case == "shaping" else rng.choice(["good", "good", "close", "not_yet"])
        )
        if scene.turns.state is State.RATING:
            stage.tap("good")
        stage.wait(0.3)
        stage.draw()
        assert scene.game.round is not before
        said.append(ask.prompt.text)
    attempts = records.log.attempts(mia)
    assert scene.game.round.finished
    assert [each.word for each in attempts] == said
    assert {each.game for each in attempts} == {name}
    assert {each.judge for each in attempts} == {"grown_up" if case == "adult" else "scorer"}
    assert case != "shaping" or sum(each.kind == "shaping" for each in attempts) >= len(attempts) - 6


@every_game
def test_an_overrule_replays_the_move_with_the_new_effort(stage, records, mia, name):
    records.children.set_plan(mia, Plan(level=Level.WORD))
    game = stage.start_game(mia, name).game
    dealt, move = game.round, game.spots()[0].move
    stage.try_out(stage.choose(), "not_yet")
    stage.choose()
    stage.key(OVERRULE_KEY)
    stage.choose()
    wanted = dealt.apply(move, Effort.GOOD)
    assert (game.round.points, list(game.round.moves())) == (wanted.points, list(wanted.moves()))
    assert stage.scene.seat.mission.done == 1


@every_game
def test_a_pause_or_a_lost_microphone_at_any_moment_loses_no_move(stage, records, mia, name):
    records.children.set_plan(mia, Plan(level=Level.WORD))
    scene, rng = stage.start_game(mia, name, first_time=True), random.Random(0)
    for _ in range(6):
        stage.tap("pause")
        stage.tap("play")
        stage.choose()
        stage.shell.listener.microphone = Microphone.MISSING
        stage.reach(Stopped)
        stage.shell.listener.microphone = Microphone.LIVE
        stage.tap("play")
        stage.try_out(stage.choose())
        stage.wait(rng.uniform(0, 0.5))
    assert (scene.seat.mission.done, len(records.log.attempts(mia))) == (6, 6)


@every_game
def test_the_keyboard_alone_makes_a_move(stage, records, mia, name):
    records.children.set_plan(mia, Plan(level=Level.SENTENCE))
    scene = stage.start_game(mia, name)
    stage.until(lambda: scene.wants_pick or scene.turns.hearing)
    if scene.wants_pick:
        stage.key(pygame.K_TAB)
        stage.key(pygame.K_RETURN)
    stage.until(lambda: scene.turns.hearing, seconds=20)
    assert scene.game.picked in list(scene.game.round.moves())


@pytest.fixture
def board(stage, records, mia):
    """Its first move is a choice of cards."""
    records.children.set_plan(mia, Plan(level=Level.WORD))
    scene = stage.start_game(mia, "four_in_a_row")
    stage.choose()
    assert isinstance(scene, GameScene) and len(scene.card_spots) > 1
    return scene


def test_a_card_that_is_tapped_is_heard_and_any_other_may_still_be_said(stage, board):
    first, *_, last = board.turns.turn.asks
    stage.tap(f"say {first.prompt.text}")
    assert board.naming.prompt == first.prompt
    column = board.card_spots[last.prompt.text].move
    stage.try_out(stage.choose(lambda _: column))
    assert cells_of(board.game.round.grid.mine) == [(column, 0)]


def test_a_word_that_was_not_offered_moves_nothing(stage, board):
    before, spots = board.game.round, dict(board.card_spots)
    stage.try_out(board.turns.turn.ask, "other_word", score=None)
    stage.choose()
    assert (board.game.round, board.card_spots) == (before, spots)


def test_a_miss_brings_the_twin_and_a_good_try_the_word(stage, records, mia):
    records.children.set_plan(mia, listed(records, "ring", level=Level.WORD))
    scene = stage.start_game(mia, "rover")
    for verdict, heard in (("not_yet", "wing"), ("good", "ring")):
        stage.try_out(stage.choose(), verdict, heard="w")
        assert scene.companion.heard.text == heard


def test_the_move_waits_until_the_child_has_rated_their_try(stage, records, mia):
    records.children.set_plan(mia, Plan(level=Level.WORD, feedback=Feedback.SELF_RATING))
    scene = stage.start_game(mia, "rover")
    dealt = scene.game.round
    stage.try_out(stage.choose())
    stage.tap("pause")
    stage.tap("play")
    assert (scene.turns.state, scene.game.round) == (State.RATING, dealt)
    stage.tap("good")
    assert scene.game.round.search.moves == 1


def test_a_child_may_tap_another_move_until_they_have_spoken(stage, records, mia):
    records.children.set_plan(mia, Plan(level=Level.SENTENCE))
    scene = stage.start_game(mia, "rover")
    ask, other = stage.choose(), scene.game.spots()[1].move
    stage.tap("instead 1")
    stage.try_out(ask)
    assert scene.game.round.search.at == other


def test_the_ear_waits_while_an_adult_reads_out_a_word_with_no_picture_or_model(stage, records, mia):
    word = make_prompt("rhythm", sound="r", picture="")
    records.children.set_plan(mia, Plan(lists=(records.lists.save("own", [word]).id,), level=Level.WORD))
    scene = stage.start_game(mia, "rover")
    stage.tap("move 0")
    stage.wait(2)
    assert scene.turns.state is State.PROMPTING
    assert stage.choose().prompt.text == "rhythm"


@every_game
def test_the_game_makes_no_sound_while_the_ear_is_lit(stage, records, mia, name, monkeypatch):
    records.children.set_plan(mia, Plan(level=Level.WORD))
    scene, sounds = stage.start_game(mia, name), []
    for way in ("effect", "say"):
        monkeypatch.setattr(stage.shell.speaker, way, lambda _: sounds.append(scene.turns.hearing))
    for _ in range(4):
        ask = stage.choose()
        if "instead 1" in stage.names():
            stage.tap("instead 1")
        stage.try_out(ask)
    assert sounds and not any(sounds)
