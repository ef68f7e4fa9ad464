"""The progress note, and the downloads."""

from datetime import date

from flask import Blueprint, Response, abort, request

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.outputs.praat import praat_zip
from roarbit.clinic.outputs.report import report, suggested_clips
from roarbit.clinic.outputs.spreadsheet import attempts_csv
from roarbit.clinic.pages.common import child_of, child_sound, download, page, records
from roarbit.clinic.pages.tries import attempt_of
from roarbit.clinic.review.progress import Review
from roarbit.practice import Kind
from roarbit.practice.progress.counting import Period
from roarbit.records import Child
from roarbit.records.exchange.transfer import file_name

pages = Blueprint("outputs", __name__)

_USUAL_WEEKS = 4


def _period() -> Period:
    if "from" not in request.values:
        return Period(Period.ending(date.today(), 7 * _USUAL_WEEKS).first)
    return Period.typed(request.values["from"], request.values.get("to"))


def _review(child: Child) -> Review:
    return Review(records(), child, child_sound(child)[0], _period(), date.today())


@pages.get("/children/<child_id>/report")
def show(child_id: str) -> str:
    child = child_of(child_id)
    review = _review(child)
    return page(
        "outputs.html",
        child=child,
        review=review,
        ends={"from": (review.period.first, date.min), "to": (review.period.last, date.max)},
        starts={weeks: Period.ending(review.today, 7 * weeks).first for weeks in (1, 4, 12)},
        sound=review.sound,
        sounds=child_sound(child)[1],
        note=progress_note(review),
        clips=suggested_clips(records(), [review]),
    )


@pages.post("/children/<child_id>/report")
def report_file(child_id: str) -> Response:
    child = child_of(child_id)
    chosen = [
        each
        for each in map(records().log.get, request.form.getlist("clips"))
        if each and each.child == child.id
    ]
    html = report(records(), [_review(child)], chosen)
    return download(
        html.encode(),
        file_name(child, "report", "html"),
        "The report is in your downloads. Open it to print it.",
    )


@pages.get("/children/<child_id>/attempts.csv")
def spreadsheet(child_id: str) -> Response:
    child, period = child_of(child_id), _period()
    attempts = records().log.of_days(child, None, period.first, period.last)
    return download(attempts_csv(child, attempts), file_name(child, "attempts", "csv"))


@pages.get("/children/<child_id>/sessions/<session_id>/praat.zip")
def session_for_praat(child_id: str, session_id: str) -> Response:
    child = child_of(child_id)
    attempts = records().log.of_session(child, session_id) or abort(404)
    spoken = (attempt for attempt in attempts if attempt.kind != Kind.LISTENING)
    return download(praat_zip(records(), spoken), file_name(child, "praat", "zip"))


@pages.get("/tries/<attempt_id>/praat.zip")
def try_for_praat(attempt_id: str) -> Response:
    attempt = attempt_of(attempt_id)
    return download(praat_zip(records(), [attempt]), file_name(child_of(attempt.child), "praat", "zip"))
