"""The notes of one day's live sessions, one for each child."""

from datetime import date

from flask import Blueprint, request

from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.pages.common import page, records

pages = Blueprint("notes", __name__)


@pages.get("/notes")
def show() -> str:
    days = records().tallies.live_days()
    day = request.args.get("day", days[-1] if days else date.today(), date.fromisoformat)
    children = {child.id: child for child in records().children.all()}
    notes = []
    for child_id, session in records().tallies.live_sessions(day):
        attempts = records().log.of_session(children[child_id], session)
        notes.append((children[child_id], attempts[0], session_note(records(), children[child_id], attempts)))
    return page(
        "notes.html",
        day=day,
        notes=notes,
        earlier=max((each for each in days if each < day), default=None),
        later=min((each for each in days if each > day), default=None),
    )
