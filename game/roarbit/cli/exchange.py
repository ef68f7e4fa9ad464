"""`roarbit export` and `roarbit import`."""

import argparse
import os
import sys
from pathlib import Path

from roarbit.cli.waiting import showing_progress
from roarbit.errors import UserError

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
    import_.add_argument(
        "--bring-back", action="store_true", help="open it even if its child was erased from this computer"
    )
    import_.set_defaults(run=_import)


def _export(options: argparse.Namespace) -> None:
    from roarbit.records import Records
    from roarbit.records.exchange import transfer
    from roarbit.records.exchange.packing import Scope

    code = os.environ.get(_CODE)
    with showing_progress("Exporting"), Records.open() as records:
        child = records.children.named(options.child)
        scope, names = Scope(options.scope), records.children.names(child)
        homes = transfer.homes_of(records, child)[: None if scope is Scope.PLAN else 1]
        said = []
        for number, home in enumerate(homes, 1):
            file = (
                options.file.with_stem(f"{options.file.stem}-home-{number}") if number > 1 else options.file
            )
            sent = transfer.export_child(records, child, file, scope=scope, code=code, home=home)
            said.append(
                f"{file} is for the home of {names[home]} #{home[:4]}. " * (len(homes) > 1) + sent.summary
            )
            if not code:
                said.append(
                    f"Its code is {sent.code}. Tell it once, by voice or on paper, never with the file."
                )
    print("\n".join(said))


def _import(options: argparse.Namespace) -> None:
    from roarbit.records import CodeError, ErasedError, Records
    from roarbit.records.exchange import transfer

    def receive(code: str | None) -> str:
        with showing_progress("Importing"), Records.open() as records:
            try:
                return transfer.import_file(
                    records, options.file, code, bring_back=options.bring_back
                ).summary
            except ErasedError as error:
                raise UserError(
                    f"{error} Nothing was imported. To bring them back, add --bring-back."
                ) from error

    try:
        print(receive(os.environ.get(_CODE)))
    except CodeError as error:
        if os.environ.get(_CODE) or not sys.stdin.isatty():
            raise CodeError(f"{error} Set {_CODE} to the file's code.") from error
        print("The file's code: ", end="", flush=True)
        print(receive(sys.stdin.readline().strip()))
