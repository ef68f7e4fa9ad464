"""What the SLP writes about a child: entries, notes, comments and screenings."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct, to_builtins

from roarbit.errors import UserError
from roarbit.practice import Goal
from roarbit.practice.checks import check_whole
from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Documents
from roarbit.records.tables.children import Child, Children

MOST_TRIALS = 999
LONGEST_ACTIVITY, LONGEST_COMMENT, LONGEST_NOTE = 80, 300, 10_000

_Body = TypeVar("_Body")


class EntrySource(StrEnum):
    SESSION = "session"
    PROBE = "probe"
    HOMEWORK = "homework"
    """A homework sheet that came back. A parent judged it, so it meets no goal."""


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """So many correct of so many trials, in an activity outside the game."""

    day: date
    work: Goal
    """The goal that it was entered for, at the level and with the support that the child really had."""
    source: EntrySource
    good: int
    trials: int
    activity: str = ""

    def __post_init__(self) -> None:
        check_whole(self.trials, "The number of trials", 1, MOST_TRIALS)
        check_whole(self.good, "The number correct", 0, self.trials)
        check_length(self.activity, "The activity", LONGEST_ACTIVITY)


class Note(Struct, frozen=True, forbid_unknown_fields=True):
    """A session's note, as the SLP has edited it."""

    text: Annotated[str, Meta(max_length=LONGEST_NOTE)]
    made_from: Annotated[str, Meta(max_length=64)]
    """A digest of the note that Roarbit had written, which tells if the figures have changed since."""


class Comment(Struct, frozen=True, forbid_unknown_fields=True):
    """The SLP's comment on one goal, for the reports of the periods that hold `day`."""

    day: date
    text: Annotated[str, Meta(max_length=LONGEST_COMMENT)]


_Phone = Annotated[str, Meta(pattern=r"\A([A-Z]{1,2}|[-~])\Z")]


class Screening(Struct, frozen=True, forbid_unknown_fields=True):
    day: date
    said: Annotated[dict[str, tuple[_Phone, ...]], Meta(max_length=200)]
    """By word: what was said for each of its consonants."""


def check_length(text: str, what: str, most: int) -> str:
    if len(text) > most:
        raise UserError(f"{what} has at most {most:,} characters.")
    return text


class DocumentsOfKind(Generic[_Body]):
    """A child's documents of one kind, by key."""

    def __init__(self, database: Database, kind: str, body: type[_Body]) -> None:
        self.kind = kind
        self._documents, self._children = Documents(database), Children(database)
        self._decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(body | None)

    def of(self, child: Child) -> dict[str, _Body]:
        latest = {each.key: each.body for each in self._documents.of_child(child.id, self.kind)}
        return {key: body for key, text in latest.items() if (body := self._decoder.decode(text))}

    def put(self, child: Child, key: str, body: _Body | None) -> None:
        """A `body` of None removes the document."""
        self._documents.put(self.kind, self._children.id_of(child), key, to_builtins(body))


class Clinical:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.entries = DocumentsOfKind(database, "entry", Entry)
        self.notes = DocumentsOfKind(database, "note", Note)
        self.comments = DocumentsOfKind(database, "comment", Comment)
        self.screenings = DocumentsOfKind(database, "screening", Screening)

    def days_written(self) -> list[tuple[str, date]]:
        """A (child id, day) pair for each day with an edited note, or an entry other than homework."""
        rows = self._database.rows(
            """SELECT DISTINCT aliases.child,
                iif(kind = 'note', substr(key, 1, 10), json_extract(body, '$.day'))
            FROM documents JOIN aliases ON aliases.id = documents.child
            WHERE kind IN ('entry', 'note') AND body != 'null'
                AND json_extract(body, '$.source') IS NOT 'homework'"""
        )
        return [(child, date.fromisoformat(day)) for child, day in rows]

    def old_rule_until(self, child: Child) -> date:
        """The last day on which any practice can meet a goal. After it, only the SLP's judgments can."""
        days = (each.value for each in Documents(self._database).versions("old_rule", child.id))
        return max(map(date.fromisoformat, days), default=date.min)
