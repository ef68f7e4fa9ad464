"""What a child owns in the game's world. It travels with their records, both ways."""

import json
from typing import Any

from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.tables.children import Child, Children

TREASURES = "treasures"
"""The key of the child's count of treasures. Where two computers differ, the larger count holds."""


class WorldItems:
    """Each item is a key with a JSON value. The later edit of a key wins, and no key is ever lost."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)

    def all(self, child: Child) -> dict[str, Any]:
        return self._documents.values("world", child.id)

    def put(self, child: Child, key: str, value: Any) -> None:
        with self._database.transaction():
            id_ = Children(self._database).id_of(child)
            if key == TREASURES:  # the count is its own stamp
                self._documents.merge([Document("world", id_, key, value, json.dumps(value))])
            else:
                self._documents.put("world", id_, key, value)
