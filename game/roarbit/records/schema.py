"""The rows that backups and exchange files hold, and the checks that they must pass."""

import json
import re
import struct
from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, convert
from msgspec.structs import replace

from roarbit.errors import UserError
from roarbit.practice.content.prompts import check_prompt
from roarbit.practice.progress.attempts import Facts, Milliseconds
from roarbit.records import names
from roarbit.records.storage.documents import Document
from roarbit.records.tables.adaptations import Refit
from roarbit.records.tables.children import SHARED_FIELDS, check_dialect
from roarbit.records.tables.clinical import Comment, Entry, Note, Screening
from roarbit.records.tables.deliveries import Share
from roarbit.records.tables.details import Details
from roarbit.records.tables.judgements import Judgement
from roarbit.records.tables.links import Link
from roarbit.records.tables.lists import LARGEST_PICTURE_PX, StoredList, media_id
from roarbit.records.tables.loans import Loan
from roarbit.records.tables.plans import LATEST_ARRIVAL, StoredPlan
from roarbit.records.tables.readers import Sends
from roarbit.records.tables.world import TREASURES
from roarbit_scoring.phonetics.sounds import playable_sounds, sound_names

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
LOCAL_KINDS = ("state", "star", "lent", "archived")
"""The kinds of document that backups hold and exchange files do not."""
CLINIC_KINDS = ("entry", "note", "comment", "screening", "old_rule")
"""The kinds that the SLP writes. They go to another clinic in a whole history, and never to a home."""
_SOUND_FILES = (b"OggS", b"fLaC")


class UnknownError(Exception):
    """A well-formed record has a field, kind, level or sound that only a newer Roarbit can have written."""


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Alias(_Row, frozen=True):
    id: Id
    child: Id


class StoredDetails(_Row, frozen=True):
    attempt: Id
    body: str

    def __post_init__(self) -> None:
        Details.from_json(self.body)


class StoredRecording(_Row, frozen=True):
    attempt: Id
    audio: bytes

    def __post_init__(self) -> None:
        if not self.audio.startswith(_SOUND_FILES):
            raise ValueError("not a recording")


class Media(_Row, frozen=True):
    id: Id
    received: bool
    data: bytes

    def __post_init__(self) -> None:
        is_picture = self.data.startswith(b"\x89PNG") and len(self.data) > 24
        if self.id != media_id(self.data) or not (is_picture or self.data.startswith(_SOUND_FILES)):
            raise ValueError("not a picture or a recording")
        if is_picture and max(struct.unpack_from(">II", self.data, 16)) > LARGEST_PICTURE_PX:
            raise ValueError("the picture is too large")


class Code(_Row, frozen=True):
    salt: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    child: Id
    code: str


class StoredDelivery(_Row, frozen=True):
    attempt: Id
    series: str
    sent: Share
    times: int


class StoredReader(_Row, frozen=True):
    child: Id
    computer: Annotated[str, Meta(max_length=64)]
    sends: Sends
    stamp: Milliseconds
    heard_ms: Annotated[int, Meta(ge=0, le=32_000_000_000_000)]
    awaited: int
    receipt: str

    def __post_init__(self) -> None:
        convert(json.loads(self.receipt), dict[Id, Share])


class BareId(_Row, frozen=True):
    id: Id


class GroupMember(_Row, frozen=True):
    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=names.LONGEST_NAME)]
    child: Id


class Setting(_Row, frozen=True):
    key: str
    body: str

    def __post_init__(self) -> None:
        json.loads(self.body)


class StoredMailbox(_Row, frozen=True):
    child: Id
    folder: str
    sends: Sends


TABLES: dict[str, type[Struct]] = {
    "aliases": Alias,
    "documents": Document,
    "attempts": Facts,
    "judgements": Judgement,
    "details": StoredDetails,
    "recordings": StoredRecording,
    "small_recordings": StoredRecording,
    "media": Media,
    "codes": Code,
    "deliveries": StoredDelivery,
    "readers": StoredReader,
    "own_lists": BareId,
    "erased": BareId,
    "groups": GroupMember,
    "settings": Setting,
    "mailboxes": StoredMailbox,
}
_PROFILE = {"name": str, **SHARED_FIELDS}
_BODIES = {
    "plan": StoredPlan | None,
    "list": StoredList | None,
    "adaptation": list[Refit] | None,
    "join": Link | bool | None,
    "lent": Loan | None,
    "star": bool,
    "archived": bool | None,
    "entry": Entry | None,
    "note": Note | None,
    "comment": Comment | None,
    "screening": Screening | None,
    "old_rule": date,
    "world": Any,
    "state": Any,
}


def without_derived(table: str, row: Mapping[str, Any]) -> dict[str, Any]:
    """A row of the database, less the columns that each computer works out for itself."""
    return {name: row.get(name) for name in TABLES[table].__struct_fields__}


def is_about(row: Mapping[str, Any], ids: Set[str]) -> bool:
    """Whether a row is of one of these records or lists, or is a join with one."""
    named = row.get("key") if row.get("kind") in ("list", "join") else None
    return not ids.isdisjoint((row.get("child"), row.get("origin"), named))


def _check_sound(sound: str) -> None:
    if sound not in {*sound_names(), *playable_sounds()}:
        raise UnknownError(f"the sound {sound[:20]}")


def _body_type(document: Document) -> Any:
    if (document.kind, document.key) == ("world", TREASURES):
        return int
    if (document.kind, document.key) == ("state", LATEST_ARRIVAL):
        return Milliseconds
    known, name = (_PROFILE, document.key) if document.kind == "profile" else (_BODIES, document.kind)
    if name not in known:
        raise UnknownError(name[:40])
    return known[name]


def _checked_document(document: Document) -> Document:
    body = json.loads(document.body)
    json.dumps(body, ensure_ascii=False, allow_nan=False).encode()  # refuses half a surrogate pair
    try:
        value = convert(body, _body_type(document))
        if (document.kind, document.key) == ("profile", "dialect"):
            check_dialect(value or ())
    except UserError as error:  # a plan with a sound, a context or a limit that this Roarbit lacks
        raise UnknownError(str(error).rstrip(".")) from error
    if document.kind == "plan" and value and not (value.plan or value.choice):
        raise ValueError("an empty plan")
    if document.kind == "note":
        convert(document.key[:10], date)
    is_list = document.kind == "list"
    convert(document.key if is_list else document.child, Id)
    if is_list and document.child:
        raise ValueError("a list belongs to no child")
    if is_list and value:
        names.tidy_name(value.name, "A list's name")
        for prompt in value.words:
            _check_sound(prompt.sound)
            check_prompt(prompt)
    if (document.kind, document.key) == ("profile", "name"):
        names.tidy_name(value, "A child's name")
    return replace(document, body=json.dumps(body))


@contextmanager
def classifying_errors() -> Iterator[None]:
    """Raises `UnknownError` for what a newer Roarbit wrote, and `ValueError` for damage."""
    try:
        yield
    except (DecodeError, UserError, RecursionError) as error:
        if re.match("Object contains unknown field|Invalid enum value", str(error)):
            raise UnknownError(str(error)) from error
        raise ValueError(str(error).rstrip(".")) from error


def checked(table: str, row: Mapping[str, Any]) -> Any:
    """The row as its table's type. Raises `UnknownError` if a newer Roarbit wrote it, else `ValueError`."""
    with classifying_errors():
        # SQLite gives 0 and 1 for no and yes. Without `builtin_types`, a text could pass for bytes.
        typed = convert(row, TABLES[table], strict=False, builtin_types=(bytes,))
        match typed:
            case Document():
                return _checked_document(typed)
            case Facts():
                convert((typed.id, typed.origin), tuple[Id, Id])
                _check_sound(typed.sound)
                if not re.fullmatch(r"[0-9 ]*", typed.taught):
                    raise ValueError("the places taught")
            case Judgement():
                convert((typed.id, typed.child, typed.attempt), tuple[Id, Id, Id])
        return typed
