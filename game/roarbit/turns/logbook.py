"""The ways in which an answer becomes a logged attempt. All of them run on the worker."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from roarbit.audio.endpointer import Utterance
from roarbit.practice import Ask, Attempt, Judge
from roarbit.practice.progress.attempts import RATING_OF_VERDICT
from roarbit.records import Child, Cueing, Records
from roarbit.turns.live_scorer import Answer, LiveScorer
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import Result, Verdict


@dataclass(frozen=True)
class LoggedTry:
    ask: Ask
    attempt: Attempt
    reason: str | None = None
    samples: Floats | None = None
    """The recording at 16 kHz, if one was kept."""


def _answer(scorer: LiveScorer, asks: Sequence[Ask], utterance: Utterance) -> Answer | None:
    try:
        return scorer.answer(asks, utterance)
    except Exception:
        logging.getLogger(__name__).exception("The scorer failed.")
        return Answer(asks[0], Result(asks[0].prompt.text, Verdict.UNUSABLE, reason="the scorer failed"))


def _log_with_sound(
    records: Records, child: Child, ask: Ask, result: Result, utterance: Utterance, **options: Any
) -> LoggedTry:
    """Logs a try with its recording. A hiss is kept at a higher rate, so that the SLP can hear it."""
    wide = sound_named(ask.prompt.sound).recording_rate_hz > RATE_HZ
    samples, rate_hz = (utterance.recording, utterance.rate_hz) if wide else (utterance.samples, RATE_HZ)
    attempt = records.log.add(child, ask, result, samples, rate_hz=rate_hz, **options)
    return LoggedTry(ask, attempt, result.reason, utterance.samples)


def log_scored(
    child: Child,
    scorer: LiveScorer,
    asks: Sequence[Ask],
    utterance: Utterance,
    records: Records,
    now: datetime,
) -> LoggedTry | None:
    """Scores and logs an utterance. None for a cough or a bump, which is not logged."""
    answer = _answer(scorer, asks, utterance)
    if answer is None:
        return None
    return _log_with_sound(
        records, child, answer.ask, answer.result, utterance, other_voice=answer.other_voice, now=now
    )


def log_unspoken(
    child: Child, ask: Ask, verdict: Verdict, records: Records, now: datetime, **options: Any
) -> LoggedTry:
    """Logs a try that has no recording."""
    return LoggedTry(ask, records.log.add(child, ask, Result(ask.prompt.text, verdict), now=now, **options))


def log_adults_verdict(
    child: Child,
    scorer: LiveScorer,
    ask: Ask,
    heard: Sequence[Utterance],
    verdict: Verdict,
    cueing: Cueing | None,
    records: Records,
    now: datetime,
) -> LoggedTry:
    """Logs an adult's verdict. With `cueing` it is the SLP's, and the scorer's verdict is kept beside it.

    The sound is kept only if just one utterance was the prompt. A second may be the adult's own model, which
    must never be filed, sent or learned from as the child's.
    """
    answers = ((each, _answer(scorer, [ask], each)) for each in heard)
    tries = [
        (each, answer)
        for each, answer in answers
        if answer and answer.result.verdict.judged and not answer.other_voice
    ]
    if cueing is Cueing.NONE and ask.cued:
        cueing = Cueing.SOME
    if len(tries) != 1:
        judged = {"judge": Judge.SLP, "cueing": cueing} if cueing else {"judge": Judge.GROWN_UP}
        return log_unspoken(child, ask, verdict, records, now, **judged)
    [(utterance, answer)] = tries
    if cueing:
        return _log_with_sound(
            records, child, ask, answer.result, utterance, slp_verdict=verdict, cueing=cueing, now=now
        )
    # The judge names errors better than it passes sounds, so its view is kept only for an agreed miss.
    both_missed = Verdict.GOOD not in (verdict, answer.result.verdict)
    result = Result(
        ask.prompt.text, verdict, probabilities=answer.result.probabilities if both_missed else None
    )
    return _log_with_sound(records, child, ask, result, utterance, judge=Judge.GROWN_UP, now=now)


def log_retelling(
    child: Child,
    scorer: LiveScorer,
    asks: Sequence[Ask],
    utterance: Utterance,
    records: Records,
    now: datetime,
) -> list[LoggedTry]:
    """Logs the tale's words that were found in a retelling. The rest of what the child said is not stored."""
    return [
        LoggedTry(
            answer.ask,
            records.log.add(
                child, answer.ask, answer.result, samples, other_voice=answer.other_voice, now=now
            ),
            samples=samples,
        )
        for answer, samples in scorer.spot(asks, utterance)
    ]


def log_marks(
    child: Child,
    ask: Ask,
    pieces: Sequence[tuple[Sequence[bool], Floats | None]],
    records: Records,
    now: datetime,
) -> None:
    """Logs an adult's marks for each piece of talk. A piece's recording, if any, goes with its first mark."""
    with records.database.transaction():
        for marks, samples in pieces:
            for at, good in enumerate(marks):
                result = Result(ask.prompt.text, Verdict.GOOD if good else Verdict.NOT_YET)
                records.log.add(child, ask, result, None if at else samples, judge=Judge.GROWN_UP, now=now)


def overrule(records: Records, attempt: Attempt, verdict: Verdict) -> Attempt:
    """Logs a changed verdict. For a try in a live session, it is logged as the SLP's new rating."""
    if attempt.cueing is None:
        return records.judgements.overrule(attempt.id, verdict)
    return records.judgements.rate(attempt.id, RATING_OF_VERDICT[verdict])
