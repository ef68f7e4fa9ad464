"""`roarbit score`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    commands.add_parser("score")
