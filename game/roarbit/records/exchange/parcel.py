"""The contents of an exchange file: gzip of one JSON object a line. docs/formats.md lists them."""

import gzip
import io
import json
import zlib
from dataclasses import dataclass, field
from typing import IO, Any

from roarbit.errors import UserError
from roarbit.practice.progress.attempts import Attempt
from roarbit.records import schema
from roarbit.records.storage.documents import Document
from roarbit.records.tables.judgements import Judgement

MOST_UNPACKED_BYTES = 300_000_000
MOST_ENTRIES = 500_000
LONGEST_ENTRY_BYTES = 8_000_000
_MOST_IDS = 100


class ParcelWriter:
    def __init__(self) -> None:
        self._packed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)

    @property
    def size(self) -> int:
        """Packed bytes so far, short by at most the compressor's buffer."""
        return self._packed.tell()

    def add(self, **entry: Any) -> None:
        self._file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")

    def add_bytes(self, data: bytes, **entry: Any) -> None:
        self.add(**entry, bytes=len(data))
        self._file.write(data)

    def finish(self) -> bytes:
        self._file.close()
        return self._packed.getvalue()


@dataclass
class Parcel:
    """One child's records, every one of them checked."""

    ids: list[str] = field(default_factory=list)
    """The child's id on the sending computer, then those of the records joined to it."""
    documents: list[Document] = field(default_factory=list)
    attempts: dict[str, Attempt] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)
    judgements: list[Judgement] = field(default_factory=list)
    recordings: dict[str, bytes] = field(default_factory=dict)
    media: dict[str, bytes] = field(default_factory=dict)

    def _take(self, entry: Any, file: IO[bytes]) -> None:
        match entry:
            case {"child": list(ids)} if not self.ids and 0 < len(ids) <= _MOST_IDS:
                if not all(map(schema.is_id, ids)):
                    raise ValueError("child")
                self.ids = ids
            case {"attempt": {"child": child} as given, "details": body} if [child] == self.ids[:1]:
                attempt = schema.attempt(given)
                self.attempts[attempt.id] = attempt
                if body is not None:
                    self.details[attempt.id] = schema.details(body)
            case {"recording": str(id_), "bytes": int(size)} if id_ in self.attempts:
                self.recordings[id_] = schema.recording(_read(file, size))
            case {"judgement": {"child": child} as given} if [child] == self.ids[:1]:
                self.judgements.append(schema.judgement(given))
            case {"document": {"child": child} as given} if child in ("", *self.ids[:1]):
                self.documents.append(schema.document(given))
            case {"media": str(id_), "bytes": int(size)}:
                self.media[id_] = schema.media(id_, _read(file, size))
            case _:
                raise ValueError("unknown entry")


def _read(file: IO[bytes], size: int) -> bytes:
    if not 0 < size <= LONGEST_ENTRY_BYTES or len(data := file.read(size)) < size:
        raise ValueError("size")
    return data


def read_parcel(packed: bytes) -> Parcel:
    parcel, number = Parcel(), 0
    too_large = UserError("The file unpacks to more than Roarbit allows, so nothing was imported.")
    if packed.startswith(b"\x1f\x8b") and int.from_bytes(packed[-4:], "little") > MOST_UNPACKED_BYTES:
        raise too_large  # gzip ends with the size, so an honest file is refused without being read
    try:
        with io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(packed))) as file:
            while line := file.readline(LONGEST_ENTRY_BYTES):
                number += 1
                if number > MOST_ENTRIES or file.tell() > MOST_UNPACKED_BYTES:
                    raise too_large
                parcel._take(json.loads(line), file)
        if not parcel.ids:
            raise ValueError("no child")
    except (ValueError, RecursionError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UserError(
            f"The file is damaged (entry {number}: {str(error)[:100]}), so nothing was imported."
        ) from error
    return parcel
