"""The codes that open each child's files."""

from roarbit.records.exchange.envelope import MOST_CODES, Key
from roarbit.records.storage.documents import IDS_OF
from roarbit.records.store import Records
from roarbit.records.tables.children import Child

LONGEST_CODE = 60
"""That can be typed into the game."""


def known_keys(records: Records, child: Child) -> list[Key]:
    """Newest first."""
    rows = records.database.rows(
        f"SELECT salt, code FROM codes WHERE child IN {IDS_OF} ORDER BY rowid DESC", child.id
    )
    return list(map(Key._make, rows))


def keys_of(records: Records, child: Child, code: str | None = None) -> list[Key]:
    """That of `code`, or else the child's, newest first. One is made and kept if there is none."""
    with records.database.transaction():
        keys = [key for key in known_keys(records, child) if not code or key.code == code]
        if not keys:
            keys = [Key.new(code)]
            keys[0].derive()  # refuses a code that is only spaces
            remember(records, records.children.id_of(child), keys[0])
    return keys[:MOST_CODES]


def remember(records: Records, child: str, key: Key) -> None:
    records.database.run("INSERT OR IGNORE INTO codes VALUES (?, ?, ?)", key.salt, child, key.code)
