"""Tells a sheet's titles and headings from its words, and parts it into regions that share their columns.

A row is passed over without a question only if it is written in the words of headings, is a title above them,
or has nothing to practice. A row that merely looks like a heading gets a doubt, for the therapist.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from roarbit.clinic.words import cells, headings
from roarbit.clinic.words.headings import Role, label_of
from roarbit.clinic.words.pairs import is_minimal_pair, known_pronunciations, sound_count
from roarbit.practice.content.pictures import picture_of
from roarbit.tables import Row

TITLE, HEADING, NOTE = "a title", "a heading", "a note"
_TITLES_AT_MOST = 8
_ROWS_COMPARED = 4


@dataclass
class SheetRow:
    row: Row
    taken_for: str = ""
    """`TITLE`, `HEADING` or `NOTE`; empty for a row of words."""
    section: str = ""
    """The last heading above this row that stands alone in its own row."""
    doubt: str = ""
    """Why the row's kind is in doubt. Empty if it is plain, or the SLP has chosen it."""


@dataclass
class Region:
    """Rows under one row of column headings, or under none."""

    header: Row | None = None
    lines: list[SheetRow] = field(default_factory=list)
    """Every row of the region, the header included."""

    @property
    def body(self) -> list[Row]:
        return [sheet_row.row for sheet_row in self.lines if not sheet_row.taken_for]


def column_name(index: int) -> str:
    """A column's name as a spreadsheet has it: A, B, ... AA."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _capitals(text: str) -> int:
    """0 for "red", 1 for "Red" and 2 for "RED"."""
    return text[0].isupper() + text.isupper()


class _Sheet:
    def __init__(self, rows: Sequence[Row], sound: str) -> None:
        self._sound = sound
        self._texts = [
            [each for each in row.filled if not cells.is_empty(each)] or row.filled for row in rows
        ]
        self._titles = self._count_titles()
        self._has_spelled_sections = any(
            self._heads_by_spelling(at) and min(map(len, self._texts[at])) == 2
            for at in range(min(self._titles + 2, len(rows)))
        )
        # "Ring" among small letters is a slip of the keyboard, but not if "Farm Animals" is there too.
        odd = [at for at in range(self._titles, len(rows)) if self._may_be_topic(at)]
        are_slips = all(picture_of(self._texts[at][0].lower()) or at + 1 == len(rows) for at in odd)
        self._topics = set() if are_slips else set(odd)

    def _unlabelled(self, at: int) -> list[str]:
        """The row's cells that have the sound, and are not made of the words of headings."""
        texts = (text for text in self._texts[at] if not label_of(text, self._sound))
        return [text for text in texts if sound_count(text, self._sound)]

    def _stands_out(self, at: int) -> bool:
        """Whether every cell of the row has capitals that most cells near it lack."""
        near = self._texts[at + 1 : at + 1 + _ROWS_COMPARED] or self._texts[-1 - _ROWS_COMPARED : -1]
        usual = Counter(_capitals(text) for texts in near for text in texts if text[0].isalpha())
        own = [_capitals(text) for text in self._texts[at] if text[0].isalpha()]
        return bool(own and usual) and min(own) > max(usual, key=lambda case: (usual[case], -case))

    def _heads_by_spelling(self, at: int) -> bool:
        """Whether the row is a spelling that heads words, as "ar" is above "car", but not above "air"."""
        labels = [label_of(text, self._sound) for text in self._texts[at]]
        is_above_words = at + 1 < len(self._texts) and self._unlabelled(at + 1)
        return bool(is_above_words) and all(label and label.is_spelling for label in labels)

    def _is_heading(self, at: int, *, is_first: bool) -> bool:
        """Whether the row's words make it surely a heading. `is_first`: no words or header came before."""
        texts = self._texts[at]
        labels = [label for text in texts if (label := label_of(text, self._sound))]
        names_words = any(headings.names_words(text, self._sound) for text in texts)
        if len(texts) == 1 and cells.is_section(texts[0], self._sound):
            return True
        if self._unlabelled(at):
            is_mostly_labels = len(labels) > len(texts) / 2 and labels[0].is_sure and is_first
            return (names_words and self._stands_out(at)) or (is_mostly_labels and names_words)
        has_group = any(label.role is Role.WORDS for label in labels)
        if is_first and len(texts) > 1:
            return has_group or any(label.is_sure for label in labels)
        is_sure = len(labels) == len(texts) and all(label.is_sure for label in labels)
        is_marked = self._stands_out(at) and (len(texts) > 1 or not cells.is_name(texts[0]))  # not "Friday"
        return has_group and (is_sure or is_marked or (is_first and names_words))

    def _count_titles(self) -> int:
        """How many rows stand above the first heading, or 0 if they may be things to practice."""
        above: list[str] = []
        for at, texts in enumerate(self._texts[:_TITLES_AT_MOST]):
            if headings.is_note_row(texts, self._sound):
                continue
            if self._is_heading(at, is_first=True):
                is_header = len(texts) > 1 or texts[0].casefold() == "word"
                are_phrases = any(headings.reads_as_speech(text) or text[0].islower() for text in above)
                return at if is_header or not are_phrases else 0
            above += self._unlabelled(at)
            if any(" " not in text and not cells.is_name(text) for text in map(cells.without_bullet, above)):
                break
        return 0

    def _has_own_capitals(self, text: str, at: int) -> bool:
        """Whether the text has capitals in its own right, as a name or a sentence has.

        A full name at the top of the sheet does not count: it is more likely to be the child's.
        """
        is_name = cells.is_name(text.split()[0]) and not (at < 3 and " " in text and text.istitle())
        is_made_up = not (known_pronunciations(text) and text[-1].isalpha())
        has_label = cells.split_label(text, self._sound)[0]
        return bool(is_name or is_made_up or has_label) or headings.reads_as_speech(text)

    def _may_be_topic(self, at: int) -> bool:
        texts, is_first = self._texts[at], at == self._titles
        if not self._stands_out(at) or headings.is_note_row(texts, self._sound):
            return False
        may_head_columns = is_first and len(texts) > 1 and not any(map(headings.is_sentence, texts))
        is_prompt = not may_head_columns and any(self._has_own_capitals(text, at) for text in texts)
        return not (is_prompt or self._is_heading(at, is_first=is_first))

    def taken_for(self, at: int, section: str, *, is_first: bool) -> tuple[str, str]:
        """The row's `SheetRow.taken_for` and `SheetRow.doubt`."""
        texts, sound = self._texts[at], self._sound
        if at < self._titles:
            return TITLE, ""
        if headings.is_note_row(texts, sound, section):
            return NOTE, ""
        if at and is_minimal_pair(texts[0], self._texts[at - 1][0], sound) and not self._stands_out(at):
            return "", ""  # "list" under "wrist"
        if self._is_heading(at, is_first=is_first) or (
            self._has_spelled_sections and self._heads_by_spelling(at)
        ):
            return HEADING, ""
        if is_first and len(texts) == 1 and headings.is_title(texts[0]):
            return TITLE, ""
        if not any(sound_count(text, sound) for text in texts):
            return HEADING if at in self._topics or (is_first and len(texts) > 1) else "", ""
        if at in self._topics:
            return HEADING, "It has capitals that the words near it lack, but it could be practiced."
        if is_first and headings.names_words(texts[0], sound):
            return "", "It begins like a heading, but the rest of it could be practiced."
        return "", ""


def _rejoined(row: Row, header: Row | None) -> Row:
    """Joins up a last column of sentences that was split because nobody quoted its commas."""
    if not (header and len(row.cells) > len(header.cells) and headings.names_sentences(header.cells[-1])):
        return row
    last = len(header.cells) - 1
    return Row(row.place, [*row.cells[:last], ", ".join(filter(None, row.cells[last:]))])


def regions_of(given: Sequence[Row], sound: str, settled: Mapping[str, bool]) -> list[Region]:
    """Parts a table into regions. `settled` says, by place, whether the SLP has called a row a heading."""
    rows = [Row(row.place, list(map(cells.plain, row.cells))) for row in given]
    rows = [row for row in rows if any(map(str.isalnum, "".join(row.cells)))]
    sheet, regions, section, is_first = _Sheet(rows, sound), [Region()], "", True
    for at, row in enumerate(rows):
        header = regions[-1].header
        is_repeat = header is not None and row.cells == header.cells
        taken_for, doubt = (HEADING, "") if is_repeat else sheet.taken_for(at, section, is_first=is_first)
        if row.place in settled:
            # A row taken out from among the words is a note, so that the columns keep their meaning.
            taken_for, doubt = (taken_for or (HEADING if is_first else NOTE)) * settled[row.place], ""
        if len(row.filled) == 1:
            if taken_for == HEADING or (taken_for and headings.names_notes(row.filled[0])):
                section = row.filled[0]
        elif taken_for == HEADING and not is_repeat:
            only_titles = not (header or regions[-1].body)
            regions.append(Region(row, regions.pop().lines if only_titles else []))
            section = ""
        is_first = is_first and bool(taken_for) and not regions[-1].header
        regions[-1].lines.append(
            SheetRow(row if taken_for else _rejoined(row, header), taken_for, section, doubt)
        )
    return [region for region in regions if region.lines]
