"""Backs up everything, and brings it back. Restoring only adds: it never replaces newer records."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from roarbit import paths
from roarbit.errors import UserError
from roarbit.phrasing import count_of, listed
from roarbit.records import schema
from roarbit.records.exchange import envelope
from roarbit.records.exchange.merging import Merge
from roarbit.records.storage.database import APPLICATION_ID, MAGIC, MIGRATIONS, awaiting_rescue, rescue_mark
from roarbit.records.storage.documents import Documents
from roarbit.records.storage.errors import NewerError, StorageError
from roarbit.records.storage.sources import UNREADABLE, Rows, Salvage, read_only_address, upgraded
from roarbit.records.store import Records
from roarbit.records.tables.erased import ErasedError
from roarbit.records.tables.lists import media_of


@dataclass(frozen=True)
class Restored:
    summary: str


@contextmanager
def _opened(file: Path) -> Iterator[tuple[Salvage, int]]:
    """Opens a backup read-only. Yields a reader of its rows, and its version."""
    if not file.is_file():
        raise UserError(f"There is no file {file}.")
    if paths.first_bytes(file, len(envelope.MAGIC)) == envelope.MAGIC:
        raise UserError(f"{file.name} is a file from home or from a clinic, not a backup. Import it instead.")
    # With no write-ahead log, SQLite need not lock the file or write beside it, which a share may refuse.
    address = read_only_address(file.resolve()) + ("" if Path(f"{file}-wal").exists() else "&immutable=1")
    with closing(sqlite3.connect(address, uri=True)) as connection:
        try:
            connection.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short
            connection.execute("PRAGMA trusted_schema = OFF")
            [(application,)] = connection.execute("PRAGMA application_id")
            [(version,)] = connection.execute("PRAGMA user_version")
        except UNREADABLE:
            application = version = 0
        if application != APPLICATION_ID or version < 1:
            raise UserError(f"{file.name} is not a Roarbit backup, or is too damaged to read.")
        if version > len(MIGRATIONS):
            raise NewerError(file)
        yield Salvage(connection), version


def _without_joined_child(table: str, row: Mapping[str, Any]) -> Mapping[str, Any]:
    """Hides whom a row is joined to, so that a record joined to an erased one is kept, with its tries."""
    return {**row, "child": None} if table in ("aliases", "attempts", "judgements") else row


class _Backup:
    """Reads a backup's valid rows, except those of the children and lists whose ids are in `left_out`."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.left_out: set[str] = set()
        self.damaged = self.newer = False

    def read(self, table: str) -> Iterator[Any]:
        for row in self._rows(table):
            if not schema.is_about(_without_joined_child(table, row), self.left_out):
                try:
                    yield schema.checked(table, schema.without_derived(table, row))
                except ValueError:
                    self.damaged = True
                except schema.UnknownError:
                    self.newer = True

    def ids(self, table: str) -> set[str]:
        return {each.id for each in self.read(table)} - self.left_out

    def names_of(self, ids: set[str]) -> list[str]:
        documents = self.read("documents") if ids else ()
        names = (
            each.value
            for each in documents
            if (each.kind, each.key) == ("profile", "name") and each.child in ids
        )
        return sorted(set(names)) or ["a child"]


@contextmanager
def _backup_in(records: Records, file: Path) -> Iterator[_Backup]:
    with _opened(file) as (source, version):
        refused: list[Exception] = []
        with upgraded(source.rows, version, records.database.folder, refused.append) as rows:
            yield (backup := _Backup(rows))
        backup.damaged |= source.damaged or bool(refused)


def _has_more(backup: _Backup, records: Records) -> Iterator[bool]:
    """For each kind of thing that people make, whether the backup holds any that this computer lacks."""
    database, documents = records.database, Documents(records.database)

    def here(table: str, column: str = "id") -> set[str]:
        return set(database.column(f"SELECT {column} FROM {table}"))

    backup.left_out = records.erased.ids()
    yield bool(backup.ids("aliases") - here("aliases"))
    yield bool(backup.ids("erased") - here("aliases") - here("documents", "key") - here("codes", "salt"))
    yield not (tries := backup.ids("attempts")) <= (own := here("attempts"))
    yield not {each.id for each in backup.read("judgements") if each.attempt in tries} <= here("judgements")
    yield not (lists := backup.ids("own_lists")) <= here("own_lists")
    for each in backup.read("documents"):
        if each.kind not in ("state", "lent") and (each.kind != "list" or each.key in lists):
            found = documents.at(each.kind, each.child, each.key)
            yield each.value is not None and (found is None or found.stamp < each.stamp)
    wanted = set().union(*(media_of(each.value) for each in documents.of_kind("list"))) - here("media")
    yield bool(wanted and wanted & backup.ids("media"))
    unrecorded = own - here("recordings", "attempt")
    yield bool(unrecorded & tries) and any(each.attempt in unrecorded for each in backup.read("recordings"))


def back_up(records: Records, file: Path) -> None:
    """Writes a backup, but never over one that has records which this computer lacks.

    The older backup may be all that is left of them, as on a new computer before the restore.
    """
    with paths.replacing(file, MAGIC) as part:
        if file.exists() and file.stat().st_size:
            with _backup_in(records, file) as old:
                if any(_has_more(old, records)) or old.newer:
                    raise UserError(
                        f"{file} is a backup with records that this computer lacks, and is unchanged. "
                        "Restore it first, or choose another name."
                    )
        records.database.copy_to(part)


def _copy(backup: _Backup, records: Records, merge: Merge) -> None:
    database = records.database
    for alias in sorted(backup.read("aliases"), key=lambda alias: alias.id != alias.child):
        if alias.id not in backup.left_out:
            merge.child(alias.id)
    database.run_many(
        "INSERT OR IGNORE INTO own_lists VALUES (?)", [(id_,) for id_ in backup.ids("own_lists")]
    )
    documents = list(backup.read("documents"))
    merge.documents(documents)
    for each in documents:
        if (
            each.kind == "list"
            and each.value
            and not (each.key in merge.withdrawn or records.lists.get(each.key))
        ):
            Documents(database).put("list", "", each.key, each.value)  # deleted since the backup was made
            merge.changed.add("list")
    merge.attempts(backup.read("attempts"))
    merge.judgements(
        each
        for each in backup.read("judgements")
        if not backup.left_out or database.value("SELECT 1 FROM attempts WHERE id = ?", each.attempt)
    )
    merge.attach("details", backup.read("details"))
    merge.recordings(backup.read("recordings"))
    merge.attach("small_recordings", backup.read("small_recordings"))
    merge.media(backup.read("media"))
    for table, select in (
        ("deliveries", "SELECT id, ?2, ?3, ?4 FROM attempts WHERE id = ?1 AND ?2 = ''"),
        ("readers", "SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM aliases WHERE id = ?1"),
        ("codes", "SELECT ?1, id, ?3 FROM aliases WHERE id = ?2"),
    ):
        database.run_many(f"INSERT OR IGNORE INTO {table} {select}", map(astuple, backup.read(table)))
    groups = set(database.column("SELECT id FROM groups"))
    database.run_many(
        "INSERT OR IGNORE INTO groups SELECT ?1, ?2, id FROM aliases WHERE id = ?3",
        [astuple(each) for each in backup.read("groups") if each.id not in groups],
    )
    merge.finish()


def _copy_erasures(backup: _Backup, records: Records) -> list[str]:
    """Copies the erased ids. A restore removes nothing, so it returns the names of any who are still here."""
    erased = backup.ids("erased")
    records.erased.mark(erased)
    records.erased.unmark_present()
    children = map(records.children.get, erased - records.erased.ids())
    return sorted({child.label for child in children if child})


def _copy_settings(backup: _Backup, records: Records) -> None:
    """Copies this computer's own PIN and shared folders back from its damaged database."""
    for table, select in (
        ("settings", "VALUES (?, ?)"),
        ("mailboxes", "(child, folder, sends) SELECT id, ?2, ?3 FROM aliases WHERE id = ?1"),
    ):
        records.database.run_many(f"INSERT OR IGNORE INTO {table} {select}", map(astuple, backup.read(table)))


def restore(records: Records, file: Path, *, bring_back: bool | None = None) -> Restored:
    """Adds all that can be read from a backup, or from a damaged database.

    If it holds children who were erased here, `bring_back` must say what to do, or `ErasedError` is raised.
    """
    with _backup_in(records, file) as backup:
        erased = records.erased.ids()
        returning = backup.ids("aliases") & erased
        erased_names = backup.names_of(returning)
        if returning and bring_back is None:
            raise ErasedError("backup", erased_names)
        backup.left_out = set() if bring_back else erased
        with records.database.transaction():
            merge = Merge(records)
            _copy(backup, records, merge)
            still_here = _copy_erasures(backup, records)
            if file in awaiting_rescue(records.database.folder):
                _copy_settings(backup, records)
            new = merge.new_children()
    names = [child.label for child in records.children.all() if child.id in new]
    children = f"{count_of(len(names), 'child', 'children')} ({listed(names)}), " if names else ""
    notes = {
        f"Restored {children}{merge.summary()}.": True,
        f"Left out, as erased earlier: {listed(erased_names)}.": returning and not bring_back,
        f"Erased before this backup was made, but still here: {listed(still_here)}.": still_here,
        "Part of the file is damaged and could not be read.": backup.damaged,
        "Part of it is from a newer Roarbit: update Roarbit, then restore it again.": backup.newer,
    }
    return Restored(" ".join(note for note, holds in notes.items() if holds))


def rescue(records: Records) -> Restored:
    """Restores from every damaged database that waits for it. Each is kept, and marked as rescued."""
    summaries = []
    for file in awaiting_rescue(records.database.folder):
        try:
            summaries.append(restore(records, file, bring_back=False).summary)
        except StorageError:
            raise
        except UserError as error:
            summaries.append(str(error))
        rescue_mark(file).touch(0o600)
    if not summaries:
        raise UserError("No damaged records wait to be rescued. To restore a backup, name its file.")
    return Restored(" ".join(summaries))
