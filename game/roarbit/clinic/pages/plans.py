"""A child's plan."""

import math
from datetime import date

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from roarbit.clinic.pages.changes import changes_of, check_fresh, undoable, version_of
from roarbit.clinic.pages.common import child_of, go_to, notify, page, part, records
from roarbit.clinic.pages.homes import home_values, plan_file
from roarbit.clinic.pages.plan_form import describe, shown_goals, typed_plan
from roarbit.clinic.review.asked import what_is_asked
from roarbit.clinic.review.wording import ALLOWED_SUPPORTS, goal_target
from roarbit.errors import UserError
from roarbit.phrasing import listed
from roarbit.practice import Coach, Feedback, Goal, Level, Plan
from roarbit.practice.content.prompts import CARRY_OVER_LEVELS
from roarbit.practice.patterns import patterns
from roarbit.practice.plan import LEFT_OUT, MOST_GOALS, SLUSHY, errors_of
from roarbit.practice.progress.history import PlanHistory
from roarbit.practice.selection.dose import plan_for
from roarbit.practice.selection.syllabus import is_covered_by_dialect
from roarbit.records import Child
from roarbit_scoring.phonetics.sounds import goal_labels, playable_sounds, teaching_of

pages = Blueprint("plans", __name__)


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
        version=version_of(plan),
        changes=changes_of(child.id, "plan"),
        goals=shown_goals(plan),
        family_goal=_family_goal(child, plan),
        under_way=_goals_under_way(child),
        new_goal=Goal(plan.sound),
        patterns=patterns(),
        others=[each for each in records().children.active() if each.id != child.id],
        most_goals=MOST_GOALS,
        errors={
            sound: {each: _error_label(each) for each in errors_of(sound)} for sound in playable_sounds()
        },
        lists=(lists := records().lists.index()),
        unseen_lists=set(plan.lists) - {id_ for id_, *_ in lists},
        levels={level: level.label for level in Level if level not in CARRY_OVER_LEVELS},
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
        **home_values(child),
        **what_is_asked(records(), child, plan),
    )


@pages.post("/children/<child_id>/plan/asked")
def asked(child_id: str) -> str:
    """Previews what the game would ask under the form as it now stands. It saves nothing."""
    plan = records().children.plan(child := child_of(child_id))
    return part(
        "parts/asked.html", **what_is_asked(records(), child, typed_plan(plan, None, _list_ids(plan)))
    )


@pages.get("/children/<child_id>/plan/ladder")
def ladder(child_id: str) -> str:
    """The page fetches this part after it has loaded, because it reads the child's whole history."""
    child = child_of(child_id)
    plan = records().children.plan(child)
    attempts, words = records().log.attempts(child), records().lists.of_plan(plan)
    ladders = []
    for sound in plan.sounds:
        goals = [goal for goal in plan.parts if goal.sound == sound]
        contexts = tuple(
            each for each in goal_labels(sound) if any(goal.covers(sound, each) for goal in goals)
        )
        whole = plan_for(plan, replace(goals[0], contexts=contexts))
        coach = Coach(child.profile, whole, attempts, listed=words)
        rungs = coach.progress.ladder.rungs
        shown = {context: rungs[context] for context in coach.syllabus.contexts if context in rungs}
        ladders.append((sound, shown, coach.drill(date.today()).focus(), coach.progress.guides.best()))
    return part("parts/ladder.html", plan=plan, ladders=ladders)


def _goals_under_way(child: Child) -> set[str]:
    """The keys of the written goals that have a past: they were set before today, or have had practice."""
    terms = PlanHistory(records().children.plans(child)).running
    latest_ms = max((each.began_ms for each in records().tallies.of(child, sessions=1)), default=-math.inf)
    return {
        term.goal.key
        for term in terms
        if not term.is_standard and (term.days.first < date.today() or term.since_ms <= latest_ms)
    }


def _family_goal(child: Child, plan: Plan) -> Goal | None:
    """The goal that stands in for the family's choice of sound, if the SLP has written none for it."""
    is_chosen = plan.working_goals[0] not in plan.goals and records().children.plans(child)
    return shown_goals(plan)[0] if is_chosen else None


def _list_ids(plan: Plan) -> set[str]:
    """The lists that a plan may have. A deleted one stays in the plan, in case the deletion is undone."""
    return {*plan.lists, *records().lists.deleted(), *(id_ for id_, *_ in records().lists.index())}


@pages.post("/children/<child_id>/plan")
def save(child_id: str) -> ResponseReturnValue:
    with undoable():
        child = child_of(child_id)
        check_fresh(old := records().children.plan(child))
        plan = typed_plan(old, _family_goal(child, old), _list_ids(old), _goals_under_way(child))
        if covered := [
            goal_target(part) for part in plan.parts if is_covered_by_dialect(part, child.profile)
        ]:
            raise UserError(
                f"{child.label}'s dialect has its own form of {listed(covered)}, which is no error. "
                "Change the goal, or the dialect under Details."
            )
        with records().changes.recording(describe(old, plan), "plan", [child.id]):
            records().children.set_plan(child, plan)
    here = url_for("plans.show", child_id=child.id)
    if "send" in request.form:
        return plan_file(child, request.form["send"], here)
    notify("The plan is saved. A game on this computer follows it from the next mission.")
    return go_to(here)
