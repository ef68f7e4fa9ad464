"""Attempts as CSV."""

import csv
import io
from collections.abc import Iterable

from roarbit.practice.progress.attempts import PUBLIC_FIELDS
from roarbit.records import Attempt, Child

_FORMULA_STARTS = ("=", "+", "-", "@")


def _as_text(value: object) -> object:
    """A spreadsheet would run a name such as "=1+1"; the apostrophe keeps it text."""
    return f"'{value}" if type(value) is str and value.lstrip().startswith(_FORMULA_STARTS) else value


def attempts_csv(child: Child, attempts: Iterable[Attempt]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    file = io.StringIO()
    writer, name = csv.writer(file), _as_text(child.label)
    writer.writerow(["child", *PUBLIC_FIELDS])
    writer.writerows([name, *map(_as_text, attempt.as_dict().values())] for attempt in attempts)
    return file.getvalue().encode("utf-8-sig")
