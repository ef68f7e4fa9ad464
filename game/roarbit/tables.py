"""Reads a spreadsheet, a text file or typed text as rows of cells, however people have saved it."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import time
from pathlib import Path
from typing import NamedTuple

from roarbit.errors import UserError

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")

_DELIMITERS = "\t;|,"  # the first wins a tie: a comma may be a decimal mark
_BARE_DELIMITER = re.compile(r"[\t|]|[,;] +(?:[,;]|$)|;(?! )|,(?! |\d{3}\b)")  # in prose, a space follows
_MOST_LINES_IN_A_CELL = 10
_XML_BYTES_PER_CELL = 400
_EMPTY_CELLS = 2_000_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {b"%PDF": "a PDF", b"{\\rtf": "rich text (RTF)", b'{"': "a shortcut, or other JSON"}
_SAVE_AS = "Save it as XLSX, ODS, CSV or plain text."
_NOT_TEXT = f"The file is not text. {_SAVE_AS}"


class Limits(NamedTuple):
    what: str
    """The subject of a refusal: "A word list"."""
    megabytes: int
    cells: int
    """Empty cells do not count."""
    characters: int

    def exceeded(self) -> UserError:
        return UserError(f"{self.what} has at most {self.cells:,} cells and {self.characters:,} characters.")


class Row(NamedTuple):
    place: str
    """Where a person would find it: "Line 3"."""
    cells: list[str]
    """Each is stripped of the spaces around it."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    rows: list[Row]
    """The rows that are not empty, titles and headings included."""
    name: str = ""
    is_hidden: bool = False
    has_pictures: bool = False
    """Whether there is a picture anywhere in the table's workbook."""


IsProse = Callable[[str], bool]
"""Says whether a line's commas are punctuation, and so do not separate cells."""


def tables_of_file(file: Path, limits: Limits, is_prose: IsProse | None = None) -> list[Table]:
    with file.open("rb") as opened:
        return tables_of_bytes(opened.read(limits.megabytes * 10**6 + 1), limits, is_prose)


def tables_of_bytes(data: bytes, limits: Limits, is_prose: IsProse | None = None) -> list[Table]:
    """One table, or one for each sheet. Raises `UserError` with the cause."""
    if len(data) > limits.megabytes * 10**6:
        raise UserError(f"{limits.what} is a file of at most {limits.megabytes} MB.")
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return _tables_of_workbook(data, limits)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UserError(f"The file is {kind}. {_SAVE_AS}")
    import ftfy

    try:
        text, _ = ftfy.guess_bytes(data)
    except UnicodeDecodeError as error:
        raise UserError(_NOT_TEXT) from error
    if "\0" in text:
        raise UserError(_NOT_TEXT)
    return tables_of_text(text, limits, is_prose)


def tables_of_text(text: str, limits: Limits, is_prose: IsProse | None = None) -> list[Table]:
    if len(text) > limits.characters:
        raise limits.exceeded()
    lines = text.replace("\ufeff", "").splitlines()
    prose = _prose_among(lines, is_prose) if is_prose else set()
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines if line not in prose]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    if lines and (declared := re.fullmatch(r'"?sep=([^"])"?', lines[0])):
        delimiter, lines[0] = declared[1], ""
    rows, at = [], 0
    while at < len(lines):
        cells, length = ([lines[at]], 1) if lines[at] in prose else _row_at(lines, at, delimiter)
        if any(cells := [cell.strip() for cell in cells]):
            rows.append(Row(f"Line {at + 1}", cells))
        at += length
    return _within_limits([Table(rows)], limits)


def _prose_among(lines: list[str], is_prose: IsProse) -> set[str]:
    """The lines that are one cell, though they hold a delimiter that nobody quoted."""
    marked = [line for line in lines if re.search("[,;]", line) and not line.startswith('"')]
    prose = {line for line in marked if not _BARE_DELIMITER.search(line) and is_prose(line)}
    # "Word, Sentence" above "rain, I like rain." is a table typed with spaces.
    is_headed = len(prose) > 1 and marked[0] not in prose and len({line.count(",") for line in marked}) == 1
    return set() if is_headed else prose


def _row_at(lines: list[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts at line `at`, and the number of lines that it takes.

    A quoted cell may hold a few line breaks, but a stray quotation mark must not swallow the list.
    """
    if '"' in lines[at]:
        following = (line.rstrip(" ") + "\n" for line in lines[at : at + _MOST_LINES_IN_A_CELL])
        reader = csv.reader(following, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            if not _BARE_DELIMITER.search(lines[at].replace(',"', "")):  # "Run," said Ray.
                return [lines[at]], 1
            return [cell.strip().strip('"') for cell in lines[at].split(delimiter)], 1
    return lines[at].split(delimiter), 1


def _within_limits(tables: list[Table], limits: Limits) -> list[Table]:
    cells = [cell for table in tables for row in table.rows for cell in row.cells if cell]
    if len(cells) > limits.cells or sum(map(len, cells)) > limits.characters:
        raise limits.exceeded()
    return tables


def _tables_of_workbook(data: bytes, limits: Limits) -> list[Table]:
    try:
        return _within_limits(list(_sheets(data, limits)), limits)
    except (UserError, KeyboardInterrupt):
        raise
    except BaseException as error:  # damage may make calamine panic, and that is not an `Exception`
        raise UserError(
            f"The file is not a spreadsheet, or is damaged, too large or locked with a password. {_SAVE_AS}"
        ) from error


def _cell_text(value: object) -> str:
    """A cell's value as the spreadsheet would show it."""
    if isinstance(value, time):
        return f"{value.hour}:{value.minute:02}"
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def _sheets(data: bytes, limits: Limits) -> Iterator[Table]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    text_bytes = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".bin", ".rels")))
    if text_bytes > limits.cells * _XML_BYTES_PER_CELL:
        raise UserError("The workbook is too large. Copy the cells that matter to a new one.")
    has_pictures = any(part.filename.startswith(("xl/media/", "Pictures/")) for part in parts)
    workbook = load_workbook(io.BytesIO(data))
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    for each in sheets:
        sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > limits.cells + _EMPTY_CELLS:
            raise UserError(
                f'The sheet "{each.name}" reaches too far. Copy the cells that matter to a new one.'
            )
        start = f"{each.name}, row" if len(sheets) > 1 else "Row"
        values = enumerate(sheet.to_python(skip_empty_area=False), 1)
        rows = (Row(f"{start} {number}", list(map(_cell_text, cells))) for number, cells in values)
        is_hidden = each.visible != SheetVisibleEnum.Visible
        yield Table([row for row in rows if row.filled], each.name, is_hidden, has_pictures)
