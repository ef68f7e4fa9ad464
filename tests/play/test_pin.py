import pygame
import pytest

from roarbit.play.scenes.grown_ups.corner import Corner
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.grown_ups.set_up import SetUp
from roarbit.play.scenes.live.group import GroupScene
from roarbit.records import Cueing
from roarbit.records.exchange import transfer
from tests.support.practised import log_try


def type_pin(stage, pin):
    for digit in pin:
        stage.tap(digit)
    stage.key(pygame.K_RETURN)
    stage.wait(0.2)
    stage.draw()


def test_adding_a_second_child_asks_for_a_new_pin_twice(stage, records, mia):
    stage.journey.grown_ups.add_child()
    stage.pass_gate()
    for pin in ("2468", "2469", "1357"):
        type_pin(stage, pin)
        assert not records.pin.is_set()
    type_pin(stage, "1357")
    assert isinstance(stage.scene, SetUp)
    assert records.pin.matches("1357")


@pytest.mark.parametrize("behind", [Corner, GroupScene])
def test_with_two_children_the_sum_opens_nothing_and_the_pin_does(stage, records, mia, behind):
    records.children.add("Leo")
    records.pin.set("2468")
    stage.journey.grown_ups.corner(mia) if behind is Corner else stage.journey.grown_ups.live_session()
    stage.pass_gate()
    type_pin(stage, "00")
    assert isinstance(stage.scene, Gate)
    type_pin(stage, "2468")
    assert isinstance(stage.scene, behind)


def test_a_forgotten_pin_is_reset_and_the_records_stay(roarbit, records, mia):
    records.pin.set("2468")
    assert roarbit("pin", "--reset")[0] == 0
    assert (records.pin.is_set(), records.children.all()) == (False, [mia])


def test_a_pin_that_was_chosen_for_one_child_guards_the_corner_too(stage, records, mia):
    records.pin.set("2468")
    stage.journey.grown_ups.corner(mia)
    stage.pass_gate()
    assert isinstance(stage.scene, Gate)
    type_pin(stage, "00")
    type_pin(stage, "2468")
    assert isinstance(stage.scene, Corner)


def first_screen(stage):
    stage.journey.who_is_playing()
    stage.wait(0.2)
    stage.draw()
    return stage.names()


def test_at_a_clinic_the_game_names_nobody_without_the_pin_and_soon_hides_them_again(stage, records, mia):
    records.pin.set("2468")
    for leave in (lambda: first_screen(stage), lambda: stage.step(seconds=200) or stage.wait(0.2)):
        assert mia.id not in first_screen(stage)
        stage.tap("Choose a player")
        type_pin(stage, "2468")
        assert mia.id in stage.names()
        leave()
        assert mia.id not in stage.names()


@pytest.mark.parametrize(
    ("sign", "is_guarded"),
    [
        (lambda records, child: None, False),
        (lambda records, child: log_try(records, child, cueing=Cueing.NONE), True),
        (lambda records, child: records.groups.save("Monday", [child]), True),
        (lambda records, child: records.pin.set_place(is_at_clinic=True), True),
    ],
)
def test_brothers_and_sisters_choose_themselves_unless_it_is_a_clinics_computer(
    stage, records, mia, sign, is_guarded
):
    log_try(records, records.children.add("Leo"))
    records.pin.set("2468")
    sign(records, mia)
    assert (mia.id not in first_screen(stage)) == is_guarded


def test_a_file_that_is_double_clicked_at_a_clinic_names_no_child(stage, records, mia, tmp_path):
    records.pin.set("2468")
    transfer.export_child(records, mia, tmp_path / "week.roarbit")
    stage.journey.grown_ups.open_file(tmp_path / "week.roarbit")
    stage.wait(0.2)
    assert stage.scene.message == "The file has been opened. The clinic's pages show what it held."
