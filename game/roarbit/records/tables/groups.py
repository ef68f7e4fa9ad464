"""Children whom the SLP sees together. Backups hold the groups; exchange files do not."""

from collections.abc import Sequence
from dataclasses import dataclass

from roarbit.errors import UserError
from roarbit.records import names
from roarbit.records.storage.database import Database, new_id
from roarbit.records.tables.children import Child, Children

MOST_CHILDREN = 4


@dataclass(frozen=True)
class Group:
    id: str
    name: str
    children: tuple[Child, ...]
    """In the order of their turns."""


def name_for(children: Sequence[Child]) -> str:
    return ", ".join(child.label[: names.LONGEST_NAME // MOST_CHILDREN - 2] for child in children) or "Nobody"


class Groups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._children = Children(database)

    def all(self) -> list[Group]:
        """Sorted by name. Two records that have been joined are one member."""
        children = {child.id: child for child in self._children.all()}
        members: dict[tuple[str, str], list[Child]] = {}
        for id_, name, child in self._database.rows(
            "SELECT groups.id, name, aliases.child FROM groups JOIN aliases ON aliases.id = groups.child "
            "ORDER BY groups.rowid"
        ):
            members.setdefault((id_, name), []).append(children[child])
        groups = (Group(*key, tuple(dict.fromkeys(found))) for key, found in members.items())
        return sorted(groups, key=lambda group: names.name_key(group.name))

    def save(self, name: str, children: Sequence[Child], id_: str | None = None) -> Group:
        """A new group or, with `id_`, the new name and members of an old one."""
        name, id_ = names.tidy_name(name, "A group's name"), id_ or new_id()
        with self._database.transaction():
            members = tuple(dict.fromkeys(map(self._children.refreshed, children)))
            if not 0 < len(members) <= MOST_CHILDREN:
                raise UserError(f"A group has 1 to {MOST_CHILDREN} children.")
            if any(
                names.name_key(each.name) == names.name_key(name) and each.id != id_ for each in self.all()
            ):
                raise UserError(f'There is already a group called "{name}".')
            self.delete(id_)
            self._database.run_many(
                "INSERT INTO groups VALUES (?, ?, ?)", [(id_, name, child.id) for child in members]
            )
        return Group(id_, name, members)

    def delete(self, id_: str) -> None:
        self._database.run("DELETE FROM groups WHERE id = ?", id_)
