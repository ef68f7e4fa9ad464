"""Therapists' word lists, with their pictures and recordings."""

import hashlib
import json
import zlib
from collections.abc import Collection, Sequence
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
from roarbit.records.storage.documents import Documents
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
                first = merged.get(id_ := word_id(prompt), prompt)
                merged[id_] = replace(
                    first,
                    picture=first.picture or prompt.picture,
                    upload=first.upload or prompt.upload,
                    recording=first.recording or prompt.recording,
                    twins=tuple(dict.fromkeys(first.twins + prompt.twins))[:MOST_TWINS],
                )
        return list(merged.values())

    def names_of(self, ids: Collection[str]) -> dict[str, str]:
        """Of those lists that `erase` would find anything of."""
        return {id_: body["name"] for id_, body in self._bodies().items() if id_ in ids}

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

    def delete(self, id_: str) -> None:
        with self._database.transaction():
            self._put(id_, None)
            if not self.is_own(id_):  # it comes back with the next plan that has it
                self._database.run("DELETE FROM documents WHERE kind = 'list' AND key = ?", id_)

    def erase(self, ids: Collection[str]) -> None:
        """For good, with the pictures and recordings that no other list uses."""
        with self._database.transaction():
            for id_ in ids:
                self.delete(id_)
            self.drop_unused_media()

    def _put(self, id_: str, body: Any) -> None:
        with self._database.transaction():
            old = self._documents.get("list", "", id_)
            self._documents.put("list", "", id_, body)
            if media_of(old) - media_of(body):
                self.drop_unused_media()

    def drop_unused_media(self) -> None:
        unused = set(self._database.column("SELECT id FROM media"))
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
        """The therapist's recording, at 16 kHz."""
        clip = self.media(prompt.recording)
        return clips.to_samples(clip) if clip else None
