import pytest

from roarbit.turns.troubles import Troubles
from roarbit_scoring.results import Reason

ECHO, NOISY = Reason.ECHO, Reason.NOISY


def advice_after_each(reasons, *, other_voice=False):
    troubles, told = Troubles(), []
    for reason in reasons:
        troubles.note(reason, other_voice=other_voice)
        told.append(troubles.take())
    return told


@pytest.mark.parametrize(
    ("reason", "named"),
    [
        (ECHO, "Sit nearer"),
        (NOISY, "Turn off the fan"),
        (Reason.FILTERED, "noise filter"),
        (Reason.NARROW, "Bluetooth"),
    ],
)
def test_two_tries_in_a_row_that_the_room_spoils_bring_its_remedy(reason, named):
    first, second = advice_after_each([reason] * 2)
    assert first is None
    assert named in second


def test_scattered_or_unrelated_troubles_bring_nobody():
    assert not any(advice_after_each([ECHO, None, ECHO, NOISY, ECHO, *[Reason.UNCLEAR] * 9, *[None] * 9]))


def test_a_family_that_has_been_told_is_told_again_only_when_play_is_stuck():
    told = advice_after_each([ECHO, ECHO, None, ECHO, ECHO, ECHO, None, *[ECHO] * 4])
    assert [at for at, each in enumerate(told) if each] == [1, 10]


def test_somebody_is_told_when_a_deeper_voice_keeps_answering():
    *first, fourth = advice_after_each([None] * 4, other_voice=True)
    assert not any(first)
    assert "deeper voice" in fourth
