"""Reads a spreadsheet, a text file or typed text as rows of cells, however people have saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from roarbit.errors import UserError

_DELIMITERS = "\t;|,"  # the first wins a tie: a comma may be a decimal mark
_MOST_LINES_IN_A_CELL = 10
_XML_BYTES_A_CELL = 400
_EMPTY_ROWS = 40_000
_EMPTY_CELLS = 2_000_000
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
_SAVE_AS = "Save it as XLSX, CSV or plain text."
_NOT_TEXT = f"The file is not text. {_SAVE_AS}"


class Limits(NamedTuple):
    what: str
    """The subject of a refusal: "A word list"."""
    megabytes: int
    cells: int
    """Empty ones do not count."""
    characters: int

    def exceeded(self) -> UserError:
        return UserError(f"{self.what} has at most {self.cells:,} cells and {self.characters:,} characters.")


class Row(NamedTuple):
    place: str
    """Where a person would find it: "Line 3"."""
    cells: list[str]
    """Without the spaces around them."""


Table = list[Row]
"""Only the rows that hold something. Titles and headings are among them."""
IsProse = Callable[[str], bool]
"""Whether the commas of a line are punctuation, and so do not part cells."""


def tables_of_file(file: Path, limits: Limits) -> list[Table]:
    with file.open("rb") as opened:
        return tables_of_bytes(opened.read(limits.megabytes * 10**6 + 1), limits)


def tables_of_bytes(data: bytes, limits: Limits, is_prose: IsProse | None = None) -> list[Table]:
    """One table, or one for each visible sheet. Raises `UserError` with the cause."""
    if len(data) > limits.megabytes * 10**6:
        raise UserError(f"{limits.what} is a file of at most {limits.megabytes} MB.")
    if data.startswith(b"PK\x03\x04"):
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
    prose = set(filter(is_prose, lines)) if is_prose else set()
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines if line not in prose]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    if lines and (declared := re.fullmatch(r'"?sep=([^"])"?', lines[0])):
        delimiter, lines[0] = declared[1], ""
    if delimiter != "," or 2 * sum("," in line for line in unquoted) >= sum(map(bool, lines)):
        prose.clear()  # it is a table, where a cell that holds the delimiter is quoted
    table, at = [], 0
    while at < len(lines):
        cells, length = ([lines[at]], 1) if lines[at] in prose else _row_at(lines, at, delimiter)
        if any(cells := [cell.strip() for cell in cells]):
            table.append(Row(f"Line {at + 1}", cells))
        at += length
    return _checked([table], limits)


def _row_at(lines: list[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """A quoted cell may hold a few line breaks, but a stray quotation mark must not swallow the list."""
    if '"' in lines[at]:
        following = (line.rstrip(" ") + "\n" for line in lines[at : at + _MOST_LINES_IN_A_CELL])
        reader = csv.reader(following, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            return [cell.strip().strip('"') for cell in lines[at].split(delimiter)], 1
    return lines[at].split(delimiter), 1


def _checked(tables: list[Table], limits: Limits) -> list[Table]:
    cells = [cell for table in tables for row in table for cell in row.cells if cell]
    if len(cells) > limits.cells or sum(map(len, cells)) > limits.characters:
        raise limits.exceeded()
    return tables


def _tables_of_workbook(data: bytes, limits: Limits) -> list[Table]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _checked(list(_sheets(data, limits)), limits)
    except UserError:
        raise
    except Exception as error:  # openpyxl meets a damaged file with errors of a dozen kinds
        raise UserError(f"The file is not an Excel workbook, or is damaged. {_SAVE_AS}") from error


def _sheets(data: bytes, limits: Limits) -> Iterator[Table]:
    import openpyxl

    most_bytes = limits.cells * _XML_BYTES_A_CELL
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    text_bytes = sum(part.file_size for part in parts if "/media/" not in part.filename)
    if text_bytes > most_bytes or any(part.file_size > max(most_bytes, len(data)) for part in parts):
        raise UserError("The workbook is too large. Copy the cells that matter to a new one.")
    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    seen = 0
    for sheet in sheets:
        sheet.reset_dimensions()
        table = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            seen += len(values) + 1
            if number > limits.cells + _EMPTY_ROWS or seen > limits.cells + _EMPTY_CELLS:
                raise limits.exceeded()
            if any(cells := ["" if value is None else str(value).strip() for value in values]):
                place = f"{sheet.title}, row {number}" if len(sheets) > 1 else f"Row {number}"
                table.append(Row(place, cells))
        yield table
