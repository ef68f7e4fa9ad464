"""Backs up everything, and brings it back. Restoring only adds: it never replaces newer records."""

import json
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from roarbit import paths
from roarbit.errors import UserError
from roarbit.practice.progress.attempts import FACTS
from roarbit.records import schema
from roarbit.records.exchange.merging import Merge
from roarbit.records.names import count_of
from roarbit.records.storage.database import APPLICATION_ID, MIGRATIONS, kept_aside
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.storage.errors import NewerError
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.judgements import Judgement

_Record = TypeVar("_Record")
_MOST_MISSES = 5_000
_IN_TRANSIT = "transit-"
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


@dataclass(frozen=True)
class Restored:
    summary: str


def back_up(records: Records, file: Path) -> None:
    with paths.replacing(file) as part:
        records.database.copy_to(part)


def transit_folder(records: Records) -> tempfile.TemporaryDirectory[str]:
    """For a backup on its way to or from the browser. It is as private as the records are."""
    return tempfile.TemporaryDirectory(
        prefix=_IN_TRANSIT, dir=records.database.folder, ignore_cleanup_errors=True
    )


class _Source:
    """Reads every row that can be read from a database that may be damaged."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.damaged = False

    def _rows(self, table: str, columns: Sequence[str]) -> Iterator[Sequence[Any]]:
        select = f"SELECT rowid, {', '.join(columns)} FROM {table} WHERE rowid"
        last = misses = 0
        while misses < _MOST_MISSES:
            with suppress(*_UNREADABLE):
                for rowid, *values in self._connection.execute(f"{select} > ?", (last,)):
                    if rowid <= last:
                        raise sqlite3.DatabaseError("rows are out of order")
                    last, misses = rowid, 0
                    yield values
                return
            self.damaged = True
            last, misses = last + 1, misses + 1
            # A cursor reads ahead, so the row at which it stopped may itself be sound.
            with suppress(*_UNREADABLE):
                for _, *values in self._connection.execute(f"{select} = ?", (last,)):
                    yield values

    def read(self, table: str, columns: Sequence[str], check: Callable[[Any], _Record]) -> Iterator[_Record]:
        for row in self._rows(table, columns):
            try:
                yield check(dict(zip(columns, row, strict=True)))
            except (ValueError, TypeError, RecursionError):
                self.damaged = True


def _ids(row: dict[str, Any]) -> tuple[str, ...]:
    if not all(map(schema.is_id, row.values())):
        raise ValueError("id")
    return tuple(row.values())


def _code(row: dict[str, Any]) -> tuple[str, str, str]:
    if (
        len(bytes.fromhex(row["salt"])) != 16
        or not schema.is_id(row["child"])
        or type(row["code"]) is not str
    ):
        raise ValueError("code")
    return row["salt"], row["child"], row["code"]


def _copy(source: _Source, records: Records, merge: Merge) -> None:
    database, documents = records.database, Documents(records.database)
    families = defaultdict(list)
    for id_, child in source.read("aliases", ("id", "child"), _ids):
        families[child].append(id_)
    for child, ids in families.items():
        merge.child([child, *ids])
    for document in source.read("documents", Document._fields, schema.document):
        merge.documents([document])
        if (
            document.kind == "list"
            and (body := json.loads(document.body))
            and not records.lists.get(document.key)
        ):
            documents.put("list", "", document.key, body)  # deleted since the backup was made
            merge.changed.add("list")
    merge.attempts(source.read("attempts", FACTS, schema.attempt))
    merge.judgements(source.read("judgements", Judgement._fields, schema.judgement))
    merge.details(
        source.read("details", ("attempt", "body"), lambda row: (row["attempt"], schema.details(row["body"])))
    )
    merge.recordings(
        source.read(
            "recordings", ("attempt", "audio"), lambda row: (row["attempt"], schema.recording(row["audio"]))
        )
    )
    merge.media(
        source.read(
            "media",
            ("id", "received", "data"),
            lambda row: (row["id"], bool(row["received"]), schema.media(row["id"], row["data"])),
        )
    )
    database.run_many(
        "INSERT OR IGNORE INTO unsent SELECT id FROM attempts WHERE id = ?",
        source.read("unsent", ("attempt",), _ids),
    )
    database.run_many("INSERT OR IGNORE INTO own_lists VALUES (?)", source.read("own_lists", ("id",), _ids))
    for salt, child, code in source.read("codes", ("salt", "child", "code"), _code):
        database.run("INSERT OR IGNORE INTO codes VALUES (?, ?, ?)", salt, merge.local(child), code)


def restore(records: Records, file: Path) -> Restored:
    """Adds all that can be read from a backup, or from a damaged database. The file is not changed."""
    if not file.is_file():
        raise UserError(f"There is no file {file}.")
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        try:
            connection.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short
            connection.execute("PRAGMA trusted_schema = OFF")
            [(application,)] = connection.execute("PRAGMA application_id")
            [(version,)] = connection.execute("PRAGMA user_version")
        except _UNREADABLE:
            application = version = 0
        if application != APPLICATION_ID:
            raise UserError(f"{file.name} is not a Roarbit backup, or is too damaged to read.")
        if version > len(MIGRATIONS):
            raise NewerError(file)
        source, merge = _Source(connection), Merge(records)
        with records.database.transaction():
            _copy(source, records, merge)
            merge.finish()
    children = f"{count_of(merge.new_children, 'child', 'children')}, " if merge.new_children else ""
    warning = " Part of the file is damaged and could not be read." if source.damaged else ""
    return Restored(f"Restored {children}{merge.news()}.{warning}")


def rescue(records: Records) -> Restored:
    """Restores from every database that was kept aside."""
    summaries = []
    for file in kept_aside(records.database.folder):
        try:
            summaries.append(restore(records, file).summary)
        except UserError as error:
            summaries.append(str(error))
    if not summaries:
        raise UserError("No damaged records have been kept aside. To restore a backup, name its file.")
    return Restored(" ".join(summaries))


def erase_kept_aside(records: Records) -> None:
    """Overwrites and removes the damaged databases, which hold children's voices too."""
    zeros = bytes(1 << 20)
    for kept in kept_aside(records.database.folder):
        for part in kept.parent.glob(f"{kept.name}*"):
            with part.open("r+b") as file:
                for _ in range(0, part.stat().st_size, len(zeros)):
                    file.write(zeros)
            part.unlink()


def delete_child(records: Records, child: Child) -> None:
    """Also from the copies in the data folder. A damaged one cannot be edited: it is rescued and erased."""
    if kept_aside(records.database.folder):
        rescue(records)
        erase_kept_aside(records)
    for left_behind in records.database.folder.glob(f"{_IN_TRANSIT}*"):
        shutil.rmtree(left_behind, ignore_errors=True)
    records.children.delete(child)
