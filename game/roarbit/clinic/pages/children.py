"""The caseload, and a child's progress."""

from datetime import date

from flask import Blueprint, request

from roarbit.clinic.pages.common import child_of, child_sound, page, part, records
from roarbit.clinic.pages.details import namesakes
from roarbit.clinic.pages.sharing import troubles
from roarbit.clinic.review.caseload import CaseloadRow, caseload
from roarbit.clinic.review.progress import Review
from roarbit.clinic.review.rating import ROUND_SIZE
from roarbit.practice.progress.period import Period
from roarbit.records import Child
from roarbit.records.exchange.synced_places import trouble_with_data_folder
from roarbit.records.storage.database import awaiting_rescue

pages = Blueprint("children", __name__)

WEEKS = {1: "Week", 4: "4 weeks", 12: "12 weeks", 0: "All"}
_USUAL_WEEKS = 12


@pages.get("/")
def index() -> str:
    archived = records().children.archived()
    return page(
        "caseload.html",
        cases=caseload(records(), date.today()),
        archived=[each for each in records().children.all() if each.id in archived],
        troubles=troubles(),
        synced=trouble_with_data_folder(records().database.folder),
        damaged=awaiting_rescue(records().database.folder),
    )


def _review(child: Child, sound: str, weeks: int) -> Review:
    today = date.today()
    return Review(
        records(), child, sound, Period(Period.ending(today, 7 * weeks).first) if weeks else Period(), today
    )


def _chosen_weeks() -> int | None:
    weeks = request.args.get("weeks", type=int)
    return weeks if weeks in WEEKS else None


@pages.get("/children/<child_id>/")
def progress(child_id: str) -> str:
    child, chosen = child_of(child_id), _chosen_weeks()
    sound, sounds = child_sound(child)
    review = _review(child, sound, weeks := _USUAL_WEEKS if chosen is None else chosen)
    if chosen is None and not review.attempts:
        review = _review(child, sound, weeks := 0)
    return page(
        "progress.html",
        child=child,
        review=review,
        case=CaseloadRow(records(), child, review.today),
        weeks=weeks,
        periods=WEEKS,
        sound=sound,
        sounds=sounds,
        namesakes=namesakes(child),
        waiting=len(records().log.unrated_probes(child, ROUND_SIZE)),
        heard=records().readers.heard(child, "practice"),
    )


@pages.get("/children/<child_id>/pair")
def pair(child_id: str) -> str:
    child, word = child_of(child_id), request.args.get("word", "")
    review = _review(child, child_sound(child)[0], _chosen_weeks() or 0)
    return part("parts/chosen_pair.html", pair=review.pair(word), word=word)
