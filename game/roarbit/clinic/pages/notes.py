"""The notes of one day's sessions, which the SLP can edit."""

from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.outputs.day_notes import notes_of
from roarbit.clinic.pages.changes import check_fresh, undoable, version_of
from roarbit.clinic.pages.common import child_of, go, notify, page, records, typed_text
from roarbit.clinic.review.goals import GoalEvidence, Standing
from roarbit.errors import UserError
from roarbit.practice.progress.history import PlanHistory
from roarbit.practice.progress.period import Period
from roarbit.records.tables.clinical import LONGEST_NOTE, Note, check_length

pages = Blueprint("notes", __name__)


@pages.get("/notes")
def show() -> str:
    written = records().clinical.days_written()
    days = sorted({*records().tallies.live_days(), *(day for _, day in written)})
    day = request.args.get("day", days[-1] if days else date.today(), date.fromisoformat)
    live = (child for child, _ in records().tallies.live_sessions(day))
    children = {child.id: child for child in records().children.all()}
    notes = []
    for child in map(
        children.__getitem__, dict.fromkeys([*live, *(id_ for id_, on in written if on == day)])
    ):
        terms = PlanHistory(records().children.plans(child)).terms_in(Period(day, day))
        evidence = GoalEvidence(records(), child, day)
        standings = [Standing(term, evidence) for term in terms if term.days.last > day]
        notes += [(child, note, version_of(note.edit), standings) for note in notes_of(records(), child, day)]
    return page(
        "notes.html",
        day=day,
        notes=notes,
        longest=LONGEST_NOTE,
        earlier=max((each for each in days if each < day), default=None),
        later=min((each for each in days if each > day), default=None),
    )


@pages.post("/children/<child_id>/notes/<day>/<int:number>")
def save(child_id: str, day: str, number: int) -> ResponseReturnValue:
    key, text = f"{day}/{number}", check_length(typed_text("text"), "A note", LONGEST_NOTE)
    with undoable(), records().changes.recording("Edited a note.", "note", [child_id]):
        child = child_of(child_id)
        found = [each for each in notes_of(records(), child, Period.typed(day, day).first) if each.key == key]
        if not found:
            raise UserError(
                "The data of that note have been removed. Copy what you typed, and reload the page."
            )
        check_fresh(found[0].edit)
        is_edited = "afresh" not in request.form and text not in ("", found[0].made)
        records().clinical.notes.put(
            child, key, Note(text, request.form["made_from"][:64]) if is_edited else None
        )
    notify(f"{child.label}'s note is {'saved' if is_edited else 'as Roarbit writes it'}.")
    return go("notes.show", day=day)
