"""Fits an adaptation to the recordings that an SLP has rated."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.lexicon import PromptError
from roarbit_scoring.phonetics.transcription import transcribe
from roarbit_scoring.verdict.adaptation import Fit, RatedTry, adapt_heard

if TYPE_CHECKING:
    from roarbit_scoring.scorer import Scorer

_ACCEPTED_FROM = 2 / 3
_MOST_ATTEMPTS = 60  # only the newest are used, since older ones describe a child who has moved on
_MOST_SECONDS = 90  # of sound, to keep the fit under two seconds


@dataclass(frozen=True)
class RatedAttempt:
    samples: Floats
    word: str
    pronunciation: str | None
    taught: Collection[int] | None
    rating: float
    """The SLP's rating, from 0 at the bullseye's rim to 1 at its centre."""


def hear_rated(scorer: "Scorer", rated: RatedAttempt, *, sound: str, age: float | None) -> RatedTry | None:
    """The attempt's weakest taught sound, with its rating; None if the scorer gives it no verdict."""
    frames = scorer.listen(rated.samples)
    try:
        result = scorer.judge(
            frames, rated.word, age=age, sound=sound, pronunciation=rated.pronunciation, taught=rated.taught
        )
    except PromptError:
        return None
    if frames is None or not result.verdict.judged:
        return None
    prompt, judge = transcribe(rated.word, sound, rated.pronunciation, rated.taught), scorer.judge_of(sound)
    every = scorer.evidence(frames, prompt, age=age)
    taught = [
        (judge.quality(judge(each)), each)
        for at, each in enumerate(every)
        if prompt.taught[at % len(prompt.taught)]
    ]
    quality, weakest = min(taught, key=lambda pair: pair[0])
    return RatedTry(
        rated.word.casefold(), quality, weakest.region, weakest.nearness, bool(rated.rating >= _ACCEPTED_FROM)
    )


def adapt(scorer: "Scorer", attempts: Sequence[RatedAttempt], *, sound: str, age: float | None = None) -> Fit:
    """Fits an adaptation to one child's rated attempts at one sound, given oldest first.

    Only the newest are used. The scorer's own verdicts, and any earlier adaptation, play no part.
    """
    heard, seconds = [], 0.0
    for rated in reversed(attempts[-_MOST_ATTEMPTS:]):
        seconds += len(rated.samples) / RATE_HZ
        if seconds <= _MOST_SECONDS and (each := hear_rated(scorer, rated, sound=sound, age=age)):
            heard.append(each)
    return adapt_heard(heard[::-1], scorer.version_of(sound), sound)
