"""What is particular to Four in a row and Silly story on the screen."""

import pytest

from roarbit.play.games.comic import pictured
from roarbit.practice import Level, Plan
from roarbit.practice.content.speech import line_variants
from roarbit.world.data import data
from roarbit.world.games.grid import cells_of
from roarbit.world.games.silly_story import PANELS
from roarbit_assets import ROOT


@pytest.fixture
def reader(records):
    child = records.children.add("Noor", 11)
    records.children.set_plan(child, Plan(level=Level.WORD))
    return child


def test_a_person_taps_a_column_also_after_a_pause_and_is_never_logged(stage, records, reader):
    scene = stage.start_game(reader, "four_in_a_row")
    stage.tap("person")
    for _ in range(3):
        stage.try_out(stage.choose(lambda _: 0))
        stage.until(lambda: "column 6" in stage.names())
        assert not scene.turns.recording
        stage.tap("pause")
        stage.tap("play")
        stage.tap("column 6")
    stage.try_out(stage.choose(lambda _: 0))
    [board] = scene.game.round.done
    assert cells_of(board.theirs) == [(6, 0), (6, 1), (6, 2)]
    assert (scene.game.round.wins, len(records.log.attempts(reader))) == ((1, 0), 4)


def test_a_comic_keeps_only_good_tries_to_say_and_waits_for_a_child_who_reads(stage, reader):
    scene, good = stage.start_game(reader, "silly_story"), []
    game = scene.game
    while not game.round.finished:
        good.append(len(good) % 4 != 1)
        stage.try_out(stage.choose(), "good" if good[-1] else "close")
    stage.tap("I'll read")
    assert [game.fills[at].own_voice is not None for at in range(len(good))] == good
    stage.wait(60)
    for _ in range(PANELS + 1):
        assert stage.scene is scene
        stage.tap("next")
        stage.wait(0.5)
    stage.until(lambda: stage.scene is not scene, seconds=2)


@pytest.mark.parametrize("name", data("comics"))
def test_a_comic_has_its_lines_settings_and_pictures(name):
    comic = data("comics")[name]
    settings, speakers = zip(*comic["panels"], strict=True)
    assert len(line_variants(f"comics.{name}")) - 1 == len(settings) == PANELS
    assert all((ROOT / "art" / "comic" / f"{setting}.svg").is_file() for setting in settings)
    assert [word for word in (*speakers, *comic["end"]) if pictured(word) == pictured("")] == []
