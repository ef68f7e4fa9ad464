"""Therapists' word lists, with their pictures and recordings."""

import hashlib
import json
import time
import zlib
from collections.abc import Collection, Mapping, Sequence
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
from roarbit.records.storage.documents import Document, Documents, next_stamp
from roarbit_scoring.acoustics.samples import Floats

MOST_WORDS = 2_000
UNDO_DAYS = 30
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


class Removal(Struct, frozen=True):
    """Words taken out of a list, or a whole list, kept on this computer so that they can be put back."""

    id: str
    list_id: str
    name: str
    words: tuple[Prompt, ...]
    places: tuple[int, ...]
    list_stamp: int | None
    """That of a deleted list's document; None if only words were removed."""

    @property
    def is_list(self) -> bool:
        return self.list_stamp is not None


def _united(first: Prompt, other: Prompt) -> Prompt:
    """One word, with the picture, recording and twins that either has."""
    return replace(
        first,
        picture=first.picture or other.picture,
        upload=first.upload or other.upload,
        recording=first.recording or other.recording,
        twins=tuple(dict.fromkeys(first.twins + other.twins))[:MOST_TWINS],
    )


def word_id(prompt: Prompt) -> str:
    """Equal for two entries that are the same word. Unlike its place in a list, it cannot go stale."""
    return f"{zlib.crc32(f'{prompt.key}/{prompt.pronunciation}/{prompt.sound}'.encode()):08x}"


def media_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def media_of(body: Any) -> set[str]:
    """The ids of the pictures and recordings that a stored list uses."""
    words = body["words"] if body else ()
    return {id_ for word in words for key in ("upload", "recording") if (id_ := word.get(key))}


class Lists:
    """One list may serve many children, so only the computer that made it can change it.

    There a deleted list is stored as null, so that an old exchange file cannot bring it back.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database)

    def _bodies(self) -> dict[str, Any]:
        return {each.key: body for each in self._documents.of_kind("list") if (body := json.loads(each.body))}

    def index(self) -> list[tuple[str, str, list[str]]]:
        """The id, label and words of every list, by name."""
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
                merged[word_id(prompt)] = _united(merged.get(word_id(prompt), prompt), prompt)
        return list(merged.values())

    def names_of(self, ids: Collection[str]) -> dict[str, str]:
        """Of those lists that `erase` would find anything of."""
        removed = {each.list_id: each.name for each in self.removals()}
        live = {id_: body["name"] for id_, body in self._bodies().items()}
        return {id_: name for id_, name in (removed | live).items() if id_ in ids}

    def save(self, name: str, prompts: Sequence[Prompt], id_: str | None = None) -> WordList:
        """A new list or, with `id_`, the new contents of an old one."""
        if len(prompts) > MOST_WORDS:
            raise UserError(f"A list has at most {MOST_WORDS:,} words.")
        if id_ and not self.is_own(id_):
            raise UserError("That list came from another computer. Make a copy of it, under another name.")
        saved = WordList(id_ or new_id(), names.tidy_name(name, "A list's name"), tuple(prompts))
        with self._database.transaction():
            self._database.run("INSERT OR IGNORE INTO own_lists VALUES (?)", saved.id)
            self._put(saved.id, to_builtins(StoredList(saved.name, saved.prompts)))
        return saved

    def is_own(self, id_: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM own_lists WHERE id = ?", id_))

    def remove_words(self, word_list: WordList, ids: Collection[str]) -> None:
        """By `word_id`. It can be undone."""
        gone = {at: prompt for at, prompt in enumerate(word_list.prompts) if word_id(prompt) in ids}
        kept = [prompt for at, prompt in enumerate(word_list.prompts) if at not in gone]
        with self._database.transaction():
            if gone:
                self._keep(word_list, gone, None)
            self.save(word_list.name, kept, word_list.id)

    def delete(self, id_: str) -> None:
        """It can be undone. Plans keep its id, so they have it again then."""
        with self._database.transaction():
            if word_list := self.get(id_):
                stamp = self._documents.versions("list", "", id_)[-1].stamp
                self._keep(word_list, dict(enumerate(word_list.prompts)), stamp)
            self._drop(id_)

    def erase(self, ids: Collection[str]) -> None:
        """For good, with what was removed from them, and the media that nothing else uses."""
        with self._database.transaction():
            for id_ in ids:
                self._database.run("DELETE FROM removals WHERE list = ?", id_)
                self._drop(id_)
            self.drop_unused_media()

    def _drop(self, id_: str) -> None:
        self._put(id_, None)
        if not self.is_own(id_):  # it comes back with the next plan that has it
            self._database.run("DELETE FROM documents WHERE kind = 'list' AND key = ?", id_)

    def _keep(self, word_list: WordList, gone: Mapping[int, Prompt], list_stamp: int | None) -> None:
        self.drop_old_removals()
        stamp = next_stamp(self._database.value("SELECT max(stamp) FROM removals"))
        removal = Removal(
            new_id(), word_list.id, word_list.name, tuple(gone.values()), tuple(gone), list_stamp
        )
        body = json.dumps(to_builtins(removal))
        self._database.run("INSERT INTO removals VALUES (?, ?, ?, ?)", removal.id, word_list.id, stamp, body)

    def removals(self) -> list[Removal]:
        """What can still be put back, the latest first."""
        bodies = self._database.column("SELECT body FROM removals ORDER BY stamp DESC")
        return [convert(json.loads(body), Removal) for body in bodies]

    def undo(self, removal: Removal) -> WordList:
        """Puts the words back in their places. What has been added or changed since stays."""
        with self._database.transaction():
            current = self.get(removal.list_id)
            if not (current or removal.is_list):
                raise UserError(f'The list "{removal.name}" has been deleted. Put it back first.')
            prompts = list(current.prompts if current else ())
            present = {word_id(prompt): prompt for prompt in prompts}
            for at, word in zip(removal.places, removal.words, strict=True):
                if again := present.get(word_id(word)):
                    prompts[prompts.index(again)] = present[word_id(word)] = _united(again, word)
                else:
                    prompts.insert(at, word)
            name = current.name if current else removal.name
            if self.is_own(removal.list_id):
                self.save(name, prompts, removal.list_id)
            elif not current:  # with its own stamp, so that a later version from its maker still wins
                body = json.dumps(to_builtins(StoredList(name, removal.words)))
                self._documents.merge([Document("list", "", removal.list_id, removal.list_stamp or 0, body)])
            self.forget(removal)
            return WordList(removal.list_id, name, tuple(prompts))

    def forget(self, removal: Removal) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM removals WHERE id = ?", removal.id)
            self.drop_unused_media()

    def _put(self, id_: str, body: Any) -> None:
        with self._database.transaction():
            old = self._documents.get("list", "", id_)
            self._documents.put("list", "", id_, body)
            if media_of(old) - media_of(body):
                self.drop_unused_media()

    def drop_old_removals(self) -> None:
        oldest = (time.time() - UNDO_DAYS * 86_400) * 1000
        if self._database.value("SELECT 1 FROM removals WHERE stamp < ?", oldest):
            with self._database.transaction():
                self._database.run("DELETE FROM removals WHERE stamp < ?", oldest)
                self.drop_unused_media()

    def drop_unused_media(self) -> None:
        unused = set(self._database.column("SELECT id FROM media"))
        removed = map(json.loads, self._database.column("SELECT body FROM removals"))
        unused.difference_update(*map(media_of, (*self._bodies().values(), *removed)))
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
