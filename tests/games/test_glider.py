from dataclasses import replace

from roarbit.practice import Effort
from roarbit.world.games.glider import FLIGHTS, MOST_BIRDS, CloudKind, Glide, Leg

FLOCK = Glide(seed=0, difficulty=5, birds=5)


def test_each_bird_fetches_a_gem_and_a_higher_glide_adds_the_rings():
    assert [FLOCK.apply(Leg(CloudKind.GEMS, 2), effort).points for effort in Effort] == [7, 8, 10]


def test_a_storm_scares_half_of_the_flock_unless_it_is_in_a_bubble():
    storm = Leg(CloudKind.STORM, 8)
    assert FLOCK.apply(storm, Effort.GOOD).birds == 2
    after = FLOCK.apply(Leg(CloudKind.BUBBLE), Effort.TRIED).apply(storm, Effort.TRIED)
    assert (after.birds, after.has_bubble, after.points) == (5, False, 13)


def test_there_are_always_three_different_legs_and_the_flock_has_a_limit():
    for seed in range(100):
        round_ = Glide.deal(seed, seed % 8)
        while not round_.finished:
            assert len(set(round_.moves())) == 3
            round_ = round_.apply(min(round_.moves()), Effort.TRIED)
        assert round_.birds == MOST_BIRDS


def test_the_birds_that_come_home_are_worth_gems():
    assert replace(FLOCK, flown=FLIGHTS).points == 10
