"""The contents of an exchange file: gzip of one JSON object a line. docs/formats.md lists them."""

import gzip
import io
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Any, NoReturn

import msgspec
from msgspec import Meta, Struct

from roarbit.errors import UserError
from roarbit.practice.progress.attempts import Milliseconds
from roarbit.records import schema
from roarbit.records.exchange.envelope import NEWER
from roarbit.records.storage.sources import upgraded
from roarbit.records.tables.deliveries import Share
from roarbit.records.tables.readers import Sends

MOST_UNPACKED_BYTES = 300_000_000
MOST_LINES = 500_000
LONGEST_LINE_BYTES = 8_000_000
_RECEIPTS_A_LINE = 10_000
_TABLES = ("documents", "attempts", "judgements", "details", "recordings", "media")


class Sender(Struct, frozen=True, forbid_unknown_fields=True):
    computer: schema.Id
    sends: Sends
    stamp: Milliseconds
    """Rises from each of that computer's files to the next, whatever its clock does."""


class ParcelLine(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a file. A row in it has the columns of the database version that the file names."""

    child: Annotated[list[schema.Id], Meta(min_length=1, max_length=100)] | None = None
    sender: Sender | None = None
    document: Any = None
    attempt: Any = None
    details: str | None = None
    judgement: Any = None
    receipt: list[tuple[schema.Id, Share]] | None = None
    recording: str | None = None
    media: str | None = None
    size: Annotated[int, Meta(gt=0, le=LONGEST_LINE_BYTES)] | None = msgspec.field(default=None, name="bytes")
    """How many bytes of the recording or media follow the line."""


class ParcelWriter:
    def __init__(self) -> None:
        self._packed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=4, mtime=0)

    @property
    def size(self) -> int:
        """Packed bytes so far, short by at most the compressor's buffer."""
        return self._packed.tell()

    def add(self, line: ParcelLine, data: bytes = b"") -> None:
        line.size = len(data) or None
        self._file.write(msgspec.json.encode(line) + b"\n" + data)

    def add_receipt(self, receipt: Sequence[tuple[str, Share]]) -> None:
        for start in range(0, len(receipt) + 1, _RECEIPTS_A_LINE):
            self.add(ParcelLine(receipt=list(receipt[start : start + _RECEIPTS_A_LINE])))

    def finish(self) -> bytes:
        self._file.close()
        return self._packed.getvalue()


@dataclass(frozen=True)
class Parcel:
    """One child's records, every one of them checked."""

    ids: list[str]
    """The child's id on the sending computer, then those of the records joined to it."""
    tables: dict[str, list[Any]]
    sender: Sender | None
    """None for a whole history, which awaits no answer, and for an older file that names no sender."""
    receipt: dict[str, Share]
    """How much the sender holds of each try, and of each list's picture or recording, by id."""


def _add_rows(rows: dict[str, list[Any]], line: ParcelLine, file: IO[bytes]) -> None:
    if len(data := file.read(line.size or 0)) < (line.size or 0):
        raise ValueError("cut short")
    match line:
        case ParcelLine(child=[first, *_] as ids) if not rows["aliases"]:
            rows["aliases"] += [{"id": id_, "child": first} for id_ in ids]
        case ParcelLine(sender=Sender() as sender):
            rows["senders"].append(sender)
        case ParcelLine(document=dict(row)):
            rows["documents"].append(row)
        case ParcelLine(attempt={"id": id_} as row):
            rows["attempts"].append(row)
            if line.details is not None:
                rows["details"].append({"attempt": id_, "body": line.details})
        case ParcelLine(judgement=dict(row)):
            rows["judgements"].append(row)
        case ParcelLine(recording=str(id_)):
            rows["recordings"].append({"attempt": id_, "audio": data})
        case ParcelLine(media=str(id_)):
            rows["media"].append({"id": id_, "received": True, "data": data})
        case ParcelLine(receipt=list(part)):
            rows["receipts"].append(part)
        case _:
            raise ValueError("an empty entry")


def _read_rows(packed: bytes) -> dict[str, list[Any]]:
    rows: dict[str, list[Any]] = defaultdict(list)
    too_large = UserError("The file unpacks to more than Roarbit allows, so nothing was imported.")
    if packed.startswith(b"\x1f\x8b") and int.from_bytes(packed[-4:], "little") > MOST_UNPACKED_BYTES:
        raise too_large  # gzip ends with the size, so an honest file is refused without being read
    decoder = msgspec.json.Decoder(ParcelLine)
    with io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(packed))) as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE_BYTES), b"")):
            if number >= MOST_LINES or file.tell() > MOST_UNPACKED_BYTES:
                raise too_large
            with schema.classifying_errors():
                _add_rows(rows, decoder.decode(line), file)
    return rows


def _raise_as_damage(error: Exception) -> NoReturn:
    raise ValueError(str(error)) from error


def _check_owners(ids: Sequence[str], tables: dict[str, list[Any]]) -> None:
    owners = {each.child for each in (*tables["documents"], *tables["judgements"])} - {""}
    owners |= {each.origin for each in tables["attempts"]}
    attached = {each.attempt for each in tables["recordings"]}
    if not ids or owners - set(ids) or attached - {each.id for each in tables["attempts"]}:
        raise ValueError("not one child's records")


def read_parcel(packed: bytes, version: int, data_folder: Path) -> Parcel:
    try:
        found = _read_rows(packed)
        ids = [alias["id"] for alias in found["aliases"]]
        with upgraded(found.__getitem__, version, data_folder, _raise_as_damage) as rows:
            tables = {table: [schema.checked(table, row) for row in rows(table)] for table in _TABLES}
        _check_owners(ids, tables)
    except schema.UnknownError as error:
        raise UserError(NEWER) from error
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UserError(f"The file is damaged ({str(error)[:100]}), so nothing was imported.") from error
    receipts = found["receipts"]
    unnamed = Sender("", "plan", 0) if receipts else None  # in version 2, only a plan had a receipt
    sender = next(iter(found["senders"]), unnamed)
    return Parcel(ids, tables, sender, dict(each for part in receipts for each in part))
