"""Which records are one child.

Joining moves and overwrites nothing that people made: it only links two ids. So it can be undone, and the
link and its undoing travel like any other document.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from roarbit.errors import UserError
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import Documents
from roarbit.records.tables.children import SHARED_FIELDS, Child, Children
from roarbit.records.tables.sessions import rearrange, session_ids
from roarbit.records.tables.tallies import Tallies

CHOICES = (*SHARED_FIELDS, "plan")
"""What two records may differ in, beside the name."""


class Join(NamedTuple):
    ids: tuple[str, str]
    names: tuple[str, str]


class Joins:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)
        self._children = Children(database)

    def join(self, kept: Child, other: Child, from_other: Collection[str] = ()) -> Child:
        """One child with `kept`'s name, and with `kept`'s `CHOICES` but for those named in `from_other`."""
        with self._database.transaction():
            ids = self._children.id_of(kept), self._children.id_of(other)
            if ids[0] != ids[1]:
                for choice in CHOICES:
                    self._prefer(choice, *(ids[::-1] if choice in from_other else ids))
                self._link(*ids, linked=True)
                self.regroup(prefer=ids[0])
            return self._children.refreshed(kept)

    def _prefer(self, choice: str, chosen: str, other: str) -> None:
        """Writes what `chosen` has once more, as the latest, so that undoing has nothing to put back."""
        kind = "plan" if choice == "plan" else "profile"
        if not self._documents.of_child(other, kind):
            return
        last = max(each.stamp for id_ in (chosen, other) for each in self._documents.of_child(id_, kind))
        if choice == "plan":
            plan = self._children.dated(self._children.plan_of(chosen))
            self._documents.put(kind, chosen, new_id(), plan, after=last)
        else:
            self._documents.put(kind, chosen, choice, self._documents.get(kind, chosen, choice), after=last)

    def of(self, child: Child) -> list[Join]:
        """Those that can be undone."""
        ids = self._children.ids(child)
        names = {
            each.child: json.loads(each.body)
            for each in self._documents.versions("profile", child.id, "name")
        }
        return [
            Join((one, two), (names.get(one, child.name), names.get(two, child.name)))
            for (one, two), stamp in self._links().items()
            if stamp and one in ids and two in ids
        ]

    def undo(self, child: Child, ids: Collection[str]) -> list[Child]:
        """The records as they now are. Each try goes back to the one that it was logged in."""
        with self._database.transaction():
            join = next((each for each in self.of(child) if set(each.ids) == set(ids)), None)
            if join is None:
                raise UserError("Those two records are not joined.")
            self._link(*join.ids, linked=False)
            self.regroup()
            return list(dict.fromkeys(filter(None, map(self._children.get, join.ids))))

    def _link(self, one: str, two: str, *, linked: bool) -> None:
        """Under both ids, so that it reaches both homes."""
        last = max((each.stamp for each in self._documents.of_kind("join")), default=0)
        self._documents.put("join", one, two, linked, after=last)
        self._documents.put("join", two, one, linked, after=last)

    def _links(self) -> dict[tuple[str, str], int]:
        """The stamp of each link that holds."""
        latest = {
            (min(each.child, each.key), max(each.child, each.key)): each
            for each in self._documents.of_kind("join")
        }
        return {pair: each.stamp for pair, each in latest.items() if json.loads(each.body)}

    def regroup(self, prefer: str = "") -> None:
        """Makes one child of each group of linked ids. A child keeps the id longest in use here."""
        database = self._database
        children = dict(
            database.rows("SELECT id, child FROM aliases ORDER BY id != ?, id != child, rowid", prefer)
        )
        groups = {id_: {id_} for id_ in children}
        for one, two in self._links():
            if one in groups and two in groups:
                group = groups[one] | groups[two]
                groups |= dict.fromkeys(group, group)
        now: dict[str, str] = {}
        for id_ in children:
            if id_ not in now:
                now |= dict.fromkeys(groups[id_], id_)
        moved = [(child, id_) for id_, child in now.items() if child != children[id_]]
        touched = {child for child, _ in moved} | {children[id_] for _, id_ in moved}
        sessions = set().union(*(session_ids(database, child) for child in touched))
        database.run_many("UPDATE aliases SET child = ? WHERE id = ?", moved)
        database.run_many("UPDATE attempts SET child = ? WHERE origin = ?", moved)
        for child in touched:
            database.run(
                "UPDATE judgements SET child = coalesce((SELECT child FROM attempts WHERE id = attempt), ?) "
                "WHERE child = ?",
                *(now[child], child),
            )
            sessions |= rearrange(database, child)
        Tallies(database).recount(sessions)
