"""From the story to bed, and the screens between missions."""

from datetime import date, timedelta

import pygame
import pytest

from roarbit.play.scenes.chapter import ChapterScene
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.haul import Haul
from roarbit.play.scenes.home.planet import HomePlanet
from roarbit.play.scenes.star_map import StarMap
from roarbit.play.scenes.turn_scene import TurnScene
from roarbit.practice import Level, Plan, line_text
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


def test_a_new_child_has_the_story_a_lesson_and_a_game_before_any_map(stage, mia):
    stage.journey.play_as(mia)
    stage.reach(ChapterScene)
    played = []
    while not isinstance(stage.scene, StarMap):
        stage.until(lambda: isinstance(stage.scene, TurnScene | StarMap))
        if isinstance(stage.scene, TurnScene):
            played.append(stage.scene.seat.mission.game)
            stage.finish_mission()
    assert played == ["lesson", "rover"]
    assert stage.captions[0] == line_text("story.babble.1")


def test_a_new_child_who_leaves_the_lesson_gets_the_map(stage, mia):
    stage.journey.play_as(mia)
    stage.reach(TurnScene)
    stage.tap("pause")
    stage.tap("home")
    stage.reach(StarMap)
    assert stage.scene.suggested[0].id == "lesson"


@pytest.mark.parametrize("place", [place for place in places() if place.focus], ids=lambda place: place.id)
def test_every_place_can_be_played_to_its_treasure(stage, records, mia, place):
    records.children.set_plan(mia, Plan(level=Level.SENTENCE if place.needs_adult else Level.WORD))
    stage.fly(mia, place.name)
    stage.finish_mission()
    stage.reach(Haul)
    stage.wait(1)
    stage.draw()
    kinds = [thing.id.partition("/")[0] for thing in stage.scene.things]
    assert (kinds.count("treasure"), kinds.count("built")) == (1, place.keepsake)
    assert [each.place for each in world_of(records, mia).rounds()] == [place.id]
    assert {each.game for each in records.log.attempts(mia)} == {
        "sweep" if place.id == "lesson" else place.id
    }


def test_the_day_ends_once_at_the_goal_and_the_words_are_at_home(stage, records, mia):
    records.children.set_plan(mia, Plan(daily_dose=10, level=Level.WORD))
    stage.fly(mia, "Cog")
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


def test_a_thing_goes_into_the_chest_and_comes_out_again(stage, planet):
    word = next(name for name in stage.names() if name == f"word/{planet.player.taught[0].text}")
    stage.tap(word)
    stage.tap("receive")
    assert word not in stage.names()
    stage.tap("chest")
    stage.tap(word)
    assert stage.scene is planet
    assert word in stage.names()


def test_the_captain_keeps_a_hat(stage, records, mia):
    stage.journey.star_map(mia)
    for name in ("shirt", "hat", "wear 1F9E2", "back"):
        stage.tap(name)
    assert stage.scene.outfit["hat"] == world_of(records, mia).outfit["hat"] == "1F9E2"


@pytest.mark.parametrize("age", [4, 11])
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
