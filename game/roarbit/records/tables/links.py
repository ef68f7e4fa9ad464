"""What a join links: whose plan holds, which records have a home, and which of those are sent that plan."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, convert

from roarbit.practice.progress.attempts import Milliseconds
from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import IDS_OF, Document, Documents

_HAS_HOME = "has_home"

Pair = tuple[str, str]


class Link(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a "join" document, which lies under the record whose plan holds."""

    is_shared: bool
    """Whether the plan that holds may go to the other record's home."""
    after: Milliseconds
    """The other record's own plans count only if they are stamped after this."""


class Joined(NamedTuple):
    """One child's records. Most children have just one."""

    ids: list[str]
    """The child's own id comes first."""
    lead: str
    """The record that the plan is written under."""
    after: int
    sharing: list[str]
    """The lead, and the records that are sent its plan."""

    @property
    def is_held(self) -> bool:
        """Whether the SLP has yet to say that two homes are one child's."""
        return len(self.sharing) < len(self.ids)


def note_home(database: Database, record: str) -> None:
    """Notes that a record has a home: a file has come from there, or has been made for it."""
    Documents(database).merge([Document("state", record, _HAS_HOME, 0, "true")])


def with_homes(database: Database, ids: Iterable[str]) -> list[str]:
    return [id_ for id_ in ids if Documents(database).at("state", id_, _HAS_HOME)]


def links(documents: Iterable[Document]) -> dict[Pair, Document]:
    """Of these "join" documents, the one that holds for each linked pair. Both are oldest first."""
    latest = {(min(each.child, each.key), max(each.child, each.key)): each for each in documents}
    return dict(
        sorted(((pair, each) for pair, each in latest.items() if each.value), key=lambda at: at[1].stamp)
    )


def groups(ids: Iterable[str], pairs: Iterable[Pair]) -> dict[str, set[str]]:
    """For each id, all the ids that the pairs connect it with."""
    found = {id_: {id_} for id_ in ids}
    for one, two in pairs:
        if one in found and two in found:
            group = found[one] | found[two]
            found |= dict.fromkeys(group, group)
    return found


def link_of(database: Database, document: Document) -> Link:
    """The document's `Link`. A bare `true` pools both records' plans: nobody was asked about their homes."""
    if document.value is True:
        return Link(is_shared=len(with_homes(database, (document.child, document.key))) < 2, after=0)
    return convert(document.value, Link)


def joined(database: Database, id_: str) -> Joined:
    ids = database.column(f"SELECT id FROM aliases WHERE id IN {IDS_OF} ORDER BY id != child, rowid", id_)
    found = links(Documents(database).of_child(id_, "join")) if ids[1:] else {}
    found = {pair: each for pair, each in found.items() if set(pair) <= set(ids)}
    if not found:
        return Joined([id_], id_, 0, [id_])
    latest = list(found.values())[-1]
    lead = ids[0] if latest.value is True else latest.child
    sharing = groups(ids, (pair for pair, each in found.items() if link_of(database, each).is_shared))[lead]
    return Joined(ids, lead, link_of(database, latest).after, [each for each in ids if each in sharing])
