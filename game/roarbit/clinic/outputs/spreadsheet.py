"""Attempts as CSV."""

import csv
import io
from collections.abc import Sequence
from operator import attrgetter

from roarbit.clinic.review.progress import Review
from roarbit.clinic.review.sessions import sessions_of
from roarbit.practice.progress.attempts import PUBLIC_FIELDS
from roarbit.practice.progress.counting import fits_goal, support_of, towards_accuracy, towards_dose
from roarbit.practice.progress.history import Term
from roarbit.records import Attempt, Records

_FORMULA_STARTS = ("=", "+", "-", "@")


def _as_text(value: object) -> object:
    """A spreadsheet would run a name such as "=1+1"; the apostrophe keeps it text."""
    return f"'{value}" if type(value) is str and value.lstrip().startswith(_FORMULA_STARTS) else value


def _counted_in(review: Review, attempt: Attempt, terms: Sequence[Term]) -> tuple[bool, bool, bool]:
    """Whether the attempt is in the dose, in accuracy, and in a goal. `terms` are its session's goals."""
    in_accuracy = attempt.counts and towards_accuracy(attempt.kind, attempt.game)
    facts = (attempt.sound, attempt.narrow_context, attempt.level, support_of(attempt.cued, attempt.modelled))
    return (
        attempt.counts and towards_dose(review.plans.on(attempt.time.date()), attempt.kind, attempt.sound),
        in_accuracy,
        in_accuracy and any(fits_goal(term.goal, *facts) for term in terms),
    )


def attempts_csv(records: Records, reviews: Sequence[Review]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents. The reviews are of one child."""
    review = reviews[0]
    terms = {
        each.id: review.plans.terms_at(each.began_ms)
        for each in sessions_of(records.tallies.of(review.child))
    }
    file = io.StringIO()
    writer, name = csv.writer(file), _as_text(review.child.label)
    writer.writerow(["child", *PUBLIC_FIELDS, "in_dose", "in_accuracy", "in_goal"])
    writer.writerows(
        [name, *map(_as_text, each.as_dict().values()), *_counted_in(review, each, terms[each.session])]
        for each in sorted((each for part in reviews for each in part.attempts), key=attrgetter("order_ms"))
    )
    return file.getvalue().encode("utf-8-sig")
