"""How far the scorer agrees with the SLP, teaching it from ratings, and tries in another voice."""

from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.changes import changes_of, check_fresh, undoable, version_of
from roarbit.clinic.pages.common import child_of, child_sound, go, notify, page, part, records, scorer
from roarbit.clinic.pages.tries import card_values, page_of_cards
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.rating import RINGS, BlindAgreement, agrees
from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.records import refitting
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.verdict.adaptation import FEWEST_TRIES

pages = Blueprint("scorer", __name__)

_OTHER_VOICES_SHOWN = 24


@pages.get("/children/<child_id>/scorer")
def show(child_id: str) -> str:
    child = child_of(child_id)
    sound, sounds = child_sound(child)
    rated = records().log.rated(child, sound)
    return page(
        "scorer.html",
        child=child,
        sound=sound,
        sounds=sounds,
        is_scored=sound_named(sound).is_scored,
        ratings=len(rated),
        fewest=FEWEST_TRIES,
        agreements=BlindAgreement.of_each_scorer(rated),
        rings=RINGS,
        refits=(refits := records().adaptations.refits(child, sound)),
        version=version_of(refits),
        changes=changes_of(child.id, "adaptation"),
        flagged=records().tallies.other_voices(child),
        **card_values(child, records().log.in_other_voices(child, _OTHER_VOICES_SHOWN)),
    )


@pages.get("/children/<child_id>/scorer/sample")
def sample(child_id: str) -> str:
    """The tries behind the agreement: each scorer's together, with the disagreements first."""
    child = child_of(child_id)
    sound, sounds = child_sound(child)
    agreements = BlindAgreement.of_each_scorer(records().log.rated(child, sound))
    attempts = [attempt for each in agreements for attempt in sorted(each.attempts, key=agrees)]
    return page("sample.html", child=child, sound=sound, sounds=sounds, **page_of_cards(child, attempts))


@pages.get("/children/<child_id>/scorer/fit")
def fit(child_id: str) -> str:
    """The page fetches this part after it has loaded, because a fit takes a second or two."""
    child = child_of(child_id)
    sound, _ = child_sound(child)
    found = refitting.fit_ratings(records(), child, sound, scorer())
    adopted = records().adaptations.current(child, sound)
    return part(
        "parts/fit.html",
        child=child,
        sound=sound,
        fit=found,
        version=version_of(records().adaptations.refits(child, sound)),
        fewest=FEWEST_TRIES,
        is_in_use=found.adaptation and found.adaptation.to_json() == adopted,
        is_outdated=adopted and not refitting.compatible_adaptation(adopted, scorer(), sound),
    )


@pages.post("/children/<child_id>/scorer/adopt")
def adopt(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    sound, _ = child_sound(child)
    found = refitting.fit_ratings(records(), child, sound, scorer())
    if (refit := refitting.refit_of(found, date.today())) is None:
        raise UserError(found.reason)
    with undoable(), records().changes.recording(f"Took up a fit for /{sound}/.", "adaptation", [child.id]):
        check_fresh(records().adaptations.refits(child, sound), is_typed=False)
        records().adaptations.adopt(child, sound, refit)
    notify("The adapted scorer is in use on this computer. Send the plan home, and it goes too.")
    return go("scorer.show", child_id=child.id, sound=sound)


@pages.post("/children/<child_id>/scorer/give-up")
def give_up(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    sound, _ = child_sound(child)
    with undoable(), records().changes.recording(f"Gave up a fit for /{sound}/.", "adaptation", [child.id]):
        check_fresh(records().adaptations.refits(child, sound), is_typed=False)
        records().adaptations.give_up(child, sound)
    earlier = records().adaptations.refits(child, sound)
    in_use = (
        f"The earlier fit of {long_day(date.fromisoformat(earlier[0].day))}"
        if earlier
        else "The standard scorer"
    )
    notify(f"{in_use} is now in use on this computer. Send the plan home to change it there too.")
    return go("scorer.show", child_id=child.id, sound=sound)


@pages.post("/children/<child_id>/put-back")
def put_back(child_id: str) -> ResponseReturnValue:
    """Puts back the flagged tries that the page showed, unless they have been settled since."""
    child, shown = child_of(child_id), request.form.getlist("tries")
    with records().database.transaction():
        flagged = [each for each in records().log.in_other_voices(child) if each.id in shown]
        for attempt in flagged:
            records().judgements.put_back(attempt.id)
    notify(f"{count_of(len(flagged), 'trial')} put back.")
    return go("scorer.show", child_id=child.id, sound=child_sound(child)[0])
