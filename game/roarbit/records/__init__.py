"""Children, plans, attempts and ratings, in SQLite. All of Roarbit's SQL is in this package."""

from roarbit.records.attempts import Attempt, Details, Judge, LeftOut
from roarbit.records.children import Child
from roarbit.records.faults import (
    CodeError,
    DamagedError,
    DiskFullError,
    NewerError,
    ReadOnlyError,
    StorageError,
)
from roarbit.records.lists import WordList
from roarbit.records.store import Records
from roarbit.records.tallies import Day, Tally

__all__ = [
    "Attempt",
    "Child",
    "CodeError",
    "DamagedError",
    "Day",
    "Details",
    "DiskFullError",
    "Judge",
    "LeftOut",
    "NewerError",
    "ReadOnlyError",
    "Records",
    "StorageError",
    "Tally",
    "WordList",
]
