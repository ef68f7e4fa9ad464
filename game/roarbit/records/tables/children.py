"""Children, with their profiles and plans."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins

from roarbit.errors import UserError
from roarbit.practice import Plan, Profile
from roarbit.practice.checks import check_flag, check_whole
from roarbit.practice.dialects import dialects
from roarbit.practice.progress.attempts import Age
from roarbit.practice.progress.history import DatedPlan
from roarbit.records import names
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import IDS_OF, Documents
from roarbit.records.tables.loans import Loans
from roarbit.records.tables.plans import Choice, Plans

YOUNGEST, OLDEST = 2, 99
_YEAR_S = 365.25 * 86_400
_LONGEST_SILENCE_S = 2.5 * _YEAR_S
"""A longer time with no practice is taken for a wrong clock, and does not age the child."""


class GivenAge(Struct, frozen=True, forbid_unknown_fields=True):
    years: Age
    at: Annotated[float, Meta(ge=0, le=1e12)]
    """When it was typed, in seconds since 1970."""


SHARED_FIELDS: dict[str, Any] = {
    "age": GivenAge | None,
    "gfta_retest": bool | None,
    "rhotic": bool | None,
    "dialect": list[str] | None,
}
"""The profile's documents that home and clinic share. Each computer keeps its own name for a child."""


@dataclass(frozen=True)
class Child:
    id: str
    name: str
    label: str
    """The name, made unique on this computer."""
    profile: Profile


def check_dialect(forms: Iterable[str]) -> None:
    if unknown := set(forms) - dialects().forms.keys():
        raise UserError(f'Roarbit knows no dialect form "{min(unknown)[:40]}".')


class Children:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)
        self._plans = Plans(database)

    def all(self) -> list[Child]:
        """In the order of their names."""
        current = dict(self._database.rows("SELECT id, child FROM aliases"))
        fields: dict[str, dict[str, Any]] = defaultdict(dict)
        own_names = {}
        for document in self._documents.of_kind("profile"):
            if id_ := current.get(document.child):
                fields[id_][document.key] = value = document.value
                if document.key == "name" and id_ == document.child:
                    own_names[id_] = value
        called = {id_: own_names.get(id_) or fields[id_].get("name", "Unnamed") for id_ in current.values()}
        labels = names.labels(called)
        children = (Child(id_, called[id_], labels[id_], self._profile(id_, fields[id_])) for id_ in called)
        return sorted(children, key=lambda child: names.name_key(child.label))

    def archived(self) -> set[str]:
        """The ids of the children who have left. Their records stay, but no list or picker offers them."""
        marks = {self.current_id(each.child): each.value for each in self._documents.of_kind("archived")}
        return {id_ for id_, is_archived in marks.items() if id_ and is_archived}

    def active(self) -> list[Child]:
        archived = self.archived()
        return [child for child in self.all() if child.id not in archived]

    def archive(self, child: Child, is_archived: bool) -> None:
        self._documents.put("archived", self.id_of(child), "", is_archived)

    def _profile(self, id_: str, fields: dict[str, Any]) -> Profile:
        age = self._age_now(id_, GivenAge(**fields["age"])) if fields.get("age") else None
        flags = {key: fields[key] for key in ("gfta_retest", "rhotic") if fields.get(key) is not None}
        return Profile(age, dialect=tuple(fields.get("dialect") or ()), **flags)

    def _age_now(self, id_: str, given: GivenAge) -> int:
        now = time.time()
        passed_s = max(now - given.at, 0)
        if passed_s > _LONGEST_SILENCE_S:
            days = self._database.column(
                "SELECT DISTINCT day FROM attempts WHERE child = ? ORDER BY day", id_
            )
            played = (datetime.fromisoformat(f"{day}T00:00Z").timestamp() for day in days)
            times = [given.at, *(each for each in played if given.at < each < now), now]
            passed_s = sum(b - a for a, b in pairwise(times) if b - a <= _LONGEST_SILENCE_S)
        return min(given.years + int(passed_s / _YEAR_S), OLDEST)

    def get(self, id_: str) -> Child | None:
        """The child who has this id, or had it before two records were joined."""
        current = self.current_id(id_)
        return next((child for child in self.all() if child.id == current), None)

    def refreshed(self, child: Child) -> Child:
        with self._database.transaction():
            found = self.get(self.id_of(child))
        assert found
        return found

    def current_id(self, id_: str) -> str | None:
        return self._database.value("SELECT child FROM aliases WHERE id = ?", id_)

    def id_of(self, child: Child) -> str:
        """The id to write under: another window may have joined or deleted this record."""
        if id_ := self.current_id(child.id):
            return id_
        raise UserError(f"{child.name} has been deleted from this computer.")

    def ids(self, child: Child) -> list[str]:
        """The child's id, then those of the records joined to it."""
        return self._database.column(
            f"SELECT id FROM aliases WHERE id IN {IDS_OF} ORDER BY id != child, rowid", self.id_of(child)
        )

    def names(self, child: Child) -> dict[str, str]:
        """What each of the child's records is called, by its id."""
        own = {each.child: each.value for each in self._documents.versions("profile", child.id, "name")}
        return {id_: own.get(id_, child.name) for id_ in self.ids(child)}

    def find(self, name: str) -> Child | None:
        """The child with this name or label, in any case. Raises `UserError` if two have it."""
        found = names.match(name, {child.id: child.name for child in self.all()})
        return self.get(found) if found else None

    def named(self, name: str) -> Child:
        if child := self.find(name):
            return child
        known = ", ".join(child.label for child in self.all()[:12]) or "nobody yet"
        raise UserError(f'No child is called "{name}". This computer has: {known}.')

    def add(self, name: str, age: int | None = None, **profile: Any) -> Child:
        """A new child, even if another has the name. The `profile` is as `update` takes it."""
        id_ = new_id()
        with self._database.transaction():
            self._database.run("INSERT INTO aliases VALUES (?, ?)", id_, id_)
            blank = Child(id_, "", "", Profile())
            return self.update(blank, name=name, age=age, **profile)

    def find_or_add(self, name: str, age: int | None = None) -> Child:
        """The child of this name, whose age is updated if one is given."""
        with self._database.transaction():
            if child := self.find(name):
                return child if age is None else self.update(child, age=age)
            return self.add(name, age)

    def update(
        self,
        child: Child,
        *,
        name: str | None = None,
        age: int | UnsetType | None = UNSET,
        gfta_retest: bool | None = None,
        rhotic: bool | None = None,
        dialect: Collection[str] | None = None,
    ) -> Child:
        """Stores only what differs from `child`, so that edits at home and at the clinic both survive.

        An `age` of None clears it.
        """
        changes: dict[str, Any] = {}
        if name is not None and (name := names.tidy_name(name, "A child's name")) != child.name:
            changes["name"] = name
        if age is not UNSET and age != child.profile.age:
            if age is not None:
                check_whole(age, "The age", YOUNGEST, OLDEST)
            changes["age"] = age and to_builtins(GivenAge(age, time.time()))
        for key, flag in (("gfta_retest", gfta_retest), ("rhotic", rhotic)):
            if flag is not None and flag != getattr(child.profile, key):
                check_flag(flag, key)
                changes[key] = flag
        if dialect is not None and set(dialect) != set(child.profile.dialect):
            check_dialect(dialect)
            changes["dialect"] = sorted(set(dialect))
        with self._database.transaction():
            for key, value in changes.items():
                self._documents.put("profile", self.id_of(child), key, value)
            Loans(self._database).settle()
            return self.refreshed(child)

    def plans(self, child: Child) -> list[DatedPlan]:
        """Every plan that the child has had, oldest first. Before the first, the default plan held."""
        return self._plans.dated(child.id)

    def plan(self, child: Child) -> Plan:
        return self._plans.current(child.id)

    def set_plan(self, child: Child, plan: Plan, now: datetime | None = None) -> None:
        """Adds a dated plan, and keeps the earlier ones."""
        with self._database.transaction():
            plans = self._plans.dated(id_ := self.id_of(child))
            if not plans or plan != plans[-1].plan or plans[-1].is_misdated:
                self._plans.add(id_, plan, now)
                Loans(self._database).settle()

    def choose_sound(self, child: Child, sound: str, instead: str | None) -> None:
        """Stores a family's choice of sound, which is laid over the plan."""
        with self._database.transaction():
            self._plans.choose(self.id_of(child), Choice(sound, instead))

    def state(self, child: Child, key: str) -> Any:
        """Any JSON value that is kept for a child on this computer alone, or None."""
        return self._documents.get("state", child.id, key)

    def set_state(self, child: Child, key: str, value: Any) -> None:
        self._documents.put("state", self.id_of(child), key, value)
