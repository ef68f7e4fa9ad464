"""Backs up everything, and brings it back. Restoring only adds: it never replaces newer records."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from roarbit import paths
from roarbit.errors import UserError
from roarbit.records import schema
from roarbit.records.exchange import envelope
from roarbit.records.exchange.merging import Merge
from roarbit.records.names import count_of, listed
from roarbit.records.storage.database import APPLICATION_ID, MAGIC, MIGRATIONS, kept_aside, rescue_mark
from roarbit.records.storage.documents import Documents
from roarbit.records.storage.errors import NewerError, StorageError
from roarbit.records.storage.sources import UNREADABLE, Rows, Salvage, read_only_address, upgraded
from roarbit.records.store import Records


@dataclass(frozen=True)
class Restored:
    summary: str


class ErasedError(UserError):
    """The backup holds children who were erased here. Nothing is restored until somebody decides."""

    def __init__(self, names: list[str]) -> None:
        were = "was" if len(names) == 1 else "were"
        super().__init__(f"This backup holds {listed(names)}, who {were} erased from this computer.")


@contextmanager
def _opened(file: Path) -> Iterator[tuple[Salvage, int]]:
    """The file's rows and its version. The file is not changed."""
    if not file.is_file():
        raise UserError(f"There is no file {file}.")
    if paths.start_of(file, len(envelope.MAGIC)) == envelope.MAGIC:
        raise UserError(f"{file.name} is a file from home or from a clinic, not a backup. Import it instead.")
    # Unless it has a log of its own, SQLite need not lock it or write beside it, which a share may refuse.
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


def _check_replaceable(records: Records, file: Path) -> None:
    """An older backup may be all that is left of something, as on a new computer before the restore."""
    database = records.database
    known = {
        *database.column("SELECT id FROM aliases"),
        *(erased := database.column("SELECT id FROM erased")),
    }
    with _opened(file) as (old, _):
        if any(row["id"] not in known for row in old.rows("aliases")) or any(
            row["child"] not in erased
            and not database.value("SELECT 1 FROM attempts WHERE id = ?", row["id"])
            for row in old.rows("attempts")
        ):
            raise UserError(
                f"{file} is a backup with records that this computer lacks, and is unchanged. "
                "Restore it first, or choose another name."
            )


def back_up(records: Records, file: Path) -> None:
    with paths.replacing(file, MAGIC) as part:
        if file.exists() and file.stat().st_size:
            _check_replaceable(records, file)
        records.database.copy_to(part)


class _Backup:
    """The rows that pass their checks, but for those of the children and lists whose ids are `left_out`."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.left_out: set[str] = set()
        self.damaged = self.newer = False

    def read(self, table: str) -> Iterator[Any]:
        for row in self._rows(table):
            if self.left_out.isdisjoint((row.get("child"), row.get("origin"))):
                try:
                    yield schema.checked(table, schema.without_derived(table, row))
                except ValueError:
                    self.damaged = True
                except schema.UnknownError:
                    self.newer = True

    def children_among(self, erased: set[str]) -> tuple[set[str], list[str]]:
        """Every id, and the names, of its children who have one of these ids."""
        aliases = list(self.read("aliases"))
        children = {each.child for each in aliases if each.id in erased}
        names = [
            json.loads(each.body)
            for each in (self.read("documents") if children else ())
            if (each.kind, each.key) == ("profile", "name") and each.child in children
        ]
        return {each.id for each in aliases if each.child in children}, sorted(names) or ["a child"]


def _copy(backup: _Backup, records: Records, merge: Merge) -> None:
    database = records.database
    for alias in sorted(backup.read("aliases"), key=lambda alias: alias.id != alias.child):
        merge.child(alias.id)
    documents = [
        each for each in backup.read("documents") if each.kind != "list" or each.key not in backup.left_out
    ]
    merge.documents(documents)
    for each in documents:
        if each.kind == "list" and (body := json.loads(each.body)) and not records.lists.get(each.key):
            Documents(database).put("list", "", each.key, body)  # deleted since the backup was made
            merge.changed.add("list")
    merge.attempts(backup.read("attempts"))
    merge.judgements(backup.read("judgements"))
    merge.attach("details", backup.read("details"))
    merge.recordings(backup.read("recordings"))
    merge.attach("small_recordings", backup.read("small_recordings"))
    merge.media(backup.read("media"))
    for table, select in (
        ("deliveries", "SELECT id, ?2, ?3, ?4 FROM attempts WHERE id = ?1"),
        ("own_lists", "VALUES (?)"),
        ("codes", "SELECT ?1, id, ?3 FROM aliases WHERE id = ?2"),
    ):
        database.run_many(f"INSERT OR IGNORE INTO {table} {select}", map(astuple, backup.read(table)))
    groups = set(database.column("SELECT id FROM groups"))
    database.run_many(
        "INSERT OR IGNORE INTO groups SELECT ?1, ?2, id FROM aliases WHERE id = ?3",
        [astuple(each) for each in backup.read("groups") if each.id not in groups],
    )
    merge.finish()


def _copy_settings(backup: _Backup, records: Records) -> None:
    """The PIN and the shared folders of this very computer, from before its records were damaged."""
    for table, select in (
        ("settings", "VALUES (?, ?)"),
        ("mailboxes", "(child, folder, sends) SELECT id, ?2, ?3 FROM aliases WHERE id = ?1"),
    ):
        records.database.run_many(f"INSERT OR IGNORE INTO {table} {select}", map(astuple, backup.read(table)))


def restore(records: Records, file: Path, *, bring_back: bool | None = None) -> Restored:
    """Adds all that can be read from a backup, or from a damaged database.

    If it holds children who were erased here, `bring_back` must say what to do, or `ErasedError` is raised.
    """
    with _opened(file) as (source, version):
        refused: list[Exception] = []
        with upgraded(source.rows, version, records.database.folder, refused.append) as rows:
            backup = _Backup(rows)
            erased = set(records.database.column("SELECT id FROM erased"))
            returning, erased_names = backup.children_among(erased)
            if returning and bring_back is None:
                raise ErasedError(erased_names)
            backup.left_out = set() if bring_back else erased | returning
            with records.database.transaction():
                merge = Merge(records)
                _copy(backup, records, merge)
                if file in kept_aside(records.database.folder):
                    _copy_settings(backup, records)
                new = merge.new_children()
    names = [child.label for child in records.children.all() if child.id in new]
    children = f"{count_of(len(names), 'child', 'children')} ({listed(names)}), " if names else ""
    notes = {
        f"Restored {children}{merge.news()}.": True,
        f"Left out, as erased earlier: {listed(erased_names)}.": returning and not bring_back,
        "Part of the file is damaged and could not be read.": source.damaged or backup.damaged or refused,
        "Part of it is from a newer Roarbit: update Roarbit, then restore it again.": backup.newer,
    }
    return Restored(" ".join(note for note, holds in notes.items() if holds))


def rescue(records: Records) -> Restored:
    """Restores from every damaged database that waits for it. They are kept, and ask no more."""
    summaries = []
    for file in kept_aside(records.database.folder):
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
