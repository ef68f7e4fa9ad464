"""Children, with their profiles, plans and game state."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from roarbit.errors import UserError
from roarbit.practice import Plan, Profile
from roarbit.practice.checks import check_flag, check_whole
from roarbit.records import names
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import Documents

YOUNGEST, OLDEST = 2, 99
_YEAR_S = 365.25 * 86_400
_TABLES_BY_CHILD = ("aliases", "attempts", "judgements", "tallies", "codes")


@dataclass(frozen=True)
class Child:
    id: str
    name: str
    label: str
    """The name, made unique on this computer."""
    profile: Profile


def _child(id_: str, label: str, fields: dict[str, Any]) -> Child:
    age = None
    if given := fields.get("age"):
        age = min(given["years"] + max(int((time.time() - given["at"]) / _YEAR_S), 0), OLDEST)
    profile = Profile(
        age, fields.get("gfta_retest", False), fields.get("rhotic", True), fields.get("resumed_at", 0.0)
    )
    return Child(id_, fields["name"], label, profile)


class Children:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)

    def all(self) -> list[Child]:
        """In the order of their names."""
        fields: dict[str, dict[str, Any]] = defaultdict(dict)
        for document in self._documents.of_kind("profile"):
            fields[document.child][document.key] = json.loads(document.body)
        labels = names.labels({id_: given["name"] for id_, given in fields.items()})
        children = (_child(id_, labels[id_], given) for id_, given in fields.items())
        return sorted(children, key=lambda child: names.name_key(child.label))

    def get(self, id_: str) -> Child | None:
        """Also by an id that the child had before two records were joined."""
        current = self.current_id(id_)
        return next((child for child in self.all() if child.id == current), None)

    def current_id(self, id_: str) -> str | None:
        return self._database.value("SELECT child FROM aliases WHERE id = ?", id_)

    def find(self, name: str) -> Child | None:
        """By name or label, in any case. Raises `UserError` if two children answer to it."""
        found = names.match(name, {child.id: child.name for child in self.all()})
        return self.get(found) if found else None

    def named(self, name: str) -> Child:
        if child := self.find(name):
            return child
        known = ", ".join(child.label for child in self.all()[:12]) or "nobody yet"
        raise UserError(f'No child is called "{name}". This computer has: {known}.')

    def add(
        self, name: str, age: int | None = None, *, gfta_retest: bool = False, rhotic: bool = True
    ) -> Child:
        """A new child, even if another has the name."""
        id_ = new_id()
        with self._database.transaction():
            self._database.run("INSERT INTO aliases VALUES (?, ?)", id_, id_)
            blank = Child(id_, "", "", Profile())
            return self.update(blank, name=name, age=age, gfta_retest=gfta_retest, rhotic=rhotic)

    def find_or_add(self, name: str, age: int | None = None) -> Child:
        """The child of this name, whose age is updated if one is given."""
        with self._database.transaction():
            child = self.find(name)
            return self.update(child, age=age) if child else self.add(name, age)

    def update(
        self,
        child: Child,
        *,
        name: str | None = None,
        age: int | None = None,
        gfta_retest: bool | None = None,
        rhotic: bool | None = None,
        resumed_at: float | None = None,
    ) -> Child:
        """Stores only what differs from `child`, so that edits at home and at the clinic both survive."""
        changes: dict[str, Any] = {}
        if name is not None and (name := names.tidy_name(name, "A child's name")) != child.name:
            changes["name"] = name
        if age is not None and age != child.profile.age:
            check_whole(age, "The age", YOUNGEST, OLDEST)
            changes["age"] = {"years": age, "at": time.time()}
        for key, flag in (("gfta_retest", gfta_retest), ("rhotic", rhotic)):
            if flag is not None and flag != getattr(child.profile, key):
                check_flag(flag, key)
                changes[key] = flag
        if resumed_at is not None:
            # It must follow every try so far, whatever the clock has done since.
            last_ms = self._database.value("SELECT max(order_ms) FROM attempts WHERE child = ?", child.id)
            changes["resumed_at"] = max(resumed_at, (last_ms or 0) / 1000)
        with self._database.transaction():
            for key, value in changes.items():
                self._documents.put("profile", self.id_of(child), key, value)
            updated = self.get(self.id_of(child))
        assert updated
        return updated

    def id_of(self, child: Child) -> str:
        """The id to write under: another window may have joined or deleted this record."""
        if id_ := self.current_id(child.id):
            return id_
        raise UserError(f"{child.name} has been deleted from this computer.")

    def plan(self, child: Child) -> Plan:
        return Plan.from_dict(self._documents.get("plan", child.id) or {})

    def set_plan(self, child: Child, plan: Plan) -> None:
        self._documents.put("plan", self.id_of(child), "", plan.to_dict())

    def state(self, child: Child, key: str) -> Any:
        """Any JSON value that the game keeps for a child, or None. It stays on this computer."""
        return self._documents.get("state", child.id, key)

    def set_state(self, child: Child, key: str, value: Any) -> None:
        self._documents.put("state", self.id_of(child), key, value)

    def join(self, kept: str, other: str) -> None:
        """Makes one record of two, by id. Files from either computer then land in it."""
        if kept == other:
            return
        with self._database.transaction():
            self._documents.merge([each._replace(child=kept) for each in self._documents.of_child(other)])
            self._database.run("DELETE FROM documents WHERE child = ?", other)
            for table in _TABLES_BY_CHILD:
                self._database.run(f"UPDATE {table} SET child = ? WHERE child = ?", kept, other)

    def delete(self, child: Child) -> None:
        """Overwrites all that is the child's: recordings, scores, and what the scorer learned."""
        with self._database.transaction():
            id_ = self.id_of(child)
            for table in ("recordings", "details", "unsent"):
                self._database.run(
                    f"DELETE FROM {table} WHERE attempt IN (SELECT id FROM attempts WHERE child = ?)",
                    id_,
                )
            for table in (*_TABLES_BY_CHILD, "documents"):
                self._database.run(f"DELETE FROM {table} WHERE child = ?", id_)
        self._database.erase_deleted()
