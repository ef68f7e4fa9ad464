"""What is particular to Silly story and Glider on the screen."""

import pytest

from roarbit.play.games.comic import picture_or_blob
from roarbit.practice import Level, Plan, line_text, make_prompt
from roarbit.practice.content.speech import line_variants
from roarbit.world.comics import Comic, WordKind
from roarbit.world.data import data
from roarbit.world.games.silly_story import PAGES, TRIES_PER_PAGE
from roarbit_assets import ROOT


@pytest.fixture
def reader(records):
    child = records.children.add("Noor", 11)
    records.children.set_plan(child, Plan(level=Level.WORD))
    return child


def test_a_story_keeps_only_good_tries_to_say_and_waits_for_the_child_to_retell_it(stage, reader):
    scene, good = stage.start_game(reader, "silly_story"), []
    game = scene.game
    while not game.round.finished:
        good.append(len(good) % 4 != 2)
        stage.try_out(stage.choose(), "good" if good[-1] else "close")
    assert [game.fills[page].own_voice is not None for page in range(PAGES)] == good[::TRIES_PER_PAGE]
    stage.wait(60)
    stage.tap("sound")
    stage.wait(0.5)
    assert stage.captions[-1] == line_text(game.comic.line(0, game.fills[0].prompt))
    for _ in range(PAGES):
        assert stage.scene is scene and not scene.turns.recording
        stage.tap("next")
        stage.wait(0.5)
    stage.until(lambda: stage.scene is not scene, seconds=8)


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("rocket", "He got hungry, and ate my giant, flying rocket!"),
        ("turn", "At dinner, he began to turn!"),
        ("scared", "He ate a sock, and felt scared!"),
        ("third", 'He ate a smelly soup called: "Third!"'),
        ("rarely", 'He ate a smelly soup called: "Rarely!"'),
        ("Where is the rabbit?", 'He ate a smelly soup called: "Where is the rabbit?"'),
    ],
)
def test_a_gap_takes_the_kind_of_word_that_was_said(word, sentence):
    assert Comic("dragon").sentence(1, make_prompt(word, sound="r"), ("giant", "wings")) == sentence


@pytest.mark.parametrize("name", data("comics"))
def test_a_comic_has_its_lines_settings_and_pictures(name):
    comic = data("comics")[name]
    settings, actors = zip(*comic["pages"], strict=True)
    lines = {f"comics.{name}.{page + 1}.{kind}" for page in range(PAGES) for kind in WordKind}
    assert (set(line_variants(f"comics.{name}")), len(settings)) == (lines | {f"comics.{name}.end"}, PAGES)
    assert all((ROOT / "art" / "comic" / f"{setting}.svg").is_file() for setting in settings)
    assert [word for word in (*actors, *comic["end"]) if picture_or_blob(word) == picture_or_blob("")] == []


def test_the_voice_lifts_the_glider_during_a_word_and_only_a_good_verdict_takes_the_top_ring(stage, reader):
    scene = stage.start_game(reader, "glider")
    game, listener, highest = scene.game, stage.shell.listener, {}
    for verdict in ("not_yet", "good"):
        ask, heights = stage.choose(), []
        stage.wait(0.5)
        for listener.meter in (None, 30, 100):
            stage.wait(0.2)
            heights.append(game.ship_y)
        assert heights[0] - 50 > heights[1] > heights[2] + 100
        listener.meter = None
        stage.try_out(ask, verdict)
        for _ in range(20):
            stage.step()
            heights.append(game.ship_y)
        highest[verdict] = min(heights)
    assert highest["good"] < highest["not_yet"] - 30
    assert scene.turns.meters_words
