"""What counts towards each figure. The game, the clinic's pages and every download go by these rules.

- An attempt `counts` if it stands as good, close or not yet, and has not been left out. Only good is correct.
- A *spoken try* is one that counts, and is not a listening tap.
- The *dose* is a day's spoken tries of the plan's sounds, shaping included.
- *Accuracy* is correct tries over practice tries. Shaping, probes, placement and the GFTA-3 words are apart.
- A *goal* takes only the practice tries that fit it, in sessions that began while it was in the plan.
- A *session* is a sitting, ended by a break of `sittings.BREAK_MS`. A live one is a session of its own.

The rules take plain values, so that they serve an attempt, a row of history and a sum of attempts alike.
"""

from functools import lru_cache

from roarbit.practice.asks import Kind
from roarbit.practice.content.prompts import RUNG, Level
from roarbit.practice.plan import Goal, Plan, Support
from roarbit_scoring.phonetics.sounds import context_labels, find_places, narrow_labels
from roarbit_scoring.results import Verdict

GFTA = "gfta"
"""The `game` of the mission that asks the GFTA-3 words."""
_INDEPENDENCE: dict[str, int] = {support: rank for rank, support in enumerate(Support)}
_JUDGED = frozenset(verdict.value for verdict in Verdict if verdict.judged)


def counts(standing: str, left_out: str | None) -> bool:
    return left_out is None and standing in _JUDGED


def is_spoken(kind: str) -> bool:
    return kind != Kind.LISTENING


def towards_dose(plan: Plan, kind: str, sound: str) -> bool:
    """Whether an attempt that counts adds to the dose. `plan` is the last one in force on its day."""
    return is_spoken(kind) and sound in plan.sounds


def is_days_work(plan: Plan, kind: str, sound: str) -> bool:
    """Whether an attempt helps to finish the day: a try of the dose or, under a listening plan, a tap."""
    if plan.level == Level.LISTENING:
        return not is_spoken(kind) and sound in plan.sounds
    return towards_dose(plan, kind, sound)


def strand(kind: str, game: str) -> str:
    """The figure that an attempt is in: that of its kind, or `GFTA`. Strands are never pooled."""
    return GFTA if game == GFTA and kind not in (Kind.SHAPING, Kind.LISTENING) else kind


def towards_accuracy(kind: str, game: str) -> bool:
    """Whether an attempt that counts is in the accuracy figure."""
    return strand(kind, game) == Kind.PRACTICE


@lru_cache(4096)
def narrow_context_of(sound: str, context: str, pronunciation: str, taught: str) -> str:
    """The narrow context of the first judged place in `context`. `taught` is as an attempt stores it."""
    places = find_places(pronunciation, sound) if narrow_labels(sound) else ()
    judged = (each for each in places if not taught or str(each.index) in taught.split())
    return next((each.narrow_context for each in judged if each.context == context), context)


def support_of(cued: bool, modelled: bool) -> Support:
    return Support.CUED if cued else Support.IMITATED if modelled else Support.INDEPENDENT


def fits_goal(goal: Goal, sound: str, context: str, level: str, support: str) -> bool:
    """Whether a try that counts towards accuracy also counts towards this goal.

    A harder level fits too, and so does less help. The sound alone fits only a goal for just that.
    `context` is the try's narrow one, which an adult who tallies talk does not give.
    """
    if sound not in goal.sounds or _INDEPENDENCE[support] < _INDEPENDENCE[goal.support]:
        return False
    if level == Level.SOUND:
        return goal.level == Level.SOUND
    is_covered = goal.touches if level == Level.TALK else goal.covers
    return is_covered(sound, context) and (goal.level is None or RUNG[Level(level)] >= RUNG[goal.level])


def is_within(work: Goal, goal: Goal) -> bool:
    """Whether every try of `work`, which is practice described in a goal's terms, would fit `goal`."""
    return all(
        fits_goal(goal, part.sound, context, work.level or Level.SYLLABLE, work.support)
        for part in work.parts
        for context in part.contexts or context_labels(part.sound)
    )
