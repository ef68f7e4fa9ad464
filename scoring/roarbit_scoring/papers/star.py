"""Bunnell, Yarrington and Polikoff (2000): likelihood ratios of the target against its rivals."""

from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.verdict.evidence import try_in_place
from roarbit_scoring.verdict.hearing import Hearing


def measure(hearing: Hearing, sound: str) -> list[dict[str, float]]:
    """For each place, each rival's log likelihood minus the target's: the paper's Q."""
    about = sound_named(sound)
    sequences = {"": about.star_target, **about.star_rivals}
    measured = []
    for place in hearing.alignment.template.places:
        tried = try_in_place(
            hearing.alignment, place, {name: f"{one} {one}" for name, one in sequences.items()}
        )
        measured.append({f"ratio_{name}": tried[""].cost - tried[name].cost for name in about.star_rivals})
    return measured
