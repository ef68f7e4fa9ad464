"""Attempts as CSV."""

import csv
import io

from roarbit.clinic.review.progress import Review
from roarbit.clinic.review.sessions import sessions_of
from roarbit.practice.progress.attempts import PUBLIC_FIELDS
from roarbit.practice.progress.counting import fits_goal, towards_accuracy, towards_dose
from roarbit.records import Attempt, Records

_FORMULA_STARTS = ("=", "+", "-", "@")


def _as_text(value: object) -> object:
    """A spreadsheet would run a name such as "=1+1"; the apostrophe keeps it text."""
    return f"'{value}" if type(value) is str and value.lstrip().startswith(_FORMULA_STARTS) else value


def _counted_in(review: Review, attempt: Attempt, began_ms: int) -> tuple[bool, bool, bool]:
    """The dose, accuracy and a goal. `began_ms` is when its session began."""
    days_plan, sessions_plan = review.plans.on(attempt.time.date()), review.plans.term_at(began_ms).plan
    in_accuracy = attempt.counts and towards_accuracy(attempt.kind, attempt.game)
    return (
        attempt.counts and towards_dose(days_plan, attempt.kind, attempt.sound),
        in_accuracy,
        in_accuracy and fits_goal(sessions_plan, attempt.sound, attempt.context, attempt.level),
    )


def attempts_csv(records: Records, review: Review) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    began_ms = {each.id: each.began_ms for each in sessions_of(records.tallies.of(review.child))}
    file = io.StringIO()
    writer, name = csv.writer(file), _as_text(review.child.label)
    writer.writerow(["child", *PUBLIC_FIELDS, "in_dose", "in_accuracy", "in_goal"])
    writer.writerows(
        [name, *map(_as_text, each.as_dict().values()), *_counted_in(review, each, began_ms[each.session])]
        for each in review.attempts
    )
    return file.getvalue().encode("utf-8-sig")
