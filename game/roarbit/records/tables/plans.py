"""Every plan that a child has had. Each is a document of its own, which is null once it is withdrawn."""

import json
import time
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from roarbit.errors import UserError
from roarbit.practice import Plan
from roarbit.practice.progress.attempts import DAY_MS, Milliseconds
from roarbit.practice.progress.history import DatedPlan
from roarbit.practice.progress.sittings import never_falling_times
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.tables.links import joined

LATEST_ARRIVAL = "latest_arrival"
"""The state key for the time of the latest try that came in a file, and was not in the future."""


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    """A family's choice of sound. It is laid over the plan before it, and holds nothing of that plan."""

    sound: str
    instead: str | None = None

    def __post_init__(self) -> None:
        Plan(self.sound, self.instead)

    def applied_to(self, plan: Plan) -> Plan:
        try:
            return replace(plan.with_sound(self.sound), instead=self.instead)
        except UserError:  # the plan that the family changed is withdrawn, and this one does not allow it
            return plan


class StoredPlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The body of a "plan" document: a whole plan, or a family's choice."""

    since_ms: Milliseconds
    plan: Plan | None = None
    choice: Choice | None = None


_DECODER = msgspec.json.Decoder(StoredPlan)


def stored(document: Document) -> StoredPlan:
    return _DECODER.decode(document.body)


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


def not_withdrawn(documents: Iterable[Document]) -> list[Document]:
    return [each for each in documents if each.body != "null"]


def latest_whole(documents: Iterable[Document]) -> Document | None:
    """The latest of these documents that is a whole plan, and not a family's choice. None may be null."""
    return next((each for each in reversed(list(documents)) if stored(each).plan), None)


def lists_named(documents: Iterable[Document]) -> set[str]:
    """The ids of the word lists that any plan among these documents has."""
    plans = (stored(each).plan for each in not_withdrawn(documents) if each.kind == "plan")
    return {id_ for plan in plans if plan for id_ in plan.lists}


class Plans:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)

    def documents(self, id_: str) -> list[Document]:
        """The child's plans, oldest first. After a join: the lead record's, and the others' later ones."""
        child, found = joined(self._database, id_), not_withdrawn(self._documents.of_child(id_, "plan"))
        if not child.ids[1:]:
            return found
        copies = {(each.child, each.key) for each in self._documents.of_child(id_, "lent")}
        return [
            each
            for each in found
            if (each.child, f"plan/{each.key}") not in copies
            and (
                each.child == child.lead
                or not child.after
                or (each.child in child.sharing and each.stamp > child.after)
            )
        ]

    def dated(self, id_: str) -> list[DatedPlan]:
        found, plan, plans = list(map(stored, self.documents(id_))), Plan(), []
        now_ms = _now_ms()
        for since_ms, each in zip(
            never_falling_times([each.since_ms for each in found], now_ms), found, strict=True
        ):
            plan = each.choice.applied_to(plan) if each.choice else each.plan or plan
            plans.append(DatedPlan(since_ms, plan, is_misdated=each.since_ms > now_ms + DAY_MS))
        return plans

    def current(self, id_: str) -> Plan:
        plans = self.dated(id_)
        return plans[-1].plan if plans else Plan()

    def body(self, id_: str, change: Plan | Choice, now: datetime | None = None) -> Any:
        """A plan document's body. Even a clock put back cannot date it before practice that is here."""
        arrived_ms = self._documents.get("state", id_, LATEST_ARRIVAL) or 0
        since_ms = int(now.timestamp() * 1000) if now else max(_now_ms(), arrived_ms + 1)
        return to_builtins(
            StoredPlan(since_ms, change) if isinstance(change, Plan) else StoredPlan(since_ms, choice=change)
        )

    def last_stamp(self, id_: str) -> int:
        return max((each.stamp for each in self._documents.of_child(id_, "plan")), default=0)

    def add(self, id_: str, plan: Plan, now: datetime | None = None, *, after: int = 0) -> None:
        lead, after = joined(self._database, id_).lead, max(after, self.last_stamp(id_))
        self._documents.put("plan", lead, new_id(), self.body(id_, plan, now), after=after)

    def choose(self, id_: str, choice: Choice) -> None:
        """Stamps the choice just after the latest plan, so that any later plan wins, even one on its way."""
        lead, body = joined(self._database, id_).lead, json.dumps(self.body(id_, choice))
        self._documents.merge([Document("plan", lead, new_id(), self.last_stamp(id_) + 1, body)])

    def records_with_list(self, list_id: str) -> set[str]:
        """The records that have the list in any of their plans."""
        return set(
            self._database.column(
                "SELECT child FROM documents WHERE kind = 'plan' AND instr(body, json_quote(?))", list_id
            )
        )
