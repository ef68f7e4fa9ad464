"""Moves one child's records between home and clinic."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from roarbit import paths
from roarbit.errors import UserError
from roarbit.records.exchange import envelope
from roarbit.records.exchange.envelope import Key
from roarbit.records.exchange.keys import keys_of, known_keys, remember
from roarbit.records.exchange.merging import Merge
from roarbit.records.exchange.packing import Packed, Scope, pack
from roarbit.records.exchange.parcel import Parcel, read_parcel
from roarbit.records.names import count_of, file_safe
from roarbit.records.schema import LOCAL_KINDS
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.deliveries import Share
from roarbit.records.tables.pin import FROM_ELSEWHERE


@dataclass(frozen=True)
class Sent:
    code: str
    summary: str
    waiting: int
    """The recordings that did not fit, and go in the next file."""


@dataclass(frozen=True)
class Received:
    child: Child
    summary: str


def file_name(child: Child, what: str = "practice") -> str:
    """Safe on every system, whatever the child is called."""
    return f"roarbit-{file_safe(child.label) or child.id[:4]}-{what}-{date.today()}.roarbit"


def _seal(packed: Packed, keys: list[Key]) -> bytes:
    file = envelope.seal(packed.contents, keys)
    if len(file) > envelope.MOST_BYTES:
        raise UserError("The plan's pictures and recordings are too many for one file. Use fewer lists.")
    return file


def sealed(records: Records, child: Child, scope: Scope) -> bytes:
    """A file that counts nothing as sent."""
    return _seal(pack(records, child, scope), keys_of(records, child))


def _export(
    records: Records, child: Child, write: Callable[[bytes, Packed], object], scope: Scope, code: str | None
) -> Sent:
    child = records.children.refreshed(child)
    keys, packed = keys_of(records, child, code), pack(records, child, scope)
    file = _seal(packed, keys)
    write(file, packed)
    records.deliveries.note_sent(packed.shares)
    recordings = sum(share == Share.WHOLE for share in packed.shares.values())
    holds = f"{count_of(len(packed.shares), 'try', 'tries')} and {count_of(recordings, 'recording')}"
    summary = (
        f"{child.label}'s file ({max(len(file) / 1e6, 0.1):.1f} MB) holds "
        f"{'the plan' if scope is Scope.PLAN else holds}."
    )
    if packed.waiting:
        summary += f" Make one more file for the {count_of(packed.waiting, 'recording')} that did not fit."
    return Sent(keys[0].code, summary, packed.waiting)


def export_to(
    records: Records, child: Child, write: Callable[[bytes], object], scope: Scope, code: str | None = None
) -> Sent:
    """Hands the file to `write`. Only when that returns do its tries count as sent."""
    return _export(records, child, lambda file, _: write(file), scope, code)


def export_child(
    records: Records, child: Child, file: Path, *, scope: Scope = Scope.PRACTICE, code: str | None = None
) -> Sent:
    """An exchange file of that name is replaced only if the new one makes it needless, or else renamed."""
    renamed = []

    def write(contents: bytes, packed: Packed) -> None:
        with paths.replacing(file, envelope.MAGIC) as part:
            part.write_bytes(contents)
            if file.exists() and (salts := envelope.salts_of(file)):
                is_this_childs = salts & {key.salt for key in known_keys(records, child)}
                if not (is_this_childs and (packed.is_complete or not _has_sent(records, child))):
                    renamed.append(file.rename(paths.unused(file.with_stem(f"{file.stem}-earlier"))))

    sent = _export(records, child, write, scope, code)
    notes = [f"The earlier file is now {each.name}: send it too, if you have not." for each in renamed]
    return replace(sent, summary=" ".join([sent.summary, *notes]))


def _has_sent(records: Records, child: Child) -> bool:
    return any(each.sent for each in records.deliveries.of(child))


def _is_wanted(records: Records, document: Document) -> bool:
    """No file changes a list that was made here, or the name that a child has here."""
    if (document.kind, document.key) == ("profile", "name"):
        versions = Documents(records.database).versions("profile", document.child, "name")
        return all(each.child != document.child for each in versions)
    return document.kind not in LOCAL_KINDS and not (
        document.kind == "list" and records.lists.is_own(document.key)
    )


def open_bytes(records: Records, file: bytes, code: str | None = None) -> tuple[Parcel, Key]:
    """Changes nothing. Raises `CodeError` if a code must be asked for."""
    opened = envelope.unseal(file, dict(records.database.rows("SELECT salt, code FROM codes")), code)
    return read_parcel(opened.contents, opened.version, records.database.folder), opened.key


def import_parcel(records: Records, parcel: Parcel, key: Key) -> Received:
    """All of it or none of it."""
    tables = parcel.tables
    with records.database.transaction():
        merge = Merge(records)
        for id_ in parcel.ids:
            merge.child(id_)
        remember(records, parcel.ids[0], key)
        merge.documents([each for each in tables["documents"] if _is_wanted(records, each)])
        child = records.children.get(parcel.ids[0])
        assert child
        if tables["attempts"] and not records.log.extent(child)[0]:
            records.children.set_state(child, FROM_ELSEWHERE, True)
        merge.attempts(tables["attempts"])
        merge.attach("details", tables["details"])
        merge.recordings(tables["recordings"])
        merge.judgements(tables["judgements"])
        merge.media(tables["media"])
        merge.finish()
        summary = f"{child.label}{' (new here)' if child.id in merge.new_children() else ''}: {merge.news()}."
        if parcel.receipt is not None:
            records.deliveries.note_receipt(child, parcel.receipt)
            if asked := sum(each.times and each.sent < each.owed for each in records.deliveries.of(child)):
                summary += (
                    f" The clinic lacks {count_of(asked, 'recording')}, which the next file will carry."
                )
        elif missing := records.deliveries.missing(child):
            summary += (
                f" Not here yet: {count_of(sum(missing.values()), 'recording')} from "
                f"{count_of(len(missing), 'day')}. Your next file for home asks for what is missing."
            )
    return Received(child, summary)


def import_bytes(records: Records, file: bytes, code: str | None = None) -> Received:
    return import_parcel(records, *open_bytes(records, file, code))


def import_file(records: Records, file: Path, code: str | None = None) -> Received:
    return import_bytes(records, paths.start_of(file, envelope.MOST_BYTES + 1), code)
