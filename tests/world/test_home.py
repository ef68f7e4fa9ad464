import random
from datetime import date, datetime, timedelta

import pytest

from roarbit.practice import WORD_LEVELS, built_in
from roarbit.world.data import data
from roarbit.world.home import SLOTS, Home, Shelf
from roarbit.world.manner import Manner
from roarbit.world.state import TREASURES, World
from roarbit.world.talk import remark
from roarbit.world.toys import toys

TODAY = date(2027, 3, 1)
WORDS = built_in("r", levels=WORD_LEVELS)


def played_for(days, **items):
    rounds = {f"round/tower/{TODAY - timedelta(ago)}T09:00": {"points": 1} for ago in range(days)}
    return World(rounds | items, TODAY)


def test_the_land_holds_toys_and_stays_uncluttered_and_words_are_in_the_book():
    home = Home(played_for(56), WORDS)
    assert [len(home.shelves[shelf]) for shelf in Shelf] == [len(WORDS), 56, len(toys()), 56]
    assert len(home.lands["meadow"]) == 13
    assert all(thing.toy for thing in home.lands["meadow"].values())


def test_a_toy_comes_every_other_day_for_eight_weeks_and_plays_with_an_earlier_one():
    assert [len(played_for(days).toys) for days in (0, 1, 2, 3, 54, 55)] == [0, 2, 2, 3, 28, 29]
    for at, toy in list(enumerate(toys()))[1:]:
        assert toy.takes in {earlier.gives for earlier in toys()[:at]}
        assert toy.gives in data("toys")["sounds"]


def test_what_earlier_releases_gave_is_kept_where_the_child_put_it():
    items = {
        "treasures": 3,
        "round/robot/2026-12-01T09:00:00": {"points": 0, "blocks": []},
        "round/garden/2026-12-01T09:05:00": {"points": 0, "blocks": []},
        "round/rover/2026-12-01T09:09:00": {"points": 20, "blocks": []},
        f"put/word/{WORDS[0].text}": ["meadow", 1],
        "put/treasure/2": ["meadow", 2],
        "put/built/2026-12-01T09:00:00": ["meadow", 3],
    }
    home = Home(World(items, TODAY), WORDS[:5])
    word, sticker, robot = (home.lands["meadow"][slot] for slot in (1, 2, 3))
    assert (word.what, sticker.what, robot.toy.name) == (WORDS[0], 2, "robot")
    assert [thing.toy.name for thing in home.shelves[Shelf.BUILT]] == ["garden", "robot"]


def test_what_the_child_places_stays_and_what_they_put_away_stays_away():
    world = played_for(1)
    home = Home(world, [])
    first, second = home.shelves[Shelf.TOYS]
    home.move(first, "meadow", 7)
    home.put_away(second)
    again = Home(world, WORDS)
    assert again.lands["meadow"][7] == first
    assert second not in again.lands["meadow"].values()


def test_no_moves_lose_or_double_a_thing():
    rng, world = random.Random(0), played_for(30)
    home = Home(world, [])
    for _ in range(400):
        thing = rng.choice(home.things)
        home.move(thing, "meadow", rng.randrange(SLOTS)) if rng.random() < 0.5 else home.bring(
            thing, "meadow"
        )
        standing = [each.id for each in home.lands["meadow"].values()]
        assert standing.count(thing.id) == 1
        assert len(set(standing)) == len(standing)
    assert Home(world, []).lands == home.lands


def test_a_record_and_the_difficulty_follow_from_the_rounds():
    world = World({}, TODAY)
    for minute, points in enumerate((5, 30, 12, 9)):
        world.finish("rover", datetime(2027, 3, 1, 9, minute), points)
    assert (world.best("rover"), world.best("tower")) == (30, None)
    assert [world.difficulty("rover", manner) for manner in Manner] == [1, 5]


@pytest.mark.parametrize(
    "junk",
    [None, "x", -1, 1e400, 10**30, [], ["meadow", 99], ["mars", 1], {"points": "9"}, {"blocks": [[1]]}],
)
def test_values_that_make_no_sense_are_passed_over_and_kept(junk):
    keys = [
        "treasures",
        "day/",
        "chapter/babble",
        "round/x",
        f"put/word/{WORDS[0].text}",
        "wear/hat",
        "new/kind",
    ]
    items = dict.fromkeys(keys, junk)
    world = World(items, TODAY)
    assert (world.day, world.outfit["hat"], world.best("rover")) == (1, "", None)
    assert world.treasures in (0, TREASURES)
    assert WORDS[0] in [thing.what for thing in Home(world, WORDS[:1]).things]
    assert list(items) == keys


@pytest.mark.parametrize("manner", Manner)
def test_the_crews_talk_fills_with_the_childs_words(manner):
    remarks = [remark(WORDS[:taught], manner, random.Random(taught)) for taught in (0, 1, 12, 40, 100)]
    assert [sum(part in WORDS for part in each.parts) for each in remarks] == [0, 1, 2, 3, 4]
    assert all(word.text in remarks[-1].text for word in remarks[-1].parts)
