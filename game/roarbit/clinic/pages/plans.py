"""A child's plan."""

from datetime import date
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec import ValidationError, convert

from roarbit.clinic.pages.common import child_of, go, notify, page, part, records, whole_number
from roarbit.clinic.pages.lists import unvoiced
from roarbit.clinic.pages.sending import exported
from roarbit.errors import UserError
from roarbit.practice import Coach, Feedback, Level, Plan
from roarbit.practice.selection.syllabus import Syllabus
from roarbit.records import Child
from roarbit.records.exchange import transfer
from roarbit.records.exchange.transfer import Scope
from roarbit_scoring.phonetics.sounds import taught_sounds, teaching_of

pages = Blueprint("plans", __name__)


_WORDS_SHOWN = 40


@pages.get("/children/<child_id>/plan")
def show(child_id: str) -> str:
    child = child_of(child_id)
    plan = records().children.plan(child)
    return page(
        "plan.html",
        child=child,
        plan=plan,
        sounds=taught_sounds(),
        lists=records().lists.index(),
        levels={level: level.label for level in Level if level != Level.OWN_SENTENCE},
        stages={stage: stage.label for stage in Feedback},
        tongues={
            name: label
            for sound in taught_sounds()
            for name, label in teaching_of(sound).tongues.items()
            if len(teaching_of(sound).tongues) > 1
        },
        code=transfer.keys_of(records(), child)[0].code,
        **_what_is_asked(child, plan),
    )


def _what_is_asked(child: Child, plan: Plan) -> dict[str, Any]:
    listed = records().lists.of_plan(plan)
    asked = Syllabus(child.profile, plan, listed).everything_practised()
    own = [prompt for prompt in asked if prompt in listed]
    return {
        "asked": [prompt.text for prompt in asked],
        "most": _WORDS_SHOWN,
        "passed_over": bool(plan.lists) and not own,
        "skipped": [prompt.text for prompt in listed if prompt not in own],
        "silent": [prompt.text for prompt in unvoiced(own)],
    }


@pages.post("/children/<child_id>/plan/asked")
def asked(child_id: str) -> str:
    """What the form would ask as it now stands. It saves nothing."""
    return part("parts/asked.html", **_what_is_asked(child_of(child_id), _typed_plan()))


@pages.get("/children/<child_id>/plan/ladder")
def ladder(child_id: str) -> str:
    """The page asks for this afterwards, because it reads the child's whole history."""
    child = child_of(child_id)
    plan = records().children.plan(child)
    coach = Coach(child.profile, plan, records().log.attempts(child), listed=records().lists.of_plan(plan))
    rungs = coach.progress.ladder.rungs
    return part(
        "parts/ladder.html",
        plan=plan,
        rungs={context: rungs[context] for context in coach.syllabus.contexts if context in rungs},
        focus=coach.drill(date.today()).focus(),
        best=coach.progress.guides.best(),
    )


def _typed_plan() -> Plan:
    form = request.form
    typed = {
        "sound": form.get("sound"),
        "lists": [id_ for id_, *_ in records().lists.index() if id_ in form.getlist("lists")],
        "contexts": form.getlist(f"contexts-{form.get('sound')}"),
        **{name: form.get(name) or None for name in ("level", "feedback", "tongue")},
        "daily_dose": whole_number("daily_dose", "The daily dose"),
        "strictness": form.get("strictness", type=int),
        "probe_every": whole_number("probe_every", "The number of sessions between probes"),
        "spectrum": {"on": True, "off": False}.get(form.get("spectrum", "")),
        "goal": {
            "percent": whole_number("goal_percent", "The goal's percentage"),
            "sessions": whole_number("goal_sessions", "The goal's number of sessions"),
        },
    }
    try:
        return convert(typed, Plan)
    except ValidationError as error:
        raise UserError(f"The plan was not saved: {error}.") from error


@pages.post("/children/<child_id>/plan")
def save(child_id: str) -> ResponseReturnValue:
    child = child_of(child_id)
    records().children.set_plan(child, _typed_plan())
    if "send" in request.form:
        return exported(child, Scope.PLAN)
    notify("The plan is saved. A game on this computer follows it from the next mission.")
    return go("plans.show", child_id=child.id)
