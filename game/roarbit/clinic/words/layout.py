"""Tells a sheet's titles and headings from its words, and parts it into blocks that share their columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from roarbit.clinic.words import cells
from roarbit.clinic.words.headings import (
    Label,
    Role,
    is_date,
    is_heading,
    is_note,
    is_plain_direction,
    is_sentence,
    is_title,
    label_of,
    names_notes,
    names_sentences,
    reads_as_speech,
)
from roarbit.clinic.words.pairs import is_minimal_pair, known_pronunciations, sound_count
from roarbit.tables import Row

TITLE, HEADING, NOTE = "a title", "a heading", "a note"
_TITLES_AT_MOST = 8


@dataclass
class Line:
    row: Row
    taken_for: str = ""
    """`TITLE`, `HEADING` or `NOTE`; empty for a row of words."""
    section: str = ""
    """The last heading above it that stands alone in its row."""
    doubt: str = ""
    """Why it could be read the other way, if it could and nobody has said."""


@dataclass
class Block:
    """Rows under one row of column headings, or under none."""

    header: Row | None = None
    lines: list[Line] = field(default_factory=list)
    """The header is among them."""

    @property
    def body(self) -> list[Row]:
        return [line.row for line in self.lines if not line.taken_for]


def column_name(index: int) -> str:
    """As a spreadsheet has it: A, B, ... AA."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _case(text: str) -> str:
    return "upper" if text.isupper() else "title" if text[0].isupper() else "lower"


class _Sheet:
    def __init__(self, rows: Sequence[Row], sound: str) -> None:
        self.rows, self.sound = rows, sound
        self.texts = [[cell for cell in row.cells if cell] for row in rows]

    def _labels(self, at: int) -> list[Label | None]:
        texts = self.texts[at] if at < len(self.rows) else []
        labels = [label_of(text, self.sound) for text in texts]
        if all(label and label.is_sure for label in labels):
            return labels
        # Beside "ear", its IPA heads nothing.
        return [
            None if text.startswith("/") and " " not in text else each
            for text, each in zip(texts, labels, strict=True)
        ]

    def _has_sound(self, text: str) -> bool:
        return sound_count(text, self.sound) > 0

    def _stands_out(self, at: int) -> bool:
        """Whether it has capitals that the rows under it lack."""
        below = Counter(_case(text) for texts in self.texts[at + 1 : at + 4] for text in texts)
        cases = {_case(text) for text in self.texts[at] if text[0].isalpha()}
        usual = below.most_common(1)[0][0] if below else "upper"
        return bool(cases) and "lower" not in cases and usual != "upper" and cases != {usual}

    def _is_first_header(self, at: int) -> bool:
        """For a row of several cells that has no words above it."""
        labels, below = self._labels(at), self._labels(at + 1)
        known = [label for label in labels if label]
        sure = sum(label.is_sure for label in known)
        others = [text for text, label in zip(self.texts[at], labels, strict=True) if not label]
        names_words = any(label.names_the_words for label in known)
        if not others:
            heads_rows = not all(below) or any(label and label.is_sure for label in below)
            return (
                bool(sure) or names_words or (heads_rows and any(label.role is Role.WORDS for label in known))
            )
        if names_words and not self.texts[at][0].endswith(":"):
            return not all(map(self._has_sound, others)) or sure > 1 or self._stands_out(at)
        return sure > 1 or (sure > 0 and (len(known) > len(others) or self._stands_out(at)))

    def _is_later_header(self, at: int) -> bool:
        """Further down, a header must show it in its columns of words, or they would be lost."""
        labels, stands_out = self._labels(at), self._stands_out(at)
        unsure = [
            text for text, label in zip(self.texts[at], labels, strict=True) if not (label and label.is_sure)
        ]
        if not any(label and label.role is Role.WORDS for label in labels):
            return False
        if not unsure:
            return True
        if all(labels):
            is_named = (
                any(label and label.names_the_words for label in labels) and self.texts[at][0].istitle()
            )
            is_spelled = all(label and label.is_spelling for label in labels) and min(map(len, unsure)) == 2
            return stands_out or is_named or (is_spelled and not all(self._labels(at + 1)))
        return stands_out and self._is_first_header(at)

    def _unknown_header(self, at: int) -> tuple[bool, str]:
        """Whether the first row heads its columns in words of her own, and the doubt if there is one."""
        row, below = self.rows[at], self.rows[at + 1 : at + 21]
        fits = []
        for index, text in enumerate(row.cells):
            column = [each.cells[index] for each in below if each.cells[index : index + 1] > [""]]
            if text and 2 * sum(map(self._has_sound, column)) > len(column):
                fits.append(self._has_sound(text))
        first = self._labels(at)[0]
        if len(fits) < 2 or (first and first.is_sure and all(fits[1:])):
            return bool(fits) and not any(fits) and not any(map(self._has_sound, self.texts[at])), ""
        if not any(fits) or (self._stands_out(at) and not all(fits)):
            return True, ""
        if self._stands_out(at):
            return (
                True,
                "It has capitals that the rows under it lack, but every word of it could be practiced.",
            )
        if 2 * sum(fits) <= len(fits) and len(fits) > 2:
            return True, f"Unlike the rows under it, much of it has no {self.sound} sound."
        return False, ""

    @cached_property
    def titles(self) -> int:
        """How many rows stand above the first heading, and are not themselves words."""
        for at, texts in enumerate(self.texts[:_TITLES_AT_MOST]):
            if len(texts) > 1 and self._is_form_field(at):
                continue
            if len(texts) > 1 and self._is_first_header(at):
                labels = [label for label in self._labels(at) if label]
                if any(label.role is not Role.SKIP for label in labels):
                    return at
            elif len(texts) == 1 and (label := label_of(texts[0], self.sound)) and label.role is Role.WORDS:
                if label.is_sure or label.names_the_words:
                    return (
                        at
                        if at < 4 and not any(reads_as_speech(above[0]) for above in self.texts[:at])
                        else 0
                    )
            elif all(self._is_plain_word(text) for text in texts):
                break
        return 0

    def _is_plain_word(self, text: str) -> bool:
        text = cells.without_bullet(text)
        is_one = " " not in text and not cells.is_name(text)
        return self._has_sound(text) and (is_one or text[:1].islower()) and not is_title(text)

    @cached_property
    def sections(self) -> set[int]:
        """The lone words that are headings by their looks: "AIR" above chair, "Fruit" above grape."""
        lone = [at for at, texts in enumerate(self.texts[:-1]) if len(texts) == 1]
        labels = {at: label for at in lone if (label := self._labels(at)[0])}
        spellings = {
            at for at, label in labels.items() if label.is_spelling and not all(self._labels(at + 1))
        }
        is_first = bool(spellings) and all(self._is_not_words(at) for at in range(min(spellings)))
        if not (is_first and any(len(self.texts[at][0]) == 2 for at in spellings)):
            spellings = {at for at in spellings if self.texts[at][0].isupper() and self._stands_out(at)}
        marked = {
            at
            for at in lone
            if self._stands_out(at)
            and _case(self.texts[at + 1][0]) != _case(text := self.texts[at][0])
            and not (cells.is_name(text) or is_sentence(text) or len(text.split()) > 3)
        }
        texts = [self.texts[at][0] for at in marked]
        if len(marked) < 2 or not all(map(self._is_not_words, range(min(marked)))):
            marked = set()
        elif not all(map(str.isupper, texts)) and all(map(self._has_sound, texts)):
            marked = {at for at in marked if at in labels}
        return spellings | marked

    @cached_property
    def topics(self) -> set[int]:
        """Rows that may name a topic: "Farm Animals" and "Transportation", among rooster and train."""
        lone = {at: texts[0] for at, texts in enumerate(self.texts) if len(texts) == 1}
        capitalised = {
            at
            for at, text in lone.items()
            if text[0].isupper() and not (self._is_not_words(at) or reads_as_speech(text))
            if known_pronunciations(text) and not any(map(cells.is_name, text.split()[:1]))
        }
        small = sum(text.islower() and " " not in text for text in lone.values())
        return capitalised if 2 <= len(capitalised) <= small / 2 else set()

    def _is_not_words(self, at: int) -> bool:
        text = self.texts[at][0]
        return at < self.titles or is_heading(text, self.sound) or is_note(text, self.sound) or is_title(text)

    def _lone_cell(self, at: int, section: str, *, is_first: bool) -> tuple[str, str]:
        """What a row of one cell is taken for, and the doubt if there is one."""
        [text], [label] = self.texts[at], self._labels(at)
        if names_sentences(section) and is_sentence(text) and not is_plain_direction(text):
            return "", ""
        if is_note(text, self.sound) or (names_notes(section) and " " in text and not label):
            return NOTE, ""
        if at and text.islower() and is_minimal_pair(text, self.texts[at - 1][0], self.sound):
            return "", ""  # "list" under wrist
        heading, rest = cells.split_label(text, self.sound)
        if heading and rest and not is_title(rest):
            return "", ""
        if heading or is_heading(text, self.sound) or at in self.sections:
            return HEADING, ""
        if not is_first or at + 1 == len(self.rows):
            return "", ""
        if label and label.names_the_words and not section:
            return HEADING, ""
        if is_title(text):
            return TITLE, ""
        below = [texts[0] for texts in self.texts[at + 1 :]]
        is_over_sentences = all(map(is_sentence, below)) and not cells.holds(below[0], text)
        if not section and is_over_sentences and text[0].isupper() and not reads_as_speech(text):
            return TITLE, ""
        if not section and " " in text and text.istitle() and len(below) > 2 and all(map(str.islower, below)):
            is_word = self._has_sound(text)
            return TITLE, "It has capitals that the rows under it lack, but it could be practiced." * is_word
        return "", ""

    def _is_form_field(self, at: int) -> bool:
        """Such as "Name:" and "Ryan" in two cells, or a total."""
        first, label = self.texts[at][0], self._labels(at)[0]
        is_field = first.endswith(":") or bool(re.match(r"(?i)totals?\b", first))
        if len(self.texts[at]) == 2 and re.match(r"Client|Student|Child|Name|Clinician|Therapist|SLP", first):
            value = self._labels(at)[1]
            is_field = is_field or not value or value.is_spelling
        return bool(label and label.role is Role.SKIP and is_field) or (
            is_note(first, self.sound) and not is_date(first) and first != "#"
        )

    def taken_for(self, at: int, section: str, *, is_first: bool) -> tuple[str, str]:
        """As `Line` has it, with the doubt. `is_first` says that neither words nor a header came before."""
        if at < self.titles:
            return TITLE, ""
        if len(self.texts[at]) == 1:
            taken_for, doubt = self._lone_cell(at, section, is_first=is_first)
            if not taken_for and at in self.topics:
                return HEADING, "It has capitals that the words around it lack, but it could be practiced."
            return taken_for, doubt
        if self._is_form_field(at):
            return NOTE, ""
        if self._is_first_header(at) if is_first else self._is_later_header(at):
            return HEADING, ""
        is_header, doubt = self._unknown_header(at) if is_first else (False, "")
        return HEADING if is_header else "", doubt


def _turned(rows: Sequence[Row], sound: str) -> Sequence[Row]:
    """A sheet whose headings run down its side, as if they ran along its top."""
    labels = [label_of(row.cells[0], sound) for row in rows[:_TITLES_AT_MOST]]
    roles = {label.role for label in labels if label}
    if not (len(labels) == len(rows) and all(labels) and roles & {Role.TWINS, Role.PRONUNCIATIONS}):
        return rows
    if not any(label and label.names_the_words for label in labels) or len(rows[0].filled) < 3:
        return rows
    width = max(len(row.cells) for row in rows)
    sheet = rows[0].place.rpartition(", ")[0]
    turned = (
        Row(
            f"{sheet}, column {column_name(at)}" if sheet else f"Column {column_name(at)}",
            [row.cells[at] if at < len(row.cells) else "" for row in rows],
        )
        for at in range(width)
    )
    return [row for row in turned if row.filled]


def _rejoined(row: Row, header: Row | None) -> Row:
    """A last column of sentences, whose commas nobody quoted."""
    if not (header and len(row.cells) > len(header.cells) and names_sentences(header.cells[-1])):
        return row
    last = len(header.cells) - 1
    return Row(row.place, [*row.cells[:last], ", ".join(filter(None, row.cells[last:]))])


def blocks_of(given: Sequence[Row], sound: str, headings: Mapping[str, bool]) -> list[Block]:
    """`headings` says, by place, which rows the therapist has called headings and which words."""
    rows = [Row(row.place, list(map(cells.plain, row.cells))) for row in given]
    sheet = _Sheet(_turned([row for row in rows if any(map(str.isalnum, "".join(row.cells)))], sound), sound)
    blocks, section, is_first = [Block()], "", True
    for at, row in enumerate(sheet.rows):
        header, said = blocks[-1].header, headings.get(row.place)
        is_repeat = header is not None and row.cells == header.cells
        taken_for, doubt = (HEADING, "") if is_repeat else sheet.taken_for(at, section, is_first=is_first)
        if said is not None:
            taken_for, doubt = (taken_for or HEADING) if said else "", ""
        if len(row.filled) == 1:
            section = (
                row.filled[0]
                if taken_for == HEADING or (taken_for and names_notes(row.filled[0]))
                else section
            )
        elif taken_for == HEADING and not is_repeat:
            only_titles = not (header or blocks[-1].body)
            blocks.append(Block(row, blocks.pop().lines if only_titles else []))
            section = ""
        is_first = is_first and bool(taken_for) and not blocks[-1].header
        blocks[-1].lines.append(Line(row if taken_for else _rejoined(row, header), taken_for, section, doubt))
    return [block for block in blocks if block.lines]
