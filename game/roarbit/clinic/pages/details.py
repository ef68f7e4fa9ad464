"""Adding a child, and their details: editing, joining two records and erasing."""

from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import child_of, go, notify, page, records, whole_number
from roarbit.errors import UserError
from roarbit.records import Child, erasing
from roarbit.records.names import listed, name_key
from roarbit.records.storage.database import damaged_copies
from roarbit.records.tables.joins import CHOICES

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
        joins=records().joins.of(child),
        lists=erasing.lists_of(records(), child),
        missing=records().deliveries.missing(child),
        damaged=damaged_copies(records().database.folder),
    )


@pages.post("/children/<child_id>/details")
def save(child_id: str) -> ResponseReturnValue:
    child = records().children.update(child_of(child_id), **_typed_profile())
    notify("Saved. All but the name goes home with the next plan.")
    return go("details.show", child_id=child.id)


class _Side(NamedTuple):
    """One of two records that are about to be joined."""

    child: Child
    extent: tuple[int, str | None, str | None]
    values: dict[str, object]
    """The name and each of `CHOICES`; None for what was never set."""
    list_names: list[str]


def _side(child: Child) -> _Side:
    plan = records().children.plan(child)
    return _Side(
        child,
        records().log.extent(child),
        {
            "name": child.name,
            "age": child.profile.age,
            "gfta_retest": child.profile.gfta_retest,
            "rhotic": child.profile.rhotic,
            "plan": plan if records().children.plans(child) else None,
        },
        list(records().lists.names_of(plan.lists).values()),
    )


def _other() -> Child:
    if other := records().children.get(request.values.get("other", "")):
        return other
    raise UserError("Choose the other record of this child.")


@pages.get("/children/<child_id>/join")
def compare(child_id: str) -> ResponseReturnValue:
    child, other = child_of(child_id), _other()
    if child == other:
        return go("details.show", child_id=child.id)
    return page("join.html", child=child, sides=(_side(child), _side(other)))


@pages.post("/children/<child_id>/join")
def join(child_id: str) -> ResponseReturnValue:
    child, other = child_of(child_id), _other()
    if child == other:  # the form was sent twice
        return go("details.show", child_id=child.id)
    kept, dropped = (other, child) if request.form.get("name") == other.id else (child, other)
    from_dropped = [each for each in CHOICES if request.form.get(each) == dropped.id]
    joined = records().joins.join(kept, dropped, from_dropped)
    notify(
        f"{child.label} and {other.label} are now one record, {joined.label}. "
        "Files from either computer will land here."
    )
    return go("details.show", child_id=joined.id)


@pages.post("/children/<child_id>/undo-join")
def undo_join(child_id: str) -> ResponseReturnValue:
    parts = records().joins.undo(child_of(child_id), request.form.getlist("id"))
    notify(
        f"{listed([each.label for each in parts])} are two records again, each with its own tries. "
        "Check their plans. If a file went home while they were joined, send a new one to undo it there too."
        if len(parts) > 1
        else "That join is undone, but another still holds the two records together."
    )
    return go("details.show", child_id=child_id)


@pages.post("/children/<child_id>/delete")
def delete(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    if name_key(request.form.get("name", "")) != name_key(child.name):
        raise UserError(f'Nothing was deleted. To delete this child, type "{child.name}".')
    offered, ticked = erasing.lists_of(records(), child), request.form.getlist("lists")
    erasing.erase_child(records(), child, [each.id for each in offered if each.id in ticked])
    gone, kept = (
        [f'"{each.name}"' for each in offered if (each.id in ticked) is goes] for goes in (True, False)
    )
    notify(
        f"{child.label} and every recording of theirs have been erased from this computer."
        + (f" Word lists erased too: {listed(gone)}." if gone else "")
        + (f" Word lists kept: {listed(kept)}." if kept else "")
    )
    return go("children.index")
