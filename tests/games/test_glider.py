from roarbit.practice import Effort
from roarbit.world.games.glider import BARE, KITE_POINTS, RAINBOW, Glide


def fly(clouds, effort=Effort.TRIED):
    round_ = Glide((BARE, *clouds))
    for _ in clouds:
        round_ = round_.apply(1, effort)
    return round_


def test_four_of_a_kind_make_a_kite_whatever_the_tries_were():
    tried, good = (fly(["moon", RAINBOW, BARE, "moon", "moon"], each) for each in (Effort.TRIED, Effort.GOOD))
    assert (tried.kites, tried.tail, good.kites) == (("moon",), (), ("moon",))
    assert (tried.points, good.points) == (11 + KITE_POINTS, 33 + KITE_POINTS)


def test_another_shape_starts_a_new_tail():
    assert fly(["moon", "moon", "leaf"]).tail == ("leaf",)


def test_the_first_kite_can_always_be_had():
    for seed in range(200):
        rounds = [Glide.deal(seed, seed % 12)]
        for _ in range(4):
            rounds = [each.apply(move, Effort.TRIED) for each in rounds for move in each.moves()]
        assert any(each.kites for each in rounds)
