"""Rows that come from a backup or an exchange file, brought up to date by the database's own migrations."""

import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from roarbit.errors import UserError
from roarbit.records.schema import without_derived
from roarbit.records.storage.database import MIGRATIONS, statements
from roarbit.records.storage.errors import DiskFullError, ReadOnlyError

Rows = Callable[[str], Iterable[Mapping[str, Any]]]
"""Gives the rows of the table that it is asked for."""

IN_TRANSIT = "transit-"
UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_MOST_MISSES = 5_000
_DERIVED_TABLES = ("tallies",)


@contextmanager
def transit_folder(data_folder: Path) -> Iterator[Path]:
    """A temporary folder for records on their way in or out. It is as private as the data folder."""
    folder = data_folder / f"{IN_TRANSIT}{secrets.token_hex(8)}"
    try:
        folder.mkdir(0o700)
    except OSError as error:
        raise ReadOnlyError(data_folder) from error
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def read_only_address(file: PurePath) -> str:
    """A file's SQLite URI. `as_uri` would make a network share's server the host, which SQLite refuses."""
    path = file.as_posix()
    rooted = path if path.startswith("/") else f"/{path}"
    return f"file://{quote(rooted, safe='/:', errors='surrogateescape')}?mode=ro"


class Salvage:
    """Reads every row that can be read from a database that may be damaged."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.damaged = False

    def _select(self, table: str, comparison: str, rowid: int) -> Iterator[tuple[int, dict[str, Any]]]:
        cursor = self._connection.execute(
            f"SELECT rowid, * FROM {table} WHERE rowid {comparison} ?", (rowid,)
        )
        columns = [column[0] for column in cursor.description[1:]]
        for found, *values in cursor:
            yield found, dict(zip(columns, values, strict=True))

    def rows(self, table: str) -> Iterator[dict[str, Any]]:
        last = misses = 0
        while misses < _MOST_MISSES:
            with suppress(*UNREADABLE):
                for rowid, row in self._select(table, ">", last):
                    if rowid <= last:
                        raise sqlite3.DatabaseError("rows are out of order")
                    last, misses = rowid, 0
                    yield row
                return
            self.damaged = True
            last, misses = last + 1, misses + 1
            # A cursor reads ahead, so the row at which it stopped may itself be sound.
            with suppress(*UNREADABLE):
                yield from (row for _, row in self._select(table, "=", last))


def _fill(copy: sqlite3.Connection, rows: Rows, refuse: Callable[[Exception], None]) -> None:
    for (table,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        # An exchange file lacks the derived columns. Nothing reads them from the copy.
        blank = {
            name: "" if required else None
            for _, name, _, required, *_ in copy.execute(f"PRAGMA table_info({table})")
        }
        copy.execute(f"DELETE FROM {table}")  # what the migrations put into a new database
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(blank))})"
        for row in () if table in _DERIVED_TABLES else rows(table):
            try:
                copy.execute(insert, [*(blank | dict(row)).values()])
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError, OverflowError, UnicodeError) as error:
                refuse(error)


@contextmanager
def upgraded(
    rows: Rows, version: int, data_folder: Path, refuse: Callable[[Exception], None]
) -> Iterator[Rows]:
    """The rows as today's version has them. `refuse` is called for each that does not fit its `version`."""
    if version == len(MIGRATIONS):
        yield rows
        return
    with transit_folder(data_folder) as folder, closing(sqlite3.connect(folder / "copy")) as copy:
        try:
            for statement in ("PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF"):
                copy.execute(statement)
            for statement in statements(MIGRATIONS[:version]):
                copy.execute(statement)
            _fill(copy, rows, refuse)
            for statement in statements(MIGRATIONS[version:]):
                copy.execute(statement)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise DiskFullError(data_folder) from error
            raise UserError(f"The file is damaged ({error}), so nothing was taken from it.") from error
        yield lambda table: (without_derived(table, row) for row in Salvage(copy).rows(table))
