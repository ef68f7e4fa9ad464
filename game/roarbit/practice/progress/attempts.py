"""What the log holds."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, timezone
from enum import StrEnum
from operator import attrgetter
from typing import Any, NamedTuple

from roarbit_scoring.results import Verdict

DAY_MS = 86_400_000
BREAK_MS = 30 * 60_000
"""A longer wait between two attempts ends a session."""
JUDGED = frozenset(verdict.value for verdict in Verdict if verdict.judged)


class Kind(StrEnum):
    PRACTICE = "practice"
    PLACEMENT = "placement"
    PROBE = "probe"
    SHAPING = "shaping"
    """A guided try in a lesson. It never counts towards accuracy or a goal."""
    LISTENING = "listening"
    """Nothing was said: the child picked a picture, rightly (`good`) or not (`not_yet`)."""


class Judge(StrEnum):
    SCORER = "scorer"
    GROWN_UP = "grown_up"
    SLP = "slp"


class LeftOut(StrEnum):
    """Why an attempt is in no figure."""

    OTHER_VOICE = "other_voice"
    NOT_CHILD = "not_child"
    SPOILED = "spoiled"


def verdict_of_rating(rating: float) -> Verdict:
    """The ring of the bullseye that a rating lies in; 1 is the centre."""
    return Verdict.GOOD if rating >= 2 / 3 else Verdict.CLOSE if rating >= 1 / 3 else Verdict.NOT_YET


def local_time(at_ms: int, offset_min: int) -> datetime:
    utc = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=at_ms)
    return utc.astimezone(timezone(timedelta(minutes=offset_min)))


def before_ms(day: date) -> int:
    """Earlier than any `order_ms` of this local date or a later one. It lets a query use the index."""
    return ((day - date(1970, 1, 1)).days - 1) * DAY_MS


class Attempt(NamedTuple):
    """A row of `attempts`. Enumerations are their plain strings, which compare equal to the members."""

    id: str
    child: str
    session: str
    order_ms: int
    at_ms: int
    offset_min: int
    spent_ms: int
    age: int | None
    kind: str
    sound: str
    word: str
    pronunciation: str
    taught: str
    level: str
    context: str
    cued: bool
    strictness: int
    judge: str
    """Who gave `verdict` during play: the scorer or, with no microphone, a grown-up."""
    verdict: str
    score: float | None
    heard: str | None
    f3_hz: float | None
    scorer_version: str
    other_voice: bool
    day: str = ""
    standing: str = ""
    """The verdict that figures use: the SLP's, or else a grown-up's, or else the scorer's."""
    standing_judge: str = ""
    left_out: str | None = None
    overrule: str | None = None
    rating: float | None = None
    sampled: bool = False
    """Whether the SLP rated it blind, as one of a random sample."""
    self_rating: bool | None = None

    @property
    def time(self) -> datetime:
        return local_time(self.at_ms, self.offset_min)

    @property
    def taught_places(self) -> tuple[int, ...] | None:
        """For `Scorer.score`."""
        return tuple(map(int, self.taught.split())) or None

    @property
    def counts(self) -> bool:
        return self.left_out is None and self.standing in JUDGED

    def remarks(self) -> list[str]:
        """All that sets it apart from a plain practice try that the scorer judged."""
        remarks = {
            f"heard {self.heard}": self.heard and self.verdict != Verdict.GOOD,
            self.kind: self.kind != Kind.PRACTICE,
            "cued": self.cued,
            "judged by a grown-up": self.judge == Judge.GROWN_UP,
            f"a grown-up said {self.overrule}": self.overrule,
            f"the SLP said {self.standing}": self.rating is not None,
            f"left out: {self.left_out}": self.left_out,
        }
        return [remark.replace("_", " ") for remark, holds in remarks.items() if holds]

    def as_dict(self) -> dict[str, Any]:
        """Plain values for people's own tools. docs/formats.md describes them."""
        return {name: value(self) for name, value in PUBLIC_FIELDS.items()}

    def unjudged(self) -> "Attempt":
        """With the derived fields that it has before any judgement."""
        return self._replace(**self._field_defaults)._replace(
            day=self.time.date().isoformat(),
            standing=self.verdict,
            standing_judge=self.judge,
            left_out=LeftOut.OTHER_VOICE if self.other_voice else None,
        )


FACTS = Attempt._fields[: Attempt._fields.index("day")]
"""The fields that never change, and that exchange files carry."""
COLUMNS = ", ".join(Attempt._fields)


def _as_they_are(*names: str) -> dict[str, Callable[[Attempt], Any]]:
    return {name: attrgetter(name) for name in names}


PUBLIC_FIELDS: dict[str, Callable[[Attempt], Any]] = {
    "time": lambda attempt: attempt.time.isoformat(timespec="milliseconds"),
    **_as_they_are("word", "verdict", "score", "judge", "heard", "f3_hz"),
    "final_verdict": attrgetter("standing"),
    "final_judge": attrgetter("standing_judge"),
    **_as_they_are("left_out", "overrule"),
    "slp_rating": attrgetter("rating"),
    "self_rating": lambda attempt: None if attempt.self_rating is None else bool(attempt.self_rating),
    "cued": lambda attempt: bool(attempt.cued),
    **_as_they_are(
        "kind", "sound", "context", "level", "pronunciation", "age", "strictness", "scorer_version"
    ),
    "time_utc": lambda attempt: local_time(attempt.at_ms, 0).isoformat(timespec="milliseconds"),
    **_as_they_are("session", "id"),
}
