"""Moves one child's records between home and clinic."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum
from pathlib import Path

from roarbit import paths
from roarbit.errors import UserError
from roarbit.practice.progress.attempts import DAY_MS, FACTS
from roarbit.records.exchange import envelope
from roarbit.records.exchange.envelope import Key
from roarbit.records.exchange.merging import Merge
from roarbit.records.exchange.parcel import ParcelWriter, read_parcel
from roarbit.records.names import count_of, file_safe
from roarbit.records.storage import clips
from roarbit.records.storage.documents import Documents
from roarbit.records.store import Records
from roarbit.records.tables.children import Child
from roarbit.records.tables.judgements import Judgement
from roarbit.records.tables.lists import media_of

EMAIL_BYTES = 9_000_000
# What has been sent goes again for this long, so that the next file makes good a lost one.
RESEND_TRIES_DAYS = 56
RESEND_RECORDINGS_DAYS = 7
_MAY_BE_FAMILY_TALK = "('other_word', 'no_speech')"
_SURELY_THE_WORD = "('good', 'close', 'not_yet')"  # what was too noisy to judge may be family talk too


class Scope(Enum):
    """Every file has the profile, the plan with its lists, the ratings and the scorer's adaptation."""

    PLAN = "plan"
    PRACTICE = "practice"
    """Also the tries that are recent or not yet sent, with as many recordings as an e-mail takes."""
    HISTORY = "history"
    """Also every try, with as many recordings as a file may hold."""


@dataclass(frozen=True)
class Sent:
    code: str
    summary: str


@dataclass(frozen=True)
class Received:
    child: Child
    summary: str


def file_name(child: Child, what: str = "practice", ending: str = "roarbit") -> str:
    """Safe on every system, whatever the child is called."""
    return f"roarbit-{file_safe(child.label) or child.id[:4]}-{what}-{date.today()}.{ending}"


def keys_of(records: Records, child: Child, code: str | None = None) -> list[Key]:
    """That of `code`, or else the child's, newest first. One is made and kept if there is none."""
    with records.database.transaction():
        rows = records.database.rows(
            "SELECT salt, code FROM codes WHERE child = ? ORDER BY rowid DESC", child.id
        )
        keys = [key for key in map(Key._make, rows) if not code or key.code == code]
        if not keys:
            keys = [Key.new(code)]
            keys[0].derive()  # refuses a code that is only spaces
            _remember(records, records.children.id_of(child), keys[0])
    return keys[: envelope.MOST_CODES]


def _remember(records: Records, child: str, key: Key) -> None:
    records.database.run("INSERT OR IGNORE INTO codes VALUES (?, ?, ?)", key.salt, child, key.code)


def _write_plan(parcel: ParcelWriter, records: Records, child: Child, scope: Scope) -> None:
    database, documents = records.database, Documents(records.database)
    parcel.add(child=database.column("SELECT id FROM aliases WHERE child = ? ORDER BY id != child", child.id))
    planned = records.children.plan(child).lists
    lists = [document for document in documents.of_kind("list") if document.key in planned]
    for document in (*documents.of_child(child.id), *lists):
        if document.kind != "state":
            parcel.add(document=document._asdict())
    for id_ in set().union(*(media_of(documents.get("list", "", each.key)) for each in lists)):
        for received, data in database.rows("SELECT received, data FROM media WHERE id = ?", id_):
            if not (received and scope is Scope.PRACTICE):
                parcel.add_bytes(data, media=id_)
    for row in database.rows("SELECT * FROM judgements WHERE child = ?", child.id):
        parcel.add(judgement=Judgement._make(row)._asdict())


def _write_practice(
    parcel: ParcelWriter, records: Records, child: Child, scope: Scope
) -> tuple[set[str], str]:
    """The attempts that went whole, and a few words on what went."""
    database, everything = records.database, scope is Scope.HISTORY
    last_ms = database.value("SELECT max(order_ms) FROM attempts WHERE child = ?", child.id) or 0
    rows = database.rows(
        f"""SELECT {", ".join(FACTS)}, body, id IN unsent AS is_new,
            verdict NOT IN {_MAY_BE_FAMILY_TALK} AND standing IN {_SURELY_THE_WORD}
                AND id IN (SELECT attempt FROM recordings) AND (?2 OR id IN unsent OR order_ms > ?4)
        FROM attempts LEFT JOIN details ON attempt = id
        WHERE child = ?1 AND (?2 OR id IN unsent OR order_ms > ?3) ORDER BY is_new DESC, order_ms DESC""",
        *(child.id, everything, last_ms - RESEND_TRIES_DAYS * DAY_MS),
        last_ms - RESEND_RECORDINGS_DAYS * DAY_MS,
    )
    for *facts, body, _, _ in reversed(rows):
        parcel.add(attempt=dict(zip(FACTS, facts, strict=True)), details=body)
    room = envelope.MOST_BYTES - 5_000_000 if everything else EMAIL_BYTES
    recordings, waiting = 0, set()
    for id_, *_, is_new, with_recording in rows:
        if with_recording and parcel.size < room:
            clip = database.value("SELECT audio FROM recordings WHERE attempt = ?", id_)
            with suppress(clips.DamagedClipError):
                parcel.add_bytes(clips.for_sending(clip), recording=id_)
                recordings += 1
        elif with_recording and is_new:
            waiting.add(id_)
    words = f"{count_of(len(rows), 'try', 'tries')} and {count_of(recordings, 'recording')}"
    if waiting:
        words += f"; export again to send {count_of(len(waiting), 'older recording')} that did not fit"
    return {row[0] for row in rows} - waiting, words


def export_to(
    records: Records, child: Child, write: Callable[[bytes], object], scope: Scope, code: str | None = None
) -> Sent:
    """Hands the file to `write`. Only when that returns do its tries count as sent."""
    keys = keys_of(records, child, code)
    parcel = ParcelWriter()
    _write_plan(parcel, records, child, scope)
    whole, words = (
        (set(), "the plan") if scope is Scope.PLAN else _write_practice(parcel, records, child, scope)
    )
    file = envelope.seal(parcel.finish(), keys)
    if len(file) > envelope.MOST_BYTES:
        raise UserError("The plan's pictures and recordings are too many for one file. Use fewer lists.")
    write(file)
    with records.database.transaction():
        records.database.run_many("DELETE FROM unsent WHERE attempt = ?", [(id_,) for id_ in whole])
    return Sent(keys[0].code, f"{child.label}'s file ({max(len(file) / 1e6, 0.1):.1f} MB) holds {words}.")


def export_child(
    records: Records, child: Child, file: Path, *, scope: Scope = Scope.PRACTICE, code: str | None = None
) -> Sent:
    def write(contents: bytes) -> None:
        with paths.replacing(file) as part:
            part.write_bytes(contents)

    return export_to(records, child, write, scope, code)


def import_bytes(records: Records, file: bytes, code: str | None = None) -> Received:
    """All of the file or none of it. Raises `CodeError` if a code must be asked for."""
    contents, key = envelope.unseal(file, dict(records.database.rows("SELECT salt, code FROM codes")), code)
    parcel = read_parcel(contents)
    with records.database.transaction():
        merge = Merge(records)
        id_ = merge.child(parcel.ids)
        _remember(records, id_, key)
        merge.documents(
            document
            for document in parcel.documents
            if document.kind != "state"
            and not (document.kind == "list" and records.lists.is_own(document.key))
        )
        merge.attempts(parcel.attempts.values())
        merge.details(parcel.details.items())
        merge.recordings(parcel.recordings.items())
        merge.judgements(parcel.judgements)
        merge.media((name, True, data) for name, data in parcel.media.items())
        merge.finish()
        child = records.children.get(id_)
    assert child
    return Received(child, f"{child.label}{' (new here)' if merge.new_children else ''}: {merge.news()}.")


def import_file(records: Records, file: Path, code: str | None = None) -> Received:
    try:
        with file.open("rb") as opened:
            contents = opened.read(envelope.MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"{file} cannot be read ({error.strerror}).") from error
    return import_bytes(records, contents, code)
