"""The progress note, and the downloads."""

from datetime import date

from flask import Blueprint, Response, abort, request

from roarbit.clinic.outputs.note import progress_note
from roarbit.clinic.outputs.praat import praat_zip
from roarbit.clinic.outputs.report import Report, report_html, suggested_clips
from roarbit.clinic.outputs.spreadsheet import attempts_csv
from roarbit.clinic.pages.common import child_of, child_sound, download, page, records
from roarbit.clinic.pages.reports import period_values, save_comments, typed_period
from roarbit.clinic.pages.tries import attempt_of
from roarbit.clinic.review.progress import Review, reviews_of
from roarbit.practice.progress.counting import is_spoken
from roarbit.practice.progress.period import PeriodError
from roarbit.records import Child
from roarbit.records.names import file_safe

pages = Blueprint("outputs", __name__)


def _reviews(child: Child) -> list[Review]:
    """A review of the page's sound, or one of each sound if the request asks for "every"."""
    if "every" in request.values:
        return reviews_of(records(), child, typed_period(), date.today())
    return [Review(records(), child, child_sound(child)[0], typed_period(), date.today())]


def _file_name(child: Child, *parts: str, ending: str) -> str:
    return "-".join(["roarbit", file_safe(child.label) or child.id[:4], *parts]) + f".{ending}"


def _named_for(reviews: list[Review], what: str, ending: str) -> str:
    """A file name with the period in it. An open start is the first day of practice; an open end, today."""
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
        period, today = typed_period(), date.today()
        note = "\n\n".join(map(progress_note, _reviews(child)))
        clips = suggested_clips(records(), reviews_of(records(), child, period, today))
        shown = {
            "note": note,
            "clips": clips,
            "report": Report(records(), child, period, today),
            "problem": "",
        }
    except PeriodError as error:
        shown = {"note": "", "clips": [], "report": None, "problem": str(error)}
    return page(
        "outputs.html",
        child=child,
        every="every" in request.values,
        sound=sound,
        sounds=sounds,
        **period_values(),
        **shown,
    )


@pages.post("/children/<child_id>/report")
def report_file(child_id: str) -> Response:
    child, period = child_of(child_id), typed_period()
    save_comments([child], period)
    ticked = filter(None, map(records().log.get, request.form.getlist("clips")))
    chosen = [each for each in ticked if each.child == child.id and each.time.date() in period]
    report = Report(records(), child, period, date.today())
    name = _file_name(child, "report", f"{report.covered.first}-to-{report.covered.last}", ending="html")
    html = report_html(records(), report, chosen)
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
