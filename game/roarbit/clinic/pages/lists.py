"""Word lists: showing them, picking built-in words, deleting, and putting back."""

import math
from collections import Counter
from collections.abc import Sequence

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages import common
from roarbit.clinic.pages.changes import changes_of, check_fresh, listed, undoable, version_of
from roarbit.clinic.pages.common import chosen_sound, go, notify, page, records
from roarbit.clinic.words import describing, models, synthesis
from roarbit.clinic.words.reading import LIMITS
from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.practice import Level, Prompt, built_in, holds_gfta_word
from roarbit.practice.content.prompts import CARRY_OVER_LEVELS, WORD_LEVELS
from roarbit.records import WordList, undoing
from roarbit.records.names import name_key, tidy_name
from roarbit.records.tables.changes import UNDO_DAYS
from roarbit.records.tables.lists import word_id
from roarbit.tables import SUFFIXES
from roarbit_scoring.phonetics.sounds import playable_sounds

pages = Blueprint("lists", __name__)

SPOKEN_LEVELS = [level for level in Level if level not in (Level.LISTENING, *CARRY_OVER_LEVELS)]
_WORDS_A_PAGE = 100


def list_of(list_id: str) -> WordList:
    return records().lists.get(list_id) or abort(404)


def sound_of(word_list: WordList | None) -> str:
    """The sound that new words are for: the list's own, unless the form says otherwise."""
    if word_list and word_list.prompts:
        return chosen_sound(word_list.prompts[0].sound)
    return chosen_sound((word_list and records().settings.get(sound_key(word_list))) or playable_sounds()[0])


def sound_key(word_list: WordList) -> str:
    """Names the setting that holds the list's sound while it has no word to tell it by."""
    return f"sound_of_list/{word_list.id}"


def word_of(word_list: WordList, id_: str) -> Prompt:
    return next((each for each in word_list.prompts if word_id(each) == id_), None) or abort(404)


def page_of(at: int) -> int | None:
    """The number of the page that has the word at this index, for an address. None for the first page."""
    return at // _WORDS_A_PAGE + 1 if at >= _WORDS_A_PAGE else None


def unused_name(name: str, id_: str = "") -> str:
    name = tidy_name(name, "A list's name")
    if any(name_key(label) == name_key(name) and other != id_ for other, label, _ in records().lists.index()):
        raise UserError(
            f'There is a list called "{name}" already. Open it to add words, or choose another name.'
        )
    return name


def removal_question(action: str, word_list: WordList, gone: Sequence[Prompt]) -> str:
    """The question that confirms a removal. It says what goes with the words, and whose plan changes."""
    work = describing.own_media_in(gone)
    plans = describing.effect_on_plans(
        records(), word_list.id, is_emptied=len(gone) == len(word_list.prompts)
    )
    return (
        f"{action}{f', with {work} of yours' if work else ''}? {plans} You can undo it for {UNDO_DAYS} days."
    )


def _list_page(template: str, **values: object) -> str:
    return page(
        template,
        sounds=playable_sounds(),
        limits=LIMITS,
        suffixes=SUFFIXES,
        **values,
    )


@pages.get("/lists")
def index() -> str:
    undoing.drop_expired(records())
    plans = map(records().children.plan, records().children.all())
    return _list_page(
        "lists.html",
        changes=listed(
            [each for each in records().changes.all() if each.of_list and each.of_list.is_deletion]
        ),
        lists=records().lists.index(),
        users=Counter(id_ for plan in plans for id_ in plan.lists),
    )


@pages.get("/lists/<list_id>/")
def show(list_id: str) -> str:
    word_list = list_of(list_id)
    last = math.ceil(len(word_list.prompts) / _WORDS_A_PAGE)
    number = common.page_number(last)
    shown = word_list.prompts[(number - 1) * _WORDS_A_PAGE : number * _WORDS_A_PAGE]
    is_own, unvoiced = records().lists.is_own(list_id), models.unvoiced(word_list.prompts)
    has_voice = is_own and unvoiced and models.local_voice(records())
    action = f'Delete "{word_list.name}" and its {count_of(len(word_list.prompts), "word")}'
    return _list_page(
        "list.html",
        changes=changes_of(list_id),
        version=version_of(word_list.name),
        word_list=word_list,
        is_own=is_own,
        words=[(word_id(prompt), prompt) for prompt in shown],
        unvoiced=set(unvoiced),
        to_synthesise={word_id(each): each.text for each in unvoiced} if has_voice else {},
        paging=(number, last),
        sound=sound_of(word_list),
        voice=synthesis.is_installed(),
        question=removal_question(action, word_list, word_list.prompts),
    )


def _by_id(prompts: Sequence[Prompt]) -> dict[str, Prompt]:
    """By `word_id`. What is built in both as a syllable and as a word, such as "ray", comes as the word."""
    return {word_id(prompt): prompt for prompt in prompts}


def filtered_built_in(sound: str) -> dict[str, Prompt]:
    """The built-in prompts that pass the filters in the page's address, by `word_id`."""
    asked = request.args
    found = built_in(
        sound,
        contexts=asked.getlist("context"),
        levels=[level for level in Level if level == asked.get("level")] or WORD_LEVELS,
        syllables=asked.getlist("syllables", int),
        pairs="pairs" in asked,
        positions=asked.getlist("position"),
    )
    return _by_id([prompt for prompt in found if not ("no_gfta" in asked and holds_gfta_word(prompt))])


@pages.get("/lists/<list_id>/built-in")
def browse(list_id: str) -> str:
    word_list = list_of(list_id)
    sound, ticked = sound_of(word_list), set(request.args.getlist("word"))
    shown = filtered_built_in(sound)
    return page(
        "built_in.html",
        word_list=word_list,
        sound=sound,
        asked=request.args,
        levels=SPOKEN_LEVELS,
        words=shown,
        earlier={id_: each for id_, each in _by_id(built_in(sound)).items() if id_ in ticked - shown.keys()},
        ticked=ticked,
        present=set(map(word_id, word_list.prompts)),
    )


@pages.post("/lists/<list_id>/built-in")
def add_built_in(list_id: str) -> ResponseReturnValue:
    if not (ticked := set(request.form.getlist("word"))):
        raise UserError("Check at least one word.")
    with undoable():
        word_list = list_of(list_id)
        wanted = ticked - set(map(word_id, word_list.prompts))
        new = [prompt for id_, prompt in _by_id(built_in(sound_of(word_list))).items() if id_ in wanted]
        records().lists.save(word_list.name, [*word_list.prompts, *new], list_id)
    notify(f"{count_of(len(new), 'word')} added.")
    return go("lists.show", list_id=list_id, page=page_of(len(word_list.prompts)))


@pages.post("/lists/<list_id>/name")
def rename(list_id: str) -> ResponseReturnValue:
    kept_id = None if "copy" in request.form else list_id
    with undoable():
        if kept_id:
            check_fresh(list_of(list_id).name)
        name = unused_name(request.form.get("name", ""), kept_id or "")
        saved = records().lists.save(name, list_of(list_id).prompts, kept_id)
    notify(f'The {"list" if kept_id else "copy"} is called "{saved.name}".')
    return go("lists.show", list_id=saved.id)


@pages.post("/lists/<list_id>/delete")
def delete(list_id: str) -> ResponseReturnValue:
    name = list_of(list_id).name
    plans = describing.effect_on_plans(records(), list_id, is_emptied=True)
    with undoable():
        records().lists.delete(list_id)
    notify(f'"{name}" has been deleted. {plans}')
    return go("lists.index")
