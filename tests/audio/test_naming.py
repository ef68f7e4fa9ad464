import pytest

from roarbit.practice import Prompt
from roarbit_scoring.naming import can_tell_apart
from roarbit_scoring.phonetics.lexicon import pronunciations


def prompts(texts):
    return [Prompt(text, pronunciations(text)[0], "r") for text in texts.split(",")]


@pytest.mark.parametrize("texts", ["ring", "ring,rope,truck", "star,bird,tiger", "a big rock,the red door"])
def test_unlike_prompts_can_be_offered_together(texts):
    assert can_tell_apart(prompts(texts))


@pytest.mark.parametrize(
    "texts",
    ["ring,ring", "ring,rink", "red,bread", "car,core", "rope,truck,rock", "rain,rainbow", "rrr,ring"],
)
def test_prompts_that_a_wrong_sound_or_a_pause_would_confuse_cannot(texts):
    assert not can_tell_apart(prompts(texts))
