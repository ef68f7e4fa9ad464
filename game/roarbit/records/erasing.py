"""Erases a child, finally and from everywhere that Roarbit itself keeps anything."""

import json
import re
import shutil
from collections.abc import Collection
from typing import NamedTuple

from roarbit.records.exchange.shared_folder import withdraw
from roarbit.records.names import LONGEST_NAME, listed, name_key
from roarbit.records.storage.backup import rescue
from roarbit.records.storage.database import damaged_copies, kept_aside
from roarbit.records.storage.documents import Documents
from roarbit.records.storage.sources import IN_TRANSIT
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.sessions import session_ids

_TABLES_BY_ATTEMPT = ("recordings", "small_recordings", "details", "deliveries", "judgements")
_TABLES_BY_CHILD = ("attempts", "judgements", "documents", "codes", "groups", "opened_files", "aliases")


class TheirList(NamedTuple):
    """A word list that may be about the child."""

    id: str
    name: str
    is_theirs_alone: bool
    """Whether it has been in their plans, and is in no other child's plan."""
    shared_with: list[str]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{2,}", name_key(text)))


def _called(records: Records, child: Child) -> set[str]:
    """The words of every name that the child has, here or at home."""
    names = Documents(records.database).versions("profile", child.id, "name")
    return _words(" ".join(json.loads(each.body) for each in names))


def _rename_groups(records: Records, child: Child) -> None:
    """One that is named after the child takes the names of those who stay."""
    for group in records.groups.all():
        if child in group.children and _called(records, child) & _words(group.name):
            name = listed([each.name for each in group.children if each != child])[:LONGEST_NAME]
            records.database.run("UPDATE groups SET name = ? WHERE id = ?", name, group.id)


def lists_of(records: Records, child: Child) -> list[TheirList]:
    """Those that have been in their plans alone, and any other that holds their name."""
    planned = {id_ for each in records.children.plans(child) for id_ in each.plan.lists}
    others = {
        each.label: records.children.plan(each).lists for each in records.children.all() if each != child
    }
    called = _called(records, child)
    naming = {id_ for id_, name, words in records.lists.index() if called & _words(" ".join([name, *words]))}
    found = []
    for id_, name in records.lists.names_of(planned | naming).items():
        shared_with = [label for label, lists in others.items() if id_ in lists]
        if id_ in naming or not shared_with:
            found.append(TheirList(id_, name, id_ in planned and not shared_with, shared_with))
    return sorted(found, key=lambda each: name_key(each.name))


def has_erased(records: Records) -> bool:
    return bool(records.database.value("SELECT 1 FROM erased"))


def erase_damaged_copies(records: Records) -> None:
    """Overwrites and removes the damaged databases, which hold children's voices too."""
    zeros = bytes(1 << 20)
    for kept in damaged_copies(records.database.folder):
        for part in kept.parent.glob(f"{kept.name}*"):
            with part.open("r+b") as file:
                for _ in range(0, part.stat().st_size, len(zeros)):
                    file.write(zeros)
            part.unlink()


def erase_child(records: Records, child: Child, lists: Collection[str] | None = None) -> None:
    """With the `lists` of these ids, or else with those that are theirs alone.

    A damaged copy of the records cannot be edited, so it is rescued and then erased.
    """
    database = records.database
    if kept_aside(database.folder):
        rescue(records)
    erase_damaged_copies(records)
    for left_behind in database.folder.glob(f"{IN_TRANSIT}*"):
        shutil.rmtree(left_behind, ignore_errors=True)
    with database.transaction():
        child = records.children.refreshed(child)
        ids, sessions = records.children.ids(child), session_ids(database, child.id)
        if lists is None:
            lists = [each.id for each in lists_of(records, child) if each.is_theirs_alone]
        records.lists.erase(lists)
        _rename_groups(records, child)
        for mailbox in records.mailboxes.of(child):
            withdraw(records, mailbox)
        for table in _TABLES_BY_ATTEMPT:
            database.run(
                f"DELETE FROM {table} WHERE attempt IN (SELECT id FROM attempts WHERE child = ?)", child.id
            )
        for table in _TABLES_BY_CHILD:
            database.run_many(f"DELETE FROM {table} WHERE child = ?", [(id_,) for id_ in ids])
        records.tallies.recount(sessions)
        database.run_many("INSERT OR IGNORE INTO erased VALUES (?)", [(id_,) for id_ in (*ids, *lists)])
    database.erase_deleted()
