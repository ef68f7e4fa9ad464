"""`roarbit score`."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from roarbit.errors import UserError

if TYPE_CHECKING:
    from roarbit_scoring import Result

METHODS = ("roarbit", "star", "yeung")


def add_judging_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--age", metavar="N", help="the speaker's age in years, where a row gives none")
    parser.add_argument(
        "--sound",
        default="r",
        type=str.casefold,
        help="the sound to judge: r (default), k, s, z, l, th, sh, ch, g or f",
    )
    parser.add_argument("--exemplars", type=Path, metavar="DIR", help="good recordings, named by their word")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("score", help="score a recording, or a list of them")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", nargs="?", metavar="FILE", help="WAV, FLAC, Ogg, MP3, m4a or WebM; at most 30 seconds"
    )
    source.add_argument("--list", type=Path, metavar="CASES.csv", help="columns file, word and optional age")
    parser.add_argument("--word", help="the word or phrase that was asked for")
    parser.add_argument("--method", choices=METHODS, default=METHODS[0], type=str.casefold)
    add_judging_options(parser)
    parser.set_defaults(run=_run)


def _result_text(result: "Result") -> str:
    if result.score is None:
        return f"{result.word}: {result.verdict}" + (f" ({result.reason})" if result.reason else "")
    sounds = [
        f"{each.context} {int(each.score)}, nearness {each.nearness:.0f}, heard {each.heard}, "
        f"{each.start_s:.2f}-{each.end_s:.2f} s"
        + (f", F2 {each.f2_hz:.0f} Hz, F3 {each.f3_hz:.0f} Hz" if each.f2_hz and each.f3_hz else "")
        for each in result.sounds
    ]
    return f"{result.word}: {result.verdict}, score {int(result.score)} ({'; '.join(sounds)})"


def _run(options: argparse.Namespace) -> None:
    if (options.word is None) == (options.list is None):
        raise UserError("Give --word with one FILE. A --list names its words itself.")
    from roarbit.cli.cases import read_cases, single_case
    from roarbit.cli.file_scorer import FileScorer

    cases = read_cases(options.list) if options.list else [single_case(options.file, options.word)]
    if not options.list and not cases[0].path.is_file():
        raise UserError(f"There is no file {options.file}.")
    scorer = FileScorer(sound=options.sound, age=options.age, exemplars=options.exemplars)
    for case in cases:
        result = (scorer.score_row if options.list else scorer.score)(case, options.method)
        if options.json:
            print(json.dumps({"file": case.cells["file"]} | result.as_dict()))
        else:
            print(f"{case.cells['file']}  {_result_text(result)}" if options.list else _result_text(result))
