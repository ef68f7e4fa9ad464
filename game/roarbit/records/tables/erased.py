"""The random ids of erased children, their lists and their codes' salts, so that nothing returns unasked."""

from collections.abc import Iterable

from roarbit.errors import UserError
from roarbit.phrasing import listed
from roarbit.records.storage.database import Database


class ErasedError(UserError):
    """A file holds children who were erased here. Nothing is taken from it until somebody decides."""

    def __init__(self, what: str, names: list[str]) -> None:
        were = "was" if len(names) == 1 else "were"
        super().__init__(f"This {what} holds {listed(names)}, who {were} erased from this computer.")


class Erased:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ids(self) -> set[str]:
        return set(self._database.column("SELECT id FROM erased"))

    def mark(self, ids: Iterable[str]) -> None:
        self._database.run_many("INSERT OR IGNORE INTO erased VALUES (?)", [(id_,) for id_ in ids])

    def unmark_present(self) -> None:
        """Takes off the list every id that has been brought back."""
        self._database.run(
            "DELETE FROM erased WHERE id IN (SELECT id FROM aliases UNION SELECT salt FROM codes "
            "UNION SELECT key FROM documents WHERE kind = 'list' AND body != 'null')"
        )
