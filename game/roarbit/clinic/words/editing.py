"""Changes to a list that keep the therapist's own work."""

import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from roarbit.errors import UserError
from roarbit.practice import Prompt


def word_id(prompt: Prompt) -> str:
    """Equal for two entries that are the same word. Unlike its place in a list, it cannot go stale."""
    return f"{zlib.crc32(f'{prompt.key}/{prompt.pronunciation}/{prompt.sound}'.encode()):08x}"


def added(old: Sequence[Prompt], new: Sequence[Prompt]) -> tuple[list[Prompt], list[Prompt]]:
    """The longer list, and the words that it had already. Those stay as they are."""
    known = set(map(word_id, old))
    repeats = [prompt for prompt in new if word_id(prompt) in known]
    return [*old, *(prompt for prompt in new if word_id(prompt) not in known)], repeats


def replaced(old: Sequence[Prompt], new: Sequence[Prompt]) -> list[Prompt]:
    """A word that stays keeps the picture and the model that the therapist gave it."""
    kept = {word_id(prompt): prompt for prompt in old}
    return [
        replace(prompt, upload=was.upload, recording=was.recording)
        if (was := kept.get(word_id(prompt)))
        else prompt
        for prompt in new
    ]


def with_word(prompts: Sequence[Prompt], old: Prompt | None, new: Prompt) -> list[Prompt]:
    """With `new` in the place of `old`, or at the end."""
    if any(prompt != old and word_id(prompt) == word_id(new) for prompt in prompts):
        raise UserError(f'"{new.text}" is in the list already.')
    return [new if prompt == old else prompt for prompt in prompts] if old in prompts else [*prompts, new]
