"""Values that can be edited on more than one computer. The later edit wins.

A document stays under the id that it was written with. A child reads those of every id that they have.
"""

import json
import time
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from roarbit.practice.progress.attempts import Milliseconds
from roarbit.records.storage.database import Database

IDS_OF = "(SELECT ?1 UNION SELECT id FROM aliases WHERE child = (SELECT child FROM aliases WHERE id = ?1))"
"""A subquery for every id of the child whose id is the query's first value."""


class Document(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    child: str
    key: Annotated[str, Meta(max_length=200)]
    stamp: Milliseconds
    body: str

    @property
    def value(self) -> Any:
        return json.loads(self.body)


def next_stamp(last: int | None) -> int:
    """Milliseconds since 1970, but always after `last`: an edit wins even if the clock has gone back."""
    return max(time.time_ns() // 1_000_000, (last or 0) + 1)


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _select(self, where: str, *values: Any) -> list[Document]:
        """Oldest first."""
        rows = self._database.rows(f"SELECT * FROM documents WHERE {where} ORDER BY stamp, body", *values)
        return [Document(*row) for row in rows]

    def versions(self, kind: str, child: str, key: str = "") -> list[Document]:
        """The document under each of the child's ids that has one, oldest first. The last one holds."""
        return self._select(f"child IN {IDS_OF} AND kind = ?2 AND key = ?3", child, kind, key)

    def at(self, kind: str, record: str, key: str) -> Document | None:
        """The document of this one record, ignoring any record that is joined to it."""
        return next(iter(self._select("kind = ? AND child = ? AND key = ?", kind, record, key)), None)

    def get(self, kind: str, child: str, key: str = "") -> Any:
        versions = self.versions(kind, child, key)
        return versions[-1].value if versions else None

    def values(self, kind: str, child: str) -> dict[str, Any]:
        """The value of each of the child's documents of this kind, by key."""
        return {each.key: each.value for each in self.of_child(child, kind)}

    def put(self, kind: str, child: str, key: str, value: Any, *, after: int = 0) -> None:
        """Stores a value that wins over the present one, and over any that is stamped `after` or earlier."""
        with self._database.transaction():
            last = max([after, *(each.stamp for each in self.versions(kind, child, key))])
            self.merge([Document(kind, child, key, next_stamp(last), json.dumps(value))])

    def of_kind(self, kind: str) -> list[Document]:
        return self._select("kind = ?", kind)

    def of_child(self, child: str, kind: str | None = None) -> list[Document]:
        return self._select(f"child IN {IDS_OF} AND kind = coalesce(?2, kind)", child, kind)

    def of_record(self, record: str, kind: str | None = None) -> list[Document]:
        """The documents of this one record, ignoring any record that is joined to it."""
        return self._select("child = ?1 AND kind = coalesce(?2, kind)", record, kind)

    def merge(self, documents: Iterable[Document]) -> int:
        """Stores each document that is later than the one here, and counts them. The body breaks a tie."""
        return self._database.run_many(
            "INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT (kind, child, key) "
            "DO UPDATE SET stamp = excluded.stamp, body = excluded.body "
            "WHERE (excluded.stamp, excluded.body) > (stamp, body)",
            map(structs.astuple, documents),
        )
