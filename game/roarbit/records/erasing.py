"""Erases a child for good, from every place where Roarbit itself keeps anything."""

import re
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from roarbit.phrasing import listed
from roarbit.records.exchange.keys import known_keys
from roarbit.records.exchange.shared_folder import close_mailboxes
from roarbit.records.names import LONGEST_NAME, name_key
from roarbit.records.storage.backup import rescue
from roarbit.records.storage.database import awaiting_rescue, damaged_copies
from roarbit.records.storage.documents import Documents
from roarbit.records.storage.sources import IN_TRANSIT
from roarbit.records.store import Records
from roarbit.records.tables.changes import Change
from roarbit.records.tables.children import Child
from roarbit.records.tables.plans import Plans, lists_named
from roarbit.records.tables.sessions import session_ids

_TABLES_BY_ATTEMPT = ("recordings", "small_recordings", "details", "deliveries")
_TABLES_BY_CHILD = ("attempts", "documents", "codes", "readers", "groups", "opened_files", "aliases")


class RelatedList(NamedTuple):
    """A word list that may be about the child."""

    id: str
    name: str
    holds_name: bool
    is_theirs_alone: bool
    """Whether the list is about the child, or came with them, and has been in no other child's plan."""
    shared_with: list[str]


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w{2,}", name_key(" ".join(texts))))


def _name_words(records: Records, child: Child) -> set[str]:
    """The words of every name that the child has here."""
    return _words(records.children.names(child).values())


def _rename_groups(records: Records, child: Child) -> None:
    """Renames each group that is named after the child, with the names of the other members."""
    for group in records.groups.all():
        if child in group.children and _name_words(records, child) & _words([group.name]):
            name = listed([each.name for each in group.children if each != child])[:LONGEST_NAME]
            records.database.run("UPDATE groups SET name = ? WHERE id = ?", name, group.id)


def lists_of(records: Records, child: Child) -> list[RelatedList]:
    """The word lists that hold the child's name, or were in their plans and no other child now uses."""
    ids, name_words = set(records.children.ids(child)), _name_words(records, child)
    planned = lists_named(Documents(records.database).of_child(child.id, "plan"))
    found = []
    for id_, name, texts in records.lists.index():
        holds_name = bool(name_words & _words([name, *texts]))
        if holds_name or id_ in planned:
            others = filter(
                None, map(records.children.get, Plans(records.database).records_with_list(id_) - ids)
            )
            users = sorted(set(others), key=lambda each: each.label)
            # Only capitalised words can be about the child: "rose" in a list of r words is not Rose.
            capitalised = (word for text in texts for word in text.split() if not word.islower())
            is_about_them = name_words & _words([name, *(capitalised if id_ in planned else ())])
            is_theirs = bool(is_about_them) or (id_ in planned and not records.lists.is_own(id_))
            shared_with = [each.label for each in users if id_ in records.children.plan(each).lists]
            if holds_name or not shared_with:
                found.append(RelatedList(id_, name, holds_name, is_theirs and not users, shared_with))
    return found


def _is_about(change: Change, ids: Collection[str], name_words: set[str]) -> bool:
    edit, named = change.of_list, {id_ for each in change.edits for id_ in (each.child, each.key)}
    texts = (
        [edit.name, edit.new_name, *(each.text for word in edit.words for each in word.with_twins)]
        if edit
        else []
    )
    return not {change.subject, *named}.isdisjoint(ids) or bool(name_words & _words(texts))


def _forget_changes(records: Records, child: Child) -> set[str]:
    """Forgets every change that is about the child or holds their name.

    Returns the ids of the deleted lists to erase with the child: those that held the name, and any that only
    this child had and that the SLP can no longer put back.
    """
    ids, name_words, deleted = (
        records.children.ids(child),
        _name_words(records, child),
        records.lists.deleted(),
    )
    records.changes.forget([each.id for each in records.changes.all() if _is_about(each, ids, name_words)])
    kept = set(records.lists.deleted())
    gone = {
        id_
        for id_ in lists_named(Documents(records.database).of_child(child.id, "plan"))
        if not records.lists.get(id_) and Plans(records.database).records_with_list(id_) <= set(ids)
    }
    return (deleted.keys() - kept) | (gone - {id_ for id_ in kept if records.lists.is_own(id_)})


def strangers(records: Records, child: Child) -> dict[str, str]:
    """At a home, the names of the records other than `child`'s own that have no tries here, by id.

    A file from an earlier Roarbit may have brought another family's child.
    """
    if records.pin.guards_children():
        return {}
    rows = records.database.column(
        "SELECT id FROM aliases WHERE id != ? AND id NOT IN (SELECT child FROM mailboxes) "
        "AND NOT EXISTS (SELECT 1 FROM attempts WHERE origin = aliases.id) ORDER BY rowid",
        records.children.id_of(child),
    )
    return {id_: records.children.names(found)[id_] for id_ in rows if (found := records.children.get(id_))}


def erase_record(records: Records, id_: str) -> None:
    """Erases one record. Any record that is joined to it is parted from it, and stays."""
    with records.database.transaction():
        if child := records.children.get(id_):
            records.database.run("DELETE FROM documents WHERE kind = 'join' AND ? IN (child, key)", id_)
            records.joins.settle()
    if child and (alone := records.children.get(id_)):
        erase_child(records, alone)


def erase_damaged_copies(records: Records) -> None:
    """Overwrites and removes the damaged databases, which hold children's voices too."""
    zeros = bytes(1 << 20)
    for kept in damaged_copies(records.database.folder):
        for part in kept.parent.glob(f"{kept.name}*"):
            with part.open("r+b") as file:
                for _ in range(0, part.stat().st_size, len(zeros)):
                    file.write(zeros)
            part.unlink()


def erase_child(records: Records, child: Child, lists: Collection[str] | None = None) -> list[Path]:
    """Erases the child and the word `lists` with these ids: by default, those that are the child's alone.

    A damaged copy of the records cannot be edited, so it is rescued and then erased. Returns this computer's
    files that are still in a shared folder, because the folder cannot be reached yet.
    """
    database = records.database
    if awaiting_rescue(database.folder):
        rescue(records)
    erase_damaged_copies(records)
    for left_behind in database.folder.glob(f"{IN_TRANSIT}*"):
        shutil.rmtree(left_behind, ignore_errors=True)
    with database.transaction():
        child = records.children.refreshed(child)
        ids, sessions = records.children.ids(child), session_ids(database, child.id)
        salts = {key.salt for id_ in ids for key in known_keys(records, id_)}
        if lists is None:
            lists = [each.id for each in lists_of(records, child) if each.is_theirs_alone]
        lists = [*lists, *_forget_changes(records, child)]
        records.lists.erase(lists)
        _rename_groups(records, child)
        left = close_mailboxes(records, records.mailboxes.of(child))
        for table in _TABLES_BY_ATTEMPT:
            database.run(
                f"DELETE FROM {table} WHERE attempt IN (SELECT id FROM attempts WHERE child = ?)", child.id
            )
        for table in _TABLES_BY_CHILD:
            database.run_many(f"DELETE FROM {table} WHERE child = ?", [(id_,) for id_ in ids])
        database.run_many("DELETE FROM documents WHERE kind = 'join' AND key = ?", [(id_,) for id_ in ids])
        # Their ratings go, and so does any whose try never came: another child's returns with its try.
        database.run("DELETE FROM judgements WHERE attempt NOT IN (SELECT id FROM attempts)")
        records.tallies.recount(sessions)
        records.erased.mark([*ids, *lists, *salts])
        records.erased.unmark_present()
    database.truncate_log()
    return left
