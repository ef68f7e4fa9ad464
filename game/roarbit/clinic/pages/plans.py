"""A child's plan."""

from datetime import date
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec import ValidationError, convert
from msgspec.structs import replace

from roarbit.clinic.pages.common import child_of, go, notify, page, part, records, whole_number
from roarbit.clinic.pages.sending import exported
from roarbit.clinic.review.wording import ALLOWED_SUPPORTS
from roarbit.clinic.words.models import unvoiced
from roarbit.errors import UserError
from roarbit.practice import Coach, Feedback, Goal, Level, Plan, Prompt
from roarbit.practice.plan import LEFT_OUT, MOST_GOALS, SLUSHY, errors_of
from roarbit.practice.progress.counting import fits_goal
from roarbit.practice.selection.dose import plan_for
from roarbit.practice.selection.syllabus import Syllabus
from roarbit.records import Child
from roarbit.records.exchange import transfer
from roarbit.records.exchange.transfer import Scope
from roarbit_scoring.phonetics.sounds import context_labels, playable_sounds, teaching_of

pages = Blueprint("plans", __name__)


_WORDS_SHOWN = 30
_SHARES = {1: "an equal share", 2: "a double share", 3: "a triple share", 0: "none: only report it"}


def _error_label(error: str) -> str:
    return {SLUSHY: "a slushy (lateral) sound", LEFT_OUT: "left out"}.get(error, f"[{error}]")


@pages.get("/children/<child_id>/plan")
def show(child_id: str) -> str:
    child = child_of(child_id)
    plan = records().children.plan(child)
    return page(
        "plan.html",
        child=child,
        plan=plan,
        goals=[replace(goal, instead=plan.instead_of(goal.sound)) for goal in plan.aims],
        new_goal=Goal(plan.sound),
        most_goals=MOST_GOALS,
        errors={
            sound: {each: _error_label(each) for each in errors_of(sound)} for sound in playable_sounds()
        },
        lists=records().lists.index(),
        levels={level: level.label for level in Level if level != Level.OWN_SENTENCE},
        goal_levels={level: level.label for level in Level if level != Level.LISTENING},
        supports=ALLOWED_SUPPORTS,
        shares=_SHARES,
        stages={stage: stage.label for stage in Feedback},
        tongues={
            name: label
            for sound in playable_sounds()
            for name, label in teaching_of(sound).tongues.items()
            if len(teaching_of(sound).tongues) > 1
        },
        code=transfer.keys_of(records(), child)[0].code,
        **_what_is_asked(child, plan),
    )


def _is_out_of_reach(goal: Goal, asked: list[Prompt]) -> bool:
    """Whether the level or the lists keep the game from asking anything that counts towards the goal."""
    return goal.level != Level.OWN_SENTENCE and not any(
        fits_goal(goal, prompt.sound, context, prompt.level, goal.support)
        for prompt in asked
        for context in prompt.contexts
    )


def _what_is_asked(child: Child, plan: Plan) -> dict[str, Any]:
    listed = records().lists.of_plan(plan)
    asked = {
        goal: Syllabus(child.profile, plan_for(plan, goal), listed).everything_practised()
        for goal in plan.aims
        if goal.share
    }
    everything = {prompt for prompts in asked.values() for prompt in prompts}
    own, shares = [prompt for prompt in listed if prompt in everything], sum(goal.share for goal in asked)
    return {
        "asked": [
            {
                "goal": goal,
                "tries": round(plan.daily_dose * goal.share / shares),
                "texts": [prompt.text for prompt in prompts],
                "is_out_of_reach": _is_out_of_reach(goal, prompts),
            }
            for goal, prompts in asked.items()
        ],
        "most": _WORDS_SHOWN,
        "passed_over": bool(plan.lists) and not own,
        "skipped": [prompt.text for prompt in listed if prompt not in everything],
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
    attempts, listed = records().log.attempts(child), records().lists.of_plan(plan)
    ladders = []
    for sound in plan.sounds:
        goals = [goal for goal in plan.aims if goal.sound == sound]
        contexts = tuple(each for each in context_labels(sound) if any(goal.covers(each) for goal in goals))
        whole = plan_for(plan, replace(goals[0], contexts=contexts))
        coach = Coach(child.profile, whole, attempts, listed=listed)
        rungs = coach.progress.ladder.rungs
        shown = {context: rungs[context] for context in coach.syllabus.contexts if context in rungs}
        ladders.append((sound, shown, coach.drill(date.today()).focus(), coach.progress.guides.best()))
    return part("parts/ladder.html", plan=plan, ladders=ladders)


def _typed_goal(key: str) -> dict[str, Any]:
    """The form's fields for one goal are named "KEY-sound" and so on."""

    def typed(name: str) -> str | None:
        return request.form.get(f"{key}-{name}", "").strip() or None

    sound = typed("sound")
    return {
        **{name: typed(name) for name in ("sound", "level", "support", "due")},
        "contexts": request.form.getlist(f"{key}-contexts-{sound}"),
        "instead": typed(f"instead-{sound}"),
        "percent": whole_number(f"{key}-percent", "A goal's percentage"),
        "sessions": whole_number(f"{key}-sessions", "A goal's number of sessions"),
        "baseline": whole_number(f"{key}-baseline", "A baseline") if typed("baseline") else None,
        "share": whole_number(f"{key}-share", "A goal's share"),
    }


def _typed_goals() -> list[dict[str, Any]]:
    goals = list(map(_typed_goal, request.form.getlist("goal")))
    if not 0 < len(goals) <= MOST_GOALS:
        raise UserError(f"A plan needs 1 to {MOST_GOALS} goals.")
    errors = {goal["sound"]: goal["instead"] for goal in goals if goal["instead"]}
    if any(goal["instead"] not in (None, errors.get(goal["sound"])) for goal in goals):
        raise UserError("Two goals for one sound differ on what the child says instead.")
    return [goal | {"instead": errors.get(goal["sound"])} for goal in goals]


def _typed_plan() -> Plan:
    form, goals = request.form, _typed_goals()
    typed = {
        "goals": goals,
        **{name: goals[0][name] for name in ("sound", "contexts", "instead")},
        "lists": [id_ for id_, *_ in records().lists.index() if id_ in form.getlist("lists")],
        **{name: form.get(name) or None for name in ("level", "feedback", "tongue")},
        "daily_dose": whole_number("daily_dose", "The daily dose"),
        "strictness": form.get("strictness", type=int),
        "probe_every": whole_number("probe_every", "The number of sessions between probes"),
        "spectrum": {"on": True, "off": False}.get(form.get("spectrum", "")),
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
