"""From the story to bed, and the screens between missions."""

from datetime import date, timedelta

import pygame
import pytest

from roarbit.play.scenes.chapter import ChapterScene
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.home.planet import HomePlanet
from roarbit.play.scenes.round_rewards import RoundRewards
from roarbit.play.scenes.star_map import StarMap
from roarbit.play.scenes.turn_scene import TurnScene
from roarbit.play.scenes.wardrobe import Wardrobe
from roarbit.practice import Focus, Level, Plan, line_text
from roarbit.world.places import places
from roarbit.world.state import World
from roarbit.world.story import chapters
from tests.support.simulate import simulate


def world_of(records, child):
    return World(records.world.all(child), date.today())


def pointer(kind, at):
    return pygame.Event(kind, pos=at, button=1)


@pytest.fixture
def planet(stage, records, mia):
    simulate(records, mia, days=2, chance=0.9, until=date.today() - timedelta(1))
    stage.journey.star_map(mia)
    stage.tap("Home")
    stage.reach(HomePlanet)
    return stage.scene


@pytest.mark.slow
def test_a_new_child_has_the_story_a_lesson_a_game_and_a_captain_before_any_map(stage, mia):
    stage.journey.play_as(mia)
    stage.reach(ChapterScene)
    played = []
    while not isinstance(stage.scene, Wardrobe):
        stage.until(lambda: isinstance(stage.scene, TurnScene | Wardrobe))
        if isinstance(stage.scene, TurnScene):
            played.append(stage.scene.seat.mission.game)
            stage.finish_mission()
    assert played == ["lesson", "rover"]
    assert stage.captions[0] == line_text("story.babble.1")
    stage.tap("check")
    stage.journey.play_as(mia)
    stage.reach(StarMap)


def test_a_new_child_who_leaves_the_lesson_gets_the_map(stage, mia):
    stage.journey.play_as(mia)
    stage.reach(TurnScene)
    stage.tap("pause")
    stage.tap("home")
    stage.reach(StarMap)
    assert stage.scene.suggested[0].id == "lesson"


@pytest.mark.parametrize(
    "place",
    [place for place in places() if place.focus not in (None, Focus.RETELLING, Focus.TALK)],
    ids=lambda place: place.id,
)
@pytest.mark.slow
def test_every_place_can_be_played_to_its_treasure(stage, records, mia, place):
    records.children.set_plan(mia, Plan(level=Level.SENTENCE if place.needs_adult else Level.WORD))
    stage.fly(mia, place.name)
    stage.finish_mission()
    stage.reach(RoundRewards)
    stage.wait(1)
    stage.draw()
    kinds = [thing.id.partition("/")[0] for thing in stage.scene.things]
    assert [kinds.count(kind) for kind in ("toy", "treasure", "built")] == [2, 1, place.id == "tower"]
    assert [each.place for each in world_of(records, mia).rounds()] == [place.id]
    assert {each.game for each in records.log.attempts(mia)} == {
        "sweep" if place.id == "lesson" else place.id
    }


def test_the_day_ends_once_at_the_goal_and_the_words_are_at_home(stage, records, mia):
    records.children.set_plan(mia, Plan(daily_dose=10, level=Level.WORD))
    stage.fly(mia, "Glider")
    stage.finish_mission()
    stage.reach(Goodnight)
    stage.tap("home")
    words = {thing.id for thing in stage.scene.home.things if thing.id.startswith("word/")}
    assert words == {f"word/{each.word}" for each in records.log.spoken(mia)}
    stage.journey.star_map(mia)
    stage.until(lambda: line_text("day_done") in stage.captions)
    assert world_of(records, mia).treasures == 2


def test_a_thing_is_moved_by_dragging(stage, planet, records, mia):
    thing = planet.buttons()[0]
    stage.step(pointer(pygame.MOUSEBUTTONDOWN, thing.rect.center))
    free = next(button for button in planet.buttons() if button.name.startswith("slot"))
    stage.step(pointer(pygame.MOUSEMOTION, free.rect.center))
    stage.draw()
    stage.step(pointer(pygame.MOUSEBUTTONUP, free.rect.center))
    assert records.world.all(mia)[f"put/{thing.name}"] == ["meadow", int(free.name.split()[1])]


def test_a_thing_is_moved_by_the_keyboard_alone(stage, planet, records, mia):
    thing, standing = planet.buttons()[0], len(planet.home.lands["meadow"])
    for key in (pygame.K_RETURN, *[pygame.K_TAB] * standing, pygame.K_RETURN):
        stage.key(key)
    assert planet.home.lands["meadow"][records.world.all(mia)[f"put/{thing.name}"][1]].id == thing.name


def test_a_toy_goes_into_the_chest_and_comes_out_again(stage, planet):
    stage.tap("toy/cloud")
    stage.tap("receive")
    assert "toy/cloud" not in stage.names()
    stage.tap("chest")
    stage.tap("toy/cloud")
    assert stage.scene is planet
    assert "toy/cloud" in stage.names()


def test_a_tapped_toy_wakes_the_toys_that_take_what_it_gives(stage, records, mia):
    for ago in range(7):
        records.world.put(mia, f"round/rover/{date.today() - timedelta(ago)}T09:00", {"points": 1})
    stage.journey.star_map(mia)
    stage.tap("Home")
    stage.tap("toy/sprout")
    woken_s = stage.scene.playground.woken_s
    assert [*woken_s][:3] == ["toy/sprout", "toy/dragon", "toy/rocket"]
    assert woken_s["toy/cloud"] == woken_s["toy/windmill"] > woken_s["toy/rocket"] > woken_s["toy/dragon"]
    while stage.scene.playground.is_playing:
        stage.wait(0.3)
        stage.draw()


def test_the_picture_book_says_a_taught_word(stage, planet):
    stage.tap("book")
    stage.until(lambda: not stage.shell.speaker.speaking)
    stage.tap(f"word/{planet.player.taught[0].text}")
    stage.draw()
    assert stage.shell.speaker.speaking


@pytest.mark.parametrize(
    ("name", "day", "built"), [("Rover", 8, ""), ("Rover", 9, "robot"), ("Glider", 14, "garden")]
)
def test_robots_and_flowers_are_earned_once_the_story_brings_them(stage, records, mia, name, day, built):
    for ago in range(1, day):
        records.world.put(mia, f"day/{date.today() - timedelta(ago)}", True)
    stage.fly(mia, name)
    stage.scene.exits.finished()
    stage.reach(RoundRewards)
    assert [each.built for each in world_of(records, mia).rounds()] == [built]


def test_the_captain_keeps_a_hat(stage, records, mia):
    stage.journey.star_map(mia)
    for name in ("shirt", "hat", "wear 1F9E2", "back"):
        stage.tap(name)
    assert stage.scene.outfit["hat"] == world_of(records, mia).outfit["hat"] == "1F9E2"


@pytest.mark.parametrize("age", [4, 11])
@pytest.mark.slow
def test_the_whole_story_is_told_in_the_childs_manner(stage, records, age):
    child = records.children.find_or_add("Sam", age)
    for ago in range(1, 56):
        records.world.put(child, f"day/{date.today() - timedelta(ago)}", True)
    stage.journey.play_as(child)
    stage.reach(ChapterScene)
    while not isinstance(stage.scene, StarMap):
        stage.step(seconds=1)
        stage.draw()
    assert len(stage.captions) >= sum(len(chapter.panels) for chapter in chapters())
    assert line_text(f"{'older.' * (age > 8)}story.party.3") in stage.captions
