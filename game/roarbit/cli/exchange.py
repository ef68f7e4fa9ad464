"""`roarbit export` and `roarbit import`."""

import argparse
import os
import sys
from pathlib import Path

from roarbit.cli.waiting import showing_progress

_CODE = "ROARBIT_CODE"


def register(commands: argparse._SubParsersAction) -> None:
    export = commands.add_parser(
        "export",
        help="write a child's practice and plan to an encrypted file",
        epilog=f"The code is {_CODE} if that is set, or else the child's own, which is printed.",
    )
    export.add_argument("--child", required=True, metavar="NAME")
    export.add_argument("file", type=Path, metavar="FILE")
    scope = export.add_mutually_exclusive_group()
    scope.add_argument(
        "--plan", dest="scope", action="store_const", const="plan", help="the plan and ratings, with no tries"
    )
    scope.add_argument(
        "--all", dest="scope", action="store_const", const="history", help="the whole history, up to 100 MB"
    )
    export.set_defaults(run=_export, scope="practice")

    import_ = commands.add_parser(
        "import",
        help="add an exported file to this computer's records",
        epilog=f"A child's first file needs its code: set {_CODE}, or type it when asked.",
    )
    import_.add_argument("file", type=Path, metavar="FILE")
    import_.set_defaults(run=_import)


def _export(options: argparse.Namespace) -> None:
    from roarbit.records import Records
    from roarbit.records.exchange import transfer
    from roarbit.records.exchange.packing import Scope

    code = os.environ.get(_CODE)
    with showing_progress("Exporting"), Records.open() as records:
        child = records.children.named(options.child)
        sent = transfer.export_child(records, child, options.file, scope=Scope(options.scope), code=code)
    print(sent.summary)
    if not code:
        print(f"Its code is {sent.code}. Tell it once, by voice or on paper, never with the file.")


def _import(options: argparse.Namespace) -> None:
    from roarbit.records import CodeError, Records
    from roarbit.records.exchange import transfer

    def receive(code: str | None) -> str:
        with showing_progress("Importing"), Records.open() as records:
            return transfer.import_file(records, options.file, code).summary

    try:
        print(receive(os.environ.get(_CODE)))
    except CodeError as error:
        if os.environ.get(_CODE) or not sys.stdin.isatty():
            raise CodeError(f"{error} Set {_CODE} to the file's code.") from error
        print("The file's code: ", end="", flush=True)
        print(receive(sys.stdin.readline().strip()))
