"""The notes of one day's live sessions, one for each child."""

from datetime import date

from flask import Blueprint, request

from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.pages.common import page, records
from roarbit.clinic.review.goals import Standing
from roarbit.practice.progress.history import PlanHistory

pages = Blueprint("notes", __name__)


@pages.get("/notes")
def show() -> str:
    days = records().tallies.live_days()
    day = request.args.get("day", days[-1] if days else date.today(), date.fromisoformat)
    children = {child.id: child for child in records().children.all()}
    notes = []
    for child_id, session in records().tallies.live_sessions(day):
        child = children[child_id]
        attempts = records().log.of_session(child, session)
        standings = [
            Standing(term, records().tallies.towards(child, term, day))
            for term in PlanHistory(records().children.plans(child)).terms_at(attempts[0].at_ms)
        ]
        notes.append((child, attempts[0], session_note(records(), child, attempts), standings))
    return page(
        "notes.html",
        day=day,
        notes=notes,
        earlier=max((each for each in days if each < day), default=None),
        later=min((each for each in days if each > day), default=None),
    )
