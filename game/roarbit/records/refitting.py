"""Fits the scorer to the SLP's ratings of one child, and keeps the fit working across upgrades."""

import zlib
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from roarbit.errors import UserError
from roarbit.records.storage.clips import DamagedClipError
from roarbit.records.store import Records
from roarbit.records.tables.adaptations import Refit
from roarbit.records.tables.children import Child
from roarbit_scoring.adapting import RatedAttempt, adapt
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.verdict.adaptation import Adaptation, Fit

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

_MOST_TRIES = 100  # more than `adapt` takes


def fit_ratings(records: Records, child: Child, sound: str, scorer: "Scorer") -> Fit:
    """Fits the scorer to the SLP's ratings, and to no other verdicts. It stores nothing."""
    if not sound_named(sound).is_scored:
        raise UserError(f"The scorer does not judge {sound}, so there is nothing to adapt.")
    rated = records.log.rated(child, sound)
    tries = []
    for each in [attempt for attempt in rated if attempt.has_recording][-_MOST_TRIES:]:
        with suppress(DamagedClipError):
            if (samples := records.log.samples(each.id)) is not None and each.rating is not None:
                tries.append(
                    RatedAttempt(samples, each.word, each.pronunciation, each.taught_places, each.rating)
                )
    return adapt(scorer, tries, sound=sound, age=child.profile.age)


def refit_of(fit: Fit, day: date) -> Refit | None:
    """The fit in the form that is stored. None unless cross-validation favoured it."""
    if fit.adaptation is None:
        return None
    before, after = fit.before, fit.after
    return Refit(
        fit.adaptation.to_json(),
        day.isoformat(),
        *(before.n, before.agreed, after.agreed, before.false_praise, after.false_praise),
    )


def compatible_adaptation(stored: str, scorer: "Scorer", sound: str) -> Adaptation | None:
    """The stored adaptation, unless it was fitted to another scorer or cannot be read."""
    with suppress(ValueError):
        if (adaptation := Adaptation.from_json(stored)).suits(scorer.version_of(sound), sound):
            return adaptation
    return None


def adaptation_for(records: Records, child: Child, sound: str, scorer: "Scorer") -> Adaptation | None:
    """The adaptation to score this child with. The first call after an upgrade refits, in up to 2 s.

    That fit stays on this computer: home and clinic may run different releases, and must not overwrite each
    other's fit, or undo the SLP's choice.
    """
    adopted = records.adaptations.current(child, sound)
    if adopted is None:
        return None
    if adaptation := compatible_adaptation(adopted, scorer, sound):
        return adaptation
    key, made_for = f"refit.{sound}", [scorer.version_of(sound), zlib.crc32(adopted.encode())]
    match records.children.state(child, key):
        case [kept_for, kept] if kept_for == made_for:
            return compatible_adaptation(kept, scorer, sound) if kept else None
    adaptation = fit_ratings(records, child, sound, scorer).adaptation
    records.children.set_state(child, key, [made_for, adaptation and adaptation.to_json()])
    return adaptation
