"""A child's plan."""

import time

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roarbit.clinic.pages.common import child_of, go, notify, page, part, records, whole_number
from roarbit.clinic.pages.lists import unvoiced
from roarbit.clinic.pages.sending import exported
from roarbit.practice import Feedback, Level, Plan, Tongue, progress_of
from roarbit.practice.selection.syllabus import Syllabus
from roarbit.records.exchange import transfer
from roarbit.records.exchange.transfer import Scope
from roarbit_scoring.phonetics.sounds import taught_sounds

pages = Blueprint("plans", __name__)


@pages.get("/children/<child_id>/plan")
def show(child_id: str) -> str:
    child = child_of(child_id)
    plan = records().children.plan(child)
    listed = records().lists.of_plan(plan)
    syllabus = Syllabus(child.profile, plan, listed, plan.sound)
    asked = set(syllabus.listed)
    return page(
        "plan.html",
        child=child,
        plan=plan,
        sounds=taught_sounds(),
        lists=records().lists.index(),
        choices={"level": Level, "feedback": Feedback, "tongue": Tongue},
        skipped=[prompt.text for prompt in listed if prompt not in asked],
        silent=[prompt.text for prompt in unvoiced(syllabus.listed)],
        code=transfer.keys_of(records(), child)[0].code,
    )


@pages.get("/children/<child_id>/plan/ladder")
def ladder(child_id: str) -> str:
    """The page asks for this afterwards, because it reads the child's whole history."""
    child = child_of(child_id)
    plan = records().children.plan(child)
    return part(
        "parts/ladder.html",
        child=child,
        plan=plan,
        contexts=Syllabus(child.profile, plan, (), plan.sound).contexts,
        ladder=progress_of(records().log.history(child), child.profile, plan.sound),
    )


def _typed_plan() -> Plan:
    form = request.form
    return Plan.from_dict(
        {
            "sound": form.get("sound"),
            "lists": [id_ for id_, *_ in records().lists.index() if id_ in form.getlist("lists")],
            "contexts": form.getlist(f"contexts-{form.get('sound')}"),
            **{name: form.get(name) or None for name in ("level", "feedback", "tongue")},
            "daily_dose": whole_number("daily_dose", "The daily dose"),
            "strictness": form.get("strictness", type=int),
            "probe_every": whole_number("probe_every", "The number of sessions between probes"),
            "rest_when_stuck": "rest_when_stuck" in form,
            "goal": {
                "percent": whole_number("goal_percent", "The goal's percentage"),
                "sessions": whole_number("goal_sessions", "The goal's number of sessions"),
            },
        }
    )


@pages.post("/children/<child_id>/plan")
def save(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    records().children.set_plan(child, _typed_plan())
    if "send" in request.form:
        return exported(child, Scope.PLAN)
    notify("The plan is saved. A game on this computer follows it from the next mission.")
    return go("plans.show", child_id=child.id)


@pages.post("/children/<child_id>/resume")
def resume(child_id: str) -> ResponseReturnValue:
    child = records().children.update(child_of(child_id), resumed_at=time.time())
    notify("Speaking practice is back on. Send the plan home to turn it on there.")
    return go("plans.show", child_id=child.id)
