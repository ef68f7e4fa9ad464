"""`roarbit pin --reset`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("pin", help="reset a forgotten PIN")
    parser.add_argument("--reset", action="store_true", required=True, help="forget it; the records are kept")
    parser.set_defaults(run=_run)


def _run(_options: argparse.Namespace) -> None:
    from roarbit.records import Records

    with Records.open() as records:
        records.pin.reset()
    print("The PIN is forgotten. Open the grown-ups' corner or the clinic's pages now, and choose a new one.")
