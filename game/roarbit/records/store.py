"""`Records`, through which the game, the pages and the commands reach every table."""

from pathlib import Path
from typing import Self

from roarbit import paths
from roarbit.records.storage.database import Database
from roarbit.records.tables.adaptations import Adaptations
from roarbit.records.tables.changes import Changes
from roarbit.records.tables.children import Children
from roarbit.records.tables.clinical import Clinical
from roarbit.records.tables.deliveries import Deliveries
from roarbit.records.tables.erased import Erased
from roarbit.records.tables.groups import Groups
from roarbit.records.tables.joins import Joins
from roarbit.records.tables.judgements import Judgements
from roarbit.records.tables.lists import Lists
from roarbit.records.tables.log import Log
from roarbit.records.tables.mailboxes import Mailboxes
from roarbit.records.tables.pin import Pin
from roarbit.records.tables.readers import Readers
from roarbit.records.tables.sessions import rearrange, session_ids
from roarbit.records.tables.settings import LocalSettings
from roarbit.records.tables.stars import Stars
from roarbit.records.tables.tallies import Tallies
from roarbit.records.tables.world import WorldItems


class Records:
    """Any call may raise a `StorageError`, and then has changed nothing."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.children = Children(database)
        self.log = Log(database)
        self.judgements = Judgements(database)
        self.tallies = Tallies(database)
        self.clinical = Clinical(database)
        self.lists = Lists(database)
        self.adaptations = Adaptations(database)
        self.joins = Joins(database)
        self.world = WorldItems(database)
        self.stars = Stars(database)
        self.deliveries = Deliveries(database)
        self.readers = Readers(database)
        self.changes = Changes(database)
        self.erased = Erased(database)
        self.groups = Groups(database)
        self.mailboxes = Mailboxes(database)
        self.pin = Pin(database)
        self.settings = LocalSettings(database)
        self._rebuild_stale()

    def _rebuild_stale(self) -> None:
        """Works out sessions, verdicts and tallies again after a migration, which moves no derived data."""
        database = self.database
        for child in database.column("SELECT child FROM stale"):
            with database.transaction():
                if database.run("DELETE FROM stale WHERE child = ?", child):
                    rearrange(database, child)
                    self.judgements.settle(
                        database.column("SELECT DISTINCT attempt FROM judgements WHERE child = ?", child)
                    )
                    self.tallies.recount(session_ids(database, child))
                    if not database.value("SELECT 1 FROM stale"):
                        self.joins.settle()

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        return cls(Database(folder or paths.data_dir()))

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
