"""Says what each column of a region holds, from its heading and from what is in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from roarbit.clinic.words import cells, ipa
from roarbit.clinic.words.headings import Role, is_date, is_heading, label_of, names_sentences, names_words
from roarbit.clinic.words.layout import Region, column_name
from roarbit.clinic.words.pairs import is_minimal_pair, sound_count

_ROWS_LOOKED_AT = 60
_MOST_COLUMNS = 60  # any wider, and it is a run of words with commas between


@dataclass
class Column:
    index: int
    heading: str
    texts: dict[int, str]
    """The column's filled cells, by their row in the region's body."""
    role: Role = Role.WORDS
    doubt: str = ""
    """Why the column's role is in doubt. Empty if it is plain, or the SLP has chosen it."""

    @property
    def name(self) -> str:
        return f"column {column_name(self.index)}" + (f' ("{self.heading[:40]}")' if self.heading else "")

    @property
    def sample(self) -> list[str]:
        return list(self.texts.values())[:_ROWS_LOOKED_AT]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in self.sample) / max(len(self.sample), 1)

    def share_beside(self, other: "Column", test: Callable[[str, str], object]) -> float:
        rows = [row for row in self.texts if row in other.texts][:_ROWS_LOOKED_AT]
        return sum(bool(test(self.texts[row], other.texts[row])) for row in rows) / max(len(rows), 1)


def _is_mark(text: str) -> bool:
    """Whether the text is a number, a date or a tick."""
    return (
        is_date(text) or sum(map(str.isalpha, text)) < 2 or text.casefold() in ("yes", "no", "true", "false")
    )


def _is_phrase(text: str) -> bool:
    return len(cells.without_bullet(text).split()) > 2


def _role(column: Column, neighbours: Sequence[Column], sound: str) -> Role:
    """The column's role: by its heading if that is known, and otherwise by what most of its cells are."""

    def is_twin(text: str, word: str) -> bool:
        text, word = cells.without_bullet(text), cells.without_bullet(word)
        return sound_count(text, sound) < sound_count(word, sound) and is_minimal_pair(text, word, sound)

    label = label_of(column.heading, sound)
    if label and label.role is not Role.WORDS:
        return label.role
    is_beside_its_word = (
        column.share_beside(other, ipa.is_pronunciation) > 0.8
        for other in neighbours
        if other.index < column.index
    )
    if column.share(ipa.is_pronunciation) >= 0.5 or (not label and any(is_beside_its_word)):
        return Role.PRONUNCIATIONS
    if any(column.share_beside(other, is_twin) >= 0.5 for other in neighbours):
        return Role.TWINS
    if names_words(column.heading, sound) and not any(
        names_words(each.heading, sound) for each in neighbours
    ):
        return Role.WORDS
    labels = [label_of(text, sound) for text in column.sample]
    holds_headings = all(labels) and any(
        is_heading(text, sound) or (each and each.is_spelling and len(text) == 2 and len(labels) > 1)
        for text, each in zip(column.sample, labels, strict=True)
    )
    has_no_words = not column.share(lambda text: sound_count(text, sound)) and not label
    return Role.SKIP if holds_headings or has_no_words or column.share(_is_mark) > 0.8 else Role.WORDS


def _doubt(column: Column, main: Column, sound: str) -> str:
    """Why a column beside the main one may not hold more to practice. "" if it plainly does."""
    label = label_of(column.heading, sound)
    if names_sentences(column.heading) or column.share_beside(main, cells.holds) >= 0.5:
        return ""
    # "Word 2" beside "Word 1" is the same heading, and "Target" beside "Word" is another.
    is_another_heading = column.heading.casefold()[:4] != main.heading.casefold()[:4]
    if names_words(main.heading, sound) and is_another_heading and (not label or label.names_the_words):
        return f'It may tell about the words under "{main.heading[:40]}", or hold more of them.'
    if column.share(_is_phrase) > 0.5 > main.share(_is_phrase):
        return "It may hold notes on the words, or phrases to practice."
    if label:
        return ""
    if column.share(lambda text: sound_count(text, sound)) < 0.5:
        return f"Some of it has the {sound} sound, and most has not."
    if column.share(cells.is_name) == 1:
        return "It holds only names, which may be the children's."
    is_repetitive = 2 * len(set(column.sample)) <= len(column.sample) > 2
    return "It has the same few words again and again." if is_repetitive else ""


def _assign_roles(columns: Sequence[Column], sound: str, *, is_one_list: bool) -> None:
    """Gives each column a role. `is_one_list` is for one row with no headings, such as "rain, red, rock"."""

    def likeness_to_words(column: Column) -> tuple[bool, ...]:
        return (
            column.share(lambda text: sound_count(text, sound) and not _is_mark(text)) >= 0.5,
            column.role is Role.WORDS,
            names_words(column.heading, sound),
            column.share(cells.is_name) < 1,
        )

    for column in columns:
        neighbours = [other for other in columns if 0 < abs(other.index - column.index) <= 3]
        column.role = _role(column, neighbours, sound)
    words = [column for column in columns if column.role is Role.WORDS]
    # If no column seems to hold words, they stand under a heading like "Minimal pairs" or "Names".
    main = max(words or columns, key=likeness_to_words)
    main.role = Role.WORDS
    for column in () if is_one_list else words:
        if column is not main and (doubt := _doubt(column, main, sound)):
            column.role, column.doubt = Role.SKIP, doubt


def columns_of(region: Region, sound: str) -> list[Column]:
    """The region's columns that hold anything, each with its role."""
    texts: dict[int, dict[int, str]] = {}
    body = region.body
    for at, row in enumerate(body):
        for index, cell in enumerate(row.cells):
            if cell and not cells.is_empty(cell):
                texts.setdefault(index, {})[at] = cell
    headings = dict(enumerate(region.header.cells)) if region.header else {}
    columns = [Column(index, headings.get(index, ""), texts[index]) for index in sorted(texts)]
    if region.lines[0].row.cells[0].startswith("#separator:"):  # Anki's flashcards: the rest is the back
        notes = " ".join(sheet_row.row.cells[0] for sheet_row in region.lines if sheet_row.taken_for)
        declared = {int(number) - 1 for number in re.findall(r"column:(\d{1,3})", notes)}
        front = next((column for column in columns if column.index not in declared), None)
        for column in columns:
            column.role = Role.WORDS if column is front else Role.SKIP
    elif 1 < len(columns) <= _MOST_COLUMNS:
        _assign_roles(columns, sound, is_one_list=len(body) == 1 and not region.header)
    return columns
