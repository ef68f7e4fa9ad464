"""The picture screener. The judge proposes what was said, and only what the SLP confirms is kept."""

from datetime import date

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.changes import check_fresh, undoable, version_of
from roarbit.clinic.pages.common import (
    allow_upload,
    child_of,
    go,
    notify,
    page,
    records,
    scorer,
    uploaded,
)
from roarbit.clinic.pages.roster import add_goals
from roarbit.clinic.review.days import long_day
from roarbit.clinic.words.ipa import to_ipa
from roarbit.clinic.words.media import MOST_UPLOAD_BYTES, model_of_upload
from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.practice.patterns import patterns
from roarbit.practice.screening import POSITIONS, Item, Results, items
from roarbit.records import Child
from roarbit.records.tables.clinical import Screening
from roarbit_scoring.phonetics.lexicon import CONSONANTS
from roarbit_scoring.phonetics.phones import DISTORTED, OMITTED

pages = Blueprint("screener", __name__)

_NAMES = {OMITTED: "omitted", DISTORTED: "distorted", "AH": "a vowel"}
_SAID = {each: _NAMES.get(each) or to_ipa(each) for each in (*CONSONANTS, "ER", *_NAMES)}
_KEY = "<string(minlength=1, maxlength=64):key>"


def _item() -> Item:
    return items().get(request.form.get("word", "")) or abort(404)


def _screening(child: Child, key: str) -> Screening:
    """The stored screening, or an empty one: nothing is stored until the first word is confirmed."""
    return records().clinical.screenings.of(child).get(key) or Screening(date.today(), {})


@pages.get(f"/children/<child_id>/screener/{_KEY}")
def show(child_id: str, key: str) -> str:
    child = child_of(child_id)
    said = _screening(child, key).said
    return page(
        "screener.html", child=child, key=key, items=items(), said=said, names=_SAID, consonants=CONSONANTS
    )


@pages.post("/screener/hear")
def hear() -> ResponseReturnValue:
    """Proposes what was said for each consonant of a recorded word. The recording is not kept."""
    from roarbit_scoring.transcribing import likeliest  # numba takes a second to import

    allow_upload(MOST_UPLOAD_BYTES, "A recording")
    item, frames = _item(), scorer().listen(model_of_upload(uploaded("sound") or b""))
    errors = {slot.index_: slot.usual_errors for slot in item.slots}
    return {"said": list(likeliest(frames, item.word.pronunciation, errors).values()) if frames else None}


@pages.post(f"/children/<child_id>/screener/{_KEY}")
def confirm(child_id: str, key: str) -> ResponseReturnValue:
    item, form = _item(), request.form
    said = tuple(form.get(f"said-{at}", "") for at in range(len(item.slots)))
    if not set(said) <= _SAID.keys():
        raise UserError("Choose what was said for each consonant.")
    with records().database.transaction():
        old = _screening(child := child_of(child_id), key)
        words = {text: each for text, each in old.said.items() if text != item.word.text}
        words |= {} if "skip" in form else {item.word.text: said}
        records().clinical.screenings.put(child, key, Screening(old.day, words) if words else None)
    return {}


@pages.get(f"/children/<child_id>/screener/{_KEY}/results")
def results(child_id: str, key: str) -> str:
    screening = _screening(child := child_of(child_id), key)
    found = Results(screening.said, child.profile)
    return page(
        "screening.html",
        child=child,
        key=key,
        screening=screening,
        results=found,
        version=version_of(found.drafts),
        words=len(items()),
        names=_SAID,
        patterns=patterns(),
        positions=POSITIONS,
    )


@pages.post(f"/children/<child_id>/screener/{_KEY}/results")
def act(child_id: str, key: str) -> ResponseReturnValue:
    screening = _screening(child := child_of(child_id), key)
    if "remove" in request.form:
        what = f"Removed the screening of {long_day(screening.day)}."
        with undoable(), records().changes.recording(what, "screening", [child.id]):
            records().clinical.screenings.put(child, key, None)
        notify(what)
        return go("entries.show", child_id=child.id)
    check_fresh(drafts := Results(screening.said, child.profile).drafts, is_typed=False)
    if not (goals := [goal for at, goal in enumerate(drafts) if str(at) in request.form.getlist("goal")]):
        raise UserError("Choose at least one goal.")
    what = f"Added {count_of(len(goals), 'goal')} from the screener."
    with undoable(), records().changes.recording(what, "plan", [child.id]):
        add_goals(child, goals)
    notify(f"{what} Word each as the IEP will have it.")
    return go("plans.show", child_id=child.id)
