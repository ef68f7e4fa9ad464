"""The codes that open each record's files. Joined records share none, so no home can open another's."""

from roarbit.records.exchange.envelope import MOST_CODES, Key
from roarbit.records.store import Records

LONGEST_CODE = 60
"""The most characters that the game's field for a code takes."""


def known_keys(records: Records, record: str) -> list[Key]:
    """Newest first."""
    rows = records.database.rows("SELECT salt, code FROM codes WHERE child = ? ORDER BY rowid DESC", record)
    return list(map(Key._make, rows))


def keys_of(records: Records, record: str, code: str | None = None) -> list[Key]:
    """The record's keys, newest first: only those of `code`, if given. One is made and kept if need be."""
    with records.database.transaction():
        keys = [key for key in known_keys(records, record) if not code or key.code == code]
        if not keys:
            keys = [Key.new(code)]
            keys[0].derive()  # refuses a code that is only spaces
            store_key(records, record, keys[0])
    return keys[:MOST_CODES]


def store_key(records: Records, record: str, key: Key) -> None:
    """Stores the key, unless another window has just erased the record."""
    records.database.run(
        "INSERT OR IGNORE INTO codes SELECT ?, id, ? FROM aliases WHERE id = ?", key.salt, key.code, record
    )
