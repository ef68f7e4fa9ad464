"""Chooses what goes into an exchange file. It carries only the tries and recordings that a reader lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import NamedTuple

from msgspec import structs

from roarbit.practice.progress.attempts import FACTS
from roarbit.records.exchange import envelope
from roarbit.records.exchange.parcel import ParcelLine, ParcelWriter, Sender
from roarbit.records.schema import CLINIC_KINDS, LOCAL_KINDS
from roarbit.records.storage.documents import Document, Documents, next_stamp
from roarbit.records.store import Records
from roarbit.records.tables import plans
from roarbit.records.tables.children import Child
from roarbit.records.tables.deliveries import ROUTINE, Delivery, Share
from roarbit.records.tables.judgements import Judgement
from roarbit.records.tables.lists import media_of
from roarbit.records.tables.readers import Receipt, Sends
from roarbit.records.tables.rows import attempts_where

_LAST_STAMP = "file_stamp"
_ROOM_FOR_REPEATS = 0.2
"""The fraction of a file that tries which were sent before may fill ahead of new recordings."""


class Scope(Enum):
    """Whom a file is for, and how it travels."""

    PLAN = "plan"
    """For one home: its own record's documents, and the verdicts on its own tries."""
    PRACTICE = "practice"
    """From a home to all of its readers, by email."""
    SHARED = "shared"
    """For every clinic that reads a home's folder, where each file replaces the last."""
    HISTORY = "history"
    """For another clinic, which lacks everything. Only this kind of file holds joins."""

    @property
    def series(self) -> str:
        return date.today().isoformat() if self is Scope.HISTORY else ""


ROOM_BYTES = {
    Scope.PRACTICE: 9_000_000,
    Scope.HISTORY: envelope.MOST_BYTES - 5_000_000,
    Scope.SHARED: 30_000_000,
}


@dataclass
class Packed:
    contents: bytes
    shares: dict[str, Share]
    """How much of each attempt the file holds, by the attempt's id."""
    waiting: int
    """How many recordings are not yet sent, and did not fit."""
    is_complete: bool
    """Whether the file holds all that its readers lack."""


class _Lack(NamedTuple):
    """A try, or its recording, that a reader does not have."""

    delivery: Delivery
    share: Share
    is_sent: bool


def receipts_for(records: Records, child: Child, scope: Scope) -> list[Receipt]:
    """The latest receipt of each reader that the file is for, or one empty receipt if none has answered."""
    sends: Sends | None = "plan" if scope is Scope.SHARED else None
    readers = [] if scope is Scope.HISTORY else records.readers.active(child, sends)
    return list(map(records.readers.receipt, readers)) or [{}]


def _lacks(deliveries: Sequence[Delivery], receipts: Sequence[Receipt], scope: Scope) -> list[_Lack]:
    """What the readers lack, most pressing first: not yet sent, then least often sent, then newest.

    The readers take turns, so that one who is far behind holds up nobody.
    """
    is_sent_by_hand = scope is not Scope.SHARED
    turns: dict[_Lack, int] = {}
    for receipt in receipts:
        lacking = (
            _Lack(each, share, is_sent_by_hand and each.sent >= share)
            for each in deliveries
            for share in (Share.TRY, Share.WHOLE)
            if receipt.get(each.attempt, 0) < share <= each.owed
        )
        for turn, lack in enumerate(lacking):
            turns[lack] = min(turn, turns.get(lack, turn))

    def urgency(lack: _Lack) -> tuple[bool, int, int, int]:
        return lack.is_sent, lack.is_sent * lack.delivery.times, lack.share, turns[lack]

    return sorted(turns, key=urgency)


class _Packer:
    def __init__(self, records: Records, child: Child, ids: Sequence[str], scope: Scope) -> None:
        self._records, self._database = records, records.database
        self._child, self._ids, self._scope = child, ids, scope
        self._parcel = ParcelWriter()
        self._shares: dict[str, Share] = {}

    def pack(self) -> Packed:
        scope, records = self._scope, self._records
        receipts, held = receipts_for(records, self._child, scope), self._held()
        deliveries = [
            each for each in records.deliveries.of(self._child, scope.series) if each.attempt in held
        ]
        lacks = _lacks(deliveries, receipts, scope)
        self._parcel.add(ParcelLine(child=list(self._ids)))
        media = self._add_documents(receipts)
        self._add_judgements(held)
        if scope is not Scope.HISTORY:
            self._add_receipt(held | dict.fromkeys(media if scope is Scope.PLAN else (), Share.WHOLE))
        if scope is not Scope.PLAN:
            self._add_practice(lacks)
        left = [each for each in lacks if self._shares.get(each.delivery.attempt, 0) < each.share]
        waiting = 0 if scope is Scope.PLAN else sum(not each.is_sent for each in left)
        return Packed(self._parcel.finish(), self._shares, waiting, is_complete=not left)

    def _held(self) -> dict[str, Share]:
        """How much this computer holds of each try that the file is about.

        A plan file is about one home's tries: those of its record that were not made with the SLP, and any
        that the home's receipt names.
        """
        is_plan = self._scope is Scope.PLAN
        # A recording that the clinic has erased to make room counts as held, or home would send it again.
        thinned_before = self._records.deliveries.thinned_before(self._child) if is_plan else ""
        is_whole = f"has_recording OR (day < ? AND {ROUTINE})"
        rows = self._database.rows(
            f"SELECT id, {is_whole}, origin, cueing FROM attempts WHERE child = ?",
            *(thinned_before, self._child.id),
        )
        held = {
            id_: whole for id_, whole, origin, live in rows if origin in self._ids and not (is_plan and live)
        }
        for home in self._records.readers.of(self._child, "practice") if is_plan else ():
            named = (
                self._records.readers.receipt(home).keys() - held.keys() if home.child in self._ids else ()
            )
            for id_ in named:
                select = f"SELECT id, {is_whole} FROM attempts WHERE id = ?"
                held |= dict(self._database.rows(select, thinned_before, id_))
        return {id_: Share.WHOLE if whole else Share.TRY for id_, whole in held.items()}

    def _documents(self) -> Iterator[Document]:
        documents, lists = Documents(self._database), set[str]()
        for id_ in self._ids:
            own = documents.of_record(id_)
            yield from (
                each
                for each in own
                if each.kind not in LOCAL_KINDS
                and (each.kind not in CLINIC_KINDS or self._scope is Scope.HISTORY)
                and (each.kind != "join" or (self._scope is Scope.HISTORY and each.key in self._ids))
            )
            latest = plans.latest_whole(plans.not_withdrawn(each for each in own if each.kind == "plan"))
            lists |= plans.lists_named([latest] if latest else [])
        for id_ in sorted(lists):
            yield from documents.versions("list", "", id_)

    def _add_documents(self, receipts: Sequence[Receipt]) -> list[str]:
        """Adds the documents and their lists' media. Returns the ids of those media that are stored here."""
        used: set[str] = set()
        for document in self._documents():
            self._parcel.add(ParcelLine(document=document))
            used |= media_of(document.value) if document.kind == "list" else set()
        here = []
        for id_ in sorted(used):
            for received, data in self._database.rows("SELECT received, data FROM media WHERE id = ?", id_):
                here.append(id_)
                # A plan carries all media, since its home may never have written. A clinic that has
                # sent no receipt is taken to hold the media that came here in a file.
                is_lacked = any(id_ not in each if each else not received for each in receipts)
                if is_lacked or self._scope in (Scope.PLAN, Scope.HISTORY):
                    self._parcel.add(ParcelLine(media=id_), data)
        return here

    def _add_judgements(self, held: Receipt) -> None:
        for row in self._database.rows("SELECT * FROM judgements WHERE child = ?", self._child.id):
            if (judgement := Judgement(*row)).attempt in held:
                self._parcel.add(ParcelLine(judgement=structs.replace(judgement, child=self._ids[0])))

    def _add_receipt(self, held: dict[str, Share]) -> None:
        settings = self._records.settings
        with self._database.transaction():
            settings.put(_LAST_STAMP, stamp := next_stamp(settings.get(_LAST_STAMP)))
        sends: Sends = "plan" if self._scope is Scope.PLAN else "practice"
        self._parcel.add(ParcelLine(sender=Sender(settings.computer, sends, stamp)))
        self._parcel.add_receipt(list(held.items()))

    def _add_try(self, id_: str) -> None:
        if id_ not in self._shares:
            self._shares[id_] = Share.TRY
            details = self._database.value("SELECT body FROM details WHERE attempt = ?", id_)
            for attempt in attempts_where(self._database, "id = ?", id_):
                facts = dict(zip(FACTS, structs.astuple(attempt), strict=False))
                self._parcel.add(ParcelLine(attempt=facts, details=details))

    def _add_practice(self, lacks: Sequence[_Lack]) -> None:
        """Adds tries first, as they are small and every figure rests on them. Recordings fill the rest."""
        room = ROOM_BYTES[self._scope]
        for delivery, share, is_sent in lacks:
            if share == Share.TRY and not (is_sent and self._parcel.size >= _ROOM_FOR_REPEATS * room):
                self._add_try(delivery.attempt)
        clips = self._records.log.small_recordings(
            [each.delivery.attempt for each in lacks if each.share == Share.WHOLE]
        )
        has_recording = False
        for delivery, share, is_sent in lacks:
            if self._parcel.size >= room and (is_sent or has_recording):
                break
            self._add_try(delivery.attempt)
            if share == Share.WHOLE:  # a damaged recording counts as sent, or it would wait for ever
                (id_, clip), self._shares[delivery.attempt] = next(clips), share
                if clip:
                    self._parcel.add(ParcelLine(recording=id_), clip)
                    has_recording = True


def pack(records: Records, child: Child, ids: Sequence[str], scope: Scope) -> Packed:
    """Packs a file about the child's records `ids`. Nothing of any other record goes in."""
    return _Packer(records, child, ids, scope).pack()
