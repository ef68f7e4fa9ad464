"""Two people playing each other, at home and in a live session."""

import random
from datetime import date

import pygame
import pytest

from roarbit.play.games.registry import FOR_TWO
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.friends import Friends
from roarbit.play.scenes.turn_scene import OVERRULE_KEY
from roarbit.practice import Level, Plan
from roarbit.turns.player import Player
from roarbit.turns.states import State
from roarbit.world.places import places
from roarbit.world.state import World
from tests.support.table import ScriptedScorer

PLACES = {place.id: place for place in places()}


@pytest.fixture
def leo(records, mia, monkeypatch):
    monkeypatch.setattr(Player, "live_scorer", lambda *_: ScriptedScorer())
    child = records.children.add("Leo", 10)
    records.children.set_plan(child, Plan(sound="k", level=Level.WORD))
    records.children.set_plan(mia, Plan(level=Level.WORD))
    return child


def start(stage, host, name, friend):
    random.seed(3)
    stage.journey._voyage(host).play_a_match(PLACES[name], friend)
    stage.reach(GameScene)
    return stage.scene


def play_out(stage, verdicts):
    """Returns the round after each move."""
    game, rng, rounds = stage.scene.game, random.Random(0), []
    while ask := stage.choose(lambda round_: rng.choice(list(round_.moves()))):
        stage.try_out(ask, verdicts[game.round.side])
        if stage.scene.turns.state is State.RATING:
            stage.tap("good")
        rounds.append(game.round)
    return rounds


def test_three_games_are_for_two():
    assert FOR_TWO == ["tower", "pairs", "four_in_a_row"]


@pytest.mark.parametrize("name", FOR_TWO)
@pytest.mark.slow
def test_each_child_says_their_own_sound_and_the_sound_decides_nothing(stage, records, mia, leo, name):
    courses = []
    for verdicts in (("good", "not_yet"), ("not_yet", "good")):
        scene = start(stage, mia, name, leo)
        courses.append([(each.side, each.scores) for each in play_out(stage, verdicts)])
        stage.wait(1)
        assert not getattr(stage.scene, "score", None)
    assert courses[0] == courses[1]
    assert sum(scene.game.scoreboard.scores) > 0
    mias, leos = (records.log.attempts(child) for child in (mia, leo))
    assert ({each.sound for each in mias}, {each.sound for each in leos}) == ({"r"}, {"k"})
    assert len(mias) + len(leos) == 2 * len(courses[0])
    assert abs(len(mias) - len(leos)) <= 4
    for child in (mia, leo):
        world = World(records.world.all(child), date.today())
        assert (len(world.rounds(name)), world.best(name)) == (2, None)


def test_a_grown_up_taps_also_after_a_pause_and_is_never_logged(stage, records, mia, leo):
    scene = start(stage, mia, "four_in_a_row", None)
    for _ in range(3):
        stage.try_out(stage.choose(lambda _: 0))
        stage.until(lambda: scene.wants_pick and scene.game.scoreboard.side == 1)
        assert not scene.turns.recording
        for name in ("pause", "play", "move 6"):
            stage.tap(name)
    stage.try_out(stage.choose(lambda _: 0))
    assert (scene.game.round.scores, len(records.log.attempts(mia))) == ((1, 0), 4)


def test_an_overrule_changes_the_log_of_the_child_who_spoke_and_not_the_board(stage, records, mia, leo):
    scene = start(stage, mia, "four_in_a_row", leo)
    stage.try_out(stage.choose(), "not_yet")
    stage.choose()
    board = scene.game.round
    stage.key(OVERRULE_KEY)
    stage.choose()
    assert (scene.game.round, scene.player.child.id) == (board, leo.id)
    assert [each.standing for each in records.log.attempts(mia)] == ["good"]
    assert records.log.attempts(leo) == []


@pytest.mark.parametrize("at_clinic", [False, True])
def test_other_children_are_offered_only_at_home(stage, records, mia, leo, at_clinic):
    records.pin.set_place(is_at_clinic=at_clinic)
    stage.journey.star_map(mia)
    stage.tap("two")
    stage.reach(Friends)
    assert ("adult" in stage.names(), leo.id in stage.names()) == (True, not at_clinic)


def test_in_a_live_match_the_board_names_who_speaks_and_a_kept_turn_moves_nothing(stage, records, mia, leo):
    stage.journey.grown_ups._live([mia, leo])
    stage.tap("Four in a Row match")
    stage.reach(GameScene)
    scene, speakers = stage.scene, []
    for number in range(5):
        stage.turn()
        board = scene.game.scoreboard
        speakers.append((scene.player.child.name, board.contenders[board.side].name))
        stage.try_out(scene.turns.turn.ask)
        if number == 1:
            stage.key(pygame.K_k)
    assert [speaker for speaker, _ in speakers] == ["Mia", "Leo", "Leo", "Mia", "Leo"]
    assert all(speaker == named for speaker, named in speakers)
    assert scene.game.round.tries == 4
