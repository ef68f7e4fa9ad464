"""Turns a therapist's table into prompts, and accounts for every cell that does not become one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from roarbit.clinic.words import layout
from roarbit.clinic.words.editing import word_id
from roarbit.clinic.words.ipa import typed_pronunciation
from roarbit.clinic.words.layout import Role, is_sentence
from roarbit.errors import UserError
from roarbit.practice import Prompt, make_prompt
from roarbit.practice.content.prompts import MOST_LETTERS
from roarbit.records.tables.lists import MOST_WORDS
from roarbit.tables import Limits, Row, Table, tables_of_bytes, tables_of_text
from roarbit_scoring.phonetics.lexicon import PromptError, pronunciations
from roarbit_scoring.phonetics.sounds import find_places

LIMITS = Limits("A word list", megabytes=5, cells=10_000, characters=300_000)

_BULLET = re.compile(r"^(?:\(?#?\d+[.):]?(?=\s)|\(?\d+[.)]|\[[ xX]?\]|[^\w\s(]+)\s*")
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
_PAIR_MARK = re.compile(
    r"\s*(?:/|\\|[\u2013\u2014\u2192\u2194]|<?->| - | vs?\.? | versus )\s*", re.IGNORECASE
)


@dataclass(frozen=True)
class Remark:
    place: str
    text: str
    reason: str
    is_word: bool = True
    """False for a title, a heading or a repeat, where nothing is lost."""

    def __str__(self) -> str:
        text = "".join(letter if letter.isprintable() else " " for letter in self.text[:60])
        return f'{self.place}, "{text}": {self.reason}'


@dataclass
class Reading:
    sound: str
    prompts: list[Prompt] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    _seen: dict[str, int] = field(default_factory=dict)

    def _count(self, text: str) -> int:
        """How often the sound is in it; 0 too if the spelling is unknown."""
        try:
            return max(len(find_places(each, self.sound)) for each in pronunciations(text))
        except PromptError:
            return 0

    def _is_minimal_pair(self, first: str, second: str) -> bool:
        try:
            one, other = (re.sub(r"\d", "", pronunciations(text)[0]).split() for text in (first, second))
        except PromptError:
            return False
        short, long = sorted((one, other), key=len)
        return self._count(first) != self._count(second) and any(
            long[:at] + long[at + 1 :] in (short, short[:at] + short[at + 1 :]) for at in range(len(long))
        )

    def add(self, place: str, text: str, twin: str | None = None, pronunciation: str = "") -> None:
        if twin and self._count(twin) > self._count(text) and not pronunciation:
            text, twin = twin, text
        try:
            prompt = make_prompt(text, sound=self.sound, pronunciation=typed_pronunciation(pronunciation))
        except UserError as error:
            self.remarks.append(Remark(place, f"{text}/{twin}" if twin else text, str(error)))
            return
        if twin:
            try:
                prompt = make_prompt(text, sound=self.sound, pronunciation=prompt.pronunciation, twin=twin)
            except UserError as error:
                self.remarks.append(Remark(place, twin, f'{error} "{text}" was added without this twin.'))
        at = self._seen.setdefault(word_id(prompt), len(self.prompts))
        if at == len(self.prompts):
            self.prompts.append(prompt)
        elif twin and not set(prompt.twins) <= set(self.prompts[at].twins):
            self.prompts[at] = replace(prompt, twins=(*self.prompts[at].twins[:2], *prompt.twins))
        else:
            self.remarks.append(Remark(place, text, "It is in the list already.", is_word=False))
        if len(self.prompts) > MOST_WORDS:
            raise UserError(f"A list has at most {MOST_WORDS:,} words.")

    def _add_items(self, place: str, items: Sequence[str]) -> None:
        """Words, pairs and phrases. A word takes the next as its twin if the two are a minimal pair."""
        at = 0
        while at < len(items):
            item, following = items[at], items[at + 1 : at + 2]
            parts = [item] if is_sentence(item) else [_tidy(part) for part in _PAIR_MARK.split(item) if part]
            halves = re.split(r"[- ]", item)
            if len(parts) == 1 and following and self._is_minimal_pair(item, following[0]):
                self.add(place, item, following[0])
                at += 1
            elif len(parts) == 2 and self._count(parts[0]) != self._count(parts[1]):
                self.add(place, *parts)
            elif len(halves) == 2 and self._is_minimal_pair(*halves):
                self.add(place, *map(_tidy, halves))
            elif len(parts) > 1:
                self._add_items(place, parts)
            else:
                self.add(place, item)
            at += 1

    def _items(self, place: str, cell: str) -> list[str]:
        items = []
        for line in filter(None, map(str.strip, cell.splitlines())):
            label, colon, rest = line.partition(":")
            if layout.is_heading(line):
                label, line = line, ""
            elif colon and layout.role_of(label) in (Role.WORD, Role.GROUP):
                line = rest
            else:
                label = ""
            if label:
                self.remarks.append(Remark(place, label, "It was taken for a heading.", is_word=False))
            for piece in [line] if is_sentence(line) else re.split(r"[,;\t]", line):
                if len(piece) > 2 * MOST_LETTERS:
                    self.remarks.append(Remark(place, piece, f"A prompt has at most {MOST_LETTERS} letters."))
                elif any(map(str.isalpha, piece)):
                    items.append(_tidy(piece) or piece.strip())
        return items

    def _add_row(self, row: Row, roles: Sequence[Role]) -> None:
        columns: dict[Role, list[str]] = {role: [] for role in Role}
        said = len(self.remarks)
        for at, cell in enumerate(row.cells):
            role = roles[at] if at < len(roles) else Role.GROUP
            if role is Role.PRONUNCIATION:
                columns[role].append(cell)
            elif role is not Role.OTHER:
                columns[Role.WORD if role is Role.GROUP else role] += self._items(row.place, cell)
        words, twins, phones = (
            columns[Role.WORD],
            columns[Role.TWIN],
            "".join(columns[Role.PRONUNCIATION][:1]),
        )
        if len(words) == 1 and (twins or phones.strip()):
            for twin in twins or [""]:
                self.add(row.place, words[0], twin or None, phones)
        elif words or twins:
            self._add_items(row.place, words + twins)
        elif said == len(self.remarks):
            self.remarks.append(Remark(row.place, ", ".join(layout.filled(row)), "It holds no word."))

    def add_table(self, table: Table) -> None:
        titles, header, body = layout.split(table)
        for row in titles:
            self._passed_over(row, "It was taken for a title.")
        roles = layout.roles_of(header) if header else []
        if header:
            unread = [
                cell.strip() for cell, role in zip(header.cells, roles, strict=True) if role is Role.OTHER
            ]
            columns = f" Columns not read: {', '.join(unread)[:200]}." if unread else ""
            self._passed_over(header, f"It was taken for a heading.{columns}")
        for row in body:
            if header and len(layout.filled(header)) > 1 and row.cells == header.cells:
                self._passed_over(row, "It was taken for a heading.")
            else:
                self._add_row(row, roles)

    def _passed_over(self, row: Row, reason: str) -> None:
        self.remarks.append(Remark(row.place, ", ".join(layout.filled(row)), reason, is_word=False))


def _tidy(text: str) -> str:
    """Without bullets, asides or quotation marks. Only a phrase keeps its capitals."""
    text = unicodedata.normalize("NFKC", text).replace("\u2019", "'")
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = " ".join(_BULLET.sub("", _ASIDE.sub("", text).strip()).split()).strip("\"'\u201c\u201d*")
    if " " not in text:
        return text.lower().rstrip(".")
    return text.lower() if text.isupper() or text.istitle() else text


def read_words(given: str | bytes, sound: str = "r") -> Reading:
    """From typed text, or from the bytes of a file."""
    reading = Reading(sound)
    if isinstance(given, str):
        tables = tables_of_text(given, LIMITS, is_sentence)
    else:
        tables = tables_of_bytes(given, LIMITS, is_sentence)
    for table in tables:
        reading.add_table(table)
    return reading
