"""Adds records from elsewhere. The result is the same in any order, and after any number of repeats."""

from collections.abc import Iterable, Sequence

from roarbit.practice.progress.attempts import Attempt
from roarbit.records.names import count_of
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.store import Records
from roarbit.records.tables.judgements import Judgement
from roarbit.records.tables.log import INSERT_ATTEMPT


class Merge:
    """Use inside one transaction, and end with `finish`."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._database = records.database
        self._local: dict[str, str] = {"": ""}
        self._unsettled: set[str] = set()
        self._sessions: set[str] = set()
        self.new_children = self.new_attempts = self.new_recordings = self.new_judgements = 0
        self.changed: set[str] = set()
        """The kinds of document that changed."""

    def child(self, ids: Sequence[str]) -> str:
        """The id here of the child who has all of `ids`. Names play no part."""
        found = [known for id_ in ids if (known := self._records.children.current_id(id_))]
        kept = found[0] if found else ids[0]
        for other in found:
            self._records.children.join(kept, other)
        self._local = {id_: kept if local in found else local for id_, local in self._local.items()}
        self._local |= dict.fromkeys(ids, kept)
        self._database.run_many("INSERT OR IGNORE INTO aliases VALUES (?, ?)", [(id_, kept) for id_ in ids])
        if not found:
            self.new_children += 1
            Documents(self._database).merge([Document("profile", kept, "name", -1, '"Unnamed"')])
        return kept

    def local(self, id_: str) -> str:
        return self._local[id_] if id_ in self._local else self.child([id_])

    def documents(self, documents: Iterable[Document]) -> None:
        for document in documents:
            if Documents(self._database).merge([document._replace(child=self.local(document.child))]):
                self.changed.add(document.kind)

    def attempts(self, attempts: Iterable[Attempt]) -> None:
        for attempt in attempts:
            if self._database.run(INSERT_ATTEMPT, attempt.id, self.local(attempt.child), *attempt[2:]):
                self.new_attempts += 1
                self._sessions.add(attempt.session)
                if self._database.value("SELECT 1 FROM judgements WHERE attempt = ?", attempt.id):
                    self._unsettled.add(attempt.id)

    def judgements(self, judgements: Iterable[Judgement]) -> None:
        new = self._records.judgements.merge(
            each._replace(child=self.local(each.child)) for each in judgements
        )
        self.new_judgements += len(new)
        self._unsettled.update(judgement.attempt for judgement in new)

    def _attach(self, table: str, rows: Iterable[tuple[str, str | bytes]]) -> int:
        """Only to attempts that are here: deleting a child must reach everything of theirs."""
        return self._database.run_many(
            f"INSERT OR IGNORE INTO {table} SELECT id, ?2 FROM attempts WHERE id = ?1", rows
        )

    def details(self, rows: Iterable[tuple[str, str]]) -> None:
        self._attach("details", rows)

    def recordings(self, rows: Iterable[tuple[str, bytes]]) -> None:
        self.new_recordings += self._attach("recordings", rows)

    def media(self, rows: Iterable[tuple[str, bool, bytes]]) -> None:
        self._database.run_many("INSERT OR IGNORE INTO media VALUES (?, ?, ?)", rows)

    def finish(self) -> None:
        self._records.tallies.recount(self._sessions | self._records.judgements.settle(self._unsettled))
        self._records.lists.drop_unused_media()

    def news(self) -> str:
        """What was new, for a sentence."""
        counts = (
            (self.new_attempts, "new try", "new tries"),
            (self.new_recordings, "recording", ""),
            (self.new_judgements, "rating", ""),
        )
        kinds = {"plan": "a new plan", "list": "word lists", "adaptation": "a change of scorer"}
        parts = [count_of(*count) for count in counts if count[0]]
        parts += [words for kind, words in kinds.items() if kind in self.changed]
        return ", ".join(parts) or ("the profile" if self.changed else "nothing new")
