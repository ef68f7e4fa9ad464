"""The one object that the game, the pages and the commands hold."""

from pathlib import Path
from typing import Self

from roarbit import paths
from roarbit.records.storage.database import Database
from roarbit.records.tables.adaptations import Adaptations
from roarbit.records.tables.children import Children
from roarbit.records.tables.judgements import Judgements
from roarbit.records.tables.lists import Lists
from roarbit.records.tables.log import Log
from roarbit.records.tables.tallies import Tallies


class Records:
    """Any call may raise a `StorageError`, and then has changed nothing."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.children = Children(database)
        self.log = Log(database)
        self.judgements = Judgements(database)
        self.tallies = Tallies(database)
        self.lists = Lists(database)
        self.adaptations = Adaptations(database)

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        return cls(Database(folder or paths.data_dir()))

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
