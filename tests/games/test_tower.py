from dataclasses import replace

import pytest

from roarbit.practice import Effort
from roarbit.world.games.building import Site
from roarbit.world.games.forts import GROUND, Fort
from roarbit.world.games.physics import Ball, Brick, Material, Simulation
from roarbit.world.games.tower import Tower

BEAM = Brick(Material.HOUSE, 190, 46)


def site_of(*columns, effort):
    site = Site(290, (BEAM,) * len(columns), ())
    for column in columns:
        site = site.put(column, effort)
    return site


def test_a_staircase_topples_unless_good_tries_have_glued_it():
    assert site_of(0, 1, 2, 3, 4, effort=Effort.GOOD).height == pytest.approx(5 * 46, abs=2)
    assert site_of(0, 1, 2, 3, 4, effort=Effort.TRIED).height < 4.5 * 46


def test_a_child_who_is_never_right_can_build_straight_up():
    assert site_of(*[0] * 9, effort=Effort.TRIED).height == pytest.approx(9 * 46, abs=3)


def test_a_gem_is_won_only_by_a_block_that_stands_near_it():
    site = Site(290, (BEAM,) * 2, ((0, 120), (0, 300))).put(0, Effort.TRIED)
    assert len(site.gems) == 2
    assert site.put(0, Effort.TRIED).gems == ((0, 300),)


def test_a_fort_stands_until_it_is_hit():
    straight_up = Ball((-600, 500), (0, 900), 1)
    for seed in range(100):
        assert not Simulation(GROUND, Fort.build(seed, seed % 12, 0).blocks, straight_up).finish().gone


def test_the_ball_goes_where_it_is_aimed():
    gem = Brick(Material.GEM, 56, 56, 346, 28)
    fort = Fort((replace(gem, x=-46), gem))
    assert [block.x for block in fort.shot((4, 0), Effort.TRIED)[0].blocks] == [pytest.approx(-46, abs=1)]


def test_the_keepsake_is_the_tower_that_stands():
    tower = replace(Tower.deal(0, 0), site=site_of(0, 0, effort=Effort.GOOD))
    assert tower.keepsake == [(0, 23, 190, 46, 0), (0, 69, 190, 46, 0)]
