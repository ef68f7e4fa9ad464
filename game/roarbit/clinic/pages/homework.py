"""A homework sheet from a child's own plan, with the parent's part in their language."""

from datetime import date

from flask import Blueprint, abort, request

from roarbit.clinic.pages.common import child_of, page, records
from roarbit.clinic.pages.printing import spelling
from roarbit.practice.content.word_data import word_data
from roarbit.practice.selection.homework import exercises
from roarbit.records.tables.clinical import EntrySource

pages = Blueprint("homework", __name__)


@pages.get("/children/<child_id>/homework")
def show(child_id: str) -> str:
    child, language = child_of(child_id), request.args.get("language", "en")
    plan, attempts = records().children.plan(child), records().log.attempts(child)
    played = attempts[-1].time.date() if attempts else date.min
    entries = sorted(records().clinical.entries.of(child).values(), key=lambda each: each.day)
    levels = {
        each.work.key: each.work.level
        for each in entries
        if each.source is EntrySource.SESSION and each.day >= played
    }
    return page(
        "homework.html",
        child=child,
        language=language,
        says=word_data("homework").get(language) or abort(404),
        languages={code: each["name"] for code, each in word_data("homework").items()},
        exercises=exercises(
            child.profile, plan, attempts, records().lists.of_plan(plan), levels, date.today()
        ),
        spelling=spelling,
    )
