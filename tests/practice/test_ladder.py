"""When the ladder sends a child back to lessons."""

import random
from statistics import quantiles

from roarbit.practice import Level, Plan
from roarbit.practice.progress.ladder import Ladder


def ladder_at_sentences():
    ladder = Ladder(Plan())
    for rung in ladder.rungs.values():
        rung.move_to(Level.SENTENCE)
    return ladder


def tries_until_lessons(chance, rng, most):
    ladder = ladder_at_sentences()
    for tries in range(1, most):
        ladder.add(rng.choice(list(ladder.rungs)), Level.SENTENCE, rng.random() < chance)
        if not ladder.has_sound:
            return tries
    return most


def test_sixteen_misses_in_a_row_lead_back_to_lessons():
    assert tries_until_lessons(0, random.Random(0), 100) == 16


def test_even_a_lucky_child_who_has_lost_the_sound_is_in_lessons_within_a_days_dose():
    rng = random.Random(0)
    assert quantiles([tries_until_lessons(0.2, rng, 500) for _ in range(500)], n=100)[-1] < 80


def test_a_child_at_60_percent_keeps_the_sound_for_a_month():
    rng = random.Random(0)
    assert {tries_until_lessons(0.6, rng, 3000) for _ in range(5)} == {3000}
