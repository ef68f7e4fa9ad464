"""Reads the Plan tab's form, and says what it changes."""

from collections.abc import Collection, Iterator
from datetime import date
from typing import Any

from flask import request
from msgspec import ValidationError, convert
from msgspec.structs import replace

from roarbit.clinic.pages.common import whole_number
from roarbit.clinic.review.days import long_day
from roarbit.clinic.review.wording import goal_sentence, goal_subject
from roarbit.errors import UserError
from roarbit.practice import Goal, Plan
from roarbit.practice.patterns import patterns
from roarbit.practice.plan import MOST_GOALS
from roarbit.records.storage.database import new_id
from roarbit_scoring.phonetics.sounds import broad

CORRECTION, NEW_GOAL = "correction", "new"


def shown_goals(plan: Plan) -> list[Goal]:
    """The plan's goals for the form, each with its id and with the error that is said for its sound."""
    return [
        replace(goal, instead=None if goal.pattern else plan.instead_in(goal), id=goal.key)
        for goal in plan.working_goals
    ]


def _converted(fields: dict[str, Any], kind: Any) -> Any:
    try:
        return convert(fields, kind)
    except ValidationError as error:
        raise UserError(f"The plan was not saved: {error}.") from error


def _typed_goal(key: str) -> Goal:
    """The form's fields for one goal are named "KEY-sound" and so on."""

    def typed(name: str) -> str | None:
        return request.form.get(f"{key}-{name}", "").strip() or None

    sound = typed("sound") or ""
    ticked = request.form.getlist(f"{key}-contexts-{sound}")
    fields: dict[str, Any] = {
        **{name: typed(name) for name in ("sound", "level", "support", "due")},
        "id": typed("id") or "",
        "contexts": [each for each in ticked if each == broad(each) or broad(each) not in ticked],
        "instead": typed(f"instead-{sound}"),
        "percent": whole_number(f"{key}-percent", "A goal's percentage"),
        "sessions": whole_number(f"{key}-sessions", "A goal's number of sessions"),
        "baseline": whole_number(f"{key}-baseline", "A baseline") if typed("baseline") else None,
        "share": whole_number(f"{key}-share", "A goal's share"),
        "counts_scorer": f"{key}-counts_scorer" in request.form,
    }
    if sound in patterns():
        if not ticked:
            raise UserError(f"Choose at least one sound for {patterns()[sound].label}.")
        fields |= {"pattern": sound, "sound": ticked[0], "others": ticked[1:], "contexts": []}
    return _converted(fields, Goal)


def _typed_goals() -> dict[str, Goal]:
    """The typed goals, by their keys in the form."""
    goals = {key: _typed_goal(key) for key in request.form.getlist("goal")}
    if not 0 < len(goals) <= MOST_GOALS + 1:
        raise UserError(f"A plan needs 1 to {MOST_GOALS} goals.")
    return goals


def _with_id(key: str, goal: Goal, old: Goal | None, *, has_run: bool) -> Goal:
    """The goal with the old goal's id if it is still that goal, and otherwise with a new id."""
    if goal.due and goal.due < date.today() and goal.due != (old and old.due):
        raise UserError(f"{long_day(goal.due)} has passed. Give {goal_subject(goal)} a later date, or none.")
    if old and old.criterion == goal.criterion:
        return goal
    edit = request.form.get(f"{key}-edit")
    if old and has_run and edit not in (CORRECTION, NEW_GOAL):
        raise UserError(f"Say whether the change to {goal_subject(old)} is a correction or a new goal.")
    return goal if old and edit != NEW_GOAL else replace(goal, id=new_id())


def typed_plan(
    old: Plan, family_goal: Goal | None, list_ids: Collection[str], under_way: Collection[str] | None = None
) -> Plan:
    """The plan that the form describes. It may have only the word lists in `list_ids`.

    `under_way` has the keys of the goals with progress to keep: the SLP must say whether a change to one is a
    correction. If it is None, the plan is only a preview, and nothing is asked. `family_goal` stands in for
    the family's choice of sound, and is kept as a goal only if the SLP changes or adopts it.
    """
    form, typed = request.form, _typed_goals()
    written = {goal.key: goal for goal in old.goals}
    first = next(iter(typed.values())).parts[0]
    kept = {goal.id for goal in typed.values()}
    removed = {goal.criterion: key for key, goal in written.items() if key not in kept}
    # A goal that is removed and typed again is the same goal.
    typed = {key: replace(goal, id=removed.get(goal.criterion, goal.id)) for key, goal in typed.items()}
    left_to_family = [
        key
        for key, goal in typed.items()
        if family_goal
        and goal.sound == family_goal.sound
        and replace(goal, instead=family_goal.instead) == family_goal
        and f"{key}-adopt" not in form
        and not any(goal.sound in other.sounds for other in typed.values() if other is not goal)
    ]
    goals = [
        goal if under_way is None else _with_id(key, goal, written.get(goal.id), has_run=goal.id in under_way)
        for key, goal in typed.items()
        if key not in left_to_family
    ]
    if len(goals) > MOST_GOALS:
        raise UserError(f"A plan needs 1 to {MOST_GOALS} goals.")
    fields = {
        **{name: getattr(first, name) for name in ("sound", "contexts", "instead")},
        "goals": goals,
        "lists": [id_ for id_ in dict.fromkeys(form.getlist("lists")) if id_ in list_ids],
        **{name: form.get(name) or None for name in ("level", "feedback", "tongue")},
        "daily_dose": whole_number("daily_dose", "The daily dose"),
        "strictness": form.get("strictness", type=int),
        "probe_every": whole_number("probe_every", "The number of sessions between probes"),
        "gfta": "gfta" in form,
        "spectrum": {"on": True, "off": False}.get(form.get("spectrum", "")),
    }
    return _converted(fields, Plan)


def _differences(old: Plan, new: Plan) -> Iterator[str]:
    before, after = ({goal.key: goal for goal in plan.goals} for plan in (old, new))
    for key, goal in after.items():
        if key not in before:
            yield f"New goal: {goal_sentence(goal)}."
        elif goal_sentence(goal) != goal_sentence(before[key]):
            yield f"Corrected {goal_sentence(before[key])}, to {goal_sentence(goal)}."
    yield from (f"Ended {goal_sentence(goal)}." for key, goal in before.items() if key not in after)
    if old.daily_dose != new.daily_dose:
        yield f"Dose from {old.daily_dose} to {new.daily_dose}."
    if set(old.lists) != set(new.lists):
        yield "Other word lists."


def describe(old: Plan, new: Plan) -> str:
    """What a save changed, as sentences for the list of changes that can be undone."""
    return " ".join(_differences(old, new)) or "Saved the plan."
