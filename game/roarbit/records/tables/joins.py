"""Which records are one child.

A join is this computer's own view. It moves and overwrites nothing that people made, and only links two ids,
so it can be undone. No home is told of it.
"""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import to_builtins

from roarbit.errors import UserError
from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Documents, next_stamp
from roarbit.records.tables import plans
from roarbit.records.tables.children import SHARED_FIELDS, Child, Children
from roarbit.records.tables.links import Joined, Link, Pair, groups, joined, link_of, links, with_homes
from roarbit.records.tables.loans import Loans
from roarbit.records.tables.sessions import rearrange, session_ids
from roarbit.records.tables.tallies import Tallies

CHOICES = (*SHARED_FIELDS, "plan")
"""The fields in which two records may differ, besides the name."""


class Join(NamedTuple):
    ids: Pair
    names: Pair


class Joins:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)
        self._children = Children(database)
        self._plans = plans.Plans(database)

    def records_of(self, child: Child) -> Joined:
        return joined(self._database, self._children.id_of(child))

    def homes(self, child: Child) -> list[str]:
        """The ids of the child's records that a home knows."""
        return with_homes(self._database, self._children.ids(child))

    def join(
        self, kept: Child, other: Child, from_other: Collection[str] = (), *, both_homes: bool = False
    ) -> Child:
        """Joins two records. `kept` gives the name, and each of the `CHOICES` that is not in `from_other`.

        If each has a home, the plan goes to both only with `both_homes`, or after `share_with_every_home`.
        """
        with self._database.transaction():
            sides = self.records_of(kept), self.records_of(other)
            if sides[0] != sides[1]:
                for field in SHARED_FIELDS:
                    self._prefer(field, *(sides[::-1] if field in from_other else sides))
                lead, follower = sides[::-1] if "plan" in from_other else sides
                after = next_stamp(max(self._plans.last_stamp(side.lead) for side in sides))
                is_shared = both_homes or not (self.homes(kept) and self.homes(other))
                self._link(lead.lead, follower.lead, Link(is_shared, after))
                self.settle(prefer=sides[0].ids[0])
            return self._children.refreshed(kept)

    def _prefer(self, field: str, chosen: Joined, other: Joined) -> None:
        """Stamps the chosen value again under its own record, so that it wins and an undo needs no repair."""
        if rivals := self._documents.versions("profile", other.lead, field):
            own = self._documents.versions("profile", chosen.lead, field)
            record, value = (own[-1].child, own[-1].value) if own else (chosen.ids[0], None)
            self._documents.put("profile", record, field, value, after=rivals[-1].stamp)

    def share_with_every_home(self, child: Child) -> None:
        """Sends the plan to every home of a joined child, once the SLP has said that all are the child's."""
        with self._database.transaction():
            lead = self.records_of(child).lead
            for each in links(self._documents.of_child(child.id, "join")).values():
                shared = Link(is_shared=True, after=link_of(self._database, each).after)
                is_turned = each.value is True and each.key == lead
                self._link(*((lead, each.child) if is_turned else (each.child, each.key)), shared)
            self.settle()

    def of(self, child: Child) -> list[Join]:
        """The child's joins that can be undone."""
        ids, names = self._children.ids(child), self._children.names(child)
        return [
            Join(pair, (names[pair[0]], names[pair[1]]))
            for pair, each in links(self._documents.of_child(child.id, "join")).items()
            if each.stamp and set(pair) <= set(ids)
        ]

    def undo(self, child: Child, ids: Collection[str]) -> list[Child]:
        """Parts two records, and returns their children. Each try goes back to the record that logged it."""
        with self._database.transaction():
            join = next((each for each in self.of(child) if set(each.ids) == set(ids)), None)
            if join is None:
                raise UserError("Those two records are not joined.")
            link = links(self._documents.of_child(child.id, "join"))[join.ids]
            last = self._plans.last_stamp(child.id)
            self._link(link.child, link.key, None)
            self.settle()
            if not link_of(self._database, link).after:
                # A home may have pooled both records' plans too. There each record's own must be the latest.
                for id_ in with_homes(self._database, join.ids):
                    self._plans.add(id_, self._plans.current(id_), after=last)
            return list(dict.fromkeys(filter(None, map(self._children.get, join.ids))))

    def _link(self, lead: str, follower: str, link: Link | None) -> None:
        last = max((each.stamp for each in self._documents.of_kind("join")), default=0)
        self._documents.put("join", lead, follower, to_builtins(link), after=last)

    def settle(self, prefer: str = "") -> None:
        """Brings the children, and the loans to their homes, into line with the "join" documents."""
        self._regroup(prefer)
        Loans(self._database).settle()

    def _regroup(self, prefer: str) -> None:
        """Makes one child of each group of linked ids. A child keeps the id longest in use here."""
        database = self._database
        children = dict(
            database.rows("SELECT id, child FROM aliases ORDER BY id != ?, id != child, rowid", prefer)
        )
        linked = groups(children, links(self._documents.of_kind("join")))
        now: dict[str, str] = {}
        for id_ in children:
            if id_ not in now:
                now |= dict.fromkeys(linked[id_], id_)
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
