"""What every mini-game must do. A game is found by its `GAME`, and has a good player in `choosers/`.

That module has `choose(round)`, which plays well, and `MOST_TRIES`, which no round may pass.
"""

import random
from importlib import import_module
from statistics import fmean, stdev

import pytest

from roarbit.practice import Effort
from tests.support.games import GAMES

pytestmark = pytest.mark.slow

ROUNDS = 1000
DIFFICULTIES = 26
_FEWEST_TRIES = 8

every_game = pytest.mark.parametrize("name", GAMES)


def chooser(name):
    return import_module(f"tests.games.choosers.{name}")


def play(name, seed, choose, effort):
    """Each round from the deal to the end."""
    rounds = [GAMES[name].rules.deal(seed, seed % DIFFICULTIES)]
    while not rounds[-1].finished:
        assert len(rounds) <= chooser(name).MOST_TRIES, f"seed {seed} goes on too long"
        rounds.append(rounds[-1].apply(choose(rounds[-1]), effort()))
    return rounds


def at_random(rng):
    return lambda round_: rng.choice(list(round_.moves()))


@every_game
def test_a_child_who_is_never_right_finishes_and_more_effort_is_never_worse(name):
    rng, lengths, gains = random.Random(0), [], 0
    for seed in range(ROUNDS):
        *before_the_end, _ = play(name, seed, at_random(rng), lambda: Effort.TRIED)
        lengths.append(len(before_the_end))
        round_ = rng.choice(before_the_end)
        move = at_random(rng)(round_)
        tried, nearer, good = (round_.apply(move, effort).points for effort in Effort)
        assert tried <= nearer <= good, f"seed {seed}"
        gains += good > tried
    assert fmean(lengths) >= _FEWEST_TRIES
    assert gains > ROUNDS / 4


@every_game
def test_choosing_well_clearly_beats_choosing_at_random(name):
    """A chooser that is slow may ask for fewer `ROUNDS`."""

    def points(seed, choose):
        efforts = random.Random(seed)
        return play(name, seed, choose, lambda: efforts.choices(list(Effort), (2, 1, 7))[0])[-1].points

    seeds, rng = range(getattr(chooser(name), "ROUNDS", ROUNDS)), random.Random(0)
    leads = [points(seed, chooser(name).choose) - points(seed, at_random(rng)) for seed in seeds]
    assert fmean(leads) > 0.8 * stdev(leads)


@every_game
def test_a_seed_gives_one_round_and_a_move_can_be_replayed(name):
    def scores(seed):
        rounds = play(name, seed, at_random(random.Random(0)), lambda: Effort.GOOD)
        return [(round_.points, list(round_.moves())) for round_ in rounds[:-1]]

    assert scores(3) == scores(3)
    assert any(scores(3) != scores(3 + DIFFICULTIES * more) for more in (1, 2, 3))
    round_ = GAMES[name].rules.deal(3, 3)
    move = round_.moves()[0]
    first, _, again = (round_.apply(move, effort) for effort in (Effort.GOOD, Effort.TRIED, Effort.GOOD))
    assert (first.points, list(first.moves())) == (again.points, list(again.moves()))
