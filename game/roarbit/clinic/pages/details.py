"""Adding a child, and their details: editing, joining two records and erasing."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import child_of, go, notify, page, records, whole_number
from roarbit.errors import UserError
from roarbit.records import Child
from roarbit.records.names import name_key
from roarbit.records.storage import backup
from roarbit.records.storage.database import kept_aside

pages = Blueprint("details", __name__)


def _typed_profile() -> dict:
    return {
        "name": request.form.get("name", ""),
        "age": whole_number("age", "The age") if request.form.get("age") else None,
        "gfta_retest": "gfta_retest" in request.form,
        "rhotic": "rhotic" in request.form,
    }


@pages.post("/children")
def add() -> ResponseReturnValue:
    child = records().children.add(**_typed_profile())
    notify(f"{child.label} has been added. Set a plan, and send it home.")
    return go("plans.show", child_id=child.id)


def namesakes(child: Child) -> list[Child]:
    """Records that may be the same child, made on another computer. The SLP has not yet told them apart."""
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
        damaged=kept_aside(records().database.folder),
    )


@pages.post("/children/<child_id>/details")
def save(child_id: str) -> ResponseReturnValue:
    child = records().children.update(child_of(child_id), **_typed_profile())
    notify("Saved. It goes home with the next plan.")
    return go("details.show", child_id=child.id)


@pages.post("/children/<child_id>/join")
def join(child_id: str) -> ResponseReturnValue:
    child, other = child_of(child_id), records().children.get(request.form.get("other", ""))
    if other is None:
        raise UserError("Choose the other record of this child.")
    records().children.join(child.id, other.id)
    notify("The two records are now one. Files from either computer will land here.")
    return go("children.progress", child_id=child.id)


@pages.post("/children/<child_id>/delete")
def delete(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    if name_key(request.form.get("name", "")) != name_key(child.name):
        raise UserError(f'Nothing was deleted. To delete this child, type "{child.name}".')
    backup.delete_child(records(), child)
    notify(f"{child.label} and every recording of theirs have been erased from this computer.")
    return go("children.index")
