"""Adds records from elsewhere. The result is the same in any order, and after any number of repeats."""

from collections.abc import Iterable, Sequence

from msgspec.structs import astuple, replace

from roarbit.phrasing import count_of
from roarbit.practice.progress.attempts import Attempt, Facts
from roarbit.records.schema import Media, StoredDetails, StoredRecording
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.store import Records
from roarbit.records.tables import plans
from roarbit.records.tables.judgements import Judgement, JudgementKind
from roarbit.records.tables.rows import insert_attempt
from roarbit.records.tables.sessions import rearrange

_CHANGE_LABELS = {
    "plan": "a new plan",
    "list": "word lists",
    "adaptation": "a change of scorer",
    "profile": "the child's details",
    "world": "what the child has found in the game",
    "entry": "an SLP's own data",
    "join": "a change to which records are joined",
}


class Merge:
    """Use it inside one transaction. Call `documents` before the other tables, and end with `finish`."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._database = records.database
        self._known_before = set(self._database.column("SELECT id FROM aliases"))
        self._current_ids: dict[str, str] = {}
        self._seen_ids: set[str] = set()
        self._children: set[str] = set()
        self._unsettled: set[str] = set()
        self._new_attempts = self._new_recordings = self._new_judgements = 0
        self.changed: set[str] = set()
        """The kinds of document that changed."""
        self.withdrawn: set[str] = set()
        """The ids of the word lists that were erased because their plans were withdrawn."""

    def child(self, id_: str) -> str:
        """The current id of this record's child, who is added if new here. Names play no part."""
        if id_ not in self._current_ids:
            self._seen_ids.add(id_)
            self._database.run("INSERT OR IGNORE INTO aliases VALUES (?1, ?1)", id_)
            self._current_ids[id_] = self._records.children.current_id(id_) or id_
        return self._current_ids[id_]

    def new_children(self) -> set[str]:
        """The ids of the children who had no record here before this merge."""
        children = self._database.rows("SELECT id, child FROM aliases")
        return {child for _, child in children} - {
            child for id_, child in children if id_ in self._known_before
        }

    def documents(self, documents: Sequence[Document]) -> None:
        """Merges documents. A list from elsewhere is dropped once every plan that had it is withdrawn."""
        stored = Documents(self._database)
        replaced = (stored.at(each.kind, each.child, each.key) for each in documents if each.kind == "plan")
        named = plans.lists_named([*documents, *filter(None, replaced)])
        self._merge(each for each in documents if each.kind != "list")
        self._records.joins.settle()
        self._current_ids.clear()
        withdrawn = {id_ for id_ in named if not plans.Plans(self._database).records_with_list(id_)}
        withdrawn = {id_ for id_ in withdrawn if not self._records.lists.is_own(id_)}
        self._merge(each for each in documents if each.kind == "list" and each.key not in withdrawn)
        if withdrawn:
            self._records.lists.erase(withdrawn)
        self.withdrawn |= withdrawn

    def _merge(self, documents: Iterable[Document]) -> None:
        for document in documents:
            if document.child:
                self.child(document.child)
            if Documents(self._database).merge([document]):
                self.changed.add(document.kind)

    def attempts(self, attempts: Iterable[Facts]) -> None:
        for facts in attempts:
            attempt = Attempt.from_facts(facts, self.child(facts.origin), "", 0, has_recording=False)
            if insert_attempt(self._database, attempt):
                self._new_attempts += 1
                self._children.add(attempt.child)
                if self._database.run(
                    "UPDATE judgements SET child = ? WHERE attempt = ?", attempt.child, attempt.id
                ):
                    self._unsettled.add(attempt.id)

    def judgements(self, judgements: Iterable[Judgement]) -> None:
        def owner(judgement: Judgement) -> str:
            child = self._database.value("SELECT child FROM attempts WHERE id = ?", judgement.attempt)
            return child or self.child(judgement.child)

        new = self._records.judgements.merge(replace(each, child=owner(each)) for each in judgements)
        self._new_judgements += sum(each.kind != JudgementKind.SELF_RATING for each in new)
        self._unsettled.update(judgement.attempt for judgement in new)

    def attach(self, table: str, rows: Iterable[StoredDetails | StoredRecording]) -> None:
        """Adds rows only for attempts that are here, so that erasing a child reaches all of them."""
        self._database.run_many(
            f"INSERT OR IGNORE INTO {table} SELECT id, ?2 FROM attempts WHERE id = ?1", map(astuple, rows)
        )

    def recordings(self, recordings: Iterable[StoredRecording]) -> None:
        for recording in recordings:
            self.attach("recordings", [recording])
            self._new_recordings += self._database.run(
                "UPDATE attempts SET has_recording = 1 WHERE id = ? AND NOT has_recording", recording.attempt
            )

    def media(self, media: Iterable[Media]) -> None:
        self._database.run_many("INSERT OR IGNORE INTO media VALUES (?, ?, ?)", map(astuple, media))

    def finish(self) -> None:
        sessions = set().union(*(rearrange(self._database, child) for child in self._children))
        self._records.tallies.recount(sessions | self._records.judgements.settle(self._unsettled))
        self._records.lists.drop_unused_media()
        for id_ in self._seen_ids:
            self._records.readers.recount(id_)

    def summary(self) -> str:
        """What the merge added, as part of a sentence: "3 new trials, a new plan"."""
        counts = (
            (self._new_attempts, "new trial"),
            (self._new_recordings, "recording", ""),
            (self._new_judgements, "rating", ""),
        )
        parts = [count_of(*count) for count in counts if count[0]]
        parts += [words for kind, words in _CHANGE_LABELS.items() if kind in self.changed]
        return ", ".join(parts) or "nothing new"
