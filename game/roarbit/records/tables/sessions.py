"""Keeps each attempt's `order_ms` and session up to date."""

from roarbit.practice.progress.sittings import Logged, arrange
from roarbit.records.storage.database import Database


def rearrange(database: Database, child: str) -> set[str]:
    """Works out the order and sessions of one child's attempts, and returns the sessions to be recounted."""
    rows = database.rows(
        "SELECT computer, serial, id, at_ms, cueing IS NOT NULL, order_ms, session "
        "FROM attempts WHERE child = ?",
        child,
    )
    places = arrange(Logged._make(row[:5]) for row in rows)
    moved = [
        (id_, session) for _, _, id_, *_, order_ms, session in rows if places[id_] != (order_ms, session)
    ]
    database.run_many(
        "UPDATE attempts SET order_ms = ?, session = ? WHERE id = ?",
        [(*places[id_], id_) for id_, _ in moved],
    )
    return {session for _, session in moved} | {places[id_][1] for id_, _ in moved}


def session_ids(database: Database, child: str) -> set[str]:
    return set(database.column("SELECT DISTINCT session FROM attempts WHERE child = ?", child))
