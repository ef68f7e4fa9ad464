"""What people say of an attempt afterwards. It is added beside the scorer's verdict, never over it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from roarbit.errors import UserError
from roarbit.practice.progress.attempts import Attempt, Judge, LeftOut, Milliseconds, verdict_of_rating
from roarbit.records.storage.database import Database, new_id
from roarbit.records.storage.documents import next_stamp
from roarbit.records.tables.rows import attempts_where
from roarbit.records.tables.tallies import Tallies
from roarbit_scoring.results import Verdict


class JudgementKind(StrEnum):
    OVERRULE = "overrule"
    SELF_RATING = "self_rating"
    RATING = "rating"
    SAMPLED_RATING = "sampled_rating"
    UNRATE = "unrate"
    PUT_BACK = "put_back"
    OTHER_VOICE = "other_voice"
    NOT_CHILD = "not_child"
    SPOILED = "spoiled"


class Judgement(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    child: str
    attempt: str
    stamp: Milliseconds
    kind: JudgementKind
    verdict: Verdict | None
    rating: Annotated[float, Meta(ge=0, le=1)] | None


_FROM_PLAY = (JudgementKind.OVERRULE, JudgementKind.SELF_RATING)


def _apply(attempt: Attempt, judgement: Judgement, is_seen: bool) -> Attempt:
    """`is_seen` says that the SLP has judged the attempt before, and so has seen the scorer's verdict."""
    match judgement.kind:
        case "overrule":
            return replace(attempt, overrule=judgement.verdict)
        case "self_rating":
            return replace(attempt, self_rating=judgement.verdict == Verdict.GOOD)
        case "rating" | "sampled_rating":
            # `rate` refuses a marked try, but a file may hold a rating that came after a mark. It stands.
            return replace(
                attempt,
                rating=judgement.rating,
                sampled=judgement.kind == "sampled_rating" and not is_seen,
                left_out=attempt.left_out if attempt.left_out == LeftOut.OTHER_VOICE else None,
            )
        case "unrate":
            return replace(attempt, rating=None, sampled=False)
        case "put_back":
            return replace(attempt, left_out=None)
    return replace(attempt, left_out=LeftOut(judgement.kind))


def _settled(attempt: Attempt, judgements: Iterable[Judgement]) -> Attempt:
    attempt, is_seen = attempt.unjudged(), False
    for judgement in judgements:
        attempt = _apply(attempt, judgement, is_seen)
        is_seen |= judgement.kind not in _FROM_PLAY
    if attempt.rating is not None:
        return replace(attempt, standing=verdict_of_rating(attempt.rating), standing_judge=Judge.SLP)
    if attempt.overrule:
        return replace(attempt, standing=attempt.overrule, standing_judge=Judge.GROWN_UP)
    return attempt


class Judgements:
    """Each way of judging returns the attempt as it now stands."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def overrule(self, attempt: str, verdict: Verdict) -> Attempt:
        """A grown-up's verdict."""
        return self._add(attempt, "overrule", verdict=Verdict(verdict))

    def self_rate(self, attempt: str, good: bool) -> Attempt:
        return self._add(attempt, "self_rating", verdict=Verdict.GOOD if good else Verdict.NOT_YET)

    def rate(self, attempt: str, rating: float, *, sampled: bool = False) -> Attempt:
        """The SLP's rating: 1 is the bullseye's centre and 0 its rim."""
        if not 0 <= rating <= 1:
            raise UserError("A rating lies between 0 and 1.")
        with self._database.transaction():
            if self._get(attempt).left_out:
                raise UserError("That trial is left out. Put it back before you rate it.")
            return self._add(attempt, "sampled_rating" if sampled else "rating", rating=rating)

    def unrate(self, attempt: str) -> Attempt:
        return self._add(attempt, "unrate")

    def leave_out(self, attempt: str, why: LeftOut) -> Attempt:
        return self._add(attempt, why)

    def put_back(self, attempt: str) -> Attempt:
        return self._add(attempt, "put_back")

    def _get(self, attempt: str) -> Attempt:
        if found := attempts_where(self._database, "id = ?", attempt):
            return found[0]
        raise UserError("That trial is no longer in the records.")

    def _add(
        self, attempt: str, kind: str, *, verdict: Verdict | None = None, rating: float | None = None
    ) -> Attempt:
        with self._database.transaction():
            child = self._get(attempt).child
            last = self._database.value("SELECT max(stamp) FROM judgements WHERE attempt = ?", attempt)
            self.merge(
                [Judgement(new_id(), child, attempt, next_stamp(last), JudgementKind(kind), verdict, rating)]
            )
            Tallies(self._database).recount(self.settle([attempt]))
            return self._get(attempt)

    def merge(self, judgements: Iterable[Judgement]) -> list[Judgement]:
        """Stores the judgements that are new, and returns them. Call `settle` on their attempts next."""
        insert = "INSERT OR IGNORE INTO judgements VALUES (?, ?, ?, ?, ?, ?, ?)"
        return [judgement for judgement in judgements if self._database.run(insert, *astuple(judgement))]

    def settle(self, attempts: Iterable[str]) -> set[str]:
        """Works out the verdict that stands for each attempt, and returns the sessions to be recounted."""
        sessions = set()
        for id_ in attempts:
            for attempt in attempts_where(self._database, "id = ?", id_):
                said = self._database.rows(
                    "SELECT * FROM judgements WHERE attempt = ? AND +child = ? ORDER BY stamp, id",
                    id_,
                    attempt.child,
                )
                now = _settled(attempt, (Judgement(*row) for row in said))
                self._database.run(
                    "UPDATE attempts SET standing = ?, standing_judge = ?, left_out = ?, overrule = ?, "
                    "rating = ?, sampled = ?, self_rating = ? WHERE id = ?",
                    *astuple(now)[Attempt.__struct_fields__.index("standing") :],
                    id_,
                )
                sessions.add(now.session)
        return sessions
