"""The one way to undo an edit, whether of a word, a list, a plan, a child's details, a join or a fit."""

from roarbit.errors import UserError
from roarbit.records.storage.documents import Documents
from roarbit.records.store import Records
from roarbit.records.tables import plans
from roarbit.records.tables.changes import Change, Edit, ListEdit
from roarbit.records.tables.lists import word_id


def _is_overtaken(records: Records, edit: Edit) -> bool:
    """Whether a later edit, here or from a file, replaced this one. A family's choice replaces no plan."""
    documents = Documents(records.database)
    now = documents.at(edit.kind, edit.child, edit.key)
    if edit.kind == "plan":
        return now is None or now != plans.latest_whole(plans.Plans(records.database).documents(edit.child))
    return now is None or now.value != edit.after


def _overlaps(edit: ListEdit, later: ListEdit) -> bool:
    touched = {*later.added, *map(word_id, later.words)}
    return bool(touched.intersection(edit.added) or (edit.new_name and later.new_name))


def can_undo(records: Records, change: Change, others: list[Change]) -> bool:
    """True while nothing later has changed the same thing. `others` are the changes of the same subject."""
    if change.of_list:
        later = (each.of_list for each in others if each.stamp > change.stamp)
        return not any(each and _overlaps(change.of_list, each) for each in later)
    return not any(_is_overtaken(records, edit) for edit in change.edits)


def _found(records: Records, id_: str) -> Change:
    if change := records.changes.get(id_):
        return change
    raise UserError("That has been undone or erased already. Reload the page.")


def undo(records: Records, id_: str) -> Change:
    with records.database.transaction():
        change = _found(records, id_)
        if not can_undo(records, change, records.changes.of(change.subject)):
            raise UserError("That has been changed again since, so nothing was undone. Reload the page.")
        if change.of_list:
            records.lists.reverse(change.subject, change.of_list)
        for edit in change.edits:
            Documents(records.database).put(edit.kind, edit.child, edit.key, edit.before)
        records.joins.settle()
        records.changes.forget([id_])
        records.lists.drop_unused_media()
    return change


def erase(records: Records, id_: str) -> Change:
    """Erases from the disk what the change took away, so that it can no longer be undone."""
    with records.database.transaction():
        change = _found(records, id_)
        if change.of_list and change.of_list.is_deletion and not records.lists.get(change.subject):
            records.lists.erase([change.subject])
        records.changes.forget([id_])
        records.lists.drop_unused_media()
    records.database.truncate_log()
    return change


def drop_expired(records: Records) -> None:
    if expired := records.changes.expired():
        with records.database.transaction():
            records.changes.forget(expired)
            records.lists.drop_unused_media()
