"""Gives each home of a joined child the plan, under the id that the home knows, and takes it back.

A file for a home holds one record's documents and nothing else. So what a join adds to that record is copied
under its id here, and noted in a "lent" document that stays on this computer. When the join is undone, each
copy is overwritten with what was there before. That travels like any edit, and no older file can reverse it.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert, to_builtins

from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.tables import plans
from roarbit.records.tables.links import Joined, joined, with_homes

_LENT_FIELDS = ("gfta_retest", "rhotic", "dialect")
"""The part of a profile that says what to ask. A name and an age are never lent."""


class Loan(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a "lent" document, whose key is the copy's kind and key."""

    before: Any
    value: Any
    lenders: list[str]
    """The records that the copy came from. It is taken back once any of them no longer shares the plan."""
    source: str = ""
    """If the loan is a plan, the key of the original."""


class Loans:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)
        self._plans = plans.Plans(database)

    def _value(self, kind: str, record: str, key: str) -> Any:
        found = self._documents.at(kind, record, key)
        return found and found.value

    def lend(
        self, kind: str, record: str, key: str, value: Any, lenders: Sequence[str], source: str = ""
    ) -> None:
        earlier = self._value("lent", record, f"{kind}/{key}")
        before = earlier["before"] if earlier else self._value(kind, record, key)
        lenders = sorted({*lenders, *(earlier["lenders"] if earlier else ())})
        self._documents.put(kind, record, key, value, after=self._plans.last_stamp(record) if source else 0)
        loan = Loan(before, None if source else value, lenders, source)
        self._documents.put("lent", record, f"{kind}/{key}", to_builtins(loan))

    def settle(self) -> None:
        """Takes back what no join allows any more, and lends what is due. It may be called at any time."""
        for each in self._documents.of_kind("lent"):
            if each.value and not self._is_allowed(each.child, loan := convert(each.value, Loan)):
                self._take_back(each, loan)
        for id_ in self._database.column("SELECT DISTINCT child FROM aliases WHERE id != child"):
            child = joined(self._database, id_)
            for home in with_homes(self._database, child.sharing):
                self._lend_plan(child, home)
                self._lend_settings(child, home)

    def _is_allowed(self, record: str, loan: Loan) -> bool:
        is_withdrawn = loan.source and not any(self._value("plan", id_, loan.source) for id_ in loan.lenders)
        return not is_withdrawn and {record, *loan.lenders} <= set(joined(self._database, record).sharing)

    def _take_back(self, note: Document, loan: Loan) -> None:
        kind, _, key = note.key.partition("/")
        is_edited_since = kind == "profile" and self._value(kind, note.child, key) != loan.value
        if not is_edited_since:
            self._documents.put(kind, note.child, key, loan.before)
        self._documents.put("lent", note.child, note.key, None)

    def _lend_plan(self, child: Joined, home: str) -> None:
        source = plans.latest_whole(self._plans.documents(child.lead))
        own = plans.latest_whole(plans.not_withdrawn(self._documents.of_record(home, "plan")))
        plan = source and plans.stored(source).plan
        if source and plan and not (own and plans.stored(own).plan == plan):
            key = hashlib.sha256(f"{source.key}/{home}".encode()).hexdigest()[:20]
            if not self._value("lent", home, f"plan/{key}"):
                self.lend("plan", home, key, self._plans.body(home, plan), [source.child], source.key)

    def _lend_settings(self, child: Joined, home: str) -> None:
        latest = {
            (each.kind, each.key): each
            for kind in ("profile", "adaptation")
            for each in self._documents.of_child(child.lead, kind)
            if each.child in child.sharing and (kind == "adaptation" or each.key in _LENT_FIELDS)
        }
        for (kind, key), each in latest.items():
            if each.value != self._value(kind, home, key):
                self.lend(kind, home, key, each.value, [each.child])
