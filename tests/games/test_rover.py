import random
from statistics import fmean

import pytest

from roarbit.practice import Effort
from roarbit.world.games import caves
from roarbit.world.games.caves import Cave, dig
from roarbit.world.games.rover import SPARE_MOVES, Rover, Search, gems_of
from tests.games.choosers import rover

A, B, C, D = ((x, 0) for x in range(4))


def corridor(start=A, **contents):
    return Search.begin(
        Cave(4, 1, {A: (B,), B: (A, C), C: (B, D), D: (C,)}, start, frozenset([D]), **contents)
    )


def test_a_door_opens_once_its_key_has_been_fetched():
    search = corridor(B, doors={frozenset((B, C)): 1}, keys={A: 1})
    assert search.cave.open_ways(B, search.keys) == [A]
    assert search.cave.open_ways(B, search.drive(A, Effort.TRIED).keys) == [A, C]
    assert search.cave.par == 4


def test_ice_slides_and_a_swirl_warps():
    assert corridor(ice=frozenset([B])).drive(B, Effort.TRIED).at == C
    assert corridor(warps={B: C, C: B}).drive(B, Effort.TRIED).at == C


def test_only_a_good_try_pulls_in_the_gem_next_door():
    search = corridor(gems=frozenset([C]))
    assert [search.drive(B, effort).gems for effort in Effort] == [{C}, {C}, set()]


def test_a_child_who_drives_to_and_fro_runs_flat_and_earns_no_reward():
    search = corridor()
    while not search.is_over:
        search = search.drive(B if search.at == A else A, Effort.TRIED)
    assert (search.moves, search.lost, gems_of(search)) == (3 + SPARE_MOVES, (D,), 0)


def test_a_plan_always_rescues_and_chance_seldom_does():
    def share_rescued(choose):
        caves = []
        for seed in range(100):
            round_ = Rover.deal(seed, seed % 12)
            while not round_.finished:
                round_ = round_.apply(choose(round_), Effort.GOOD)
            caves += round_.done
        return fmean(not each.lost for each in caves)

    rng = random.Random(0)
    assert share_rescued(rover.choose) == 1
    assert share_rescued(lambda round_: rng.choice(round_.moves())) < 0.15


@pytest.mark.parametrize(
    ("difficulty", "shows"),
    [
        (1, lambda cave: cave.doors),
        (caves.ICE_FROM, lambda cave: cave.ice),
        (caves.WARPS_FROM, lambda cave: cave.warps),
        (caves.TWO_LOST_FROM, lambda cave: len(cave.lost) == 2),
        (caves.DARK_FROM, lambda cave: cave.dark),
    ],
)
def test_a_new_rule_is_in_the_caves_that_bring_it(difficulty, shows):
    assert all(shows(dig(seed, difficulty, 1)) for seed in range(30))
