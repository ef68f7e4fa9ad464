"""The built-in prompts."""

from collections.abc import Collection
from functools import cache

from msgspec.structs import replace

from roarbit.practice.content.pictures import character_picture, critter_picture
from roarbit.practice.content.prompts import Level, Prompt, user_errors
from roarbit.practice.content.wording import (
    has_sound,
    make_prompt,
    make_twin,
    pronunciations,
    suggest_picture,
    syllables_in,
)
from roarbit_scoring.phonetics.lexicon import words_of
from roarbit_scoring.phonetics.sounds import find_places, is_among, sound_named, taught_sounds, teaching_of
from roarbit_scoring.phonetics.teaching import Step, Teaching

_ENDINGS = ("", "s", "es", "'s", "ed", "ing")
# Shorter words turn up inside unrelated ones: "red" in "scared", "ring" in "string".
_LEAST_LETTERS_IN_A_COMPOUND = 5


@cache
def _practice_prompts(sound: str) -> tuple[Prompt, ...]:
    with user_errors():
        teaching_of(sound)
    teaching = teaching_of(sound) if sound in taught_sounds() else _borrowed_teaching(sound)
    nonsense = {Level.SOUND: teaching.alone, Level.SYLLABLE: teaching.syllables}
    connected = {
        Level.PHRASE: teaching.phrases,
        Level.SENTENCE: (*teaching.younger_sentences, *teaching.sentences, *teaching.older_sentences),
        Level.LONG_SENTENCE: teaching.long_sentences,
    }
    return (
        *(
            replace(make_prompt(text, sound=sound, twin="", picture=_picture(text, sound)), level=level)
            for level, texts in nonsense.items()
            for text in texts
        ),
        *(_word(text, sound) for text in teaching.words),
        *(
            replace(make_prompt(text, sound=sound, twin=""), level=level)
            for level, texts in connected.items()
            for text in texts
        ),
    )


def _borrowed_teaching(sound: str) -> Teaching:
    """Content for a sound with none of its own, borrowed from the taught sounds since theirs is voiced.

    A prompt is taken only if its picture is of a word with this sound.
    """
    taught = [teaching_of(each) for each in taught_sounds()]

    def fitting(kind: str) -> tuple[str, ...]:
        texts = dict.fromkeys(text for teaching in taught for text in getattr(teaching, kind))
        return tuple(
            text
            for text in texts
            if has_sound(text, sound) and suggest_picture(text, pronunciations(text)[0], sound)
        )

    kinds = ("words", "phrases", "younger_sentences", "sentences", "older_sentences", "long_sentences")
    return replace(teaching_of(sound), **{kind: fitting(kind) for kind in kinds})


def _word(text: str, sound: str) -> Prompt:
    prompt = make_prompt(text, sound=sound, twin="")
    twins = teaching_of(sound).pairs.get(text, ())
    return replace(prompt, twins=tuple(make_twin(twin, prompt.pronunciation, sound) for twin in twins))


def built_in(
    sound: str,
    *,
    contexts: Collection[str] = (),
    levels: Collection[Level] = (),
    syllables: Collection[int] = (),
    pairs: bool = False,
    positions: Collection[str] = (),
) -> tuple[Prompt, ...]:
    """The practice prompts that pass every filter given. Probe words are not among them."""
    return tuple(
        prompt
        for prompt in _practice_prompts(sound)
        if (not contexts or any(context in contexts for context in prompt.contexts))
        and (not levels or prompt.level in levels)
        and (not syllables or syllables_in(prompt.pronunciation) in syllables)
        and (not pairs or prompt.twins)
        and (not positions or any(each in positions for each in _positions(prompt, contexts)))
    )


def _positions(prompt: Prompt, contexts: Collection[str]) -> set[str]:
    places = find_places(prompt.pronunciation, prompt.sound)
    return {place.position for place in places if is_among(place.context, contexts)}


@cache
def gfta_words(sound: str) -> tuple[Prompt, ...]:
    return tuple(_word(text, sound) for text in teaching_of(sound).gfta)


@cache
def probe_words(sound: str) -> tuple[Prompt, ...]:
    texts = teaching_of(sound).probes
    return tuple(replace(make_prompt(text, sound=sound, twin=""), clue=f"clue.{text}") for text in texts)


@cache
def distorted_words(sound: str) -> tuple[Prompt, ...]:
    """The words that the game can also say with the sound distorted."""
    return tuple(_word(text, sound) for text in teaching_of(sound).distorted)


def _picture(text: str, sound: str) -> str:
    """The sound alone is its character's call, and each syllable is the name of a critter."""
    teaching = teaching_of(sound)
    if text in teaching.alone:
        return character_picture(teaching.character)
    names = dict.fromkeys((*teaching.syllables, *(step.text for step in teaching.all_steps)))
    return critter_picture(list(names).index(text) + 7 * sound_named(sound).order)


@cache
def step_prompt(step: Step, sound: str) -> Prompt:
    picture = character_picture(step.picture) if step.picture else _picture(step.text, sound)
    return Prompt(step.text, step.pronunciation, sound, Level.SOUND if step.held else Level.SYLLABLE, picture)


def reason_to_say(prompt: Prompt, step: Step | None = None) -> tuple[str, ...]:
    """The lines that give a child a reason to make a sound or a syllable. A word needs none."""
    if step and step.line:
        return (step.line,)
    if step and step.comes_from:
        return f"first.{step.comes_from}", f"then.{step.picture}"
    kind, name, *_ = f"{prompt.picture}-".split("-")
    return (f"meet.{name}",) if kind == "character" else ()


def holds_word(text: str, word: str) -> bool:
    """Whether saying `text` rehearses `word`: "two frogs" rehearses frog, and "armchair" chair."""
    return any(
        (each.startswith(word) and each[len(word) :] in _ENDINGS)
        or (len(word) >= _LEAST_LETTERS_IN_A_COMPOUND and word in each)
        for each in (words_of(text) if word in text.casefold() else ())
    )


def holds_gfta_word(prompt: Prompt) -> bool:
    """Whether the prompt is withheld from a child who will be retested, whichever sound it is for."""
    text = " ".join(word.text for word in prompt.with_twins)
    return any(holds_word(text, word) for sound in taught_sounds() for word in teaching_of(sound).gfta)


@cache
def rungs(sound: str) -> dict[str, tuple[Level, ...]]:
    """Each context's levels, from syllables up. A level with no prompt is skipped."""
    found: dict[str, set[Level]] = {}
    for prompt in _practice_prompts(sound):
        for context in prompt.contexts if prompt.level != Level.SOUND else ():
            found.setdefault(context, set()).add(prompt.level)
    return {
        context: tuple(level for level in Level if level in found[context])
        for context in sound_named(sound).contexts
        if context in found
    }
