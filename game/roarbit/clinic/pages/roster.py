"""Setting up many children: a roster from a spreadsheet, and one child's goals for others."""

from collections.abc import Iterable
from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from roarbit.clinic.pages.changes import undoable
from roarbit.clinic.pages.common import (
    allow_upload,
    child_of,
    go,
    goal_of,
    is_new_form,
    notify,
    page,
    part,
    records,
    uploaded,
    whole_number,
)
from roarbit.clinic.review.wording import goal_target
from roarbit.clinic.roster import LIMITS, read_roster, targets_in
from roarbit.errors import UserError
from roarbit.phrasing import count_of, listed
from roarbit.practice import Goal, Level
from roarbit.practice.patterns import patterns
from roarbit.practice.plan import MOST_GOALS
from roarbit.practice.selection.syllabus import is_covered_by_dialect
from roarbit.records import Child
from roarbit.records.names import name_key
from roarbit.records.storage.database import new_id
from roarbit.tables import SUFFIXES, tables_of_bytes, tables_of_text

pages = Blueprint("roster", __name__)


def add_goals(child: Child, goals: Iterable[Goal]) -> None:
    """Adds goals to those that the SLP has written. One that is there already is passed over."""
    plan = records().children.plan(child)
    has_a_choice = bool(records().children.plans(child)) and plan.working_goals[0] not in plan.goals
    had = {goal.criterion for goal in plan.goals}
    added = [replace(goal, id=new_id()) for goal in goals if goal.criterion not in had]
    if covered := [
        each for goal in added for each in goal.parts if is_covered_by_dialect(each, child.profile)
    ]:
        raise UserError(
            f"Nothing was saved: {child.label}'s dialect has its own form of {goal_target(covered[0])}."
        )
    if len(every := (*plan.goals, *added)) > MOST_GOALS:
        raise UserError(f"Nothing was saved: {child.label} would have more than {MOST_GOALS} goals.")
    if added:
        records().children.set_plan(
            child, replace(plan, goals=every) if has_a_choice else plan.with_goals(every)
        )


def _goal_for(target: str) -> Goal:
    if target in patterns():
        sound, *others = patterns()[target].parts
        return Goal(sound, level=Level.WORD, pattern=target, others=tuple(others))
    return Goal(target, level=Level.WORD)


@pages.get("/roster")
def show() -> str:
    return page("roster.html", limits=LIMITS, suffixes=SUFFIXES)


@pages.post("/roster/read")
def read() -> ResponseReturnValue:
    allow_upload(LIMITS.megabytes * 10**6, LIMITS.what)
    data = uploaded("file")
    tables = tables_of_bytes(data, LIMITS) if data else tables_of_text(request.form.get("rows", ""), LIMITS)
    names, rows = {name_key(child.name) for child in records().children.all()}, []
    for pupil in read_roster(tables, date.today()):
        rows.append((pupil, name_key(pupil.name) in names))
        names.add(name_key(pupil.name))
    labels = {key: each.label for key, each in patterns().items()}
    return {"html": part("parts/roster.html", rows=rows, labels=labels)}


@pages.post("/roster")
def add() -> ResponseReturnValue:
    form, added = request.form, 0
    if not (chosen := form.getlist("row")):
        raise UserError("Choose at least one child.")
    with records().database.transaction():
        for row in chosen if is_new_form() else ():
            name = form.get(f"name-{row}", "")
            targets, others = targets_in(form.get(f"sounds-{row}", ""))
            if others:
                raise UserError(
                    f'Nothing was saved: "{others[0][:40]}", for {name[:80]}, is no sound or pattern.'
                )
            age = whole_number(f"age-{row}", f"{name[:80]}'s age") if form.get(f"age-{row}") else None
            add_goals(records().children.add(name, age), map(_goal_for, targets))
            added += 1
    records().pin.set_place(is_at_clinic=True, unless_said=True)
    notify(
        f"{count_of(added, 'child', 'children')} added."
        if added
        else "Those children have been added already."
    )
    return go("children.index")


@pages.post("/children/<child_id>/plan/copy")
def copy_goals(child_id: str) -> ResponseReturnValue:
    source, form = child_of(child_id), request.form
    goals = [replace(goal_of(source, key), baseline=None) for key in form.getlist("goal")]
    goals = [replace(goal, due=None) if goal.due and goal.due < date.today() else goal for goal in goals]
    children = [child_of(id_) for id_ in form.getlist("child")]
    if not (goals and children):
        raise UserError("Choose at least one goal and one child.")
    what = f"Copied {count_of(len(goals), 'goal')} to {count_of(len(children), 'child', 'children')}."
    with undoable(), records().changes.recording(what, "plan", [child.id for child in children]):
        for child in children:
            add_goals(child, goals)
    notify(f"Copied to {listed([child.label for child in children])}, without the baseline.")
    return go("plans.show", child_id=source.id)
