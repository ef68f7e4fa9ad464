"""The Probe page: unpractised items at a goal's level, which the SLP judges live or from recordings."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import (
    allow_upload,
    child_of,
    go,
    goal_of,
    is_new_form,
    notify,
    page,
    records,
    uploaded,
)
from roarbit.clinic.review.counts import Count
from roarbit.clinic.words.media import LONGEST_MODEL_S, MOST_UPLOAD_BYTES, model_of_upload
from roarbit.errors import UserError
from roarbit.practice import Judge, Level
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.selection.probing import candidates, probe_items
from roarbit.records import Cueing
from roarbit_scoring.results import Result, Verdict

pages = Blueprint("probes", __name__)

_VERDICTS = (Verdict.GOOD, Verdict.CLOSE, Verdict.NOT_YET)
_HOW: dict[Level | None, str] = {
    Level.SOUND: "Ask for the sound by itself.",
    Level.SYLLABLE: "Ask for the syllable.",
    Level.PHRASE: "Ask for a phrase of two or three words about the picture.",
    Level.SENTENCE: "Ask for a sentence about the picture.",
    Level.LONG_SENTENCE: "Ask for a long sentence about the picture.",
    Level.OWN_SENTENCE: "Ask the child to tell you something about the picture.",
    Level.STORY: "Have the child read a few lines that hold the word, and judge the word.",
    Level.RETELLING: "Tell a short story about the picture, have it told back, and judge the word.",
    Level.TALK: "Talk about the picture until the word comes up, and judge it then.",
}


@pages.get("/children/<child_id>/probe/<key>")
def show(child_id: str, key: str) -> str:
    child = child_of(child_id)
    goal, listed = goal_of(child, key), records().lists.of_plan(records().children.plan(child))
    return page(
        "probe.html",
        child=child,
        goal=goal,
        items=probe_items(goal, child.profile, records().log.words_tried(child), listed),
        how=_HOW.get(goal.level, "Ask the child to name the picture."),
        verdicts=_VERDICTS,
        longest_s=LONGEST_MODEL_S - 2,
    )


@pages.post("/children/<child_id>/probe/<key>")
def save(child_id: str, key: str) -> ResponseReturnValue:
    allow_upload(MOST_UPLOAD_BYTES, "A probe with its recordings")
    child, form = child_of(child_id), request.form
    goal = goal_of(child, key)
    asks, judged = candidates(goal, child.profile), []
    for at, name in enumerate(form.getlist("item")[:LEAST_GOAL_TRIES]):
        if name not in asks:
            raise UserError("The goal or the child's details have changed since this probe began.")
        if (verdict := form.get(f"verdict-{at}")) in _VERDICTS:
            sound = uploaded(f"sound-{at}")
            ask = replace(asks[name], model=f"modeled-{at}" in form)
            judged.append((ask, Verdict(verdict), model_of_upload(sound) if sound else None))
    if not judged:
        raise UserError("Judge at least one item.")
    with records().database.transaction():
        for ask, verdict, samples in judged if is_new_form() else ():
            result = Result(ask.prompt.text, verdict)
            records().log.add(child, ask, result, samples, judge=Judge.SLP, cueing=Cueing.NONE)
    count = Count(sum(verdict is Verdict.GOOD for _, verdict, _ in judged), len(judged))
    notify(f"The probe is saved: {count}. You can change a judgment under Sessions.")
    return go("children.progress", child_id=child.id, sound=goal.sound)
