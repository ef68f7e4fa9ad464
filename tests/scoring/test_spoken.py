from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roarbit_scoring.phonetics.lexicon import PromptError, pronunciations, words_of
from tests.support.speech import wav_of


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("I have 3 rings", "i have three rings"),
        ("1,043 rocks", "one thousand forty three rocks"),
        ("23rd floor", "twenty third floor"),
        ("born in 1994", "born in nineteen ninety four"),
        ("the 1930s", "the nineteen thirties"),
        ("room 007", "room zero zero seven"),
        ("3.14", "three point one four"),
        ("2\u00bd rolls", "two and a half rolls"),
        ("3/4", "three quarters"),
        ("3-4 rats", "three to four rats"),
        ("3-2-1 roar", "three two one roar"),
        ("at 3:30", "at three thirty"),
        ("4:00", "four o'clock"),
        ("4:05 p.m.", "four oh five pee em"),
        ("$1", "one dollar"),
        ("$3.50", "three dollars and fifty cents"),
        ("$0.30", "thirty cents"),
        ("40%", "forty percent"),
        ("#3", "number three"),
        ("R2-D2", "r two d two"),
        ("rock & roll", "rock and roll"),
        ("Dr. Brown", "doctor brown"),
        ("Ask Dr. Reed.", "ask doctor reed"),
        ("St. Patrick on River St.", "saint patrick on river street"),
        ("on Elm Dr. near here", "on elm drive near here"),
        ("Mr. Rogers Jr.", "mister rogers junior"),
        ("they\u00b4re we`re you\u02bcre", "they're we're you're"),
        ("re-read", "reread"),
    ],
)
def test_a_prompt_is_said_as_people_say_it(written, said):
    assert words_of(written) == said.split()
    assert pronunciations(written)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("rabbit's", "R AE1 B AH0 T S"),
        ("zebra's", "Z IY1 B R AH0 Z"),
        ("radish's", "R AE1 D IH0 SH IH0 Z"),
        ("roarbits", "R AO1 R B IH0 T S"),
        ("re-rake", "R IY0 R EY1 K"),
        ("ssssun", "S AH1 N"),
        ("thhh", "TH"),
        ("shh", "SH"),
        ("lllll", "L"),
        ("chuh", "CH AH1"),
    ],
)
def test_a_regular_form_or_a_held_sound_needs_no_entry_of_its_own(written, said):
    assert pronunciations(written)[0] == said


def test_a_misspelling_is_not_guessed_at():
    with pytest.raises(PromptError, match="rabbti"):
        pronunciations("rabbti")


def test_a_digit_is_scored_as_its_word(roarbit, tmp_path):
    assert roarbit("score", wav_of("zero", tmp_path), "--word", "0")[1].startswith("0: good")


@settings(max_examples=500)
@given(st.text("0123456789$\u00a2:.,/-# &%\u00bd\u0663\u00b2dDrstapm'", max_size=30) | st.text())
def test_any_text_is_said_or_plainly_refused(text):
    with suppress(PromptError):
        assert pronunciations(text)
