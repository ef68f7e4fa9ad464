"""Brings a sheet's words into a list, and keeps all that the therapist had given its words."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from roarbit.clinic.words.editing import words_with_phones
from roarbit.clinic.words.reading import Reading, question_key
from roarbit.practice import Prompt
from roarbit.practice.content.prompts import MOST_TWINS
from roarbit.records.tables.lists import word_id


class Merged(NamedTuple):
    prompts: list[Prompt]
    """The sheet's words, in its order, with all that the list already had for each."""
    matched: dict[str, Prompt]
    """The new form of each word that is in both the list and the sheet, by its present id."""

    @property
    def new(self) -> list[Prompt]:
        old = set(self.matched.values())
        return [prompt for prompt in self.prompts if prompt not in old]


def answers_in(prompts: Sequence[Prompt]) -> dict[str, str]:
    """The list's pronunciations as `Choices.answers`, so that the SLP is not asked for them again."""
    return {
        question_key(prompt.text, at): phones
        for prompt in prompts
        for at, (_, phones) in enumerate(words_with_phones(prompt))
    }


def merged(old: Sequence[Prompt], reading: Reading, *, may_respell: bool = False) -> Merged:
    """Merges a sheet's words with the list's `old` ones.

    With `may_respell`, a pronunciation in the sheet corrects the list's, and adds no second word.
    """
    by_id = {word_id(prompt): prompt for prompt in reversed(old)}
    spare = {(each.key, each.sound): each for id_, each in by_id.items() if id_ not in reading.found}
    result = Merged([], {})
    for id_, new in reading.found.items():
        was, is_pronounced = by_id.get(id_), id_ in reading.pronounced
        if not was and (may_respell or not is_pronounced):
            was = spare.pop((new.key, new.sound), None)
        if was:
            base = replace(new, picture=was.picture) if is_pronounced else was
            twins = (
                tuple(dict.fromkeys(new.twins + was.twins))[:MOST_TWINS]
                if id_ in reading.paired
                else was.twins
            )
            level = was.level if new.text == was.text else new.level
            new = replace(
                base, text=new.text, level=level, twins=twins, upload=was.upload, recording=was.recording
            )
            result.matched[word_id(was)] = new
        result.prompts.append(new)
    return result


def with_additions(old: Sequence[Prompt], additions: Merged) -> list[Prompt]:
    return [*(additions.matched.get(word_id(prompt), prompt) for prompt in old), *additions.new]
