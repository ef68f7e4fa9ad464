"""From the judge's probabilities to a verdict. Where the verdict might be unfair, it asks again."""

from roarbit_scoring.results import Probabilities, Reason, Verdict

_MAYBE_THE_PROMPT = 0.4
SURELY_THE_PROMPT = 0.7
"""How sure the judge must be of the prompt, to praise a try or take an exemplar. A miss counts under it."""
_FINISHED_FROM, _PHRASE_FINISHED_FROM = 0.2, 0.75
"""A word's limit is low, because many children leave out a last consonant, which sounds unfinished."""
_CAN_TELL_FROM = 0.5
_MOST_RISK_OF_PRAISE, _MOST_RISK_OF_A_MISS = 0.015, 0.008
"""Limits on the chance that the recording made the verdict wrong.

The limit for praise is looser, because praise has already had to clear the pass line.
"""


def is_too_risky(right: float, can_tell: float, *, is_good: bool) -> bool:
    """Whether a poor recording may be to blame. In a clear one, a doubtful sound really is in between."""
    doubt, most = (1 - right, _MOST_RISK_OF_PRAISE) if is_good else (right, _MOST_RISK_OF_A_MISS)
    return doubt * (1 - can_tell) > most


def decide(
    verdict: Verdict,
    believed: Probabilities,
    trouble: Reason,
    *,
    is_phrase: bool,
    right: float,
    judge_passes: bool,
) -> tuple[Verdict, Reason | None]:
    """The final verdict, with the reason if it is unusable.

    `verdict` is that of the lowest taught sound's score, and `trouble` is the recording's worst condition.
    `right` and `judge_passes` are our judge's view of that sound by the SLP's standard, so that neither a
    stricter standard nor a paper's method has its refusals blamed on the recording.
    """
    is_good = verdict is Verdict.GOOD
    if believed.can_tell < _CAN_TELL_FROM:
        return Verdict.UNUSABLE, trouble
    if believed.prompt < _MAYBE_THE_PROMPT:
        return Verdict.OTHER_WORD, None
    if believed.finished < (_PHRASE_FINISHED_FROM if is_phrase else _FINISHED_FROM):
        return Verdict.UNUSABLE, Reason.UNFINISHED
    if is_good and believed.prompt < SURELY_THE_PROMPT:
        return Verdict.UNUSABLE, Reason.UNCLEAR
    if is_too_risky(right, believed.can_tell, is_good=is_good or judge_passes):
        return Verdict.UNUSABLE, trouble
    return verdict, None
