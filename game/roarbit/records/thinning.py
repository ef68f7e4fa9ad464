"""Makes room on the disk by erasing old recordings. Every try, score and figure stays."""

from datetime import date, timedelta
from typing import NamedTuple

from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.deliveries import KEPT_DAYS, THINNED_BEFORE, Share


class SpareRecordings(NamedTuple):
    """The recordings of one child that thinning erases."""

    child: Child
    before: str
    """All of the recordings were made before this day."""
    sizes: dict[str, int]
    """In bytes, by attempt."""


def _awaited_by_an_slp(records: Records, child: Child) -> set[str]:
    owed = [each for each in records.deliveries.of(child) if each.owed == Share.WHOLE]
    if receipts := list(map(records.readers.receipt, records.readers.active(child, "plan"))):
        return {
            each.attempt for each in owed if any(held.get(each.attempt) != Share.WHOLE for held in receipts)
        }
    is_shared = records.deliveries.has_sent(child) or records.mailboxes.of(child, "practice")
    return {each.attempt for each in owed if is_shared and each.sent < Share.WHOLE}


def _spare(records: Records, child: Child, today: date) -> SpareRecordings:
    """`KEPT_DAYS` is counted back from the last try, so a clock that runs ahead erases nothing recent."""
    played = records.tallies.played(child, until=today)
    before = ((played.last if played else today) - timedelta(KEPT_DAYS)).isoformat()
    sizes = records.log.sizes_of_routine_recordings(child, before)
    kept = {*records.stars.of(child), *_awaited_by_an_slp(records, child)} if sizes else set()
    return SpareRecordings(
        child, before, {attempt: size for attempt, size in sizes.items() if attempt not in kept}
    )


def spare_recordings(records: Records, today: date) -> list[SpareRecordings]:
    return [spare for child in records.children.all() if (spare := _spare(records, child, today)).sizes]


def thin(records: Records, today: date) -> int:
    """Erases the spare recordings, and returns how many there were."""
    with records.database.transaction():
        spares = spare_recordings(records, today)
        for child, before, sizes in spares:
            records.log.erase_recordings(list(sizes))
            records.children.set_state(child, THINNED_BEFORE, before)
    records.database.shrink()
    return sum(len(each.sizes) for each in spares)
