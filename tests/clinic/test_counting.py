from datetime import date

import pytest

from roarbit.practice import Kind, Level, Plan
from roarbit.practice.progress.counting import GFTA, Period, fits_goal, towards_accuracy, towards_dose


def test_the_dose_is_spoken_tries_of_the_plans_sound():
    assert [kind for kind in Kind if not towards_dose(Plan(), kind, "r")] == [Kind.LISTENING]
    assert not towards_dose(Plan(), Kind.PRACTICE, "k")


def test_accuracy_is_of_everyday_practice_alone():
    assert [kind for kind in Kind if towards_accuracy(kind, "")] == [Kind.PRACTICE]
    assert not towards_accuracy(Kind.PRACTICE, GFTA)


@pytest.mark.parametrize(
    ("plan", "sound", "context", "level", "fits"),
    [
        (Plan(), "r", "blend", "word", True),
        (Plan(), "k", "blend", "word", False),
        (Plan(), "r", "alone", "sound", False),
        (Plan(contexts=("ar", "or")), "r", "or", "syllable", True),
        (Plan(contexts=("ar", "or")), "r", "blend", "word", False),
        (Plan(contexts=("ar",), level=Level.SOUND), "r", "alone", "sound", True),
        (Plan(level=Level.PHRASE), "r", "ar", "word", False),
        (Plan(level=Level.PHRASE), "r", "ar", "sentence", True),
    ],
)
def test_a_goal_takes_only_the_tries_that_fit_its_plan(plan, sound, context, level, fits):
    assert fits_goal(plan, sound, context, level) == fits


def test_a_period_includes_both_ends():
    assert [day.day for day in Period.ending(date(2027, 3, 2), 3)] == [28, 1, 2]
