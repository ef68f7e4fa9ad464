"""From what the judge heard to what the child probably did."""

from collections import defaultdict

from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Cause
from roarbit_scoring.results import Result, SoundScore, Verdict

_SURE_FROM = 0.5
"""A cause is named only above this probability, which it shares with other causes and a right sound."""


def cause_for(sound: str, heard: str | None) -> Cause | None:
    """The usual cause of the error `heard`, which is named as in `Result.heard`."""
    return next((each for each in teaching_of(sound).causes.values() if heard in each.heard), None)


def _by_formants(sound: str, heard: str | None, place: SoundScore | None) -> Cause | None:
    """The cause that the formants point to. They tell apart the r's that the judge calls just a vowel."""
    if not (place and place.f2_hz and place.f3_hz):
        return None
    f2 = place.f2_hz / place.f3_hz
    return next(
        (
            each
            for each in teaching_of(sound).causes.values()
            if (signs := each.signs)
            and heard in signs.heard
            and signs.f2_over <= f2 <= signs.f2_under
            and (place.nearness or 0) >= signs.nearness_from
        ),
        None,
    )


def cause_of(result: Result, sound: str) -> str:
    """The name of a miss's cause. Empty for any other try, and when the judge is not sure."""
    if result.verdict not in (Verdict.CLOSE, Verdict.NOT_YET):
        return ""
    weakest = min((each for each in result.sounds if each.taught), key=lambda each: each.score, default=None)
    chances: dict[str, float] = defaultdict(float)
    for heard, chance in (result.probabilities.heard if result.probabilities else {result.heard: 1}).items():
        if cause := _by_formants(sound, heard, weakest) or cause_for(sound, heard):
            chances[cause.name] += chance
    return next((name for name, chance in chances.items() if chance > _SURE_FROM), "")
