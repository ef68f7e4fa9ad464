"""F3 of a correct /r/ by age."""

from roarbit_scoring.phonetics.sounds import sound_named


def f3_norm_hz(age: float) -> float | None:
    return sound_named("r").f3_target_hz(age)
