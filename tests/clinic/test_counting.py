from datetime import date

import pytest

from roarbit.practice import Goal, Kind, Level, Plan, Support
from roarbit.practice.progress.counting import GFTA, fits_goal, towards_accuracy, towards_dose
from roarbit.practice.progress.period import Period


def test_the_dose_is_spoken_tries_of_the_plans_sound():
    assert [kind for kind in Kind if not towards_dose(Plan(), kind, "r")] == [Kind.LISTENING]
    assert not towards_dose(Plan(), Kind.PRACTICE, "k")
    assert towards_dose(Plan(goals=(Goal("r"), Goal("k"))), Kind.PRACTICE, "k")


def test_accuracy_is_of_everyday_practice_alone():
    assert [kind for kind in Kind if towards_accuracy(kind, "")] == [Kind.PRACTICE]
    assert not towards_accuracy(Kind.PRACTICE, GFTA)


@pytest.mark.parametrize(
    ("goal", "attempt", "fits"),
    [
        (Goal("r"), "r blend word cued", True),
        (Goal("r"), "k blend word cued", False),
        (Goal("r"), "r alone sound imitated", False),
        (Goal("r", ("ar", "or")), "r or syllable imitated", True),
        (Goal("r", ("ar", "or")), "r blend word imitated", False),
        (Goal("r", ("ar",), Level.SOUND), "r alone sound imitated", True),
        (Goal("r", level=Level.PHRASE), "r ar word imitated", False),
        (Goal("r", level=Level.PHRASE), "r ar sentence imitated", True),
        (Goal("r", support=Support.IMITATED), "r ar word cued", False),
        (Goal("r", support=Support.IMITATED), "r ar word independent", True),
        (Goal("r", support=Support.INDEPENDENT), "r ar word imitated", False),
    ],
)
def test_a_goal_takes_only_the_tries_that_fit_it(goal, attempt, fits):
    assert fits_goal(goal, *attempt.split()) == fits


def test_a_period_includes_both_ends():
    assert [day.day for day in Period.ending(date(2027, 3, 2), 3)] == [28, 1, 2]
