"""Sessions and their tries: looking, listening and rating."""

import math
import random
from operator import attrgetter

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.outputs.report import set_star
from roarbit.clinic.outputs.session_note import session_note
from roarbit.clinic.pages.common import (
    child_of,
    child_sound,
    page,
    page_number,
    part,
    records,
    wav,
)
from roarbit.clinic.review.counts import Count, grouped
from roarbit.clinic.review.progress import by_strand
from roarbit.clinic.review.rating import POOL_SIZE, ROUND_SIZE, draw_round, is_sampled
from roarbit.clinic.review.sessions import sessions_of
from roarbit.clinic.review.wording import NOT_COUNTED, VERDICTS, score_label
from roarbit.clinic.spectrogram import spectrogram
from roarbit.errors import UserError
from roarbit.practice.progress.counting import is_spoken
from roarbit.records import Attempt, Child, LeftOut
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import context_labels

pages = Blueprint("tries", __name__)

_SESSIONS_A_PAGE = 50
_TRIES_A_PAGE = 200


def card_values(child: Child, attempts: list[Attempt]) -> dict:
    """What `parts/tries.html` needs to draw these tries."""
    return {"attempts": attempts, "starred": records().stars.of(child)}


def page_of_cards(child: Child, attempts: list[Attempt]) -> dict:
    last = math.ceil(len(attempts) / _TRIES_A_PAGE)
    number = page_number(last)
    shown = attempts[(number - 1) * _TRIES_A_PAGE : number * _TRIES_A_PAGE]
    return card_values(child, shown) | {"paging": (number, last)}


@pages.get("/children/<child_id>/sessions")
def sessions(child_id: str) -> str:
    child = child_of(child_id)
    last = math.ceil(records().tallies.session_count(child) / _SESSIONS_A_PAGE)
    number = page_number(last)
    tallies = records().tallies.of(child, sessions=_SESSIONS_A_PAGE, skip=(number - 1) * _SESSIONS_A_PAGE)
    rows = [row for session in reversed(sessions_of(tallies)) for row in session.by_sound()]
    strands = {tally.strand for tally in tallies if tally.judged}
    return page("sessions.html", child=child, sessions=rows, strands=strands, paging=(number, last))


@pages.get("/children/<child_id>/sessions/<session_id>")
def session(child_id: str, session_id: str) -> str:
    child = child_of(child_id)
    attempts = records().log.of_session(child, session_id) or abort(404)
    spoken = [attempt for attempt in attempts if is_spoken(attempt.kind)]
    return page(
        "session.html",
        child=child,
        first=attempts[0],
        note=None if attempts[0].is_live else session_note(records(), child, attempts),
        minutes=sum(attempt.spent_ms for attempt in attempts) / 60_000,
        counts={
            (strand, sound): Count.of(found)
            for sound, of_sound in grouped(attempts, attrgetter("sound")).items()
            for strand, found in by_strand(of_sound).items()
        },
        not_counted=sum(not attempt.counts for attempt in attempts),
        has_recordings=any(attempt.has_recording for attempt in spoken),
        listening=[attempt for attempt in attempts if not is_spoken(attempt.kind)],
        **page_of_cards(child, spoken),
    )


def attempt_of(attempt_id: str) -> Attempt:
    return records().log.get(attempt_id) or abort(404)


def _sound_of(attempt_id: str) -> tuple[Floats, int]:
    return records().log.sound(attempt_id) or abort(404)


@pages.get("/tries/<attempt_id>/sound.wav")
def sound(attempt_id: str) -> Response:
    return wav(*_sound_of(attempt_id))


@pages.get("/tries/<attempt_id>/spectrogram.svg")
def picture(attempt_id: str) -> Response:
    marks = records().log.details(attempt_id).sounds
    drawing = spectrogram(*_sound_of(attempt_id), attempt_of(attempt_id).sound, marks)
    return Response(drawing, mimetype="image/svg+xml")


def _judge(attempt: Attempt, *, blind: bool) -> Attempt:
    judgements, action = records().judgements, request.form.get("action")
    if (rating := request.form.get("rating", type=float)) is not None:
        judgements.rate(attempt.id, rating, sampled=blind and is_sampled(attempt))
    elif action in (LeftOut.NOT_CHILD, LeftOut.SPOILED):
        judgements.leave_out(attempt.id, LeftOut(action))
    elif action == "put_back":
        judgements.put_back(attempt.id)
    elif action == "unrate":
        judgements.unrate(attempt.id)
    elif action in ("star", "unstar"):
        set_star(records(), child_of(attempt.child), attempt, action == "star")
    else:
        raise UserError("That is not a rating.")
    return attempt_of(attempt.id)


@pages.post("/tries/<attempt_id>")
def judge(attempt_id: str) -> ResponseReturnValue:
    """Judges a try with the scorer's verdict in view, so the rating is never in the blind sample."""
    attempt = _judge(attempt_of(attempt_id), blind=False)
    return {"html": part("parts/one_try.html", **card_values(child_of(attempt.child), [attempt]))}


@pages.get("/children/<child_id>/rate")
def rate(child_id: str) -> str:
    child = child_of(child_id)
    sound, sounds = child_sound(child)
    log, is_probes = records().log, "probes" in request.args
    chosen = (
        log.unrated_probes(child, ROUND_SIZE)
        if is_probes
        else draw_round(log.unrated(child, sound, POOL_SIZE), random.Random())
    )
    # Nothing of the scorer's verdict goes to the browser before the rating has come back.
    queue = [
        {
            "id": attempt.id,
            "word": attempt.word,
            "context": context_labels(attempt.sound).get(attempt.context, ""),
        }
        for attempt in chosen
    ]
    return page("rate.html", child=child, queue=queue, is_probes=is_probes, sound=sound, sounds=sounds)


@pages.post("/tries/<attempt_id>/blind")
def rate_blind(attempt_id: str) -> ResponseReturnValue:
    attempt = attempt_of(attempt_id)
    with records().database.transaction():
        if "rating" in request.form and attempt.left_out:
            records().judgements.put_back(attempt.id)  # the SLP has gone back to take back a mark
        attempt = _judge(attempt, blind=True)
    return {
        "yours": NOT_COUNTED[attempt.left_out] if attempt.left_out else VERDICTS[attempt.standing].lower(),
        "its": f"{VERDICTS[attempt.verdict].lower()} ({score_label(attempt.score or 0)})",
    }
