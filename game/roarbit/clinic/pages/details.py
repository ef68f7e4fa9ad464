"""Adding a child, editing their details, and erasing them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.changes import changes_of, check_fresh, undoable, version_of
from roarbit.clinic.pages.common import child_of, go, notify, page, records, whole_number
from roarbit.clinic.pages.homes import home_values
from roarbit.clinic.review.wording import goal_target
from roarbit.errors import UserError
from roarbit.phrasing import listed
from roarbit.practice.selection.syllabus import is_covered_by_dialect
from roarbit.records import Child, erasing
from roarbit.records.exchange import transfer
from roarbit.records.names import name_key
from roarbit.records.storage.database import damaged_copies

pages = Blueprint("details", __name__)


def _typed_profile() -> dict:
    return {
        "name": request.form.get("name", ""),
        "age": whole_number("age", "The age") if request.form.get("age") else None,
        "gfta_retest": "gfta_retest" in request.form,
        "rhotic": "rhotic" in request.form,
        "dialect": request.form.getlist("dialect"),
    }


@pages.post("/children")
def add() -> ResponseReturnValue:
    child = records().children.add(**_typed_profile())
    records().pin.set_place(is_at_clinic=True, unless_said=True)
    notify(f"{child.label} has been added. Write their goals here, or start with the screener under My data.")
    return go("plans.show", child_id=child.id)


def namesakes(child: Child) -> list[Child]:
    """Other records of the same name. Each may be this child's, made on another computer."""
    others = (each for each in records().children.all() if each.id != child.id)
    return [other for other in others if name_key(other.name) == name_key(child.name)]


@pages.get("/children/<child_id>/details")
def show(child_id: str) -> str:
    child = child_of(child_id)
    return page(
        "details.html",
        child=child,
        others=[other for other in records().children.all() if other.id != child.id],
        namesakes=namesakes(child),
        joins=records().joins.of(child),
        version=version_of([child.name, child.profile]),
        changes=changes_of(child.id, "profile", "join", "archived"),
        is_archived=child.id in records().children.archived(),
        lists=erasing.lists_of(records(), child),
        missing=records().deliveries.missing(child),
        damaged=damaged_copies(records().database.folder),
        **home_values(child),
    )


@pages.post("/children/<child_id>/details")
def save(child_id: str) -> ResponseReturnValue:
    with undoable(), records().changes.recording("Changed the details.", "profile", [child_id]):
        child = child_of(child_id)
        check_fresh([child.name, child.profile])
        child = records().children.update(child, **_typed_profile())
    stays = "the name" if transfer.homes_of(records(), child) == [child.id] else "the name and the age"
    parts = records().children.plan(child).parts
    covered = [goal_target(part) for part in parts if is_covered_by_dialect(part, child.profile)]
    warning = f" The dialect has its own form of {listed(covered)}, so change that goal." if covered else ""
    notify(f"Saved. All but {stays} goes home with the next plan.{warning}")
    return go("details.show", child_id=child.id)


@pages.post("/children/<child_id>/archive")
def archive(child_id: str) -> ResponseReturnValue:
    is_leaving = "back" not in request.form
    what = "Archived." if is_leaving else "Brought back from the archive."
    with undoable(), records().changes.recording(what, "archived", [child_id]):
        records().children.archive(child := child_of(child_id), is_leaving)
    notify(f"{child.label} is {'archived. Every record is kept' if is_leaving else 'on the caseload again'}.")
    return go("children.index")


@pages.post("/children/<child_id>/delete")
def delete(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    if name_key(request.form.get("name", "")) != name_key(child.name):
        raise UserError(f'Nothing was deleted. To delete this child, type "{child.name}".')
    offered, ticked = erasing.lists_of(records(), child), request.form.getlist("lists")
    left = erasing.erase_child(records(), child, [each.id for each in offered if each.id in ticked])
    gone, kept = (
        [f'"{each.name}"' for each in offered if (each.id in ticked) is goes] for goes in (True, False)
    )
    notify(
        f"{child.label} and every recording of theirs have been erased from this computer."
        + (f" Word lists erased too: {listed(gone)}." if gone else "")
        + (f" Word lists kept: {listed(kept)}." if kept else "")
        + (
            " Their plan is still in the shared folder, and goes as soon as that can be reached."
            if left
            else ""
        )
    )
    return go("children.index")
