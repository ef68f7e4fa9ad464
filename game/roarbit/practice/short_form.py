"""The screener's short form, which suggests to a family where to start. It diagnoses nothing."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from roarbit.practice.content.word_data import word_data
from roarbit.practice.profile import Profile

RIGHT_SOUND, OTHERWISE = "right", ""
"""An answer is one of these, or its question's `instead`."""
_MANY_SOUNDS = 3
_ALL_RIGHT = (
    "Every sound was right in these words. If your child is still hard to follow, "
    "a speech-language pathologist can find out why."
)
_ASK_AN_SLP = (
    "Please ask a speech-language pathologist too. A US public school can test a child's speech for free."
)


class Question(NamedTuple):
    sound: str
    word: str
    sounds_like: str
    instead: str


@cache
def questions() -> tuple[Question, ...]:
    form = word_data("screener")["short_form"]
    return tuple(Question(sound, *each) for sound, words in form.items() for each in words)


def _missed(answers: Sequence[str]) -> dict[str, list[str]]:
    """The wrong answers, by sound. Sounds missed in both words come first, then those learned earliest."""
    missed = defaultdict(list)
    for question, answer in zip(questions(), answers, strict=True):
        if answer != RIGHT_SOUND:
            missed[question.sound].append(answer)
    return dict(sorted(missed.items(), key=lambda each: -len(each[1])))


def start_from(answers: Sequence[str]) -> tuple[str, str | None] | None:
    """The sound to start with, and what the child says for it. None if every word was right."""
    return next(((sound, next(filter(None, said), None)) for sound, said in _missed(answers).items()), None)


def advice(answers: Sequence[str], age: int | None) -> list[str]:
    """The advice for the family, as paragraphs."""
    if not (missed := list(_missed(answers))):
        return [_ALL_RIGHT]
    first = f'Start with "{missed[0]}".' + f" Later you can go on to: {', '.join(missed[1:])}." * bool(
        missed[1:]
    )
    own_way = "A sound that your own family says this way is no error, and needs no practice."
    notes = first, own_way, Profile(age).age_note, _ASK_AN_SLP * (len(missed) >= _MANY_SOUNDS)
    return list(filter(None, (*notes, "This is a quick look, and no test.")))
