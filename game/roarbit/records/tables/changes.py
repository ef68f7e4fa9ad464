"""An adult's recent edits, kept on this computer so that `records.undoing` can undo them."""

import json
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from roarbit.practice import Prompt
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import IDS_OF, Documents, next_stamp

UNDO_DAYS = 30


class Edit(Struct, frozen=True):
    """One document of a child's, before and after."""

    kind: str
    child: str
    key: str
    before: Any
    after: Any


class ListEdit(Struct, frozen=True):
    """An edit of a word list. It holds only what differs, since a list may be long."""

    name: str
    """The list's name before the edit."""
    words: tuple[Prompt, ...] = ()
    """The words that were removed or changed, as they were. `places` has the index of each."""
    places: tuple[int, ...] = ()
    list_stamp: int | None = None
    """The stamp of the list's document if the edit deleted the list; otherwise None."""
    added: tuple[str, ...] = ()
    """The ids of the words that were added or changed."""
    new_name: str = ""

    @property
    def is_deletion(self) -> bool:
        return self.list_stamp is not None


class _Body(Struct, frozen=True, omit_defaults=True):
    what: str = ""
    edits: tuple[Edit, ...] = ()
    of_list: ListEdit | None = None


class Change(NamedTuple):
    id: str
    subject: str
    """The id of a child or of a word list."""
    stamp: int
    what: str
    edits: tuple[Edit, ...]
    of_list: ListEdit | None


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _select(self, where: str, *values: Any) -> list[Change]:
        """The latest first."""
        rows = self._database.rows(f"SELECT * FROM changes WHERE {where} ORDER BY stamp DESC", *values)
        return [
            Change(id_, subject, stamp, *msgspec.structs.astuple(msgspec.json.decode(body, type=_Body)))
            for id_, subject, stamp, body in rows
        ]

    def all(self) -> list[Change]:
        return self._select("true")

    def of(self, subject: str) -> list[Change]:
        return self._select(f"subject IN {IDS_OF}", subject)

    def get(self, id_: str) -> Change | None:
        return next(iter(self._select("id = ?", id_)), None)

    def latest_id(self) -> str | None:
        return self._database.value("SELECT id FROM changes ORDER BY stamp DESC LIMIT 1")

    def _add(self, subject: str, body: _Body) -> None:
        stamp = next_stamp(self._database.value("SELECT max(stamp) FROM changes"))
        text = json.dumps(msgspec.to_builtins(body))
        self._database.run("INSERT INTO changes VALUES (?, ?, ?, ?)", new_id(), subject, stamp, text)

    def add_to_list(self, list_id: str, edit: ListEdit) -> None:
        self._add(list_id, _Body(of_list=edit))

    @contextmanager
    def recording(self, what: str, kind: str, children: Collection[str]) -> Iterator[None]:
        """A transaction whose edits of the children's documents of this `kind` are kept as one change.

        Loans to a joined record's home are no part of the change: `Loans.settle` keeps them in step.
        """
        documents = Documents(self._database)

        def values(kind: str) -> dict[tuple[str, str], Any]:
            return {
                (each.child, each.key): each.value
                for id_ in children
                for each in documents.of_child(id_, kind)
            }

        with self._database.transaction():
            before, lent = values(kind), values("lent")
            yield
            copies = {
                (child, key)
                for (child, key), loan in values("lent").items()
                if loan != lent.get((child, key)) and not (loan and child in loan["lenders"])
            }
            edits = tuple(
                Edit(kind, child, key, before.get((child, key)), after)
                for (child, key), after in values(kind).items()
                if after != before.get((child, key)) and (child, f"{kind}/{key}") not in copies
            )
            if edits:
                self._add(next(iter(children)), _Body(what, edits))

    def forget(self, ids: Collection[str]) -> None:
        self._database.run_many("DELETE FROM changes WHERE id = ?", [(id_,) for id_ in ids])

    def expired(self) -> list[str]:
        oldest = (time.time() - UNDO_DAYS * 86_400) * 1000
        return self._database.column("SELECT id FROM changes WHERE stamp < ?", oldest)
