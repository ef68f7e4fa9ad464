"""The whole caseload's progress reports: the SLP's comments, and printing them all at once."""

from collections.abc import Iterable
from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.outputs.report import Report, comment_on
from roarbit.clinic.pages.common import OverridableError, go, page, records, typed_text
from roarbit.errors import UserError
from roarbit.practice.progress.period import Period, PeriodError
from roarbit.records import Child
from roarbit.records.tables.clinical import LONGEST_COMMENT, Comment, check_length

pages = Blueprint("reports", __name__)

_WEEKS, _USUAL_WEEKS = (1, 4, 9, 12), 4


def _weeks_back(weeks: int) -> str:
    return Period.ending(date.today(), 7 * weeks).first.isoformat()


def _typed_ends() -> dict[str, str]:
    return {"from": request.values.get("from", _weeks_back(_USUAL_WEEKS)), "to": request.values.get("to", "")}


def typed_period() -> Period:
    return Period.typed(*_typed_ends().values())


def period_values() -> dict[str, object]:
    """The template values for `parts/period.html` and `parts/comments.html`."""
    starts = {weeks: _weeks_back(weeks) for weeks in _WEEKS}
    return {"ends": _typed_ends(), "starts": starts, "longest_comment": LONGEST_COMMENT}


def _save_comment(child: Child, goal_key: str, field: str, period: Period) -> None:
    """Saves it only if it was changed on this page, and asks before overwriting another tab's."""
    text = check_length(typed_text(field), f"A comment for {child.label}", LONGEST_COMMENT)
    if text == (was := typed_text(f"was-{field}")):
        return
    now = comment_on(records().clinical.comments.of(child), goal_key, period)
    if now not in (was, text) and "overwrite" not in request.form:
        raise OverridableError(
            f'Nothing was saved: another tab has changed a comment for {child.label} to "{now}". '
            "What you typed is still here.",
            "Save mine over it",
            overwrite="yes",
        )
    day = max(min(period.last, date.today()), period.first)
    records().clinical.comments.put(child, f"{goal_key}/{day}", Comment(day, text))


def save_comments(children: Iterable[Child], period: Period) -> None:
    with records().database.transaction():
        for child in children:
            for field in request.form:
                if (goal := field.removeprefix(f"comment-{child.id}-")) != field and len(goal) <= 64:
                    _save_comment(child, goal, field, period)


def _reports(children: Iterable[Child]) -> list[Report]:
    return [Report(records(), child, typed_period(), date.today()) for child in children]


@pages.get("/reports")
def show() -> str:
    try:
        begun = (
            each
            for each in records().children.active()
            if records().children.plans(each) or records().tallies.played(each)
        )
        reports, problem = _reports(begun), ""
    except PeriodError as error:
        reports, problem = [], str(error)
    return page("reports.html", reports=reports, problem=problem, **period_values())


@pages.post("/reports")
def save() -> ResponseReturnValue:
    save_comments(records().children.all(), typed_period())
    if not (chosen := request.form.getlist("child")):
        raise UserError("Your comments are saved. Choose at least one child to print.")
    return go("reports.printed", child=chosen, **_typed_ends())


@pages.get("/reports/print")
def printed() -> str:
    chosen = request.args.getlist("child")
    reports = _reports(child for child in records().children.all() if child.id in chosen)
    return page("reports_printed.html", reports=reports, ends=_typed_ends())
