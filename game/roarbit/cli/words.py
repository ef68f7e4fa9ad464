"""`roarbit words`."""

import argparse
import json
import sys
from pathlib import Path

from roarbit.errors import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("words", help="import and show word lists")
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    import_ = actions.add_parser("import", help="make a list from a CSV, XLSX or text file")
    import_.add_argument("file", type=Path, metavar="FILE")
    import_.add_argument("--name", required=True, metavar="LIST", help="a list of this name is replaced")
    import_.add_argument("--sound", default="r", help="the sound that the list practises (default: r)")
    import_.set_defaults(run=_import)

    show = actions.add_parser("show", help="print a list")
    show.add_argument("name", metavar="LIST")
    show.add_argument("--json", action="store_true", help="one JSON object a line")
    show.set_defaults(run=_show)


def _import(options: argparse.Namespace) -> None:
    from roarbit.clinic.words.editing import replaced
    from roarbit.clinic.words.reading import LIMITS, read_words
    from roarbit.records import Records
    from roarbit.records.names import count_of

    with options.file.open("rb") as file:
        reading = read_words(file.read(LIMITS.megabytes * 10**6 + 1), options.sound)
    for remark in reading.remarks:
        print(remark, file=sys.stderr)
    if not reading.prompts:
        raise UserError(f"{options.file} holds no word that can be used, so nothing was saved.")
    with Records.open() as records:
        old = records.lists.find(options.name)
        prompts = replaced(old.prompts if old else (), reading.prompts)
        saved = records.lists.save(old.name if old else options.name, prompts, old.id if old else None)
    unused = sum(remark.is_word for remark in reading.remarks)
    print(
        f'"{saved.name}" {"now has" if old else "has"} {count_of(len(prompts), "word")}'
        + (f"; {unused:,} could not be used." if unused else ".")
    )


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
