"""Children, plans, attempts and ratings, in SQLite. All of Roarbit's SQL is in this package."""

from roarbit.practice.progress.attempts import Attempt, Cueing, Judge, LeftOut
from roarbit.records.storage.errors import (
    CodeError,
    DamagedError,
    DiskFullError,
    NewerError,
    ReadOnlyError,
    StorageError,
)
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.details import Details
from roarbit.records.tables.erased import ErasedError
from roarbit.records.tables.groups import Group
from roarbit.records.tables.lists import WordList
from roarbit.records.tables.tallies import Day, Tally

__all__ = [
    "Attempt",
    "Child",
    "CodeError",
    "Cueing",
    "DamagedError",
    "Day",
    "Details",
    "DiskFullError",
    "ErasedError",
    "Group",
    "Judge",
    "LeftOut",
    "NewerError",
    "ReadOnlyError",
    "Records",
    "StorageError",
    "Tally",
    "WordList",
]
