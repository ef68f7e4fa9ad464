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
from roarbit.practice.progress.counting import Period, PeriodError, is_spoken
from roarbit.records import Child
from roarbit.records.names import file_safe

pages = Blueprint("outputs", __name__)

_USUAL_WEEKS = 4


def _weeks_back(weeks: int) -> str:
    return Period.ending(date.today(), 7 * weeks).first.isoformat()


def _typed_ends() -> dict[str, str]:
    return {"from": request.values.get("from", _weeks_back(_USUAL_WEEKS)), "to": request.values.get("to", "")}


def _period() -> Period:
    return Period.typed(*_typed_ends().values())


def _review(child: Child) -> Review:
    return Review(records(), child, child_sound(child)[0], _period(), date.today())


def _file_name(child: Child, *parts: str, ending: str) -> str:
    return "-".join(["roarbit", file_safe(child.label) or child.id[:4], *parts]) + f".{ending}"


def _named_for(review: Review, what: str, ending: str) -> str:
    """An open end of the period is named by the first day of practice, or by today."""
    period, days = review.period, review.days_played
    last = period.last if period.last < date.max else max([review.today, period.first, *days[-1:]])
    first = period.first if period.first > date.min else min([last, *days[:1]])
    return _file_name(review.child, review.sound, what, f"{first}-to-{last}", ending=ending)


@pages.get("/children/<child_id>/report")
def show(child_id: str) -> str:
    child = child_of(child_id)
    sound, sounds = child_sound(child)
    try:
        review = _review(child)
        shown = {"note": progress_note(review), "clips": suggested_clips(records(), [review]), "problem": ""}
    except PeriodError as error:
        shown = {"note": "", "clips": [], "problem": str(error)}
    return page(
        "outputs.html",
        child=child,
        ends=_typed_ends(),
        starts={weeks: _weeks_back(weeks) for weeks in (1, _USUAL_WEEKS, 12)},
        sound=sound,
        sounds=sounds,
        **shown,
    )


@pages.post("/children/<child_id>/report")
def report_file(child_id: str) -> Response:
    review = _review(child_of(child_id))
    ticked = request.form.getlist("clips")
    chosen = sorted(
        (each for each in review.attempts if each.id in ticked), key=lambda each: ticked.index(each.id)
    )
    name = _named_for(review, "report", "html")
    html = report(records(), [review], chosen)
    return download(html.encode(), name, f"{name} is in your downloads. Open it to print it.")


@pages.route("/children/<child_id>/attempts.csv", methods=["GET", "POST"])
def spreadsheet(child_id: str) -> Response:
    review = _review(child_of(child_id))
    return download(attempts_csv(records(), review), _named_for(review, "tries", "csv"))


@pages.get("/children/<child_id>/sessions/<session_id>/praat.zip")
def session_for_praat(child_id: str, session_id: str) -> Response:
    child = child_of(child_id)
    attempts = records().log.of_session(child, session_id) or abort(404)
    name = _file_name(child, "praat", f"{attempts[0].time:%Y-%m-%d-%H%M}", ending="zip")
    return download(praat_zip(records(), (each for each in attempts if is_spoken(each.kind))), name)


@pages.get("/tries/<attempt_id>/praat.zip")
def try_for_praat(attempt_id: str) -> Response:
    attempt = attempt_of(attempt_id)
    when, word = f"{attempt.time:%Y-%m-%d-%H%M%S}", file_safe(attempt.word)
    return download(
        praat_zip(records(), [attempt]),
        _file_name(child_of(attempt.child), "praat", when, word, ending="zip"),
    )
