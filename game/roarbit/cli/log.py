"""`roarbit log`."""

import argparse
import json


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("log", help="list a child's attempts, oldest first")
    parser.add_argument("--child", required=True, metavar="NAME")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from roarbit.records import Records

    with Records.open() as records:
        child = records.children.named(options.child)
        attempt = None
        for attempt in records.log.spoken(child):
            if options.json:
                print(json.dumps(attempt.as_dict() | records.log.details(attempt.id).as_dict()))
                continue
            score = "" if attempt.score is None else int(attempt.score)
            print(
                f"{attempt.time:%Y-%m-%d %H:%M:%S}  {attempt.word:<16} {attempt.verdict:<10} {score:>3}  "
                f"{'; '.join(attempt.remarks())}".rstrip()
            )
        if attempt is None and not options.json:
            print(f"{child.label} has no attempts yet.")
