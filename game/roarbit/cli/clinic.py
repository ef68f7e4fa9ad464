"""`roarbit clinic`."""

import argparse
import sys


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "clinic", help="open the SLP's pages in the browser, and print their address"
    )
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from roarbit.clinic.server import serve
    from roarbit.records import DamagedError, Records

    try:
        Records.open().close()
    except DamagedError as error:
        print(error, file=sys.stderr)  # the pages offer the rescue too
    serve(options.port, open_browser=not options.no_browser)
