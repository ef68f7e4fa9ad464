"""The rules that are particular to Pairs, Four in a row and Silly story."""

import random
from dataclasses import replace
from functools import reduce
from itertools import product

import pytest

from roarbit.practice import Effort
from roarbit.world.games.four_in_a_row import GEMS_PER_PRIZE, FourInARow, Rival
from roarbit.world.games.grid import COLUMNS, Grid, cells_of
from roarbit.world.games.pairs import HATS_FROM, SWAPS_FROM, Pairs
from roarbit.world.games.silly_story import PAGES, SillyStory
from tests.games.choosers import four_in_a_row, pairs


def rounds_of(dealt, choose=None, effort=Effort.GOOD):
    rng, rounds = random.Random(dealt.seed), [dealt]
    while not rounds[-1].finished:
        move = choose(rounds[-1]) if choose else rng.choice(rounds[-1].moves())
        rounds.append(rounds[-1].apply(move, effort))
    return rounds


def test_any_card_can_be_turned_and_a_hint_holds_the_mate():
    hints = 0
    for seed in range(40):
        for round_ in rounds_of(Pairs.deal(seed, seed % 20)):
            assert set(round_.moves()) == round_.table.left - {round_.up}
            assert not round_.hinted or round_.table.mate(round_.up) in round_.hinted
            assert all(round_.table.faces.count(face) == 2 for face in round_.table.faces)
            hints += bool(round_.hinted)
    assert hints > 40


def test_only_a_good_try_earns_a_peek():
    dealt = Pairs.deal(0, 0)
    assert [dealt.apply(dealt.moves()[0], effort).peek is not None for effort in Effort] == [
        False,
        False,
        True,
    ]


def test_the_alien_remembers_more_and_adds_tricks_as_the_difficulty_grows():
    def share_won(difficulty):
        ends = [rounds_of(Pairs.deal(seed, difficulty), pairs.choose)[-1] for seed in range(100)]
        return sum(end.scores[0] for end in ends) / sum(sum(end.scores) for end in ends)

    assert share_won(0) > 0.65 > 0.55 > share_won(14)
    for difficulty in (SWAPS_FROM - 1, SWAPS_FROM, HATS_FROM):
        rounds = [each for seed in range(3) for each in rounds_of(Pairs.deal(seed, difficulty))]
        assert any(each.swapped for each in rounds) == (difficulty >= SWAPS_FROM)
        assert any(face.hat for face in rounds[0].table.faces) == (difficulty >= HATS_FROM)


def fours_by_looking(cells):
    lines = (
        {(column + right * step, row + up * step) for step in range(4)}
        for (column, row), (right, up) in product(cells, ((1, 0), (0, 1), (1, 1), (1, -1)))
    )
    return set().union(*(line for line in lines if line <= cells))


@pytest.mark.parametrize("rows", [5, 6])
def test_the_shifts_find_the_same_fours_as_looking_does(rows):
    rng = random.Random(rows)
    for _ in range(40):
        grid = Grid(rows)
        while not grid.over:
            mine, columns = set(cells_of(grid.mine)), grid.open_columns()
            assert grid.winning_columns() == [
                at for at in columns if fours_by_looking(mine | {grid.landing(at)})
            ]
            grid = grid.drop(rng.choice(columns))
            assert set(cells_of(grid.four)) == fours_by_looking(set(cells_of(grid.mine)))
            grid = grid.turned()


def test_looking_ahead_sets_a_trap_and_sees_one_coming():
    grid = reduce(lambda grid, column: grid.drop(column).turned(), (2, 2, 3, 3), Grid(6))
    for seed in range(10):
        assert grid.best_column(3, random.Random(seed)) in (1, 4)
        assert grid.turned().best_column(3, random.Random(seed)) in (0, 1, 4, 5)


def test_each_alien_is_stronger_than_the_last():
    def share_won(rival, choose):
        ends = [rounds_of(replace(FourInARow.deal(seed, 10), rival=rival), choose)[-1] for seed in range(20)]
        return sum(end.scores[0] for end in ends) / sum(len(end.done) for end in ends)

    def careful(round_):
        grid, columns = round_.grid, round_.moves()
        return [
            *grid.winning_columns(),
            *grid.turned().winning_columns(),
            columns[round_.tries * 3 % len(columns)],
        ][0]

    assert share_won(Rival.MUNCH, careful) > share_won(Rival.PIP, careful) + 0.25
    assert share_won(Rival.PIP, four_in_a_row.choose) > share_won(Rival.BOLT, four_in_a_row.choose) + 0.25


def test_a_guided_child_is_always_offered_the_win_or_the_block():
    for seed in range(40):
        for round_ in rounds_of(FourInARow.deal(seed, 0))[:-1]:
            forced = round_.grid.winning_columns() or round_.grid.turned().winning_columns()
            assert len(round_.moves()) <= 3
            assert not forced or set(forced) & set(round_.moves())
    assert FourInARow.deal(0, 0).on_a_full_board().moves() == list(range(COLUMNS))


def test_the_sound_never_decides_who_wins_four_in_a_row():
    for seed in range(10):
        good, tried = (
            rounds_of(FourInARow.deal(seed, seed * 2), effort=each) for each in (Effort.GOOD, Effort.TRIED)
        )
        assert good[-1].done == tried[-1].done


def test_a_good_try_leaves_a_gem_within_reach_of_the_next_disc():
    dealt = FourInARow.deal(1, 0)
    tried, good = (dealt.apply(dealt.moves()[0], effort) for effort in (Effort.TRIED, Effort.GOOD))
    [(column, _)] = good.prizes
    assert (tried.prizes, column in good.moves()) == (set(), True)
    gained = [each.apply(column, Effort.TRIED).points - each.points for each in (tried, good)]
    assert gained[1] - gained[0] == GEMS_PER_PRIZE


def test_any_word_is_worth_the_same_and_a_wish_or_a_fresh_gag_more():
    dealt = SillyStory.deal(1, 0)
    assert {dealt.gems_for(joke) for joke in dealt.moves()} == {1}
    gagged = dealt.apply(dealt.moves()[0], Effort.TRIED)
    assert sorted(map(gagged.gems_for, gagged.moves())) == [3, 3, 6]
    rounds = rounds_of(dealt)
    assert all(each.wishes[each.step - 1] in each.moves() for each in rounds if each.step)
    assert all(len(set(rounds[-1].gags_on(page))) == 2 for page in range(PAGES))
