import pytest

from roarbit.practice import Effort
from roarbit.world.games import caves
from roarbit.world.games.caves import Cave, dig
from roarbit.world.games.rover import SPARE_MOVES, Search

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


def test_only_a_good_try_pulls_in_the_crystal_next_door():
    search = corridor(crystals=frozenset([C]))
    assert [search.drive(B, effort).crystals for effort in Effort] == [{C}, {C}, set()]


def test_the_lost_come_to_a_child_who_drives_to_and_fro():
    search = corridor()
    while search.lost:
        search = search.drive(B if search.at == A else A, Effort.TRIED)
    assert search.moves == 3 + SPARE_MOVES + 1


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
