"""Counting a group's trials in any activity. Each tap is saved as it comes."""

from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.changes import version_of
from roarbit.clinic.pages.common import child_of, go, page, records, typed_text
from roarbit.clinic.pages.entries import LEVELS, typed_work
from roarbit.errors import UserError
from roarbit.practice import Level
from roarbit.records.tables.clinical import Entry, EntrySource
from roarbit.records.tables.groups import name_for

pages = Blueprint("tally", __name__)

_TAPS = {"right": (1, 1), "wrong": (0, 1), "undo right": (-1, -1), "undo wrong": (0, -1), "look": (0, 0)}
"""What each tap adds to the number correct, and to the number of trials."""


@pages.get("/tally")
def show() -> str:
    children = {child.id: child for child in records().children.active()}
    chosen = [children[id_] for id_ in dict.fromkeys(request.args.getlist("child")) if id_ in children]
    rows = []
    for child in chosen:
        entries = sorted(records().clinical.entries.of(child).values(), key=lambda each: each.day)
        # Each goal begins at the level and with the support of its latest entry from a session.
        last = {each.work.key: each.work for each in entries if each.source is EntrySource.SESSION}
        for goal in records().children.plan(child).working_goals:
            work = last.get(goal.key, goal)
            rows.append((child, goal, work.level or Level.WORD, work.support))
    groups = {
        group.name: members
        for group in records().groups.all()
        if (members := [each.id for each in group.children if each.id in children])
    }
    return page(
        "tally.html", children=children.values(), chosen=chosen, groups=groups, rows=rows, levels=LEVELS
    )


@pages.post("/tally")
def save_group() -> ResponseReturnValue:
    chosen = [child_of(id_) for id_ in request.form.getlist("child")]
    with records().database.transaction():
        if not any(set(group.children) == set(chosen) for group in records().groups.all()):
            records().groups.save(name_for(chosen), chosen)
    return go("tally.show", child=[child.id for child in chosen])


@pages.post("/children/<child_id>/tally")
def tap(child_id: str) -> ResponseReturnValue:
    """Adds one tap to the stored entry, so that two tabs lose none of each other's taps."""
    if request.form.get("tap") not in _TAPS:
        raise UserError("That is not a tally mark.")
    more_good, more_trials = _TAPS[request.form["tap"]]
    with records().database.transaction():
        child, today, entries = child_of(child_id), date.today(), records().clinical.entries
        work, source = typed_work(child)
        key = version_of([today, work.key, work.level, work.support, source])
        old = entries.of(child).get(key)
        good, trials = (old.good + more_good, old.trials + more_trials) if old else (more_good, more_trials)
        if not 0 <= good <= trials:
            raise UserError("That mark has been taken back already.")
        if more_trials:
            activity = typed_text("activity") or (old.activity if old else "")
            entries.put(child, key, Entry(today, work, source, good, trials, activity) if trials else None)
    return {"good": good, "trials": trials}
