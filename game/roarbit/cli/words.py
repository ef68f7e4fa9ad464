"""`roarbit words`."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from roarbit.errors import UserError

if TYPE_CHECKING:
    from roarbit.clinic.words.reading import Choices, PronunciationQuestion, Reading
    from roarbit.practice import Prompt
    from roarbit.records import Records, WordList
    from roarbit.tables import Table

_WORDS_NAMED = 20


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("words", help="import and show word lists")
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    import_ = actions.add_parser("import", help="make a list from a spreadsheet or a text file")
    import_.add_argument("file", type=Path, metavar="FILE", help="CSV, XLSX, XLS, ODS or text")
    import_.add_argument("--name", required=True, metavar="LIST", help="a list of this name is replaced")
    import_.add_argument(
        "--sound", default="r", type=str.casefold, help="the sound that the list practices (default: r)"
    )
    import_.add_argument(
        "--columns", metavar="words,ipa,twins,skip", help="what columns A, B and so on hold, if it is unclear"
    )
    import_.add_argument("--headings", metavar="1,5", help="rows that are titles or headings")
    import_.add_argument("--word-rows", metavar="1,5", help="rows that are words, though they look otherwise")
    how = import_.add_mutually_exclusive_group()
    how.add_argument("--add", action="store_true", help="keep the list's other words")
    how.add_argument("--replace", action="store_true", help="remove even words with a picture or recording")
    import_.set_defaults(run=_import)

    show = actions.add_parser("show", help="print a list")
    show.add_argument("name", metavar="LIST")
    show.add_argument("--json", action="store_true", help="one JSON object a line")
    show.set_defaults(run=_show)

    undo = actions.add_parser("undo", help="put back a deleted list, or the words last removed from one")
    undo.add_argument("name", metavar="LIST")
    undo.set_defaults(run=_undo)


def _items(typed: str | None) -> list[str]:
    return (typed or "").casefold().replace(",", " ").split()


def _choices(options: argparse.Namespace, tables: Sequence["Table"]) -> "Choices":
    from roarbit.clinic.words.headings import Role
    from roarbit.clinic.words.reading import Choices

    if unknown := [name for name in _items(options.columns) if name not in list(Role)]:
        raise UserError(f'A column holds {", ".join(Role)}, not "{unknown[0]}".')
    choices = Choices(every_region=list(map(Role, _items(options.columns))))
    for typed, is_heading in ((options.headings, True), (options.word_rows, False)):
        for number in _items(typed):
            places = [row.place for table in tables for row in table.rows if row.place.endswith(f" {number}")]
            if not places:
                raise UserError(f'Row "{number}" of {options.file} holds nothing.')
            choices.headings |= dict.fromkeys(places, is_heading)
    return choices


def _raise_if_unclear(reading: "Reading") -> None:
    """Asks about unclear rows first, since the columns depend on them."""
    from roarbit.clinic.words.headings import Role

    doubts = []
    for line in reading.doubtful_rows:
        number = line.row.place.split()[-1]
        doubts.append(
            f'{line.row.place}, "{", ".join(line.row.filled)[:60]}", may be a heading or words. {line.doubt} '
            f"Say which with --headings {number} or --word-rows {number}."
        )
    for _, columns in () if doubts else reading.blocks:
        roles = {column.index: column.role for column in columns}
        for column in (column for column in columns if column.doubt):
            without, with_it = (
                ",".join((roles | {column.index: role}).get(at, Role.SKIP) for at in range(max(roles) + 1))
                for role in (Role.SKIP, Role.WORDS)
            )
            doubts.append(
                f'It is not clear what {column.name} holds: "{", ".join(column.sample)[:60]}". '
                f"{column.doubt} Leave it out with --columns {without}, "
                f"or practice it with --columns {with_it}."
            )
    if doubts:
        printable = ("".join(letter if letter.isprintable() else " " for letter in each) for each in doubts)
        raise UserError("\n".join([*printable, "Nothing was saved."]))


def _question_text(question: "PronunciationQuestion") -> str:
    from roarbit.clinic.words.gathering import Remark
    from roarbit.clinic.words.ipa import to_ipa

    meanings = [f"/{to_ipa(phones)}/ ({meaning})" for meaning, phones in question.meanings.items()]
    if len(meanings) > 1:
        other = to_ipa(list(question.meanings.values())[1])
        reason = (
            f'Is "{question.word}" said {" or ".join(meanings)}? The first was used. '
            f"For the other, write it in the file as {question.word} /{other}/."
        )
    else:
        guess = f"It was taken for {meanings[0]}. " if meanings else ""
        reason = f'{guess}To say how "{question.word}" sounds, write its IPA after it, between slashes.'
    return str(Remark(question.place, question.text, reason))


def _quoted(prompts: Sequence["Prompt"]) -> str:
    more = f" and {len(prompts) - _WORDS_NAMED:,} more" if len(prompts) > _WORDS_NAMED else ""
    return ", ".join(f'"{prompt.text}"' for prompt in prompts[:_WORDS_NAMED]) + more


def _replace(records: "Records", old: "WordList", reading: "Reading", *, is_sure: bool) -> "WordList":
    from roarbit.clinic.words import describing, merging
    from roarbit.records.tables.lists import word_id

    merged = merging.merged(old.prompts, reading, may_respell=True)
    gone = [prompt for prompt in old.prompts if word_id(prompt) not in merged.matched]
    if (work := describing.own_media_in(gone)) and not is_sure:
        raise UserError(
            f"The file lacks {_quoted([each for each in gone if each.upload or each.recording])}, which "
            f'"{old.name}" has with {work} of yours. Nothing was saved. '
            "Keep the list's words with --add, or remove them with --replace."
        )
    records.lists.remove_words(old, set(map(word_id, gone)))
    saved = records.lists.save(old.name, merged.prompts, old.id)
    if gone:
        print(
            f"Removed, as the file lacks them: {_quoted(gone)}. "
            f"{describing.effect_on_plans(records, old.id, is_emptied=False)} "
            "`roarbit words undo` puts them back.",
            file=sys.stderr,
        )
    return saved


def _import(options: argparse.Namespace) -> None:
    from roarbit.clinic.words import merging
    from roarbit.clinic.words.cells import is_prose
    from roarbit.clinic.words.reading import LIMITS, read_words
    from roarbit.phrasing import count_of
    from roarbit.records import Records
    from roarbit.tables import tables_of_file

    tables = tables_of_file(options.file, LIMITS, is_prose)
    choices = _choices(options, tables)
    with Records.open() as records, records.database.transaction():
        old = records.lists.find(options.name)
        choices.answers = merging.answers_in(old.prompts if old else ())
        reading = read_words(tables, options.sound, choices)
        _raise_if_unclear(reading)
        for line in (*reading.remarks, *map(_question_text, reading.open_questions)):
            print(line, file=sys.stderr)
        if not reading.prompts:
            raise UserError(f"{options.file} holds no word that can be used, so nothing was saved.")
        if not old:
            saved = records.lists.save(options.name, reading.prompts)
        elif options.add:
            prompts = merging.with_additions(old.prompts, merging.merged(old.prompts, reading))
            saved = records.lists.save(old.name, prompts, old.id)
        else:
            saved = _replace(records, old, reading, is_sure=options.replace)
    print(
        f'"{saved.name}" {"now has" if old else "has"} {count_of(len(saved.prompts), "word")}'
        + (f"; {reading.lost:,} could not be used." if reading.lost else ".")
    )
    _synthesise(saved)


def _synthesise(word_list: "WordList") -> None:
    """Makes the spoken models that the list lacks, but only if a voice is already on this computer."""
    from roarbit.clinic.words import models
    from roarbit.records import Records
    from roarbit_scoring import Scorer

    with Records.open() as records:
        lacking = models.unvoiced(word_list.prompts)
        if lacking and models.local_voice(records):
            print(f"Making models for {_quoted(lacking)}.", file=sys.stderr)
            scorer = Scorer.load()
            lacking = [
                word for word in lacking if not models.synthesise_for(records, word_list.id, word, scorer)
            ]
    if lacking:
        print(f"No spoken model yet: {_quoted(lacking)}. Record them on the list's page.", file=sys.stderr)


def _undo(options: argparse.Namespace) -> None:
    from roarbit.phrasing import count_of
    from roarbit.records import Records, undoing
    from roarbit.records.names import name_key

    with Records.open() as records:
        found = records.lists.find(options.name)
        for change in records.changes.all():
            edit = change.of_list
            if not (edit and (edit.is_deletion or (edit.words and not edit.added))):
                continue
            if change.subject == found.id if found else name_key(edit.name) == name_key(options.name):
                undoing.undo(records, change.id)
                print(f'"{found.name if found else edit.name}" has {count_of(len(edit.words), "word")} back.')
                return
    raise UserError(f'Nothing that was removed from "{options.name}" is kept.')


def _show(options: argparse.Namespace) -> None:
    from roarbit.records import Records

    with Records.open() as records:
        found = records.lists.find(options.name)
        if not found:
            known = ", ".join(label for _, label, _ in records.lists.index()[:12]) or "none yet"
            raise UserError(f'No list is called "{options.name}". This computer has: {known}.')
    for prompt in found.prompts:
        twin = next((twin.text for twin in prompt.twins), None)
        if options.json:
            word = {"word": prompt.text, "pronunciation": prompt.pronunciation, "twin": twin}
            print(
                json.dumps(word | {"sound": prompt.sound, "contexts": prompt.contexts, "level": prompt.level})
            )
        else:
            print(f"{prompt.text:<20} {prompt.pronunciation:<24} {f'twin: {twin}' if twin else ''}".rstrip())
