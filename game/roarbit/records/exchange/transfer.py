"""Moves one child's records between home and clinic."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from roarbit import paths
from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.records.exchange import envelope
from roarbit.records.exchange.envelope import Key
from roarbit.records.exchange.keys import keys_of, known_keys
from roarbit.records.exchange.packing import Packed, Scope, pack
from roarbit.records.exchange.parcel import Parcel, read_parcel
from roarbit.records.exchange.receiving import Received, import_parcel
from roarbit.records.names import file_safe
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.deliveries import Share
from roarbit.records.tables.links import note_home


@dataclass(frozen=True)
class Sent:
    code: str
    summary: str
    waiting: int
    """How many recordings did not fit, and go in the next file."""


def file_name(name: str, what: str = "practice") -> str:
    """A name for an exchange file that is safe on every system, whatever the child is called."""
    return f"roarbit-{file_safe(name) or 'child'}-{what}-{date.today()}.roarbit"


def homes_of(records: Records, child: Child) -> list[str]:
    """The records that a plan goes home under: one for each home, or the child's own if there is none yet."""
    return records.joins.homes(child) or [records.joins.records_of(child).lead]


def _records_in(records: Records, child: Child, scope: Scope, home: str | None) -> list[str]:
    """The ids of the records that a file is about. The file is filed under the first."""
    joined, homes = records.joins.records_of(child), homes_of(records, child)
    if scope is Scope.PLAN:
        if home not in homes and (home or homes[1:]):
            raise UserError(f"Say which of {child.label}'s homes the file is for. Each has its own.")
        return [home or homes[0]]
    if scope is Scope.HISTORY:
        if joined.is_held:
            raise UserError(f"Say first, under Details, whether both homes are {child.label}'s.")
        return joined.ids
    played = records.database.rows(
        "SELECT origin, max(computer = ?) FROM attempts WHERE child = ? AND cueing IS NULL GROUP BY origin",
        *(records.settings.computer, joined.ids[0]),
    )
    ours = {origin for origin, is_here in played if is_here or origin not in homes}
    return [joined.ids[0], *(each for each in joined.ids[1:] if each in ours)]


def _sealed(
    records: Records, child: Child, scope: Scope, code: str | None, home: str | None
) -> tuple[bytes, Packed, list[str], Key]:
    ids = _records_in(records, child, scope, home)
    keys, packed = (
        keys_of(records, ids[0], code),
        pack(records, records.children.refreshed(child), ids, scope),
    )
    file = envelope.seal(packed.contents, keys)
    if len(file) > envelope.MOST_BYTES:
        raise UserError("The plan's pictures and recordings are too many for one file. Use fewer lists.")
    return file, packed, ids, keys[0]


def sealed(records: Records, child: Child, scope: Scope, home: str) -> bytes:
    """The bytes of an exchange file. Unlike an export, this marks nothing as sent."""
    return _sealed(records, child, scope, None, home)[0]


def _export(
    records: Records,
    child: Child,
    write: Callable[[bytes, Packed], object],
    scope: Scope,
    code: str | None,
    home: str | None,
) -> Sent:
    file, packed, ids, key = _sealed(records, child, scope, code, home)
    child, series = records.children.refreshed(child), scope.series
    write(file, packed)
    with records.database.transaction():
        if scope is Scope.PLAN:
            note_home(records.database, ids[0])
        records.deliveries.note_sent(packed.shares, series)
        if series:
            records.deliveries.end_series(child, but=series if packed.waiting else "")
    recordings = sum(share == Share.WHOLE for share in packed.shares.values())
    holds = f"{count_of(len(packed.shares), 'trial')} and {count_of(recordings, 'recording')}"
    summary = (
        f"{child.label}'s file ({max(len(file) / 1e6, 0.1):.1f} MB) holds "
        f"{'the plan' if scope is Scope.PLAN else holds}."
    )
    if packed.waiting:
        summary += f" Make one more file for the {count_of(packed.waiting, 'recording')} that did not fit."
    elif series and not packed.is_complete:
        summary += " It is the last of today's files, and the whole history needs them all."
    return Sent(key.code, summary, packed.waiting)


def export_to(
    records: Records,
    child: Child,
    write: Callable[[bytes], object],
    scope: Scope,
    code: str | None = None,
    *,
    home: str | None = None,
) -> Sent:
    """Hands the file to `write`. Only when that returns do its tries count as sent.

    For a plan, `home` must name one of the child's `homes_of` if there are several.
    """
    return _export(records, child, lambda file, _: write(file), scope, code, home)


def export_child(
    records: Records,
    child: Child,
    file: Path,
    *,
    scope: Scope = Scope.PRACTICE,
    code: str | None = None,
    home: str | None = None,
) -> Sent:
    """Writes to `file`. An exchange file already there is renamed, unless the new one makes it needless."""
    renamed = []

    def write(contents: bytes, packed: Packed) -> None:
        with paths.replacing(file, envelope.MAGIC) as part:
            part.write_bytes(contents)
            if file.exists() and (salts := envelope.salts_of(file)):
                keys = known_keys(records, _records_in(records, child, scope, home)[0])
                is_needless = packed.is_complete or not records.deliveries.has_sent(child)
                if not (is_needless and salts & {key.salt for key in keys}):
                    renamed.append(file.rename(paths.unused_name(file.with_stem(f"{file.stem}-earlier"))))

    sent = _export(records, child, write, scope, code, home)
    notes = [f"The earlier file is now {each.name}: send it too, if you have not." for each in renamed]
    return replace(sent, summary=" ".join([sent.summary, *notes]))


def open_bytes(records: Records, file: bytes, code: str | None = None) -> tuple[Parcel, Key]:
    """Decrypts and checks a file, and stores nothing. Raises `CodeError` if a code must be asked for."""
    opened = envelope.unseal(file, dict(records.database.rows("SELECT salt, code FROM codes")), code)
    return read_parcel(opened.contents, opened.version, records.database.folder), opened.key


def import_bytes(
    records: Records, file: bytes, code: str | None = None, *, bring_back: bool = False
) -> Received:
    return import_parcel(records, *open_bytes(records, file, code), bring_back=bring_back)


def import_file(
    records: Records, file: Path, code: str | None = None, *, bring_back: bool = False
) -> Received:
    return import_bytes(
        records, paths.first_bytes(file, envelope.MOST_BYTES + 1), code, bring_back=bring_back
    )
