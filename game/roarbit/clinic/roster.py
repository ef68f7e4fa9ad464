"""Reads a roster of children from a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from dateutil.parser import ParserError, parse

from roarbit.errors import UserError
from roarbit.practice.patterns import patterns
from roarbit.records.tables.children import OLDEST, YOUNGEST
from roarbit.tables import Limits, Row, Table
from roarbit_scoring.phonetics.sounds import playable_sounds

LIMITS = Limits("A roster", megabytes=5, cells=20_000, characters=500_000)
MOST_CHILDREN = 200

_CHILD = r"((student|child|client|pupil|patient)s? ?)?"
_HEADINGS = {
    "first": rf"{_CHILD}(first|given) ?(name)?",
    "last": rf"{_CHILD}((last|family) ?(name)?|surname)",
    "name": rf"{_CHILD}(full )?(names?)?( last first)?",
    "age": r"age( in years| years| yrs)?",
    "born": r"d ?o ?b|born|birth ?(date|day)|date of birth",
    "sounds": r"(target |speech )?(sounds?|targets?|phonemes?|goals?|patterns?)",
}


@dataclass
class Pupil:
    place: str
    name: str
    age: int | None = None
    targets: list[str] = field(default_factory=list)
    """Sounds, and the names of patterns."""
    remarks: list[str] = field(default_factory=list)


def _columns(row: Row) -> dict[str, int]:
    """The index of each known column, by role. Empty unless the row is a header with a column of names."""
    plain = [
        " ".join(re.findall(r"\w+", re.sub("['\u2019]s", "", cell.casefold().replace("_", " "))))
        for cell in row.cells
    ]
    found = {
        role: at
        for at, text in reversed(list(enumerate(plain)))
        for role, pattern in _HEADINGS.items()
        if text and re.fullmatch(pattern, text) and "#" not in row.cells[at]
    }
    return found if found.keys() & {"name", "first"} else {}


def targets_in(text: str) -> tuple[list[str], list[str]]:
    """The sounds and patterns that a cell lists, and what else it holds."""
    known = {name: name for name in playable_sounds()} | {each.label: key for key, each in patterns().items()}
    parts = [" ".join(each.split()) for each in re.split(r"[,;/&+]|\band\b", text.casefold())]
    words = [
        word for part in parts for word in (part.split() if set(part.split()) <= known.keys() else [part])
    ]
    return list(dict.fromkeys(known[each] for each in words if each in known)), [
        each for each in words if each not in known
    ]


def _birthdays(text: str, today: date) -> dict[bool, date]:
    """A birthday's readings, keyed by whether the day comes first. Empty if it lacks its year or month."""
    found = {}
    for is_day_first in (False,) if re.match(r"\d{4}", text) else (False, True):
        try:
            readings = [
                parse(text, dayfirst=is_day_first, default=datetime(*start), ignoretz=True).date()
                for start in ((2000, 1, 1), (2001, 2, 1))
            ]
        except (ParserError, OverflowError):
            continue
        if readings[0] == readings[1] and readings[0] < today:
            found[is_day_first] = readings[0]
    return found


def _date_orders(texts: Sequence[str]) -> set[bool]:
    """The orders that a column's dates may have, True for day first, going by any number over 12."""
    numbers = [match.groups() for text in texts if (match := re.match(r"(\d\d?)\D(\d\d?)\D", text))]
    shown = {int(first) > 12 for first, second in numbers if max(int(first), int(second)) > 12}
    return shown or {False, True}


def _set_age(pupil: Pupil, age: str, born: str, orders: set[bool], today: date) -> None:
    days = _birthdays(born, today) if born else {}
    days = {order: day for order, day in days.items() if order in orders} or days
    ages = {
        today.year - day.year - ((today.month, today.day) < (day.month, day.day)) for day in days.values()
    }
    if len(ages) != 1 and (years := re.match(r"\d\d?(?!\d)", age)):  # also 7;4, as SLPs write it
        ages = {int(years[0])}
    if len(ages) == 1 and YOUNGEST <= min(ages) <= OLDEST:
        pupil.age = min(ages)
    elif len(ages) > 1:
        pupil.remarks.append(
            f"{born} makes {min(ages)} or {max(ages)}, depending on which number is the month."
        )
    elif age or born:
        pupil.remarks.append(f'"{(born or age)[:40]}" gives no age from {YOUNGEST} to {OLDEST}.')


def _pupils(rows: Sequence[Row], columns: dict[str, int], today: date) -> Iterator[Pupil]:
    def cell(row: Row, role: str) -> str:
        return "".join(row.cells[columns[role] :][:1]) if role in columns else ""

    orders = _date_orders([cell(row, "born") for row in rows])
    for row in rows:
        name = f"{cell(row, 'first')} {cell(row, 'last')}" if "first" in columns else cell(row, "name")
        is_divider = not any(map(str.isalnum, "".join(row.cells)))
        if not (is_divider or _columns(row)):  # a long roster may repeat its header
            pupil = Pupil(row.place, " ".join(name.split()))
            _set_age(pupil, cell(row, "age"), cell(row, "born"), orders, today)
            pupil.targets, others = targets_in(cell(row, "sounds"))
            pupil.remarks += [
                f'"{", ".join(others)[:80]}" is no sound or pattern that Roarbit knows.'
            ] * bool(others)
            if not pupil.name:
                pupil.remarks.append(f"It has no name: {', '.join(row.filled)[:80]}.")
            yield pupil


def read_roster(tables: Sequence[Table], today: date) -> list[Pupil]:
    """Rows above the header are passed over as titles. A date of birth gives the age, and is not kept."""
    pupils: list[Pupil] = []
    for table in (each for each in tables if not each.is_hidden):
        headers = [(len(columns), -at) for at, row in enumerate(table.rows) if (columns := _columns(row))]
        if headers:
            at = -max(headers)[1]
            pupils += _pupils(table.rows[at + 1 :], _columns(table.rows[at]), today)
    if not pupils:
        raise UserError(
            'No child was found. The roster needs a column headed "Name", "Student" or "First name".'
        )
    if len(pupils) > MOST_CHILDREN:
        raise UserError(f"A roster has at most {MOST_CHILDREN} children.")
    return pupils
