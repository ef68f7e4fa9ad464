"""Lists of recordings, as `roarbit score --list` and `roarbit evaluate` read them."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from roarbit.errors import UserError
from roarbit.tables import Limits, tables_of_file

_LIMITS = Limits("A list of recordings", megabytes=50, cells=2_000_000, characters=50_000_000)
_COLUMNS = ("file", "word", "age", "pronunciation", "sound", "expect", "rating", "set", "speaker")
_NOT_GIVEN = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
_OLDEST = 120


@dataclass(frozen=True)
class ListedRecording:
    place: str
    """Where a person would find the row: "Line 3"."""
    folder: Path
    cells: dict[str, str]
    """The row's cells by column. A column that the list lacks is empty."""
    overflows: bool = False
    """Whether the row has more cells than the header, so that they may be in the wrong columns."""

    @property
    def path(self) -> Path:
        return self.folder / self.cells["file"].replace("\\", "/")

    def optional(self, column: str) -> str | None:
        return None if self.cells[column].casefold() in _NOT_GIVEN else self.cells[column]


def single_case(file: str, word: str) -> ListedRecording:
    return ListedRecording("", Path(), dict.fromkeys(_COLUMNS, "") | {"file": file, "word": word})


def parse_number(text: str) -> float | None:
    """A number written with a decimal point or comma, or None if the text is not one."""
    text = unicodedata.normalize("NFKC", text).replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d{1,9}(\.\d*)?|\.\d+)([eE][-+]?0?\d)?", text) else None


def parse_age(text: str) -> float:
    """Years, or years;months as SLPs write it."""
    in_months = re.fullmatch(r"(\d{1,2})[;:](0?\d|1[01])", text)
    age = int(in_months[1]) + int(in_months[2]) / 12 if in_months else parse_number(text)
    if age is None or not 1 <= age <= _OLDEST:
        raise UserError(f'The age "{text}" is not a number of years from 1 to {_OLDEST}.')
    return age


def _names(cells: list[str]) -> list[str]:
    return [cell.casefold().strip(" :*#'\"") for cell in cells]


def read_cases(file: Path) -> list[ListedRecording]:
    """Every row under a header that names `file` and `word`, in order."""
    cases, headed = [], False
    for table in (each for each in tables_of_file(file, _LIMITS) if not each.is_hidden):
        header: list[str] = []
        for place, cells in table.rows:
            names = _names(cells)
            if "file" in names and "word" in names:
                if twice := [name for name in _COLUMNS if names.count(name) > 1]:
                    raise UserError(f'{file}: {place} has two columns named "{twice[0]}".')
                header, headed = names, True
            elif header and any(map(str.isalnum, "".join(cells))):
                named = dict(zip(header, cells, strict=False))
                chosen = {name: named.get(name, "") for name in _COLUMNS}
                cases.append(ListedRecording(place, file.parent, chosen, any(cells[len(header) :])))
    if not headed:
        raise UserError(f'{file} needs a header row with the columns "file" and "word".')
    return cases
