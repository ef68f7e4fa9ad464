"""Joining two records of one child, and parting them again."""

from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.changes import check_fresh, undoable, version_of
from roarbit.clinic.pages.common import child_of, go, notify, page, records
from roarbit.clinic.pages.homes import FamilyHome, homes
from roarbit.errors import UserError
from roarbit.phrasing import listed
from roarbit.practice import Plan
from roarbit.records import Child
from roarbit.records.tables.joins import CHOICES
from roarbit.records.tables.pin import FROM_ELSEWHERE

pages = Blueprint("joining", __name__)


class _Side(NamedTuple):
    """One of two records that are about to be joined."""

    child: Child
    homes: list[FamilyHome]
    """Empty for a record that was added here, and has never gone home."""
    extent: tuple[int, str | None, str | None]
    plan: Plan | None
    list_names: list[str]

    @property
    def values(self) -> dict[str, object]:
        """The name and each of `CHOICES`; None for what was never set."""
        profile = self.child.profile
        flags = {
            "gfta_retest": profile.gfta_retest,
            "rhotic": profile.rhotic,
            "dialect": profile.dialect or None,
        }
        return {"name": self.child.name, "age": profile.age, **flags, "plan": self.plan}

    @property
    def is_from_home(self) -> bool:
        """Whether the record has come from a home. Having been sent to one is not enough."""
        return any(home.heard for home in self.homes) or bool(
            records().children.state(self.child, FROM_ELSEWHERE)
        )

    @property
    def has_goals(self) -> bool:
        """Only an SLP writes goals. A family's set-up has just a sound."""
        return bool(self.plan and self.plan.goals)


def _side(child: Child) -> _Side:
    plan = records().children.plan(child)
    return _Side(
        child,
        homes(child) if records().joins.homes(child) else [],
        records().log.extent(child),
        plan if records().children.plans(child) else None,
        list(records().lists.names_of(plan.lists).values()),
    )


def _suggested(sides: list[_Side]) -> dict[str, _Side]:
    """The side to suggest for each field: the SLP's own record, wherever that has a value."""
    return {
        field: max(
            sides, key=lambda side: (side.values[field] is not None, side.has_goals, not side.is_from_home)
        )
        for field in ("name", *CHOICES)
    }


def _shown(sides: list[_Side]) -> object:
    return [(side.child.id, side.values, [home.id for home in side.homes]) for side in sides]


def _other() -> Child:
    if other := records().children.get(request.values.get("other", "")):
        return other
    raise UserError("Choose the other record of this child.")


@pages.get("/children/<child_id>/join")
def compare(child_id: str) -> ResponseReturnValue:
    child, other = child_of(child_id), _other()
    if child == other:
        return go("details.show", child_id=child.id)
    sides = [_side(child), _side(other)]
    return page("join.html", sides=sides, suggested=_suggested(sides), version=version_of(_shown(sides)))


@pages.post("/children/<child_id>/join")
def join(child_id: str) -> ResponseReturnValue:
    with undoable():
        child, other = child_of(child_id), _other()
        if child == other:  # the form was sent twice
            return go("details.show", child_id=child.id)
        check_fresh(_shown(sides := [_side(child), _side(other)]), is_typed=False)
        chosen = {field: request.form.get(field, side.child.id) for field, side in _suggested(sides).items()}
        kept, dropped = (other, child) if chosen["name"] == other.id else (child, other)
        what = f"Joined {child.label} and {other.label}."
        with records().changes.recording(what, "join", [kept.id, dropped.id]):
            from_dropped = [each for each in CHOICES if chosen[each] == dropped.id]
            joined = records().joins.join(
                kept, dropped, from_dropped, both_homes="both_homes" in request.form
            )
    is_held = records().joins.records_of(joined).is_held
    notify(
        f"{child.label} and {other.label} are now one record, {joined.label}. "
        + ("Each home keeps its own plan until you say that both are this child's." if is_held else "")
    )
    return go("details.show", child_id=joined.id)


@pages.post("/children/<child_id>/share")
def share(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    with undoable(), records().changes.recording("Let the plan go to every home.", "join", [child.id]):
        check_fresh(records().joins.homes(child), is_typed=False)
        records().joins.share_with_every_home(child)
    notify(f"{child.label}'s plan now goes to every home.")
    return go("details.show", child_id=child.id)


@pages.post("/children/<child_id>/undo-join")
def undo_join(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    with (
        undoable(),
        records().changes.recording("Parted two records.", "join", records().children.ids(child)),
    ):
        parts = records().joins.undo(child, request.form.getlist("id"))
    notify(
        f"{listed([each.label for each in parts])} are two records again, each with its own trials and plan. "
        "A shared folder takes back what was sent meanwhile. By email, a new file for home does."
        if len(parts) > 1
        else "That join is undone, but another still holds the two records together."
    )
    return go("details.show", child_id=child_id)
