"""Therapists' word lists, with their pictures and recordings."""

import hashlib
import json
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, to_builtins
from msgspec.structs import replace

from roarbit.errors import UserError
from roarbit.practice import Plan, Prompt
from roarbit.practice.content.prompts import MOST_TWINS
from roarbit.records import names
from roarbit.records.storage import clips
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import Document, Documents
from roarbit.records.tables.changes import Changes, ListEdit
from roarbit_scoring.acoustics.samples import Floats

MOST_WORDS = 2_000
LARGEST_PICTURE_PX = 512


@dataclass(frozen=True)
class WordList:
    id: str
    name: str
    prompts: tuple[Prompt, ...]


class StoredList(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a "list" document."""

    name: Annotated[str, Meta(min_length=1, max_length=names.LONGEST_NAME)]
    words: Annotated[tuple[Prompt, ...], Meta(max_length=MOST_WORDS)]


def _combined(first: Prompt, other: Prompt) -> Prompt:
    """One word, with the picture, recording and twins that either has."""
    return replace(
        first,
        picture=first.picture or other.picture,
        upload=first.upload or other.upload,
        recording=first.recording or other.recording,
        twins=tuple(dict.fromkeys(first.twins + other.twins))[:MOST_TWINS],
    )


def word_id(prompt: Prompt) -> str:
    """An id that is equal for two prompts of the same word. Unlike a place in a list, it cannot go stale."""
    return f"{zlib.crc32(f'{prompt.key}/{prompt.pronunciation}/{prompt.sound}'.encode()):08x}"


def _difference(old: WordList, new: WordList) -> ListEdit | None:
    """The edit that turns `old` into `new`. None if they differ only in order, or not at all."""
    before, after = set(old.prompts), set(new.prompts)
    gone = {at: prompt for at, prompt in enumerate(old.prompts) if prompt not in after}
    added = tuple(word_id(prompt) for prompt in new.prompts if prompt not in before)
    new_name = new.name if new.name != old.name else ""
    edit = ListEdit(old.name, tuple(gone.values()), tuple(gone), added=added, new_name=new_name)
    return edit if gone or added or new_name else None


def media_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def media_of(body: Any) -> set[str]:
    """The ids of the pictures and recordings that a stored list uses."""
    words = body["words"] if body else ()
    return {id_ for word in words for key in ("upload", "recording") if (id_ := word.get(key))}


class Lists:
    """One list may serve many children, so only the computer that made it can change it.

    That computer stores a deleted list as null, so that an old exchange file cannot bring it back.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)
        self._changes = Changes(database)

    def _bodies(self) -> dict[str, Any]:
        return {each.key: body for each in self._documents.of_kind("list") if (body := json.loads(each.body))}

    def index(self) -> list[tuple[str, str, list[str]]]:
        """The id, label and words of every list, sorted by label."""
        bodies = self._bodies()
        labels = names.labels({id_: body["name"] for id_, body in bodies.items()})
        found = [(id_, labels[id_], [word["text"] for word in body["words"]]) for id_, body in bodies.items()]
        return sorted(found, key=lambda entry: names.name_key(entry[1]))

    def get(self, id_: str) -> WordList | None:
        body = self._documents.get("list", "", id_)
        return WordList(id_, body["name"], convert(body, StoredList).words) if body else None

    def find(self, name: str) -> WordList | None:
        found = names.match(name, {id_: body["name"] for id_, body in self._bodies().items()})
        return self.get(found) if found else None

    def of_plan(self, plan: Plan) -> list[Prompt]:
        """The prompts of the plan's lists, for `Coach`.

        A word that is in several comes once, with the picture, recording and twins that any of them gives it.
        """
        merged: dict[str, Prompt] = {}
        for found in filter(None, map(self.get, plan.lists)):
            for prompt in found.prompts:
                merged[word_id(prompt)] = _combined(merged.get(word_id(prompt), prompt), prompt)
        return list(merged.values())

    def deleted(self) -> dict[str, str]:
        """The name of each list that Undo can bring back, by its id."""
        live = self._database.column("SELECT key FROM documents WHERE kind = 'list' AND body != 'null'")
        changes = (each for each in self._changes.all() if each.subject not in live)
        return {
            each.subject: each.of_list.name for each in changes if each.of_list and each.of_list.is_deletion
        }

    def names_of(self, ids: Collection[str]) -> dict[str, str]:
        """The name of each of these lists that exists, or that Undo can bring back, by its id."""
        live = {id_: body["name"] for id_, body in self._bodies().items()}
        return {id_: name for id_, name in (self.deleted() | live).items() if id_ in ids}

    def save(
        self, name: str, prompts: Sequence[Prompt], id_: str | None = None, *, is_edit: bool = True
    ) -> WordList:
        """A new list or, with `id_`, the new contents of an old one. An adult's edit can be undone."""
        if len(prompts) > MOST_WORDS:
            raise UserError(f"A list has at most {MOST_WORDS:,} words.")
        if id_ and not self.is_own(id_):
            raise UserError("That list came from another computer. Make a copy of it, under another name.")
        saved = WordList(id_ or new_id(), names.tidy_name(name, "A list's name"), tuple(prompts))
        with self._database.transaction():
            if is_edit and (old := self.get(saved.id)) and (edit := _difference(old, saved)):
                self._keep_for_undo(saved.id, edit)
            self._database.run("INSERT OR IGNORE INTO own_lists VALUES (?)", saved.id)
            self._put(saved.id, to_builtins(StoredList(saved.name, saved.prompts)))
        return saved

    def is_own(self, id_: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM own_lists WHERE id = ?", id_))

    def remove_words(self, word_list: WordList, ids: Collection[str]) -> None:
        """`ids` are as `word_id` gives them."""
        self.save(
            word_list.name, [each for each in word_list.prompts if word_id(each) not in ids], word_list.id
        )

    def delete(self, id_: str) -> None:
        """Deletes a list in a way that can be undone. Plans keep its id, and so get it back with the undo."""
        with self._database.transaction():
            if old := self.get(id_):
                stamp = self._documents.versions("list", "", id_)[-1].stamp
                self._keep_for_undo(
                    id_, ListEdit(old.name, old.prompts, tuple(range(len(old.prompts))), stamp)
                )
            self._drop(id_)

    def erase(self, ids: Collection[str]) -> None:
        """Erases the lists for good, with their changes and the media that nothing else uses."""
        with self._database.transaction():
            for id_ in ids:
                self._changes.forget([each.id for each in self._changes.of(id_)])
                self._drop(id_)
            self.drop_unused_media()

    def _drop(self, id_: str) -> None:
        self._put(id_, None)
        if not self.is_own(id_):  # a list from elsewhere comes back with the next plan that has it
            self._database.run("DELETE FROM documents WHERE kind = 'list' AND key = ?", id_)

    def _keep_for_undo(self, id_: str, edit: ListEdit) -> None:
        """Keeps an edit for Undo. Expired changes go, but not their media, which this save may use."""
        self._changes.forget(self._changes.expired())
        self._changes.add_to_list(id_, edit)

    def reverse(self, id_: str, edit: ListEdit) -> None:
        """Undoes an edit, putting words back in their places. Later additions and changes stay."""
        current = self.get(id_)
        if not (current or edit.is_deletion):
            raise UserError(f'The list "{edit.name}" has been deleted. Put it back first.')
        prompts = [each for each in (current.prompts if current else ()) if word_id(each) not in edit.added]
        present = {word_id(prompt): prompt for prompt in prompts}
        for at, word in zip(edit.places, edit.words, strict=True):
            if again := present.get(word_id(word)):
                prompts[prompts.index(again)] = present[word_id(word)] = _combined(again, word)
            else:
                prompts.insert(at, word)
        name = current.name if current and not edit.new_name else edit.name
        if self.is_own(id_):
            self.save(name, prompts, id_, is_edit=False)
        elif not current:  # with its own stamp, so that a later version from its maker still wins
            body = json.dumps(to_builtins(StoredList(name, edit.words)))
            self._documents.merge([Document("list", "", id_, edit.list_stamp or 0, body)])

    def _put(self, id_: str, body: Any) -> None:
        with self._database.transaction():
            old = self._documents.get("list", "", id_)
            self._documents.put("list", "", id_, body)
            if media_of(old) - media_of(body):
                self.drop_unused_media()

    def drop_unused_media(self) -> None:
        unused = set(self._database.column("SELECT id FROM media"))
        kept = (word for each in self._changes.all() if each.of_list for word in each.of_list.words)
        unused -= {id_ for word in kept for id_ in (word.upload, word.recording)}
        unused.difference_update(*map(media_of, self._bodies().values()))
        self._database.run_many("DELETE FROM media WHERE id = ?", [(id_,) for id_ in unused])

    def add_media(self, data: bytes) -> str:
        """Stores a PNG picture or a FLAC recording, and gives the id for `Prompt.upload` or `.recording`."""
        self._database.run("INSERT OR IGNORE INTO media VALUES (?, 0, ?)", media_id(data), data)
        return media_id(data)

    def media(self, id_: str) -> bytes | None:
        return self._database.value("SELECT data FROM media WHERE id = ?", id_)

    def picture(self, prompt: Prompt) -> bytes | None:
        """The therapist's picture, as PNG."""
        return self.media(prompt.upload)

    def model(self, prompt: Prompt) -> Floats | None:
        """The therapist's recording, at 16 kHz; None if there is none that can be played."""
        with suppress(clips.DamagedClipError):
            if clip := self.media(prompt.recording):
                return clips.to_samples(clip)
        return None
