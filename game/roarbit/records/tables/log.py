"""The log of attempts."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from roarbit.practice import Ask
from roarbit.practice.progress.attempts import RATING_OF_VERDICT, Attempt, Cueing, Judge
from roarbit.practice.progress.sittings import BREAK_MS, is_break
from roarbit.records.storage import clips
from roarbit.records.storage.database import Database, new_id
from roarbit.records.tables.children import Child, Children
from roarbit.records.tables.deliveries import MAY_LEAVE_HOME, ROUTINE
from roarbit.records.tables.details import Details
from roarbit.records.tables.judgements import Judgements
from roarbit.records.tables.rows import attempts_where, insert_attempt
from roarbit.records.tables.sessions import rearrange
from roarbit.records.tables.settings import LocalSettings
from roarbit.records.tables.tallies import Tallies
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.results import Result, Verdict

_USUAL_VOICES = 200
_BATCH = 2_000
_COPIES_A_SAVE = 50


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _latest(self, child: str, computer: str | None = None) -> Attempt | None:
        where = "child = ? AND computer = coalesce(?, computer) ORDER BY order_ms DESC LIMIT 1"
        return next(iter(self._select(where, child, computer)), None)

    def _computer(self) -> str:
        return LocalSettings(self._database).computer

    def session_at(self, child: Child, now: datetime) -> str | None:
        """The session that an attempt made now would belong to; None if it would begin one."""
        id_, now_ms = Children(self._database).id_of(child), round(now.timestamp() * 1000)
        latest = filter(None, (self._latest(id_, self._computer()), self._latest(id_)))
        return next((each.session for each in latest if not is_break(each.at_ms, now_ms)), None)

    def add(
        self,
        child: Child,
        ask: Ask,
        result: Result,
        samples: Floats | None = None,
        *,
        rate_hz: int = RATE_HZ,
        judge: Judge = Judge.SCORER,
        slp_verdict: Verdict | None = None,
        cueing: Cueing | None = None,
        other_voice: bool = False,
        self_rating: bool | None = None,
        now: datetime | None = None,
    ) -> Attempt:
        """The attempt is on the disk, with its `samples` at their own rate, when this returns.

        In a live session the SLP gives `slp_verdict` without seeing the scorer's `result`, so it is a blind
        rating. If the scorer gave no result, `result` is the SLP's own, and `judge` says so.
        """
        is_live = slp_verdict is not None or judge == Judge.SLP
        audio = {}
        if samples is not None and len(samples):
            audio["recordings"] = clips.to_flac(samples, rate_hz)
            if result.verdict.judged:
                audio["small_recordings"] = clips.to_vorbis(samples, rate_hz)
        database = self._database
        with database.transaction():
            child_id, computer = Children(database).id_of(child), self._computer()
            latest = self._latest(child_id)
            attempt = Attempt.of(
                ask,
                result,
                now or datetime.now(),
                self._latest(child_id, computer),
                id_=new_id(),
                child=child_id,
                computer=computer,
                age=child.profile.age,
                judge=judge,
                cueing=cueing or (Cueing.NONE if is_live else None),
                other_voice=other_voice and not is_live,  # the SLP saw who spoke
                was_recorded=bool(audio),
            )
            insert_attempt(database, attempt)
            details = Details(result.reason, result.sounds, result.voice)
            database.run("INSERT INTO details VALUES (?, ?)", attempt.id, details.to_json())
            for table, clip in audio.items():
                database.run(f"INSERT INTO {table} VALUES (?, ?)", attempt.id, clip)
            sessions = {attempt.session}
            begins_session = attempt.session == attempt.id
            if begins_session and latest and attempt.at_ms - latest.order_ms <= BREAK_MS:
                # It may belong to another session: a wrong clock, another computer, or the SLP came or left.
                sessions |= rearrange(database, child_id)
            if self_rating is not None:
                Judgements(database).self_rate(attempt.id, self_rating)
            if slp_verdict is not None:
                Judgements(database).rate(attempt.id, RATING_OF_VERDICT[slp_verdict], sampled=True)
            Tallies(database).recount(sessions)
            return self._select("id = ?", attempt.id)[0]

    def attempts(self, child: Child) -> list[Attempt]:
        """All of the child's attempts, oldest first."""
        return self._select("child = ? ORDER BY order_ms, id", child.id)

    def extent(self, child: Child) -> tuple[int, str | None, str | None]:
        """How many attempts there are, and the days of the first and the last."""
        return self._database.rows(
            "SELECT count(*), min(day), max(day) FROM attempts WHERE child = ?", child.id
        )[0]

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
        return attempts_where(self._database, where, *values)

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

    def of_days(self, child: Child, sound: str, first: date, last: date) -> list[Attempt]:
        """Oldest first."""
        return self._select(
            "child = ? AND sound = ? AND day BETWEEN ? AND ? ORDER BY +order_ms, id",
            *(child.id, sound, first.isoformat(), last.isoformat()),
        )

    def unrated(self, child: Child, sound: str, most: int) -> list[Attempt]:
        """Recorded attempts that the scorer judged and the SLP has not, newest first."""
        return self._select(
            "child = ? AND sound = ? AND rating IS NULL AND left_out IS NULL AND score IS NOT NULL "
            "AND has_recording ORDER BY order_ms DESC LIMIT ?",
            *(child.id, sound, most),
        )

    def unrated_probes(self, child: Child, most: int) -> list[Attempt]:
        """Recorded probes that wait for the SLP's judgment, newest first."""
        return self._select(
            "session IN (SELECT session FROM tallies WHERE child = ?1 AND strand = 'probe') AND +child = ?1 "
            "AND kind = 'probe' AND standing_judge != 'slp' AND left_out IS NULL AND has_recording "
            "AND verdict IN ('good', 'close', 'not_yet') ORDER BY order_ms DESC LIMIT ?2",
            *(child.id, most),
        )

    def words_tried(self, child: Child) -> dict[tuple[str, bool], int]:
        """When each prompt was last tried, by its text and whether that was in a probe."""
        rows = self._database.rows(
            "SELECT word, kind = 'probe', max(order_ms) FROM attempts WHERE child = ? GROUP BY 1, 2", child.id
        )
        return {(word, bool(is_probe)): at for word, is_probe, at in rows}

    def rated(self, child: Child, sound: str) -> list[Attempt]:
        """The attempts that the SLP rated and has not left out, oldest first."""
        return self._select(
            "id IN (SELECT attempt FROM judgements WHERE child = ?1) AND +child = ?1 AND sound = ?2 "
            "AND rating IS NOT NULL AND left_out IS NULL ORDER BY order_ms, id",
            *(child.id, sound),
        )

    def in_other_voices(self, child: Child, most: int = -1) -> list[Attempt]:
        """The attempts flagged as another voice that the SLP has not put back or confirmed, newest first."""
        return self._select(
            "session IN (SELECT session FROM tallies WHERE child = ?1 AND other_voice) AND +child = ?1 "
            "AND left_out = 'other_voice' ORDER BY order_ms DESC LIMIT ?2",
            *(child.id, most),
        )

    def of_session(self, child: Child, session: str) -> list[Attempt]:
        return self._select("session = ? AND +child = ? ORDER BY order_ms, id", session, child.id)

    def details(self, attempt: str) -> Details:
        return Details.from_json(self._database.value("SELECT body FROM details WHERE attempt = ?", attempt))

    def _clip(self, attempt: str) -> bytes | None:
        return self._database.value("SELECT audio FROM recordings WHERE attempt = ?", attempt)

    def samples(self, attempt: str) -> Floats | None:
        """The recording at 16 kHz, for scoring."""
        return clips.to_samples(clip) if (clip := self._clip(attempt)) else None

    def sound(self, attempt: str) -> tuple[Floats, int] | None:
        """The samples as they were stored, and their rate: for listening and looking."""
        return clips.to_sound(clip) if (clip := self._clip(attempt)) else None

    def sizes_of_routine_recordings(self, child: Child, before: str) -> dict[str, int]:
        """Bytes by attempt, up to `before`. It omits probes, talk, rated tries and each word's first.

        Each of a child's joined records keeps its own firsts, since a join may be undone.
        """
        return dict(
            self._database.rows(
                f"""SELECT id, length(recordings.audio) + coalesce(length(small_recordings.audio), 0)
                FROM attempts JOIN recordings ON recordings.attempt = id
                LEFT JOIN small_recordings ON small_recordings.attempt = id
                WHERE child = ?1 AND day < ?2 AND {ROUTINE} AND rating IS NULL
                AND id NOT IN (
                    SELECT id FROM (
                        SELECT id, min(order_ms) FROM attempts WHERE child = ?1 AND has_recording
                        AND {MAY_LEAVE_HOME} GROUP BY origin, sound, word
                    )
                )""",
                *(child.id, before),
            )
        )

    def erase_recordings(self, attempts: Sequence[str]) -> None:
        rows = [(attempt,) for attempt in attempts]
        with self._database.transaction():
            self._database.run_many("DELETE FROM recordings WHERE attempt = ?", rows)
            self._database.run_many("DELETE FROM small_recordings WHERE attempt = ?", rows)
            self._database.run_many("UPDATE attempts SET has_recording = 0 WHERE id = ?", rows)

    def small_recordings(self, attempts: Sequence[str]) -> Iterator[tuple[str, bytes | None]]:
        """Each attempt's id with its recording as it is sent, or None if damaged. New copies are stored."""
        for start in range(0, len(attempts), _COPIES_A_SAVE):
            found, made = dict.fromkeys(attempts[start : start + _COPIES_A_SAVE]), {}
            for id_ in found:
                found[id_] = self._database.value("SELECT audio FROM small_recordings WHERE attempt = ?", id_)
                if not found[id_] and (clip := self._clip(id_)):
                    with suppress(clips.DamagedClipError):
                        found[id_] = clips.for_sending(clip)
                        if found[id_] != clip:
                            made[id_] = found[id_]
            if made:
                with self._database.transaction():
                    self._database.run_many(
                        "INSERT OR IGNORE INTO small_recordings SELECT id, ?2 FROM attempts WHERE id = ?1",
                        made.items(),
                    )
            yield from found.items()
