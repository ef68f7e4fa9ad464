"""What the log holds."""

import math
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, Any

from msgspec import Meta, Struct

from roarbit.practice.asks import SWEEP, Ask, Kind
from roarbit.practice.causes import cause_of
from roarbit.practice.content.prompts import Level
from roarbit.practice.progress.counting import counts, narrow_context_of
from roarbit.practice.progress.sittings import is_break
from roarbit_scoring.results import Result, Verdict

DAY_MS = 86_400_000
LONGEST_TURN_MS = 60_000
"""A longer wait between two attempts is a pause, or a clock that has jumped, and counts as a usual turn."""
_USUAL_TURN_MS = 7_000

Milliseconds = Annotated[int, Meta(ge=-2_500_000_000_000, le=253_000_000_000_000)]
"""Milliseconds since 1970. The limits keep the value a date that Python can hold."""
Age = Annotated[int, Meta(ge=2, le=99)]
_Name = Annotated[str, Meta(max_length=200)]
_Text = Annotated[str, Meta(max_length=2_000)]
_Measure = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Judge(StrEnum):
    SCORER = "scorer"
    GROWN_UP = "grown_up"
    SLP = "slp"


class Cueing(StrEnum):
    """How much help the SLP gave with one try of a live session."""

    NONE = "none"
    SOME = "some"
    FULL = "full"


class LeftOut(StrEnum):
    """Why an attempt is in no figure."""

    OTHER_VOICE = "other_voice"
    NOT_CHILD = "not_child"
    SPOILED = "spoiled"


def verdict_of_rating(rating: float) -> Verdict:
    """The ring of the bullseye that a rating lies in; 1 is the centre."""
    return Verdict.GOOD if rating >= 2 / 3 else Verdict.CLOSE if rating >= 1 / 3 else Verdict.NOT_YET


RATING_OF_VERDICT = {Verdict.GOOD: 1.0, Verdict.CLOSE: 0.5, Verdict.NOT_YET: 0.0}


def local_time(at_ms: int, offset_min: int) -> datetime:
    utc = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=at_ms)
    return utc.astimezone(timezone(timedelta(minutes=offset_min)))


def _finite(value: float | None) -> float | None:
    return round(float(value), 2) if value is not None and math.isfinite(value) else None


class Facts(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """What happened in one turn. It never changes, and is all that a file holds of an attempt."""

    id: _Name
    origin: _Name
    """The id of the child's record that it was logged in, which joining records does not change."""
    computer: _Name
    """A random id of the computer that logged it."""
    serial: Milliseconds
    """Rises from each of that computer's attempts to the next, whatever its clock does."""
    at_ms: Milliseconds
    offset_min: Annotated[int, Meta(gt=-1440, lt=1440)]
    spent_ms: Annotated[int, Meta(ge=0, le=3_600_000)]
    age: Age | None
    kind: Kind
    sound: _Name
    word: _Text
    pronunciation: _Text
    taught: _Text
    level: Level
    context: _Name
    cued: bool
    cueing: Cueing | None
    """None except in a live session, where `cued` is derived from it."""
    modelled: bool
    """Whether the word was spoken to the child first."""
    game: _Name
    guide: _Name
    cue: _Name
    """The cue that was given in answer to an earlier miss, and still stood."""
    strictness: Annotated[int, Meta(ge=-1, le=1)]
    judge: Judge
    """Who gave `verdict` during play: the scorer or, where it did not listen, a grown-up or the SLP."""
    verdict: Verdict
    score: _Measure | None
    nearness: _Measure | None
    heard: _Name | None
    cause: _Name
    """What probably went wrong. Empty if nothing did, or the judge was not sure."""
    f3_hz: _Measure | None
    scorer_version: _Name
    other_voice: bool
    was_recorded: bool


class Attempt(Facts, frozen=True, gc=False, array_like=True):
    """An attempt's facts, and what this computer works out from them and from people's judgements."""

    child: str
    session: str
    """The id of the first attempt of its sitting."""
    order_ms: int
    """Only for putting a child's attempts in order: `at_ms`, unless the clock was wrong."""
    day: str
    """The local date, as 2027-01-31."""
    has_recording: bool
    standing: Verdict
    """The verdict that figures use: the SLP's, or else a grown-up's, or else the scorer's."""
    standing_judge: Judge
    left_out: LeftOut | None = None
    overrule: Verdict | None = None
    rating: float | None = None
    sampled: bool = False
    """Whether the SLP rated this attempt blind, as one of a random sample."""
    self_rating: bool | None = None

    @classmethod
    def of(
        cls,
        ask: Ask,
        result: Result,
        now: datetime,
        previous: "Attempt | None" = None,
        *,
        id_: str = "",
        child: str = "",
        computer: str = "",
        age: int | None = None,
        judge: Judge = Judge.SCORER,
        cueing: Cueing | None = None,
        other_voice: bool = False,
        was_recorded: bool = False,
    ) -> "Attempt":
        """The attempt that follows `previous`, in its session unless there has been a break."""
        now = now if now.tzinfo else now.astimezone()
        at_ms = round(now.timestamp() * 1000)
        serial = max(at_ms, previous.serial + 1) if previous else at_ms
        waited_ms = at_ms - previous.at_ms if previous else math.inf
        weakest = min((sound for sound in result.sounds if sound.taught), key=lambda s: s.score, default=None)
        facts = Facts(
            id=id_ or str(serial),
            origin=child,
            computer=computer,
            serial=serial,
            at_ms=at_ms,
            offset_min=(now.utcoffset() or timedelta()) // timedelta(minutes=1),
            spent_ms=int(waited_ms) if 0 <= waited_ms <= LONGEST_TURN_MS else _USUAL_TURN_MS,
            age=age,
            kind=ask.kind,
            sound=ask.prompt.sound,
            word=ask.prompt.text,
            pronunciation=ask.prompt.pronunciation,
            taught=" ".join(map(str, ask.taught)),
            level=ask.level,
            context=ask.context,
            cued=ask.cued if cueing is None else cueing != Cueing.NONE,
            cueing=cueing,
            modelled=ask.model,
            game=ask.game,
            guide=ask.guide,
            cue=ask.after_cue,
            strictness=ask.strictness,
            judge=judge,
            verdict=result.verdict,
            score=_finite(result.score),
            nearness=_finite(result.nearness),
            heard=result.heard,
            cause=cause_of(result, ask.prompt.sound),
            f3_hz=_finite(weakest.f3_hz) if weakest else None,
            scorer_version=result.scorer_version,
            other_voice=bool(other_voice),
            was_recorded=was_recorded,
        )
        is_same_session = (
            previous and previous.is_live == bool(cueing) and not is_break(previous.at_ms, at_ms)
        )
        return cls.from_facts(
            facts,
            child,
            previous.session if previous and is_same_session else facts.id,
            max(at_ms, previous.order_ms + 1) if previous else at_ms,
            has_recording=was_recorded,
        )

    @classmethod
    def from_facts(
        cls, facts: Facts, child: str, session: str, order_ms: int, *, has_recording: bool
    ) -> "Attempt":
        """The attempt as it stands before any overrule or rating."""
        return cls(
            **{name: getattr(facts, name) for name in FACTS},
            child=child,
            session=session,
            order_ms=order_ms,
            day=local_time(facts.at_ms, facts.offset_min).date().isoformat(),
            has_recording=has_recording,
            standing=facts.verdict,
            standing_judge=facts.judge,
            left_out=LeftOut.OTHER_VOICE if facts.other_voice else None,
        )

    @property
    def time(self) -> datetime:
        return local_time(self.at_ms, self.offset_min)

    @property
    def taught_places(self) -> tuple[int, ...] | None:
        """`taught` in the form that `Scorer.score` takes."""
        return tuple(map(int, self.taught.split())) or None

    @property
    def narrow_context(self) -> str:
        return narrow_context_of(self.sound, self.context, self.pronunciation, self.taught)

    @property
    def counts(self) -> bool:
        return counts(self.standing, self.left_out)

    @property
    def helps(self) -> set[str]:
        """The names of the route and the cue under which the attempt was made."""
        return {self.guide, self.cue} - {""}

    @property
    def is_in_a_block(self) -> bool:
        """Whether this is a shaping try, other than in a new child's opening sweep."""
        return self.kind == Kind.SHAPING and self.game != SWEEP

    @property
    def is_live(self) -> bool:
        """Whether the attempt was made in a session that the SLP ran."""
        return self.cueing is not None

    def remarks(self) -> list[str]:
        """Short notes on how the attempt differs from a plain practice try that the scorer judged."""
        remarks = {
            f"heard {self.heard}": self.heard and self.verdict != Verdict.GOOD,
            self.kind: self.kind != Kind.PRACTICE,
            "cued": self.cued,
            "judged by a grown-up": self.judge == Judge.GROWN_UP,
            "judged by the SLP": self.judge == Judge.SLP,
            f"a grown-up said {self.overrule}": self.overrule,
            f"the SLP said {self.standing}": self.rating is not None,
            f"left out: {self.left_out}": self.left_out,
        }
        return [remark.replace("_", " ") for remark, holds in remarks.items() if holds]

    def as_dict(self) -> dict[str, Any]:
        """Plain values for people's own tools. docs/formats.md describes them."""
        return {name: value(self) for name, value in PUBLIC_FIELDS.items()}

    def unjudged(self) -> "Attempt":
        """A copy with every overrule and rating taken off."""
        return self.from_facts(
            self, self.child, self.session, self.order_ms, has_recording=self.has_recording
        )


FACTS = Facts.__struct_fields__


def _attribute_getters(*names: str) -> dict[str, Callable[[Attempt], Any]]:
    return {name: attrgetter(name) for name in names}


PUBLIC_FIELDS: dict[str, Callable[[Attempt], Any]] = {
    "time": lambda attempt: attempt.time.isoformat(timespec="milliseconds"),
    **_attribute_getters("word", "verdict", "score", "judge", "heard", "f3_hz"),
    "final_verdict": attrgetter("standing"),
    "final_judge": attrgetter("standing_judge"),
    **_attribute_getters("left_out", "overrule"),
    "slp_rating": attrgetter("rating"),
    **_attribute_getters("self_rating", "cued"),
    **_attribute_getters(
        "kind", "sound", "context", "level", "pronunciation", "age", "strictness", "scorer_version"
    ),
    "time_utc": lambda attempt: local_time(attempt.at_ms, 0).isoformat(timespec="milliseconds"),
    **_attribute_getters("session", "id", "nearness"),
    "game": lambda attempt: attempt.game or None,
    "guide": lambda attempt: attempt.guide or None,
    **_attribute_getters("modelled", "cueing"),
    "recording": attrgetter("has_recording"),
    "cause": lambda attempt: attempt.cause or None,
    "cue": lambda attempt: attempt.cue or None,
}
