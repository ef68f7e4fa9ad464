"""`roarbit evaluate`."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roarbit.cli.score import METHODS, add_judging_options
from roarbit.cli.waiting import showing_progress
from roarbit.errors import UserError

if TYPE_CHECKING:
    from roarbit.cli.cases import ListedRecording
    from roarbit_scoring.evaluation.agreement import Labelled

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_MOST_FAULTS_SHOWN = 10


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("evaluate", help="measure each method against expected verdicts and ratings")
    parser.add_argument(
        "cases", type=Path, metavar="CASES.csv", help="columns file, word, and expect or rating"
    )
    parser.add_argument("--method", choices=METHODS, type=str.casefold, help="this one only")
    parser.add_argument(
        "--plot", type=Path, metavar="FILE", help="draw predicted against rated (PNG, SVG or PDF)"
    )
    add_judging_options(parser)
    parser.set_defaults(run=_run)


def _labels(case: "ListedRecording") -> dict[str, Any]:
    from roarbit.cli.cases import parse_number
    from roarbit_scoring.evaluation.agreement import EXPECTATIONS

    expect, rating = case.optional("expect"), case.optional("rating")
    if expect and expect.casefold() not in EXPECTATIONS:
        raise UserError(f'{case.place}: expect is "{expect}", but must be one of {", ".join(EXPECTATIONS)}.')
    if rating and parse_number(rating) is None:
        raise UserError(f'{case.place}: the rating "{rating}" is not a number.')
    return {
        "expect": expect and expect.casefold(),
        "rating": parse_number(rating) if rating else None,
        "set": case.cells["set"].casefold(),
        "speaker": case.cells["speaker"].casefold(),
    }


def _groups(scored: Sequence["Labelled"]) -> Iterator[tuple[str, str, Sequence["Labelled"]]]:
    yield "all", "all", scored
    for by in ("set", "context"):
        groups = defaultdict(list)
        for each in scored:
            if name := getattr(each, by):
                groups[name].append(each)
        yield from ((by, name, groups[name]) for name in (sorted(groups) if by == "context" else groups))


def _run(options: argparse.Namespace) -> None:
    from roarbit.cli import evaluation_text
    from roarbit.cli.cases import read_cases
    from roarbit.cli.file_scorer import FileScorer
    from roarbit_scoring.evaluation import agreement, yeung_tables

    if options.plot and options.plot.suffix.casefold() not in _PLOT_SUFFIXES:
        raise UserError(f"The plot's name must end in one of {', '.join(_PLOT_SUFFIXES)}.")
    if options.plot and not find_spec("matplotlib"):
        raise UserError('A plot needs matplotlib. In Roarbit\'s folder, run: pip install ".[plot]"')
    labelled = [(case, _labels(case)) for case in read_cases(options.cases)]
    labelled = [
        (case, labels) for case, labels in labelled if labels["expect"] or labels["rating"] is not None
    ]
    if not labelled:
        raise UserError(f'{options.cases} has no row with a value in a column "expect" or "rating".')
    scorer = FileScorer(sound=options.sound, age=options.age, exemplars=options.exemplars)
    methods = [options.method] if options.method else METHODS
    scored: dict[str, list[Labelled]] = {method: [] for method in methods}
    faults = []
    with showing_progress("Scoring"):
        for case, labels in labelled:
            results = [scorer.score_row(case, method) for method in methods]
            if not results[0].scorer_version:  # a row that never reached the scorer says nothing of accuracy
                faults.append(f"Left out {case.cells['file']}: {results[0].reason}")
                continue
            if labels["expect"] not in ("other", "noise"):
                labels["context"] = scorer.context(case)
            for method, result in zip(methods, results, strict=True):
                scored[method].append(agreement.Labelled(result, **labels))
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        print(fault, file=sys.stderr)
    if len(faults) == len(labelled):
        raise UserError("No row could be scored.")
    if faults:
        print(f"{len(faults)} of {len(labelled)} rows were left out.", file=sys.stderr)

    rows = [
        (method, by, name, agreement.figures(group))
        for method in methods
        for by, name, group in _groups(scored[method])
    ]
    rated = {method: agreement.rated_of(scored[method]) for method in methods}
    fits = yeung_tables.fits(rated.get("yeung", []))
    if options.json:
        for method, by, name, figures in rows:
            print(
                json.dumps(
                    {"method": method, "by": by, "group": name} | {k: v._asdict() for k, v in figures.items()}
                )
            )
        for fit in fits:
            print(json.dumps({"method": "yeung", "by": "word_list"} | fit._asdict()))
    else:
        print(evaluation_text.agreement_tables(rows))
        if rated.get("yeung"):
            print(evaluation_text.yeung_tables(fits))
    if options.plot:
        from roarbit_scoring.evaluation.plot import draw

        if not all(rated.values()):
            raise UserError("The plot needs at least five rated rows, not all rated the same.")
        draw(rated, options.plot)
    elif all(rated.values()) and not options.json:
        print("Add --plot FILE.png to draw predicted against rated.")
