"""Sessions and their tries: looking, listening and rating."""

import math
import random

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.outputs.report import set_star, stars
from roarbit.clinic.pages.common import (
    child_of,
    child_sound,
    go,
    notify,
    page,
    page_number,
    part,
    records,
    wav,
)
from roarbit.clinic.rendering import VERDICTS
from roarbit.clinic.review.counts import Count
from roarbit.clinic.review.rating import POOL, draw_round, is_sampled
from roarbit.clinic.review.sessions import sessions_of
from roarbit.clinic.spectrogram import spectrogram
from roarbit.errors import UserError
from roarbit.practice import Kind
from roarbit.records import Attempt, Child, LeftOut
from roarbit.records.names import count_of
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import context_labels

pages = Blueprint("tries", __name__)

_SESSIONS_A_PAGE = 50
_TRIES_A_PAGE = 200


def card_values(child: Child, attempts: list[Attempt]) -> dict:
    """What `parts/tries.html` needs to draw these tries."""
    recorded = records().log.with_recordings(attempt.id for attempt in attempts)
    return {"attempts": attempts, "recorded": recorded, "starred": stars(records(), child)}


@pages.get("/children/<child_id>/sessions")
def sessions(child_id: str) -> str:
    child = child_of(child_id)
    last = math.ceil(records().tallies.session_count(child) / _SESSIONS_A_PAGE)
    number = page_number(last)
    tallies = records().tallies.of(child, sessions=_SESSIONS_A_PAGE, skip=(number - 1) * _SESSIONS_A_PAGE)
    return page("sessions.html", child=child, sessions=sessions_of(tallies)[::-1], paging=(number, last))


@pages.get("/children/<child_id>/sessions/<session_id>")
def session(child_id: str, session_id: str) -> str:
    child = child_of(child_id)
    attempts = records().log.of_session(child, session_id) or abort(404)
    spoken = [attempt for attempt in attempts if attempt.kind != Kind.LISTENING]
    last = math.ceil(len(spoken) / _TRIES_A_PAGE)
    number = page_number(last)
    counts = {
        (kind, sound): Count.of(
            [each for each in attempts if (each.kind, each.sound) == (kind, sound) and each.counts]
        )
        for kind, sound in dict.fromkeys((attempt.kind, attempt.sound) for attempt in attempts)
    }
    return page(
        "session.html",
        child=child,
        first=attempts[0],
        minutes=sum(attempt.spent_ms for attempt in attempts) / 60_000,
        counts=counts,
        listening=[attempt for attempt in attempts if attempt.kind == Kind.LISTENING],
        paging=(number, last),
        **card_values(child, spoken[(number - 1) * _TRIES_A_PAGE : number * _TRIES_A_PAGE]),
    )


def attempt_of(attempt_id: str) -> Attempt:
    return records().log.get(attempt_id) or abort(404)


def _samples(attempt_id: str) -> Floats:
    samples = records().log.samples(attempt_id)
    return abort(404) if samples is None else samples


@pages.get("/tries/<attempt_id>/sound.wav")
def sound(attempt_id: str) -> Response:
    return wav(_samples(attempt_id))


@pages.get("/tries/<attempt_id>/spectrogram.svg")
def picture(attempt_id: str) -> Response:
    marks = records().log.details(attempt_id).sounds
    drawing = spectrogram(_samples(attempt_id), attempt_of(attempt_id).sound, marks)
    return Response(drawing, mimetype="image/svg+xml")


def _judge(attempt: Attempt, *, blind: bool) -> Attempt:
    judgements, action = records().judgements, request.form.get("action")
    if (rating := request.form.get("rating", type=float)) is not None:
        judgements.rate(attempt.id, rating, sampled=blind and is_sampled(attempt))
    elif action in (LeftOut.NOT_CHILD, LeftOut.SPOILED):
        judgements.leave_out(attempt.id, LeftOut(action))
    elif action == "put_back":
        judgements.put_back(attempt.id)
    elif action in ("star", "unstar"):
        set_star(records(), child_of(attempt.child), attempt.id, action == "star")
    else:
        raise UserError("That is not a rating.")
    return attempt_of(attempt.id)


@pages.post("/tries/<attempt_id>")
def judge(attempt_id: str) -> ResponseReturnValue:
    """With the scorer's verdict in view, so never part of the random sample."""
    attempt = _judge(attempt_of(attempt_id), blind=False)
    return {"html": part("parts/one_try.html", **card_values(child_of(attempt.child), [attempt]))}


@pages.get("/children/<child_id>/rate")
def rate(child_id: str) -> str:
    child = child_of(child_id)
    sound, sounds = child_sound(child)
    labels = context_labels(sound)
    # Nothing of the scorer's verdict goes to the browser before the rating has come back.
    queue = [
        {"id": attempt.id, "word": attempt.word, "context": labels.get(attempt.context, "")}
        for attempt in draw_round(records().log.unrated(child, sound, POOL), random.Random())
    ]
    return page("rate.html", child=child, queue=queue, sound=sound, sounds=sounds)


@pages.post("/tries/<attempt_id>/blind")
def rate_blind(attempt_id: str) -> ResponseReturnValue:
    attempt = _judge(attempt_of(attempt_id), blind=True)
    return {"verdict": attempt.verdict, "label": VERDICTS[attempt.verdict], "score": attempt.score}


@pages.post("/children/<child_id>/put-back")
def put_back(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    with records().database.transaction():
        flagged = records().log.in_other_voices(child)
        for attempt in flagged:
            records().judgements.put_back(attempt.id)
    notify(f"{count_of(len(flagged), 'try', 'tries')} put back.")
    return go("scorer.show", child_id=child.id)
