"""`roarbit guide`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("guide", help="open the guide for parents, or that for SLPs, in the browser")
    parser.add_argument("reader", nargs="?", choices=("parents", "slps"), default="parents")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from roarbit.manual import open_guide

    print(f"The guide is in {open_guide(options.reader)}.")
