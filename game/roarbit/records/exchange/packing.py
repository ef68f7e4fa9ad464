"""Chooses what goes into an exchange file."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum

from msgspec import structs

from roarbit.practice.progress.attempts import DAY_MS, FACTS
from roarbit.records.exchange import envelope
from roarbit.records.exchange.parcel import ParcelLine, ParcelWriter
from roarbit.records.schema import LOCAL_KINDS
from roarbit.records.storage.clips import DamagedClipError
from roarbit.records.storage.documents import Documents
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.deliveries import Delivery, Share
from roarbit.records.tables.judgements import Judgement
from roarbit.records.tables.lists import media_of
from roarbit.records.tables.rows import attempts_where

# These go again even when confirmed, for a second home or a second SLP.
RECENT_TRIES_DAYS = 56
RECENT_RECORDINGS_DAYS = 7


class Scope(Enum):
    """Every file has the profile, the plans, the lists in use, the ratings, the adaptations and the world."""

    PLAN = "plan"
    """Also a receipt, which tells home what has arrived and so what to send again."""
    PRACTICE = "practice"
    """Also all that is not yet sent, then what no receipt has confirmed, as far as an e-mail has room."""
    HISTORY = "history"
    """Also every try, with as many recordings as a file may hold."""
    SHARED = "shared"
    """Also what no receipt has confirmed. It is for a shared folder, where each file replaces the last."""


ROOM_BYTES = {
    Scope.PRACTICE: 9_000_000,
    Scope.HISTORY: envelope.MOST_BYTES - 5_000_000,
    Scope.SHARED: 30_000_000,
}


@dataclass
class Packed:
    contents: bytes = b""
    shares: dict[str, Share] = field(default_factory=dict)
    """How much of each attempt is in it."""
    waiting: int = 0
    """The recordings that are not yet sent, and did not fit."""
    is_complete: bool = True
    """Whether it has all that no receipt has confirmed."""


def _add_documents(parcel: ParcelWriter, records: Records, child: Child, scope: Scope) -> None:
    database, documents = records.database, Documents(records.database)
    parcel.add(ParcelLine(child=records.children.ids(child)))
    lists = [
        each for id_ in records.children.plan(child).lists for each in documents.versions("list", "", id_)
    ]
    for document in (*documents.of_child(child.id), *dict.fromkeys(lists)):
        if document.kind not in LOCAL_KINDS:
            parcel.add(ParcelLine(document=document))
    for id_ in set().union(*(media_of(json.loads(each.body)) for each in lists)):
        for received, data in database.rows("SELECT received, data FROM media WHERE id = ?", id_):
            if not (received and scope in (Scope.PRACTICE, Scope.SHARED)):
                parcel.add(ParcelLine(media=id_), data)
    for row in database.rows("SELECT * FROM judgements WHERE child = ?", child.id):
        parcel.add(ParcelLine(judgement=Judgement(*row)))


def _add_try(parcel: ParcelWriter, records: Records, id_: str) -> None:
    for attempt in attempts_where(records.database, "id = ?", id_):
        details = records.database.value("SELECT body FROM details WHERE attempt = ?", id_)
        parcel.add(
            ParcelLine(attempt=dict(zip(FACTS, structs.astuple(attempt), strict=False)), details=details)
        )


def _urgency(delivery: Delivery) -> tuple[bool, bool, int]:
    """What is not sent, then what is not confirmed. Within each, recordings take turns."""
    return delivery.sent >= delivery.owed, delivery.confirmed >= delivery.owed, delivery.times


def _add_practice(parcel: ParcelWriter, records: Records, child: Child, scope: Scope) -> dict[str, Share]:
    deliveries, room = records.deliveries.of(child), ROOM_BYTES[scope]
    if scope is Scope.SHARED:
        deliveries = [each for each in deliveries if each.confirmed < each.owed]

    def is_recent(delivery: Delivery, days: int) -> bool:
        return scope is Scope.HISTORY or delivery.order_ms > deliveries[0].order_ms - days * DAY_MS

    shares = {}
    for each in reversed(deliveries):
        if each.sent == Share.NOTHING or is_recent(each, RECENT_TRIES_DAYS):
            _add_try(parcel, records, each.attempt)
            shares[each.attempt] = Share.TRY
    for each in sorted(deliveries, key=_urgency):
        if parcel.size >= room:
            break
        if each.confirmed < each.owed or is_recent(each, RECENT_RECORDINGS_DAYS):
            if each.attempt not in shares:
                _add_try(parcel, records, each.attempt)
            shares[each.attempt] = Share(each.owed)
            with suppress(DamagedClipError):  # it can never be sent, and so is not kept waiting
                if each.owed == Share.WHOLE and (clip := records.log.small_recording(each.attempt)):
                    parcel.add(ParcelLine(recording=each.attempt), clip)
    return shares


def pack(records: Records, child: Child, scope: Scope) -> Packed:
    parcel = ParcelWriter()
    _add_documents(parcel, records, child, scope)
    if scope is Scope.PLAN:
        parcel.add_receipt(records.deliveries.receipt(child))
    shares = {} if scope is Scope.PLAN else _add_practice(parcel, records, child, scope)
    left = [each for each in records.deliveries.of(child) if shares.get(each.attempt, 0) < each.owed]
    return Packed(
        parcel.finish(),
        shares,
        waiting=0 if scope is Scope.PLAN else sum(each.sent < each.owed for each in left),
        is_complete=all(each.confirmed >= each.owed for each in left),
    )
