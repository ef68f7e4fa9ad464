"""The SLP's own data for one child: entering, correcting and removing it."""

from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec import ValidationError, convert
from msgspec.structs import replace

from roarbit.clinic.pages.changes import changes_of, check_fresh, undoable, version_of
from roarbit.clinic.pages.common import (
    child_of,
    go,
    goal_of,
    is_new_form,
    notify,
    page,
    page_number,
    records,
    typed_text,
    whole_number,
)
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.wording import entry_sentence
from roarbit.errors import UserError
from roarbit.practice import Goal, Level, Support
from roarbit.practice.progress.counting import is_within
from roarbit.practice.progress.period import Period
from roarbit.records import Child
from roarbit.records.storage.database import new_id
from roarbit.records.tables.clinical import Entry, EntrySource

pages = Blueprint("entries", __name__)

LEVELS = {level: level.label for level in Level if level != Level.LISTENING}
_ENTRIES_A_PAGE = 40


def typed_work(child: Child) -> tuple[Goal, EntrySource]:
    """The form's goal, at the level and with the support that it names, and the kind of activity."""
    form = request.form
    try:
        level, support, source = convert(
            [form.get(name) for name in ("level", "support", "source")], tuple[Level, Support, EntrySource]
        )
    except ValidationError as error:
        raise UserError("Choose the level, the support and the kind of activity.") from error
    return replace(goal_of(child, form.get("goal", "")), level=level, support=support), source


def _typed_counts() -> tuple[int, int]:
    return whole_number("good", "The number correct"), whole_number("trials", "The number of trials")


@pages.get("/children/<child_id>/data")
def show(child_id: str) -> str:
    child = child_of(child_id)
    entries = sorted(records().clinical.entries.of(child).items(), key=lambda each: each[1].day, reverse=True)
    number = page_number(last := -(-len(entries) // _ENTRIES_A_PAGE))
    shown = entries[(number - 1) * _ENTRIES_A_PAGE : number * _ENTRIES_A_PAGE]
    return page(
        "entries.html",
        child=child,
        goals=records().children.plan(child).working_goals,
        levels=LEVELS,
        entries=[(key, entry, version_of(entry)) for key, entry in shown],
        paging=(number, last),
        screenings=sorted(records().clinical.screenings.of(child).items(), key=lambda each: each[1].day),
        changes=changes_of(child.id, "entry", "screening"),
    )


@pages.post("/children/<child_id>/data")
def add(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    day = Period.typed(request.form.get("day"), None).first
    if not date(2000, 1, 1) <= day <= date.today():
        raise UserError("Give the day on which it was done, which is today at the latest.")
    entry = Entry(day, *typed_work(child), *_typed_counts(), typed_text("activity"))
    with undoable(), records().changes.recording(f"Entered {entry_sentence(entry)}.", "entry", [child.id]):
        if is_new_form():
            records().clinical.entries.put(child, new_id(), entry)
    fits = is_within(entry.work, goal_of(child, entry.work.key))
    aside = (
        "" if fits else " It is easier than the goal asks, so it is in the notes and not on the goal's chart."
    )
    notify(f"Saved for {long_day(day)}. {entry_sentence(entry)}.{aside}")
    return go("entries.show", child_id=child.id)


@pages.post("/children/<child_id>/data/<key>")
def change(child_id: str, key: str) -> ResponseReturnValue:
    with undoable():
        child = child_of(child_id)
        if not (old := records().clinical.entries.of(child).get(key)):
            raise UserError("That has been removed already. Reload the page.")
        new = None
        if "remove" not in request.form:
            good, trials = _typed_counts()
            new = Entry(old.day, old.work, old.source, good, trials, old.activity)
        check_fresh(old, is_typed=new is not None)
        what = f"{'Corrected' if new else 'Removed'} {long_day(old.day)}. {entry_sentence(new or old)}."
        with records().changes.recording(what, "entry", [child.id]):
            records().clinical.entries.put(child, key, new)
    notify(what)
    return go("entries.show", child_id=child.id)
