"""Values that can be edited on more than one computer. The later edit wins."""

import json
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from roarbit.records.storage.database import Database


class Document(NamedTuple):
    kind: str
    child: str
    key: str
    stamp: int
    body: str


def next_stamp(last: int | None) -> int:
    """Milliseconds since 1970, but always after `last`: an edit wins even if the clock has gone back."""
    return max(time.time_ns() // 1_000_000, (last or 0) + 1)


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, kind: str, child: str, key: str = "") -> Any:
        body = self._database.value(
            "SELECT body FROM documents WHERE kind = ? AND child = ? AND key = ?", kind, child, key
        )
        return None if body is None else json.loads(body)

    def put(self, kind: str, child: str, key: str, value: Any) -> None:
        with self._database.transaction():
            last = self._database.value(
                "SELECT stamp FROM documents WHERE kind = ? AND child = ? AND key = ?", kind, child, key
            )
            self.merge([Document(kind, child, key, next_stamp(last), json.dumps(value))])

    def of_kind(self, kind: str) -> list[Document]:
        return [Document(*row) for row in self._database.rows("SELECT * FROM documents WHERE kind = ?", kind)]

    def of_child(self, child: str) -> list[Document]:
        rows = self._database.rows("SELECT * FROM documents WHERE child = ?", child)
        return [Document(*row) for row in rows]

    def merge(self, documents: Iterable[Document]) -> int:
        """Keeps the later of each pair, and says how many changed. The body breaks a tie."""
        return self._database.run_many(
            "INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT (kind, child, key) "
            "DO UPDATE SET stamp = excluded.stamp, body = excluded.body "
            "WHERE (excluded.stamp, excluded.body) > (stamp, body)",
            documents,
        )
