"""The attempts that the SLP has chosen for reports. They stay on this computer."""

from roarbit.practice.progress.attempts import Attempt
from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Documents
from roarbit.records.tables.children import Child


class Stars:
    def __init__(self, database: Database) -> None:
        self._documents = Documents(database)

    def of(self, child: Child) -> list[str]:
        """The attempts' ids, in the order that they were starred."""
        return [attempt for attempt, starred in self._documents.values("star", child.id).items() if starred]

    def put(self, attempt: Attempt, starred: bool) -> None:
        self._documents.put("star", attempt.origin, attempt.id, starred)
