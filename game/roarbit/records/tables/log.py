"""The log of attempts."""

import json
import math
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import Any

from roarbit.practice import Ask, Try
from roarbit.practice.progress.attempts import BREAK_MS, COLUMNS, Attempt, Judge, before_ms
from roarbit.records.storage import clips
from roarbit.records.storage.database import Database, new_id
from roarbit.records.tables.children import Child, Children
from roarbit.records.tables.details import Details
from roarbit.records.tables.judgements import Judgements
from roarbit.records.tables.tallies import COUNTS, Tallies
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.results import Result

INSERT_ATTEMPT = (
    f"INSERT OR IGNORE INTO attempts ({COLUMNS}) VALUES ({', '.join('?' * len(Attempt._fields))})"
)
LONGEST_TURN_MS = 60_000
"""A longer wait between two attempts is a break, or a clock that has jumped, and counts as a usual turn."""
_USUAL_TURN_MS = 7_000
_USUAL_VOICES = 200
_BATCH = 2_000
_RECORDED = "EXISTS (SELECT 1 FROM recordings WHERE attempt = id)"


def _finite(value: float | None) -> float | None:
    return round(float(value), 2) if value is not None and math.isfinite(value) else None


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def session_at(self, child: Child, now: datetime) -> str | None:
        """The session that an attempt made now would belong to; None if it would begin one."""
        latest = self._select(
            "child = ? ORDER BY order_ms DESC LIMIT 1", Children(self._database).id_of(child)
        )
        return next(
            (each.session for each in latest if abs(now.timestamp() * 1000 - each.at_ms) <= BREAK_MS), None
        )

    def add(
        self,
        child: Child,
        ask: Ask,
        result: Result,
        samples: Floats | None = None,
        *,
        judge: Judge = Judge.SCORER,
        other_voice: bool = False,
        self_rating: bool | None = None,
        now: datetime | None = None,
    ) -> Attempt:
        """The attempt is on the disk, with its 16 kHz `samples`, when this returns."""
        now = now if now and now.tzinfo else (now or datetime.now()).astimezone()
        at_ms = round(now.timestamp() * 1000)
        audio = clips.to_flac(samples) if samples is not None and len(samples) else None
        weakest = min((sound for sound in result.sounds if sound.taught), key=lambda s: s.score, default=None)
        database = self._database
        with database.transaction():
            child_id = Children(database).id_of(child)
            last_order = database.value("SELECT max(order_ms) FROM attempts WHERE child = ?", child_id)
            session = self.session_at(child, now) or new_id()
            last_at = database.value(
                "SELECT at_ms FROM attempts WHERE session = ? ORDER BY rowid DESC LIMIT 1", session
            )
            waited_ms = at_ms - (last_at or 0)
            attempt = Attempt(
                id=new_id(),
                child=child_id,
                session=session,
                order_ms=max(at_ms, (last_order or 0) + 1),
                at_ms=at_ms,
                offset_min=(now.utcoffset() or timedelta()) // timedelta(minutes=1),
                spent_ms=waited_ms if 0 <= waited_ms <= LONGEST_TURN_MS else _USUAL_TURN_MS,
                age=child.profile.age,
                kind=ask.kind,
                sound=ask.prompt.sound,
                word=ask.prompt.text,
                pronunciation=ask.prompt.pronunciation,
                taught=" ".join(map(str, ask.taught)),
                level=ask.level,
                context=ask.context,
                cued=ask.cued,
                strictness=ask.strictness,
                judge=judge,
                verdict=result.verdict,
                score=_finite(result.score),
                heard=result.heard,
                f3_hz=_finite(weakest.f3_hz) if weakest else None,
                scorer_version=result.scorer_version,
                other_voice=bool(other_voice),
            )
            database.run(INSERT_ATTEMPT, *attempt.unjudged())
            details = Details(result.reason, result.sounds, result.voice)
            database.run("INSERT INTO details VALUES (?, ?)", attempt.id, details.to_json())
            database.run("INSERT INTO unsent VALUES (?)", attempt.id)
            if audio:
                database.run("INSERT INTO recordings VALUES (?, ?)", attempt.id, audio)
            if self_rating is not None:
                Judgements(database).self_rate(attempt.id, self_rating)
            Tallies(database).recount([session])
        return attempt.unjudged()

    def history(self, child: Child) -> list[Try]:
        """What the teaching rules may go by, oldest first."""
        rows = self._database.rows(
            "SELECT order_ms / 1000.0, day, session, kind, sound, word, context, level, cued, standing "
            "FROM attempts WHERE child = ? AND left_out IS NULL ORDER BY order_ms, id",
            child.id,
        )
        return list(map(Try._make, rows))

    def usual_voices(self, child: Child) -> list[tuple[float, ...]]:
        """`Result.voice` of the child's latest attempts that count, for `is_other_voice`."""
        bodies = self._database.column(
            "SELECT body FROM attempts JOIN details ON attempt = id WHERE child = ? AND left_out IS NULL "
            "AND score IS NOT NULL ORDER BY order_ms DESC LIMIT ?",
            child.id,
            _USUAL_VOICES,
        )
        return [tuple(voice) for body in bodies if (voice := json.loads(body)["voice"])]

    def _select(self, where: str, *values: Any) -> list[Attempt]:
        return list(
            map(Attempt._make, self._database.rows(f"SELECT {COLUMNS} FROM attempts WHERE {where}", *values))
        )

    def get(self, attempt: str) -> Attempt | None:
        return next(iter(self._select("id = ?", attempt)), None)

    def spoken(self, child: Child) -> Iterator[Attempt]:
        """Every attempt but the listening trials, oldest first, in constant memory."""
        after: tuple[float, str] = (-math.inf, "")
        while batch := self._select(
            "child = ? AND (order_ms, id) > (?, ?) AND kind != 'listening' ORDER BY order_ms, id LIMIT ?",
            *(child.id, *after, _BATCH),
        ):
            yield from batch
            after = (batch[-1].order_ms, batch[-1].id)

    def of_days(self, child: Child, sound: str | None, first: date, last: date) -> list[Attempt]:
        """Oldest first. With None, of every sound."""
        return self._select(
            "child = ? AND order_ms >= ? AND sound = coalesce(?, sound) AND day BETWEEN ? AND ? "
            "ORDER BY order_ms, id",
            *(child.id, before_ms(first), sound, first.isoformat(), last.isoformat()),
        )

    def unrated(self, child: Child, sound: str, most: int) -> list[Attempt]:
        """Recorded attempts that the scorer judged and the SLP has not, newest first."""
        return self._select(
            "child = ? AND sound = ? AND rating IS NULL AND left_out IS NULL AND score IS NOT NULL "
            f"AND {_RECORDED} ORDER BY order_ms DESC LIMIT ?",
            *(child.id, sound, most),
        )

    def first_recorded(self, child: Child, sound: str, word: str) -> Attempt | None:
        """Of those that count."""
        where = (
            f"child = ? AND sound = ? AND word = ? AND {COUNTS} AND {_RECORDED} ORDER BY order_ms, id LIMIT 1"
        )
        return next(iter(self._select(where, child.id, sound, word)), None)

    def rated(self, child: Child, sound: str) -> list[Attempt]:
        """Those that the SLP rated and has not left out, oldest first."""
        return self._select(
            "id IN (SELECT attempt FROM judgements WHERE child = ?1) AND +child = ?1 AND sound = ?2 "
            "AND rating IS NOT NULL AND left_out IS NULL ORDER BY order_ms, id",
            *(child.id, sound),
        )

    def in_other_voices(self, child: Child, most: int = -1) -> list[Attempt]:
        """Those that are flagged, and that the SLP has neither put back nor confirmed. Newest first."""
        return self._select(
            "session IN (SELECT session FROM tallies WHERE child = ?1 AND other_voice) AND +child = ?1 "
            "AND left_out = 'other_voice' ORDER BY order_ms DESC LIMIT ?2",
            *(child.id, most),
        )

    def with_recordings(self, attempts: Iterable[str]) -> set[str]:
        """Those of these ids that have a recording."""
        return set(
            self._database.column(
                "SELECT attempt FROM recordings WHERE attempt IN (SELECT value FROM json_each(?))",
                json.dumps(list(attempts)),
            )
        )

    def of_session(self, child: Child, session: str) -> list[Attempt]:
        return self._select("session = ? AND +child = ? ORDER BY order_ms, id", session, child.id)

    def details(self, attempt: str) -> Details:
        return Details.from_json(self._database.value("SELECT body FROM details WHERE attempt = ?", attempt))

    def samples(self, attempt: str) -> Floats | None:
        clip = self._database.value("SELECT audio FROM recordings WHERE attempt = ?", attempt)
        return clips.to_samples(clip) if clip else None
