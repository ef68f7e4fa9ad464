"""`roarbit play`, which is also what `roarbit` alone does, and `roarbit open`."""

import argparse
import re
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from roarbit.errors import UserError

if TYPE_CHECKING:
    from roarbit_scoring.acoustics.samples import Floats


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("play", help="open the game")
    parser.add_argument("--child", metavar="NAME", help="play as this child, who is created if new")
    parser.add_argument("--age", type=int, metavar="N", help="the child's age in years")
    parser.add_argument("--words", metavar="ring,red", help="ask for just these, once each, in order")
    parser.add_argument(
        "--input", nargs="+", type=Path, default=[], metavar="FILE", help="one recording for each prompt"
    )
    parser.set_defaults(run=_run)
    opener = commands.add_parser(
        "open", help="open the game with a practice file or a plan, as a double click does"
    )
    opener.add_argument("file", type=Path)
    opener.set_defaults(run=_open)


def _open(options: argparse.Namespace) -> None:
    from roarbit.play.journey import Journey
    from roarbit.play.shell.shell import Shell
    from roarbit.play.shell.window import Window

    window, shell = Window(), Shell()
    Journey(shell).grown_ups.open_file(options.file)
    window.run(shell)


def _recording(file: Path) -> "Floats":
    from roarbit_scoring.acoustics.decoding import read_recording
    from roarbit_scoring.acoustics.samples import UnusableAudioError

    try:
        return read_recording(file)
    except UnusableAudioError as error:
        raise UserError(f"{file} cannot be played ({error}).") from error


def _run(options: argparse.Namespace) -> None:
    words = [word.strip() for word in re.split(r",(?!\d{3}\b)", options.words or "") if word.strip()]
    if options.words is not None and not words:
        raise UserError("--words names no word. Write them as ring,red.")
    if options.child is None and (words or options.input or options.age is not None):
        raise UserError("Name the child with --child.")
    if words and len(options.input) > len(words):
        raise UserError(f"There are {len(options.input)} recordings, but --words names only {len(words)}.")
    from roarbit.audio.replay import Replay
    from roarbit.play.journey import Journey, named_mission
    from roarbit.play.shell.shell import Shell
    from roarbit.play.shell.window import Window
    from roarbit.records import Records
    from roarbit.turns.player import Player

    replay = Replay([_recording(file) for file in options.input]) if options.input else None
    child = named = None
    if options.child is not None:
        # A mistake in the words must not leave a new child behind.
        with Records.open() as records, records.database.transaction():
            child = records.children.find_or_add(options.child, options.age)
            if words or replay:
                player = Player.load(records, child, datetime.now(), words=words)
                named = player, named_mission(player, words, len(options.input))
    window = Window()
    shell = Shell(replay=replay)
    if named:
        Journey(shell).begin_with(*named)
    else:
        Journey(shell).begin(child)
    window.run(shell)
