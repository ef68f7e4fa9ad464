"""Takes in the contents of an exchange file."""

import time
from collections.abc import Set
from dataclasses import dataclass

from msgspec.structs import asdict

from roarbit.phrasing import count_of
from roarbit.records import schema
from roarbit.records.exchange.envelope import Key
from roarbit.records.exchange.keys import store_key
from roarbit.records.exchange.merging import Merge
from roarbit.records.exchange.parcel import Parcel
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.erased import ErasedError
from roarbit.records.tables.links import note_home
from roarbit.records.tables.pin import FROM_ELSEWHERE
from roarbit.records.tables.plans import LATEST_ARRIVAL, lists_named


@dataclass(frozen=True)
class Received:
    child: Child
    summary: str


def _is_wanted(records: Records, document: Document) -> bool:
    """No file changes a list that was made here, or the name that a child has here."""
    if (document.kind, document.key) == ("profile", "name"):
        return not Documents(records.database).at("profile", document.child, "name")
    return document.kind not in schema.LOCAL_KINDS and not (
        document.kind == "list" and records.lists.is_own(document.key)
    )


def _without(parcel: Parcel, erased: Set[str]) -> Parcel:
    """The parcel without the `erased` records, and without the lists that only their plans have."""
    tables = dict(parcel.tables)
    for table in ("documents", "attempts"):
        tables[table] = [each for each in tables[table] if not schema.is_about(asdict(each), erased)]
    if not erased.isdisjoint(parcel.ids):
        tries, lists = {each.id for each in tables["attempts"]}, lists_named(tables["documents"])
        tables["judgements"] = [each for each in tables["judgements"] if each.attempt in tries]
        tables["documents"] = [
            each for each in tables["documents"] if each.kind != "list" or each.key in lists
        ]
    return Parcel([each for each in parcel.ids if each not in erased], tables, parcel.sender, parcel.receipt)


def _without_erased(records: Records, parcel: Parcel, *, bring_back: bool) -> Parcel:
    """The parcel without erased records. Only its main record can come back, and only with `bring_back`."""
    documents = parcel.tables["documents"]
    erased = records.erased.ids() - {each.key for each in documents if each.kind == "list"}
    is_plan = parcel.sender and parcel.sender.sends == "plan"
    is_for_another = is_plan and any(map(records.children.current_id, parcel.ids[1:]))
    if parcel.ids[0] in erased and not is_for_another:
        if not bring_back:
            names = (each.value for each in documents if (each.child, each.key) == (parcel.ids[0], "name"))
            raise ErasedError("file", [next(names, "a child")])
        erased.remove(parcel.ids[0])
    return _without(parcel, erased) if erased else parcel


def _note_origins(records: Records, parcel: Parcel, child: Child) -> None:
    """Notes which records have a home, and when the latest try was made. Call it before merging tries."""
    attempts, now_ms = parcel.tables["attempts"], time.time() * 1000
    if attempts and not records.log.extent(child)[0]:
        records.children.set_state(child, FROM_ELSEWHERE, True)
    with_homes = {each.origin for each in attempts if not each.cueing}
    if parcel.sender and parcel.sender.sends == "practice":
        with_homes.add(parcel.ids[0])
    for record in with_homes:
        note_home(records.database, record)
    latest_ms = max((each.at_ms for each in attempts if each.at_ms < now_ms), default=0)
    if latest_ms > (records.children.state(child, LATEST_ARRIVAL) or 0):
        records.children.set_state(child, LATEST_ARRIVAL, latest_ms)


def _note_receipt(records: Records, parcel: Parcel, child: Child) -> int:
    """Stores the sender's receipt. Returns how many recordings it shows to have been lost on the way."""
    sender = parcel.sender
    if sender is None or sender.computer == records.settings.computer:
        return 0
    is_news = records.readers.note(parcel.ids[0], sender.computer, sender.sends, sender.stamp, parcel.receipt)
    return records.deliveries.note_lost(child, parcel.receipt) if is_news and sender.sends == "plan" else 0


def _awaited_sentence(records: Records, child: Child) -> str:
    awaited, missing = records.readers.awaited(child), records.deliveries.missing(child)
    parts = [count_of(awaited, "trial")] * bool(awaited)
    if missing:
        parts.append(f"{count_of(sum(missing.values()), 'recording')} from {count_of(len(missing), 'day')}")
    said = f" Not here yet: {' and '.join(parts)}. Your next file for home asks for what is missing."
    return said if parts else ""


def import_parcel(records: Records, parcel: Parcel, key: Key, *, bring_back: bool = False) -> Received:
    """Imports the whole parcel in one transaction, or nothing of it."""
    with records.database.transaction():
        parcel = _without_erased(records, parcel, bring_back=bring_back)
        merge, tables = Merge(records), parcel.tables
        for id_ in parcel.ids:
            merge.child(id_)
        store_key(records, parcel.ids[0], key)
        merge.documents([each for each in tables["documents"] if _is_wanted(records, each)])
        child = records.children.get(parcel.ids[0])
        assert child
        _note_origins(records, parcel, child)
        merge.attempts(tables["attempts"])
        merge.attach("details", tables["details"])
        merge.recordings(tables["recordings"])
        merge.judgements(tables["judgements"])
        merge.media(tables["media"])
        lost = _note_receipt(records, parcel, child)
        merge.finish()
        records.erased.unmark_present()
        summary = (
            f"{child.label}{' (new here)' if child.id in merge.new_children() else ''}: {merge.summary()}."
        )
        if lost:
            summary += f" The clinic lacks {count_of(lost, 'recording')}, which the next file will carry."
        if not (parcel.sender and parcel.sender.sends == "plan"):
            summary += _awaited_sentence(records, child)
    return Received(child, summary)
