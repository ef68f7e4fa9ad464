"""What every form that edits something shares: the check that it is not stale, and Undo."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

import msgspec
from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import OverridableError, go, notify, records
from roarbit.clinic.words.describing import describe
from roarbit.errors import UserError
from roarbit.records import undoing
from roarbit.records.tables.changes import Change

pages = Blueprint("changes", __name__)


def version_of(shown: object) -> str:
    """A short digest of what a form shows, for its hidden "version" field."""
    return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:16]


def check_fresh(shown: object, *, is_typed: bool = True) -> None:
    """Refuses a form if `shown`, which is what it would show now, has changed. Call it inside the save.

    With `is_typed`, the SLP is told and may still save over the change. A form that is only a button must be
    reloaded.
    """
    if request.form.get("version", version := version_of(shown)) != version:
        said = "Nothing was saved: another tab, or a file, has changed this since you opened the page."
        if is_typed:
            raise OverridableError(
                f"{said} What you typed is still here.", "Save mine over it", version=version
            )
        raise UserError(f"{said} Reload the page.")


@contextmanager
def undoable() -> Iterator[None]:
    """One transaction. The next notice offers to undo the change that is made in it."""
    with records().database.transaction():
        before = records().changes.latest_id()
        yield
        if (latest := records().changes.latest_id()) != before:
            g.change = latest


class ListedChange(NamedTuple):
    """A change, as `parts/changes.html` shows it."""

    id: str
    day: date
    what: str
    can_undo: bool
    can_erase: bool


def _what(change: Change) -> str:
    return describe(change.of_list) if change.of_list else change.what


def listed(changes: Sequence[Change]) -> list[ListedChange]:
    return [
        ListedChange(
            each.id,
            min(date.fromtimestamp(each.stamp / 1000), date.today()),
            _what(each),
            undoing.can_undo(records(), each, [other for other in changes if other.subject == each.subject]),
            can_erase=bool(each.of_list and (each.of_list.words or each.of_list.is_deletion)),
        )
        for each in changes
    ]


def changes_of(subject: str, *kinds: str) -> list[ListedChange]:
    """The changes of a word list, or those of a child's documents of these `kinds`."""
    undoing.drop_expired(records())
    return listed(
        [each for each in records().changes.of(subject) if each.of_list or each.edits[0].kind in kinds]
    )


_PAGES = {
    "plan": "plans.show",
    "adaptation": "scorer.show",
    "entry": "entries.show",
    "screening": "entries.show",
}


@pages.post("/changes/<change_id>")
def undo(change_id: str) -> ResponseReturnValue:
    is_erasing = "erase" in request.form
    change = (undoing.erase if is_erasing else undoing.undo)(records(), change_id)
    notify(f"{'Erased for good' if is_erasing else 'Undone'}: {_what(change)}")
    if change.of_list:
        is_there = records().lists.get(change.subject)
        return go("lists.show", list_id=change.subject) if is_there else go("lists.index")
    edit = change.edits[0]
    if edit.kind == "note":
        return go("notes.show", day=edit.key.partition("/")[0])
    sound = edit.key if edit.kind == "adaptation" else None
    return go(_PAGES.get(edit.kind, "details.show"), child_id=change.subject, sound=sound)
