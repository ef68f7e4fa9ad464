"""The progress note, and the downloads."""

from datetime import date

from flask import Blueprint, Response, abort, request

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.outputs.praat import praat_zip
from roarbit.clinic.outputs.report import report, suggested_clips
from roarbit.clinic.outputs.spreadsheet import attempts_csv
from roarbit.clinic.pages.common import child_of, child_sound, download, page, records
from roarbit.clinic.pages.tries import attempt_of
from roarbit.clinic.review.progress import Review, reviews_of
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


def _reviews(child: Child) -> list[Review]:
    """Of the page's sound, or of every one."""
    if "every" in request.values:
        return reviews_of(records(), child, _period(), date.today())
    return [Review(records(), child, child_sound(child)[0], _period(), date.today())]


def _file_name(child: Child, *parts: str, ending: str) -> str:
    return "-".join(["roarbit", file_safe(child.label) or child.id[:4], *parts]) + f".{ending}"


def _named_for(reviews: list[Review], what: str, ending: str) -> str:
    """An open end of the period is named by the first day of practice, or by today."""
    period, days = reviews[0].period, sorted(day for review in reviews for day in review.days_played)
    last = period.last if period.last < date.max else max([date.today(), period.first, *days[-1:]])
    first = period.first if period.first > date.min else min([last, *days[:1]])
    sounds = (review.sound for review in reviews)
    return _file_name(reviews[0].child, *sounds, what, f"{first}-to-{last}", ending=ending)


@pages.get("/children/<child_id>/report")
def show(child_id: str) -> str:
    child = child_of(child_id)
    sound, sounds = child_sound(child)
    try:
        reviews = _reviews(child)
        note = "\n\n".join(map(progress_note, reviews))
        shown = {"note": note, "clips": suggested_clips(records(), reviews), "problem": ""}
    except PeriodError as error:
        shown = {"note": "", "clips": [], "problem": str(error)}
    return page(
        "outputs.html",
        child=child,
        ends=_typed_ends(),
        every="every" in request.values,
        is_silent=bool(request.values.get("silent")),
        starts={weeks: _weeks_back(weeks) for weeks in (1, _USUAL_WEEKS, 12)},
        sound=sound,
        sounds=sounds,
        **shown,
    )


@pages.post("/children/<child_id>/report")
def report_file(child_id: str) -> Response:
    reviews = _reviews(child_of(child_id))
    in_period = {attempt.id: attempt for review in reviews for attempt in review.attempts}
    chosen = [in_period[id_] for id_ in request.form.getlist("clips") if id_ in in_period]
    name, html = _named_for(reviews, "report", "html"), report(records(), reviews, chosen)
    return download(html.encode(), name, f"{name} is in your downloads. Open it to print it.")


@pages.route("/children/<child_id>/attempts.csv", methods=["GET", "POST"])
def spreadsheet(child_id: str) -> Response:
    reviews = _reviews(child_of(child_id))
    return download(attempts_csv(records(), reviews), _named_for(reviews, "tries", "csv"))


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
