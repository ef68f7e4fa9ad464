"""Listening trials on the real screen."""

import pygame
import pytest

from roarbit.audio.speaker import read_clip
from roarbit.practice import Focus, model_file
from roarbit.practice.content.speech import distortion_path
from tests.support.cards import start


@pytest.fixture
def played(stage, monkeypatch):
    """The words that are said, without the instructions."""
    clips, narrator = [], stage.shell.show.narrator
    begin = narrator.start
    monkeypatch.setattr(
        narrator, "start", lambda clip, caption: (begin(clip, caption), caption or clips.append(clip))
    )
    return clips


def test_both_pictures_are_named_before_the_word_to_find(stage, mia, played):
    start(stage.shell, mia, Focus.LISTENING)
    ask = stage.turn()
    asked = ask.choices[ask.right]
    files = [*(model_file(take.word) for take in ask.choices), model_file(asked.word, asked.voice)]
    assert played == list(map(read_clip, files))


@pytest.mark.parametrize("subtlety", [1, 2, 3])
def test_two_aliens_say_one_word_and_a_miss_is_followed_by_the_right_one(
    stage, records, mia, played, subtlety
):
    scene = start(stage.shell, mia, Focus.LISTENING, listening_stage=subtlety)
    ask = stage.turn()
    takes = [read_clip(distortion_path(ask.prompt, take.voice, take.subtlety)) for take in ask.choices]
    assert [take.subtlety for take in ask.choices] == ([0, subtlety] if ask.right == 0 else [subtlety, 0])
    assert scene.crew.learner.feet.at[0] == scene.buttons()[1].rect.centerx
    stage.key(pygame.K_2 - ask.right)
    stage.turn()
    assert played[:3] == [*takes, takes[ask.right]]
    assert [each.verdict for each in records.log.attempts(mia)] == ["not_yet"]
