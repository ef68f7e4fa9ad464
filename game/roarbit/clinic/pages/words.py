"""One word of a list: its pronunciation, twin, picture and model."""

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from roarbit.clinic.pages import printing, sheets, voicing
from roarbit.clinic.pages.changes import check_fresh, undoable, version_of
from roarbit.clinic.pages.common import (
    allow_upload,
    chosen_sound,
    go,
    notify,
    page,
    records,
    scorer,
    uploaded,
    wav,
)
from roarbit.clinic.pages.lists import list_of, page_of, removal_question, sound_of, word_of
from roarbit.clinic.words import editing, ipa, media, models, synthesis
from roarbit.clinic.words.pairs import known_pronunciations
from roarbit.errors import UserError
from roarbit.practice import Prompt, model_file, picture_file, suggest_twins
from roarbit.practice.content.pictures import pictured_words
from roarbit.records import WordList
from roarbit.records.storage import clips
from roarbit.records.tables.lists import word_id as id_of
from roarbit_scoring.phonetics.sounds import playable_sounds

pages = Blueprint("words", __name__)
for module in (sheets, voicing, printing):
    pages.register_blueprint(module.pages)

NEW = "new"


def _word_to_edit(word_list: WordList, id_: str) -> Prompt | None:
    """The word that the form edits; None for a new word."""
    if id_ != NEW and id_ not in map(id_of, word_list.prompts):
        raise UserError(
            "This word was changed or removed after you opened the page, so nothing was saved. "
            "What you typed is still here: open the list in another tab to see the word as it is now."
        )
    return None if id_ == NEW else word_of(word_list, id_)


@pages.get("/lists/<list_id>/words/<word_id>")
def show(list_id: str, word_id: str) -> str:
    word_list = list_of(list_id)
    is_new = word_id == NEW
    word = (
        Prompt(request.args.get("text", ""), "", sound_of(word_list))
        if is_new
        else word_of(word_list, word_id)
    )
    return page(
        "word.html",
        word_list=word_list,
        word=word,
        word_id=word_id,
        is_new=is_new,
        version=version_of(None if is_new else word),
        has_model=not models.unvoiced([word]),
        readings=known_pronunciations(word.text),
        twins=[] if is_new else suggest_twins(word.pronunciation, word.sound),
        pictures=pictured_words(),
        sounds=playable_sounds(),
        keys=ipa.KEYS,
        media=media,
        question=removal_question(f'Remove "{word.text}"', word_list, [word]),
    )


def _with_picture(word: Prompt, upload: bytes | None) -> Prompt:
    if upload:
        return replace(word, upload=records().lists.add_media(upload))
    if "no_picture" in request.form:
        return replace(word, picture="", upload="")
    if name := request.form.get("picture", "").strip().casefold():
        if name not in pictured_words():
            raise UserError(f'There is no built-in picture of "{name[:40]}". Choose one of those offered.')
        return replace(word, picture=pictured_words()[name], upload="")
    return word


def _back_to(word_list: WordList, word: Prompt | None) -> ResponseReturnValue:
    """Goes to the page of the list that has the word or, for a new word, to the last page."""
    at = word_list.prompts.index(word) if word else len(word_list.prompts)
    return go("lists.show", list_id=word_list.id, page=page_of(at))


@pages.post("/lists/<list_id>/words/<word_id>")
def save(list_id: str, word_id: str) -> ResponseReturnValue:
    allow_upload(2 * media.MOST_UPLOAD_BYTES, "A picture with a recording")
    word_list = list_of(list_id)
    old = _word_to_edit(word_list, word_id)
    typed = {
        name: " ".join(request.form.get(name, "").split()) for name in ("text", "pronunciation", "twins")
    }
    word = editing.typed_word(old, chosen_sound(old.sound if old else sound_of(word_list)), **typed)
    model = None if (sent := uploaded("model")) is None else media.model_of_upload(sent)
    picture = None if (upload := uploaded("upload")) is None else media.picture_of_upload(upload)
    warning = ""
    if model is not None and not synthesis.is_good_model(model, word, scorer()):
        warning = (
            " The scorer does not hear the model as correct: the game will play it, but not judge by it."
        )
    with undoable():
        word_list = list_of(list_id)
        check_fresh(old := _word_to_edit(word_list, word_id))
        word = _with_picture(word, picture)
        if model is not None:
            word = models.with_model(records(), word, model)
        elif "no_model" in request.form:
            word = replace(word, recording="")
        elif old and word.recording and not editing.is_same_word(old, word):
            was = ipa.to_ipa(old.pronunciation)
            warning = f" It keeps your recording of /{was}/: record it again if that no longer fits."
        records().lists.save(word_list.name, editing.with_word(word_list.prompts, old, word), list_id)
    notify(f'"{word.text}" is saved, as /{ipa.to_ipa(word.pronunciation)}/.{warning}')
    return _back_to(word_list, old)


@pages.post("/lists/<list_id>/words/<word_id>/delete")
def delete(list_id: str, word_id: str) -> ResponseReturnValue:
    with undoable():
        word_list = list_of(list_id)
        word = word_of(word_list, word_id)
        records().lists.remove_words(word_list, [word_id])
    notify(f'"{word.text}" has been removed.')
    return _back_to(word_list, word)


@pages.get("/lists/<list_id>/words/<word_id>/model.wav")
def model(list_id: str, word_id: str) -> Response:
    word = word_of(list_of(list_id), word_id)
    clip = records().lists.media(word.recording) or (model_file(word) or abort(404)).read_bytes()
    return wav(clips.to_samples(clip))


@pages.get("/pictures/<name>.svg")
def built_in_picture(name: str) -> Response:
    return send_file(picture_file(name) or abort(404), "image/svg+xml")


@pages.get("/uploads/<media_id>.png")
def uploaded_picture(media_id: str) -> Response:
    return Response(records().lists.media(media_id) or abort(404), mimetype="image/png")
