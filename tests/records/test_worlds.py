"""A child's world, across two computers and from the first release."""

import shutil
from datetime import date, datetime
from functools import partial
from pathlib import Path

import pytest

from roarbit.records import Records
from roarbit.turns.player import Player
from roarbit.world.home import Home, Shelf
from roarbit.world.state import World
from tests.support.post import send
from tests.support.simulate import simulate

NOW = datetime(2027, 3, 9, 17)


def opened(records, child):
    player = Player.load(records, child, NOW)
    world = World(player.world, NOW.date(), partial(records.world.put, child))
    return world, Home(world, player.taught)


@pytest.mark.usefixtures("quick_codes")
def test_two_computers_merge_without_loss(records, computer):
    mia, dads = records.children.add("Mia"), computer()
    simulate(records, mia, days=1, chance=0.9, until=date(2027, 3, 1))
    send(records, mia, dads)
    shared = len(opened(records, mia)[0].rounds())
    rounds, placed = -shared, []
    for at, (each, part, choice) in enumerate(((records, "hat", "1F9E2"), (dads, "ship", "rocket"))):
        simulate(each, mia, days=2, chance=0.9, seed=at, until=date(2027, 3, 3 + 2 * at))
        world, home = opened(each, mia)
        world.wear(part, choice)
        placed.append(home.shelves[Shelf.STICKERS][-1 - at])
        home.move(placed[-1], "meadow", 5)
        rounds += len(world.rounds())
    send(records, mia, dads)
    send(dads, mia, records)
    for each in (records, dads):
        world, home = opened(each, mia)
        assert (world.day, world.treasures, len(world.rounds())) == (6, 10, rounds)
        assert (world.outfit["hat"], world.outfit["ship"]) == ("1F9E2", "rocket")
        assert {home.lands["meadow"][5], home.lands["meadow"][16]} == set(placed)
    assert opened(records, mia)[1].lands == opened(dads, mia)[1].lands


def test_a_child_of_the_first_release_keeps_their_words_and_treasures(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("released") / "1-home.sqlite3", home / "roarbit.sqlite3")
    with Records.open() as records:
        child = max(records.children.all(), key=lambda each: records.world.all(each).get("treasures", 0))
        found, taught = records.world.all(child)["treasures"], Player.load(records, child, NOW).taught
        world, planet = opened(records, child)
        assert found and taught
        assert [thing.what for thing in planet.shelves[Shelf.WORDS]] == taught
        assert len(planet.shelves[Shelf.STICKERS]) == found
        world.note_shown(world.new_chapter)
        world.note_practice(Player.load(records, child, NOW).coach)
        world.finish("rover", NOW)
        assert (world.day, world.treasures) == (1, found + 1)
