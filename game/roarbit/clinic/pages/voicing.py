"""Models for a whole list: synthesised as words arrive, or recorded one after another."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import allow_upload, go, page, records, scorer, uploaded
from roarbit.clinic.pages.lists import list_of, word_of
from roarbit.clinic.words import media, models, synthesis
from roarbit.records.tables.lists import word_id

pages = Blueprint("voicing", __name__)


@pages.post("/lists/<list_id>/voice")
def choose_voice(list_id: str) -> ResponseReturnValue:
    """Chooses and loads the voice. The list's page then asks for each word to be synthesised."""
    models.choose_voice(records(), request.form.get("voice", "").strip())
    return go("lists.show", list_id=list_id)


@pages.post("/lists/<list_id>/words/<id_>/synthesis")
def synthesise(list_id: str, id_: str) -> ResponseReturnValue:
    word = word_of(list_of(list_id), id_)
    return {"is_good": models.synthesise_for(records(), list_id, word, scorer())}


@pages.get("/lists/<list_id>/recording")
def show(list_id: str) -> str:
    word_list = list_of(list_id)
    lacking = [] if "all" in request.args else models.unvoiced(word_list.prompts)
    return page(
        "recording.html",
        word_list=word_list,
        words=[(word_id(each), each) for each in lacking or word_list.prompts],
        longest_s=media.LONGEST_MODEL_S,
    )


@pages.post("/lists/<list_id>/words/<id_>/model.wav")
def record(list_id: str, id_: str) -> ResponseReturnValue:
    allow_upload(media.MOST_UPLOAD_BYTES, "A recording")
    word, model = word_of(list_of(list_id), id_), media.model_of_upload(uploaded("model") or b"")
    models.keep(records(), list_id, word, model)
    return {"is_good": synthesis.is_good_model(model, word, scorer())}
