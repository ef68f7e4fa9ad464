"""The SQLite connection: migrations, transactions, and SQLite's errors in a user's words.

Any thread may use a `Database`; they take turns. Any number of processes may have it open.
"""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from roarbit.records.storage.errors import (
    DamagedError,
    DiskFullError,
    NewerError,
    ReadOnlyError,
    StorageError,
)

FILE_NAME = "roarbit.sqlite3"
MAGIC = b"SQLite format 3\0"
APPLICATION_ID = 0x526F6172  # "Roar"
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_WAIT_S = 30
_LONGEST_LOG_BYTES = 4_000_000


def new_id() -> str:
    return secrets.token_hex(10)


def damaged_copies(folder: Path) -> list[Path]:
    """The damaged databases in a data folder, oldest first."""
    return sorted(folder.glob("damaged-*.sqlite3"))


def rescue_mark(copy: Path) -> Path:
    """The empty file that says that a damaged database has been rescued."""
    return copy.with_name(f"{copy.name}.rescued")


def awaiting_rescue(folder: Path) -> list[Path]:
    """The damaged databases that still wait to be rescued."""
    return [copy for copy in damaged_copies(folder) if not rescue_mark(copy).exists()]


def statements(migrations: Iterable[Path]) -> Iterator[str]:
    """The migrations' statements, one by one: `executescript` would commit the transaction around them."""
    statement = ""
    for migration in migrations:
        for line in migration.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / FILE_NAME
        self._lock = threading.RLock()
        if not os.access(folder, os.W_OK) or (self.file.exists() and not os.access(self.file, os.W_OK)):
            raise ReadOnlyError(folder)
        with self._translating_errors():
            is_new = not self.file.exists()
            self._connection = sqlite3.connect(
                self.file, timeout=_WAIT_S, isolation_level=None, check_same_thread=False
            )
            if is_new:
                self.file.chmod(0o600)
            self._opened = self.file.stat()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        version = self._version()
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA secure_delete = ON")
        self.run("PRAGMA temp_store = MEMORY")
        self.run("PRAGMA wal_autocheckpoint = 0")  # see `_checkpoint`
        self.run(f"PRAGMA journal_size_limit = {_LONGEST_LOG_BYTES // 2}")
        if version < len(MIGRATIONS):
            self._use_write_ahead_log()
            with self.transaction():
                for statement in statements(MIGRATIONS[self._version() :]):
                    self.run(statement)
                self.run(f"PRAGMA application_id = {APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        [(version, application, tables)] = self.rows(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_user_version, pragma_application_id"
        )
        if tables and (application != APPLICATION_ID or version < 1):
            raise self._set_aside()
        if version > len(MIGRATIONS):
            raise NewerError(self.file)
        return version

    def _use_write_ahead_log(self) -> None:
        """SQLite does not wait its turn for this one step, so two first starts at once must retry."""
        deadline = time.monotonic() + _WAIT_S
        with self._translating_errors():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    def _set_aside(self) -> StorageError:
        self.close()
        kept = self.folder / f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.sqlite3"
        try:
            self.file.rename(kept)
            for ending in ("-wal", "-shm"):
                if (part := Path(f"{self.file}{ending}")).exists():
                    part.rename(f"{kept}{ending}")
        except OSError:
            return StorageError(f"{self.file} is damaged. Close every Roarbit window and start it again.")
        return DamagedError(kept)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                    case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                        raise self._set_aside() from error
                    case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                        raise DiskFullError(self.folder) from error
                    case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                        raise ReadOnlyError(self.folder) from error
                    case sqlite3.SQLITE_BUSY:
                        raise StorageError("Another Roarbit is busy with the records. Try again.") from error
                raise

    def rows(self, sql: str, *values: Any) -> list[Any]:
        with self._translating_errors():
            return self._connection.execute(sql, values).fetchall()

    def column(self, sql: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: Any) -> Any:
        """The first value of the first row, or None."""
        return next(iter(self.column(sql, *values)), None)

    def run(self, sql: str, *values: Any) -> int:
        """Runs one statement, and returns how many rows changed."""
        with self._translating_errors():
            return self._connection.execute(sql, values).rowcount

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> int:
        with self._translating_errors():
            return self._connection.executemany(sql, rows).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when it ends. An inner one is part of the outer one."""
        with self._translating_errors():
            if self._connection.in_transaction:
                yield
                return
            if not (self.file.exists() and os.path.samestat(self._opened, self.file.stat())):
                if kept := awaiting_rescue(self.folder):  # set aside by another window, or by the sync thread
                    raise DamagedError(kept[-1])
                raise StorageError("The records have been moved while they were open. Start Roarbit again.")
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.commit()
            except DamagedError:
                raise  # the connection is closed
            except BaseException:
                self._connection.rollback()
                raise
            with suppress(sqlite3.Error, OSError):  # the commit stands, and the next one checkpoints again
                self._checkpoint()

    def _checkpoint(self) -> None:
        """Moves a long write-ahead log into the database, while this connection keeps every writer out.

        SQLite's own checkpoints run beside other writers, which before version 3.51.3 can corrupt the file.
        """
        if Path(f"{self.file}-wal").stat().st_size > _LONGEST_LOG_BYTES:
            with closing(sqlite3.connect(self.file)) as second:
                second.execute("PRAGMA synchronous = FULL")
                self._connection.execute("BEGIN IMMEDIATE")
                try:
                    second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
                finally:
                    self._connection.rollback()

    def check(self) -> None:
        """Reads every page, and sets a damaged database aside."""
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self._set_aside()

    def copy_to(self, file: Path) -> None:
        """Writes a consistent copy, with no trace of deleted rows. `file` must be empty."""
        try:
            self.run("VACUUM INTO ?", str(file))
        except DiskFullError as error:
            raise DiskFullError(file.parent) from error

    def truncate_log(self) -> None:
        """Deleted rows are zeroed in the database, but linger in its write-ahead log until this is called."""
        if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise StorageError("It is deleted, but traces stay on the disk until every Roarbit is closed.")

    def shrink(self) -> None:
        """Gives the room of deleted rows back to the disk."""
        self.run("VACUUM")
        self.truncate_log()

    def close(self) -> None:
        self._connection.close()
