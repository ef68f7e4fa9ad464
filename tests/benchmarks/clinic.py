"""Every page, with 100 children of 1,000 and of 10,000 attempts each, through the real server."""

import os
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

from msgspec.structs import replace

from roarbit.practice import Goal, Level, Plan, built_in
from roarbit.records import Records
from roarbit.records.tables.lists import word_id
from roarbit.records.tables.rows import insert_attempt
from tests.benchmarks.timing import median_seconds
from tests.support.clinic import serving
from tests.support.simulate import simulate
from tests.support.speech import spoken

CHILDREN = 100


def fill(records, days):
    """One child follows the game, and has recordings. The others have copies of their attempts."""
    first = records.children.add("Child 0", 7)
    simulate(records, first, days=days, chance=lambda _, day: 0.3 + 0.6 * day / days, samples=spoken("ring"))
    attempts = records.log.attempts(first)
    # One goal is far off, so that the caseload finds no try that fits it.
    plan = Plan(goals=(Goal("r", ("ar", "or"), Level.WORD), Goal("k", level=Level.SENTENCE)))
    with records.database.transaction():
        for number in range(1, CHILDREN):
            added = records.children.add(f"Child {number}", 7)
            records.children.set_plan(added, plan, attempts[0].time)
            child = added.id
            for each in attempts:
                ids = {name: child[:4] + getattr(each, name)[4:] for name in ("id", "session")}
                insert_attempt(records.database, replace(each, child=child, origin=child, **ids))
            records.tallies.recount({child[:4] + each.session[4:] for each in attempts})
    return first


def time_pages(records, child):
    words, latest = records.lists.save("All", built_in("r")), records.log.unrated(child, "r", 1)[0]
    tabs = ("", "?weeks=0", "sessions", f"sessions/{latest.session}", "rate", "scorer", "plan")
    tabs += ("data", "homework", "screener/new", f"probe/{records.children.plan(child).working_goals[0].key}")
    paths = [
        *(
            "",
            "notes",
            "reports",
            f"tally?child={child.id}",
            "lists",
            "data",
            "thin",
            f"tries/{latest.id}/spectrogram.svg",
        ),
        *(f"children/{child.id}/{tab}" for tab in (*tabs, "plan/ladder", "report", "details")),
        *(f"lists/{words.id}/{page}" for page in ("", "built-in", f"words/{word_id(words.prompts[99])}")),
    ]
    print(f"{records.database.value('SELECT count(*) FROM attempts'):,} attempts")
    with serving() as address:
        for path in paths:
            began = time.perf_counter()
            urlopen(address + path).read()
            first = time.perf_counter() - began
            [later] = median_seconds({0: lambda url=address + path: urlopen(url).read()}, rounds=5).values()
            print(f"  {1e3 * first:4.0f} ms, then {1e3 * later:4.0f} ms  /{path}")


def main():
    for days in (10, 100):
        with tempfile.TemporaryDirectory() as folder, Records.open(Path(folder)) as records:
            os.environ["ROARBIT_HOME"] = folder
            time_pages(records, fill(records, days))


if __name__ == "__main__":
    main()
