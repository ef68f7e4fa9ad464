import random
from datetime import date, datetime

import pytest

from roarbit.practice import WORD_LEVELS, built_in
from roarbit.world.home import SLOTS, Home
from roarbit.world.manner import Manner
from roarbit.world.state import TREASURES, World
from roarbit.world.talk import remark

TODAY = date(2027, 3, 1)
WORDS = built_in("r", levels=WORD_LEVELS)


def test_hundreds_of_things_leave_the_land_uncluttered_and_all_are_in_the_chest():
    home = Home(World({"treasures": 100}, TODAY), WORDS)
    assert len(home.things) == len(WORDS) + 100
    assert len(home.lands["meadow"]) == 15
    assert WORDS[0] in [thing.what for thing in home.lands["meadow"].values()]


def test_what_the_child_places_stays_and_what_they_put_away_stays_away():
    world = World({}, TODAY)
    home = Home(world, WORDS[:2])
    first, second = home.things
    home.move(first, "meadow", 7)
    home.put_away(second)
    assert Home(world, WORDS[::-1]).lands["meadow"][7] == first
    assert Home(world, WORDS[:2]).lands["meadow"] == {7: first}


def test_no_moves_lose_or_double_a_thing():
    rng, world = random.Random(0), World({}, TODAY)
    home = Home(world, WORDS[:60])
    for _ in range(400):
        thing = rng.choice(home.things)
        home.move(thing, "meadow", rng.randrange(SLOTS)) if rng.random() < 0.5 else home.bring(
            thing, "meadow"
        )
        standing = [each.id for each in home.lands["meadow"].values()]
        assert standing.count(thing.id) == 1
        assert len(set(standing)) == len(standing)
    assert Home(world, WORDS[:60]).lands == home.lands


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
