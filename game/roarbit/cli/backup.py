"""`roarbit backup` and `roarbit restore`."""

import argparse
import sys
from pathlib import Path

from roarbit.cli.waiting import showing_progress


def register(commands: argparse._SubParsersAction) -> None:
    backup = commands.add_parser("backup", help="copy every child's records and recordings to one file")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=_back_up)

    restore = commands.add_parser("restore", help="add a backup to the records; nothing newer is replaced")
    restore.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="without it, rescue damaged records that were kept aside",
    )
    restore.add_argument(
        "--bring-back", action="store_true", help="also restore children who were erased from this computer"
    )
    restore.set_defaults(run=_restore)


def _back_up(options: argparse.Namespace) -> None:
    from roarbit.records import Records
    from roarbit.records.storage import backup

    with showing_progress("Backing up"), Records.open() as records:
        backup.back_up(records, options.file)
    print(f"Backed up to {options.file}. It is not encrypted: keep it where only you can read it.")


def _ask_to_bring_back(who: str) -> bool:
    if not sys.stdin.isatty():
        print(f"{who} To bring them back, add --bring-back.", file=sys.stderr)
        return False
    print(f"{who} Bring them back? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _restore(options: argparse.Namespace) -> None:
    from roarbit.records import DamagedError, ErasedError, Records
    from roarbit.records.storage import backup

    def summary(bring_back: bool | None) -> str:
        with showing_progress("Restoring"), Records.open() as records:
            if options.file:
                return backup.restore(records, options.file, bring_back=bring_back).summary
            return backup.rescue(records).summary

    def restore() -> None:
        try:
            print(summary(options.bring_back or None))
        except ErasedError as error:
            print(summary(_ask_to_bring_back(str(error))))

    try:
        restore()
    except DamagedError as error:
        print(f"The damaged records have been kept aside as {error.kept}.", file=sys.stderr)
        restore()
