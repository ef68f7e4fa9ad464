"""`roarbit report`."""

import argparse
from datetime import date
from pathlib import Path


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("report", help="write a child's progress to one HTML file")
    parser.add_argument("--child", required=True, metavar="NAME")
    parser.add_argument("file", type=Path, metavar="FILE.html")
    parser.add_argument("--from", dest="first", metavar="YYYY-MM-DD", help="default: the first try")
    parser.add_argument("--to", dest="last", metavar="YYYY-MM-DD", help="default: the latest try")
    parser.add_argument("--no-clips", action="store_true", help="leave the child's voice out")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from roarbit import paths
    from roarbit.clinic.outputs.report import Report, report_html, suggested_clips
    from roarbit.clinic.review.progress import reviews_of
    from roarbit.practice.progress.period import Period
    from roarbit.records import Records

    period = Period.typed(options.first, options.last)
    with Records.open() as records:
        child = records.children.named(options.child)
        today = date.today()
        clips = (
            [] if options.no_clips else suggested_clips(records, reviews_of(records, child, period, today))
        )
        html = report_html(records, Report(records, child, period, today), clips)
    with paths.replacing(options.file, begins=b"<!doctype") as part:
        part.write_text(html, encoding="utf-8")
    print(
        f"Wrote {options.file}."
        + (" It holds recordings of the child, and is not encrypted." if clips else "")
    )
