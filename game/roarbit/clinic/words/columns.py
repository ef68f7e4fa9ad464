"""Says what each column of a block holds, from its heading and from what is in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from roarbit.clinic.words import cells, ipa
from roarbit.clinic.words.headings import Role, is_date, is_heading, label_of
from roarbit.clinic.words.layout import Block, column_name
from roarbit.clinic.words.pairs import is_minimal_pair, sound_count

_ROWS_LOOKED_AT = 60
_MOST_COLUMNS = 60  # any wider, and it is a run of words with commas between


@dataclass
class Column:
    index: int
    heading: str
    texts: dict[int, str]
    """Its filled cells, by their row in the block's body."""
    role: Role = Role.WORDS
    doubt: str = ""
    """Why it could hold something else, if it could and nobody has said."""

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
    """A number, a date or a tick."""
    return (
        is_date(text) or sum(map(str.isalpha, text)) < 2 or text.casefold() in ("yes", "no", "true", "false")
    )


def _is_phrase(text: str) -> bool:
    return len(cells.without_bullet(text).split()) > 2


class _Guess:
    def __init__(self, columns: Sequence[Column], sound: str) -> None:
        self._columns, self._sound = columns, sound
        self._labels = {column.index: label_of(column.heading, sound) for column in columns}
        self._usable = {column.index: column.share(self._is_usable) for column in columns}
        self._named = [
            column for column in columns if (label := self._labels[column.index]) and label.names_the_words
        ]

    def _is_usable(self, text: str) -> bool:
        return is_heading(text, self._sound) or sound_count(text, self._sound) > 0

    def _holds_labels(self, column: Column) -> bool:
        labels = [label_of(text, self._sound) for text in column.sample]
        is_marked = any(
            is_heading(text, self._sound)
            or (label and label.is_spelling and (text.isupper() or len(text) == 2) and column.sample[1:])
            for text, label in zip(column.sample, labels, strict=True)
        )
        return (
            is_marked
            and column.share(lambda text: label_of(text, self._sound) or is_heading(text, self._sound)) > 0.8
        )

    def _holds_twins(self, column: Column, words: Sequence[Column]) -> bool:
        def is_twin(text: str, word: str) -> bool:
            text, word = cells.without_bullet(text), cells.without_bullet(word)
            has_less = sound_count(text, self._sound) < sound_count(word, self._sound)
            return has_less and is_minimal_pair(text, word, self._sound)

        return any(
            column.share_beside(other, is_twin) >= 0.5
            for other in words
            if abs(other.index - column.index) <= 3
        )

    def _plain_role(self, column: Column) -> Role | None:
        """What can be told without looking at the other columns' words. None for words, or a doubt."""
        label = self._labels[column.index]
        if label and label.role is not Role.WORDS:
            return label.role
        if column.share(ipa.is_pronunciation) >= 0.5:
            return Role.PRONUNCIATIONS
        if self._named != [column] and (column.share(_is_mark) > 0.8 or self._holds_labels(column)):
            if self._holds_twins(column, self._columns):  # wrist and list
                return None
            return Role.SKIP
        return None

    def _weigh(self, column: Column, words: Sequence[Column]) -> None:
        """For a column whose heading says nothing, beside others that hold words."""
        usable, left = self._usable[column.index], [other for other in words if other.index < column.index]
        beside = self._named or left
        if any(column.share_beside(other, cells.holds) >= 0.5 for other in words):
            return  # phrases made from the words
        if any(column.share_beside(other, ipa.is_pronunciation) > 0.8 for other in left[-1:]):
            column.role = Role.PRONUNCIATIONS
        elif not usable:
            column.role = Role.SKIP
        elif usable < 0.5:
            column.role = Role.SKIP
            if not self._named:
                column.doubt = f"Some of it has the {self._sound} sound, and most has not."
        elif self._named and column.heading and len(set(column.sample)) > len(column.sample) / 2:
            column.role, column.doubt = Role.SKIP, "Its heading is not one that Roarbit knows."
        elif self._named and column.heading:
            column.role = Role.SKIP  # the same few values again and again
        elif beside and column.share(_is_phrase) > 0.5 > beside[0].share(_is_phrase):
            column.role, column.doubt = Role.SKIP, "It may hold notes on the words, or phrases to practice."
        elif not column.heading and len(column.sample) > 1 and column.share(cells.is_name) == 1:
            column.role, column.doubt = Role.SKIP, "It holds only names, which may be the children's."
        elif len(column.sample) > 3 and len(set(column.sample)) <= len(column.sample) / 2:
            column.role, column.doubt = Role.SKIP, "It has the same few words again and again."

    def _likeness_to_words(self, column: Column) -> tuple[bool, ...]:
        return self._usable[column.index] >= 0.5, column in self._named, column.share(cells.is_name) < 1

    def settle(self, is_one_row: bool) -> None:
        for column in self._columns:
            column.role = self._plain_role(column) or Role.WORDS
        words = [column for column in self._columns if column.role is Role.WORDS]
        if not any(self._usable[column.index] for column in words):
            # "Minimal pairs" above ring/wing, "Name" above Ryan, or a list of numbers to say
            rest = [column for column in self._columns if column.role in (Role.TWINS, Role.SKIP)]
            best = max(
                rest,
                key=lambda column: (not column.share(_is_mark), self._usable[column.index]),
                default=None,
            )
            if best and self._usable[best.index] and (not words or best.role is Role.TWINS):
                words.append(best)
                best.role = Role.WORDS
        main = max(words, key=self._likeness_to_words, default=None)
        for column in words:
            others = [other for other in words if other is not column and other.role is Role.WORDS]
            if column.heading and self._holds_twins(column, others):
                column.role = Role.TWINS
            elif is_one_row and not column.heading:
                continue
            elif self._holds_twins(column, others):
                column.role = Role.TWINS
            elif column.heading.casefold() == "target" and "word" in (
                each.heading.casefold() for each in others
            ):
                column.role, column.doubt = (
                    Role.SKIP,
                    "It may name each word's sound, or hold more to practice.",
                )
            elif column is not main and (
                not self._labels[column.index] or column.heading.casefold() == "back"
            ):
                self._weigh(column, others)


def columns_of(block: Block, sound: str) -> list[Column]:
    """Those that hold anything."""
    texts: dict[int, dict[int, str]] = {}
    body = block.body
    for at, row in enumerate(body):
        for index, cell in enumerate(row.cells):
            if cell and not cells.is_empty(cell):
                texts.setdefault(index, {})[at] = cell
    headings = dict(enumerate(block.header.cells)) if block.header else {}
    columns = [Column(index, headings.get(index, ""), texts[index]) for index in sorted(texts)]
    if block.lines[0].row.cells[0].startswith("#separator:"):  # Anki's flashcards: the rest is the back
        notes = " ".join(line.row.cells[0] for line in block.lines if line.taken_for)
        declared = {int(number) - 1 for number in re.findall(r"column:(\d{1,3})", notes)}
        front = next((column for column in columns if column.index not in declared), None)
        for column in columns:
            column.role = Role.WORDS if column is front else Role.SKIP
    elif 1 < len(columns) <= _MOST_COLUMNS:
        _Guess(columns, sound).settle(len(body) == 1)
    return columns
