"""Picture cards and homework sheets, of a therapist's list or of built-in words."""

import re
from collections.abc import Sequence

from flask import Blueprint, request

from roarbit.clinic.pages.common import page
from roarbit.clinic.pages.lists import SPOKEN_LEVELS, filtered_built_in, list_of, sound_of
from roarbit.practice import Prompt, Twin
from roarbit_scoring.phonetics.sounds import teaching_of

pages = Blueprint("printing", __name__)


def spelling(word: Prompt | Twin) -> list[tuple[str, bool]]:
    """Each run of letters, and whether it usually spells the sound."""
    letters = f"({teaching_of(word.sound).letters})" if isinstance(word, Prompt) else "$^"
    return [(run, at % 2 == 1) for at, run in enumerate(re.split(letters, word.text, flags=re.IGNORECASE))]


def _tips(sound: str) -> list[str]:
    teaching = teaching_of(sound)
    return [teaching.guides[name].advice for name in teaching.first_cues[:2]]


def _printed(title: str, words: Sequence[Prompt], **values: object) -> str:
    with_twins = [each for word in words for each in word.with_twins]
    sounds = dict.fromkeys(word.sound for word in words)
    return page(
        "print.html",
        title=title,
        is_homework=request.args.get("as") == "homework",
        asked=request.args,
        words=words,
        cards=with_twins if "twins" in request.args else words,
        tips={sound: _tips(sound) for sound in sounds},
        spelling=spelling,
        **values,
    )


@pages.get("/lists/<list_id>/print")
def own(list_id: str) -> str:
    word_list = list_of(list_id)
    return _printed(word_list.name, word_list.prompts, sound=None)


@pages.get("/lists/print")
def built_in() -> str:
    sound = sound_of(None)
    return _printed(
        f"Practice for {sound}", list(filtered_built_in(sound).values()), sound=sound, levels=SPOKEN_LEVELS
    )
