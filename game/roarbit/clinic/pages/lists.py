"""Word lists: making them, and adding to them."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages import common
from roarbit.clinic.pages.common import chosen_sound, go, notify, page, records
from roarbit.clinic.words import editing, synthesis
from roarbit.clinic.words.editing import word_id
from roarbit.clinic.words.reading import LIMITS, Remark, read_words
from roarbit.errors import UserError
from roarbit.practice import Level, Prompt, built_in, holds_gfta_word, model_file
from roarbit.practice.content.prompts import WORD_LEVELS
from roarbit.records import WordList
from roarbit.records.names import LONGEST_NAME, count_of, name_key
from roarbit_scoring.phonetics.sounds import taught_sounds

pages = Blueprint("lists", __name__)

_WORDS_A_PAGE = 100


def list_of(list_id: str) -> WordList:
    return records().lists.get(list_id) or abort(404)


def sound_of(word_list: WordList) -> str:
    """The one that new words are for, unless the form says otherwise."""
    return chosen_sound(word_list.prompts[0].sound if word_list.prompts else "r")


def unvoiced(prompts: Sequence[Prompt]) -> list[Prompt]:
    return [prompt for prompt in prompts if not (prompt.recording or model_file(prompt))]


@pages.get("/lists")
def index() -> str:
    plans = map(records().children.plan, records().children.all())
    users = Counter(id_ for plan in plans for id_ in plan.lists)
    return page(
        "lists.html", lists=records().lists.index(), users=users, sounds=taught_sounds(), limits=LIMITS
    )


def _free_name(name: str, id_: str = "") -> str:
    if any(name_key(label) == name_key(name) and other != id_ for other, label, _ in records().lists.index()):
        raise UserError(f'There is a list called "{name}" already.')
    return name


def _given_words(sound: str) -> tuple[list[Prompt], list[Remark]]:
    prompts: list[Prompt] = []
    remarks: list[Remark] = []
    for given in (request.form.get("words") or None, common.uploaded("file")):
        if given is not None:
            reading = read_words(given, sound)
            prompts, _ = editing.added(prompts, reading.prompts)
            remarks += reading.remarks
    return prompts, remarks


def _add(list_id: str | None, name: str, new: Sequence[Prompt], remarks: Sequence[Remark] = ()) -> str:
    with records().database.transaction():
        prompts, repeats = editing.added(list_of(list_id).prompts if list_id else (), new)
        saved = records().lists.save(name, prompts, list_id)
    unused = sum(remark.is_word for remark in remarks)
    if new or remarks:
        notify(
            f"{count_of(len(new) - len(repeats), 'word')} added."
            + (f" {len(repeats):,} already in the list." if repeats else "")
            + (f" {unused:,} could not be used." if unused else ""),
            remarks,
        )
    return saved.id


@pages.post("/lists")
def create() -> ResponseReturnValue:
    common.allow_upload(LIMITS.megabytes * 10**6, "A word list's file")
    file, sound = request.files.get("file"), chosen_sound("r")
    file_name = PurePath((file and file.filename) or "").stem[:LONGEST_NAME]
    name = request.form.get("name", "").strip() or file_name
    list_id = _add(None, _free_name(name), *_given_words(sound))
    return go("lists.browse" if "browse" in request.form else "lists.show", list_id=list_id, sound=sound)


@pages.get("/lists/<list_id>/")
def show(list_id: str) -> str:
    word_list = list_of(list_id)
    last = math.ceil(len(word_list.prompts) / _WORDS_A_PAGE)
    number = common.page_number(last)
    shown = word_list.prompts[(number - 1) * _WORDS_A_PAGE : number * _WORDS_A_PAGE]
    return page(
        "list.html",
        word_list=word_list,
        is_own=records().lists.is_own(list_id),
        words=[(word_id(prompt), prompt) for prompt in shown],
        unvoiced=unvoiced(shown),
        paging=(number, last),
        sound=sound_of(word_list),
        sounds=taught_sounds(),
        limits=LIMITS,
        voice=synthesis.is_installed() and synthesis.USUAL_VOICE,
    )


@pages.post("/lists/<list_id>/words")
def add_words(list_id: str) -> ResponseReturnValue:
    common.allow_upload(LIMITS.megabytes * 10**6, "A word list's file")
    word_list = list_of(list_id)
    prompts, remarks = _given_words(sound := sound_of(word_list))
    if not prompts and not remarks:
        raise UserError("Type some words, or choose a file that has some.")
    return go("lists.show", list_id=_add(list_id, word_list.name, prompts, remarks), sound=sound)


@pages.get("/lists/<list_id>/built-in")
def browse(list_id: str) -> str:
    word_list, asked = list_of(list_id), request.args
    sound = sound_of(word_list)
    found = built_in(
        sound,
        contexts=asked.getlist("context"),
        levels=[level for level in Level if level == asked.get("level")] or WORD_LEVELS,
        syllables=asked.getlist("syllables", int),
        pairs="pairs" in asked,
    )
    return page(
        "built_in.html",
        word_list=word_list,
        sound=sound,
        sounds=taught_sounds(),
        asked=asked,
        levels=[level for level in Level if level != Level.LISTENING],
        words=[
            (word_id(prompt), prompt)
            for prompt in found
            if not ("no_gfta" in asked and holds_gfta_word(prompt))
        ],
        present=set(map(word_id, word_list.prompts)),
    )


@pages.post("/lists/<list_id>/built-in")
def add_built_in(list_id: str) -> ResponseReturnValue:
    word_list, ticked = list_of(list_id), set(request.form.getlist("word"))
    prompts = [prompt for prompt in built_in(sound_of(word_list)) if word_id(prompt) in ticked]
    if not prompts:
        raise UserError("Tick at least one word.")
    return go("lists.show", list_id=_add(list_id, word_list.name, prompts))


@pages.post("/lists/<list_id>/name")
def rename(list_id: str) -> ResponseReturnValue:
    name = request.form.get("name", "")
    if "copy" in request.form:
        return go("lists.show", list_id=_add(None, _free_name(name), list_of(list_id).prompts))
    return go("lists.show", list_id=_add(list_id, _free_name(name, list_id), ()))


@pages.post("/lists/<list_id>/delete")
def delete(list_id: str) -> ResponseReturnValue:
    name = list_of(list_id).name
    records().lists.delete(list_id)
    notify(f'"{name}" has been deleted.')
    return go("lists.index")
