"""Attempts to and from the rows of their table."""

from typing import Any

from msgspec import ValidationError, convert, structs

from roarbit.practice.progress.attempts import Attempt
from roarbit.records.storage.database import Database
from roarbit.records.storage.errors import NewerError

_COLUMNS = ", ".join(Attempt.__struct_fields__)
_INSERT = (
    f"INSERT OR IGNORE INTO attempts ({_COLUMNS}) VALUES ({', '.join('?' * len(Attempt.__struct_fields__))})"
)


def attempts_where(database: Database, where: str, *values: Any) -> list[Attempt]:
    rows = database.rows(f"SELECT {_COLUMNS} FROM attempts WHERE {where}", *values)
    try:
        return convert(rows, list[Attempt], strict=False)  # SQLite gives 0 and 1 for no and yes
    except ValidationError as error:
        raise NewerError(database.file) from error


def insert_attempt(database: Database, attempt: Attempt) -> bool:
    """Stores the attempt unless it is here already, and says whether it was new."""
    return bool(database.run(_INSERT, *structs.astuple(attempt)))
