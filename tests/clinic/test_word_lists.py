import io
import tracemalloc
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roarbit.clinic.words.reading import read_words
from roarbit.errors import UserError

WORDS = ["ring", "red", "rabbit"]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        b"ring\nred\nrabbit",
        b"Word\r\nRING\r\n\r\nRed\r\nrabbit\r\n",
        b"Mia's practice words for March\n\nWord;Notes\nring;hard\nred;\nrabbit;great\n",
        b"ring, red, rabbit",
        b"1. ring\n2. red\n3. rabbit",
        b"ring/wing\nwed / red\nrabbit",
        b"Target,Contrast\nring,wing\nred,wed\nrabbit,",
        "word\nring\nred\nrabbit".encode("utf-16"),
        "sep=;\nword;x\nring;\nred;\nrabbit;".encode("utf-8-sig"),
        workbook([["R words, week 3"], [], ["Word", "Position"], *([word, "initial"] for word in WORDS)]),
    ],
    ids=range(10),
)
def test_a_list_as_people_save_it_gives_the_same_words(saved):
    reading = read_words(saved)
    assert [prompt.text for prompt in reading.prompts] == WORDS
    assert reading.prompts[0].twins[0].text == "wing"
    assert not any(remark.is_word for remark in reading.remarks)


def test_a_line_that_cannot_be_used_is_named_with_its_reason():
    first, second = map(str, read_words("ring\ncat\nrabbti").remarks)
    assert first == 'Line 2, "cat": There is no r sound in "cat".'
    assert second.startswith('Line 3, "rabbti"')


@pytest.mark.parametrize(("text", "encoding"), [("蓟冷端渴", "utf-8"), ("zoëq", "utf-8"), ("zoëq", "cp1252")])
def test_letters_are_read_as_they_were_saved(text, encoding):
    assert read_words(f"ring\n{text}".encode(encoding)).remarks[0].text == text


def test_a_list_past_the_limits_is_refused():
    with pytest.raises(UserError, match="at most 5 MB"):
        read_words(b"ring\n" * 1_000_001)
    with pytest.raises(UserError, match="at most 10,000 cells"):
        read_words(b"ring\n" * 10_001)


PIECES = st.sampled_from(
    ["ring", "wing", "Word", "r", "/", ",", ";", "\t", '"', "\n", " ", "(", "-", ":", "é", "\0"]
)
BOOK = workbook([[word] for word in WORDS])


@settings(max_examples=300, deadline=5000)
@given(
    st.binary()
    | st.lists(PIECES, max_size=60).map(lambda pieces: "".join(pieces).encode())
    | st.builds(
        lambda at, new: BOOK[:at] + new + BOOK[at + len(new) :], st.integers(0, len(BOOK)), st.binary()
    )
)
def test_any_bytes_give_playable_words_or_a_plain_refusal(data):
    tracemalloc.start()
    try:
        with suppress(UserError):
            assert all(prompt.contexts for prompt in read_words(data).prompts)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()
