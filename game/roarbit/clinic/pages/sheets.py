"""Words that are typed or come in a file, and the page where the SLP settles how a sheet is read."""

from dataclasses import dataclass, field
from pathlib import PurePath

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages import common
from roarbit.clinic.pages.changes import undoable
from roarbit.clinic.pages.common import go, notify, page, part, records
from roarbit.clinic.pages.lists import list_of, page_of, sound_key, sound_of, unused_name
from roarbit.clinic.words import merging
from roarbit.clinic.words.cells import is_prose
from roarbit.clinic.words.headings import Role
from roarbit.clinic.words.layout import Region, SheetRow, column_name
from roarbit.clinic.words.reading import LIMITS, Choices, Reading, column_key, read_words
from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.records.names import LONGEST_NAME
from roarbit.records.storage.database import new_id
from roarbit.tables import Row, Table, tables_of_bytes, tables_of_text

pages = Blueprint("sheets", __name__)

_ROLES = {
    Role.WORDS: "Words",
    Role.TWINS: "Twins",
    Role.PRONUNCIATIONS: "Pronunciations",
    Role.SKIP: "Leave out",
}
_ROWS_SHOWN = 30
_SHEETS_KEPT = 8


@dataclass
class WaitingSheet:
    """A sheet that is kept in memory, and not in the records, until the SLP saves it."""

    tables: list[Table]
    sound: str
    name: str
    list_id: str | None
    then: str
    """The page to go to afterwards."""
    choices: Choices = field(default_factory=Choices)

    def read(self) -> Reading:
        return read_words(self.tables, self.sound, self.choices)


def _waiting() -> dict[str, WaitingSheet]:
    return current_app.extensions.setdefault("sheets", {})


def _sheet_of(sheet_id: str) -> WaitingSheet:
    if sheet_id not in _waiting():
        raise UserError("That sheet has been saved or put aside. Look under Word lists, or give it again.")
    return _waiting()[sheet_id]


def _given_tables() -> list[Table]:
    [typed] = tables_of_text(request.form.get("words", ""), LIMITS, is_prose)
    if (data := common.uploaded("file")) is None:
        return [typed] if typed.rows else []
    tables = tables_of_bytes(data, LIMITS, is_prose)
    if not any(table.rows for table in tables):
        raise UserError("The file is empty, so nothing was saved.")
    return [Table([Row(f"Typed {row.place.lower()}", row.cells) for row in typed.rows]), *tables]


def _needs_review(reading: Reading) -> bool:
    has_columns = any(len(columns) > 1 and len(region.lines) > 1 for region, columns in reading.blocks)
    is_in_doubt = reading.open_questions or reading.doubtful_rows or reading.doubtful_columns
    return bool(has_columns or is_in_doubt or not reading.prompts)


def _begin(sheet: WaitingSheet) -> ResponseReturnValue:
    reading = sheet.read()
    if not (sheet.tables and _needs_review(reading)):
        return _save(sheet, reading)
    waiting, sheet_id = _waiting(), new_id()
    for old in list(waiting)[: 1 - _SHEETS_KEPT]:
        del waiting[old]
    waiting[sheet_id] = sheet
    return go("words.sheets.show", sheet_id=sheet_id)


def _save(sheet: WaitingSheet, reading: Reading) -> ResponseReturnValue:
    with undoable():
        word_list = list_of(sheet.list_id) if sheet.list_id else None
        old = word_list.prompts if word_list else ()
        merged = merging.merged(old, reading)
        name = word_list.name if word_list else unused_name(sheet.name)
        saved = records().lists.save(name, merging.with_additions(old, merged), sheet.list_id)
        records().settings.put(sound_key(saved), sheet.sound)
    changed = len(set(merged.matched.values()) - set(old))
    counts = (
        (changed, "in the list already, and brought up to date"),
        (len(merged.matched) - changed, "in the list already"),
        (reading.lost, "could not be used"),
    )
    notify(
        f"{count_of(len(merged.new), 'word')} added." + "".join(f" {n:,} {what}." for n, what in counts if n)
        if sheet.tables
        else f'"{saved.name}" is made. It has no words yet.',
        reading.remarks,
    )
    return go(sheet.then, list_id=saved.id, sound=sheet.sound, page=page_of(len(old)))


@pages.post("/lists")
def create() -> ResponseReturnValue:
    common.allow_upload(LIMITS.megabytes * 10**6, "A word list's file")
    file = request.files.get("file")
    file_name = PurePath((file and file.filename) or "").stem[:LONGEST_NAME]
    name = unused_name(request.form.get("name", "").strip() or file_name)
    then = "lists.browse" if "browse" in request.form else "lists.show"
    return _begin(WaitingSheet(_given_tables(), sound_of(None), name, None, then))


@pages.post("/lists/<list_id>/words")
def add_words(list_id: str) -> ResponseReturnValue:
    common.allow_upload(LIMITS.megabytes * 10**6, "A word list's file")
    word_list = list_of(list_id)
    if not (tables := _given_tables()):
        raise UserError("Type some words, or choose a file that has some.")
    choices = Choices(answers=merging.answers_in(word_list.prompts))
    return _begin(WaitingSheet(tables, sound_of(word_list), word_list.name, list_id, "lists.show", choices))


def _rows_shown(region: Region) -> list[SheetRow]:
    """The first rows, and every later one that is not read as words."""
    return [
        sheet_row
        for at, sheet_row in enumerate(region.lines)
        if at < _ROWS_SHOWN or sheet_row.taken_for or sheet_row.doubt
    ]


def _template_values(sheet_id: str) -> dict[str, object]:
    sheet = _sheet_of(sheet_id)
    reading = sheet.read()
    return {
        "sheet": sheet,
        "sheet_id": sheet_id,
        "reading": reading,
        "roles": _ROLES,
        "column_key": column_key,
        "column_name": column_name,
        "lines_shown": _rows_shown,
    }


@pages.get("/sheets/<sheet_id>")
def show(sheet_id: str) -> str:
    return page("sheet.html", **_template_values(sheet_id))


def _take_choices(sheet: WaitingSheet) -> None:
    """Keeps only the choices that the SLP changed, so that the rest are worked out again from them."""
    form, choices, shown = request.form, sheet.choices, sheet.read()
    rows, headings = set(form.getlist("row")), set(form.getlist("heading"))
    for region, columns in shown.blocks:
        for place, taken_for in ((sheet_row.row.place, sheet_row.taken_for) for sheet_row in region.lines):
            if place in rows and (place in headings) != bool(taken_for):
                choices.headings[place] = place in headings
        for column in columns:
            role = form.get(f"role {column_key(region, column)}")
            if role in _ROLES and role != column.role:
                choices.roles[column_key(region, column)] = Role(role)
    for question in shown.questions:
        if f"answer {question.key}" in form:
            choices.answers[question.key] = form[f"answer {question.key}"].strip()


@pages.post("/sheets/<sheet_id>")
def settle(sheet_id: str) -> ResponseReturnValue:
    sheet = _sheet_of(sheet_id)
    _take_choices(sheet)
    if "save" not in request.form:
        return {"html": part("parts/sheet.html", **_template_values(sheet_id))}
    reading = sheet.read()
    if refused := [
        question for question in reading.open_questions if sheet.choices.answers.get(question.key)
    ]:
        raise UserError(
            f'What you typed for "{refused[0].word}" is not IPA, ARPAbet or a word that sounds the same.'
        )
    if not reading.prompts:
        raise UserError("There is no word to save. Set a column to Words, or go back and change the sheet.")
    answer = _save(sheet, reading)
    _waiting().pop(sheet_id, None)
    return answer
