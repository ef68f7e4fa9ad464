"""Which cue answers a miss. If the error persists it changes the cue, and in the end asks for a grown-up."""

from datetime import date

from msgspec import structs

from roarbit.practice.asks import GROWN_UP, Cue
from roarbit.practice.causes import cause_for
from roarbit.practice.plan import SLUSHY, Plan
from roarbit.practice.progress.blocks import TRIES_PER_CUE
from roarbit.practice.progress.summary import Progress
from roarbit_scoring.phonetics.mouth import Pose
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Cause, Guide, mouth_of

_LATER_CUES_WAIT = 3
"""A cue that fits directly is given about this many times as often as one that fits less directly."""
_TRIES_BEFORE_A_GROWN_UP = 30
_DAYS_BETWEEN_GROWN_UPS = 3
FADING_FROM, FADED_FROM = 0.55, 0.8
"""At these shares of good tries among the latest, cues grow brief, and then are left unsaid."""


class CueChooser:
    def __init__(self, plan: Plan, progress: Progress) -> None:
        self._plan, self._progress, self._misses = plan, progress, progress.misses
        self._teaching = teaching_of(plan.sound)

    def tongue(self) -> str:
        """The tongue shape to teach: the plan's, or the one that helps. Until then they alternate by day.

        On the first day it is that of the route that came nearest in the sweep.
        """
        guides, shapes = self._teaching.guides, list(self._teaching.tongues)
        swept = {} if self._progress.turn > self._progress.today.total() else self._progress.lessons.swept
        nearest = max(filter(guides.__contains__, swept), key=swept.__getitem__, default="")
        best = self._progress.guides.best() or guides.get(nearest)
        by_day = shapes[date.fromisoformat(self._progress.day).toordinal() % len(shapes)]
        planned = self._plan.tongue
        return (planned in shapes and planned) or (best and best.tongue) or by_day

    def suits(self, guide: Guide) -> bool:
        return guide.tongue is None or guide.tongue == self.tongue()

    @property
    def heard_cause(self) -> Cause | None:
        """The cause of the latest miss. Where an adult judges, the error in the plan may supply it."""
        instead = self._plan.instead_of(self._plan.sound)
        if instead == SLUSHY:
            return cause_for(self._plan.sound, "lateral")
        is_by_ear = self._plan.needs_adult(self._plan.sound)
        return self._misses.cause or (cause_for(self._plan.sound, instead) if is_by_ear else None)

    @property
    def likely_cause(self) -> Cause | None:
        """The cause to work on. The child is told that they did it only if it is also the `heard_cause`."""
        planned = cause_for(self._plan.sound, self._plan.instead_of(self._plan.sound))
        return self.heard_cause or self._misses.usual_cause or planned

    def fitting(self) -> dict[str, int]:
        """The cues that fit the likely cause, each with its wait: 1 if it fits directly, and more if not."""
        cause = self.likely_cause
        waits = dict.fromkeys(cause.cues if cause else self._teaching.first_cues, 1)
        waits |= dict.fromkeys(cause.later_cues if cause else (), _LATER_CUES_WAIT)
        return {name: wait for name, wait in waits.items() if self.suits(self._teaching.guides[name])}

    def _needs_a_grown_up(self) -> bool:
        misses = self._misses
        is_due = self._progress.days_since(misses.helped_on) >= _DAYS_BETWEEN_GROWN_UPS
        return is_due and misses.run_in_lessons >= _TRIES_BEFORE_A_GROWN_UP and self.likely_cause is not None

    def choose(self, own: str = "", *, may_fetch: bool = False) -> str:
        """The cue for the latest miss. `own` is the cue that a block is for, which stays if it fits."""
        misses, fitting = self._misses, self.fitting()
        still_fits = misses.cue in fitting and (fitting[misses.cue] == 1 or not misses.cause_changed)
        if (still_fits or misses.cue == GROWN_UP) and misses.tries_without_gain < TRIES_PER_CUE:
            return misses.cue
        if may_fetch and self._needs_a_grown_up():
            return GROWN_UP
        if own in fitting:
            return own
        if (best := self._progress.guides.best()) and best.name in fitting and best.name != misses.cue:
            return best.name
        # The only cue that undoes the cause is not dropped for a lesser one before that one's turn has come.
        others = [name for name in fitting if name != misses.cue]
        if misses.cue in fitting and not any(fitting[name] == 1 for name in others):
            others.append(misses.cue)
        return min(others, key=lambda name: (misses.cues_given[name] + TRIES_PER_CUE) * fitting[name])

    def guide_of(self, cue: str) -> Guide:
        """While a grown-up helps, the aliens give the cue that fits best."""
        return self._teaching.guides[next(iter(self.fitting())) if cue == GROWN_UP else cue]

    def _aim(self, guide: Guide) -> Pose:
        return mouth_of(self._plan.sound).pose(guide.pose or self.tongue())

    def shown(self, guide: Guide, cue: Guide | None = None) -> Cue:
        """The mouth's movement to the sound under this guide, with any changes that `cue` asks for."""
        cue = cue or guide
        aim = structs.replace(self._aim(guide), **cue.changes)
        return Cue(guide.name, mouth_of(self._plan.sound).pose(guide.start), aim, cue.part)

    def correction(self, cue: str) -> Cue:
        """The mouth for a cue. It starts from the heard error if this cue undoes that, or else from rest."""
        guide, cause = self.guide_of(cue), self.heard_cause
        shown = self.shown(guide)
        if cause is None or guide.name not in cause.cues:
            return Cue(cue, shown.start, shown.aim, shown.part)
        did = mouth_of(self._plan.sound).pose(cause.pose) if cause.pose else self._aim(guide)
        return Cue(cue, structs.replace(did, **cause.changes), shown.aim, shown.part, cause.line)

    def parts_to_meet(self, guide: Guide) -> tuple[str, ...]:
        """The line that introduces the part of the mouth that this guide names, if it is new to the child."""
        is_new = guide.names and guide.names not in self._progress.lessons.parts_met
        return (f"part.{guide.names}",) if is_new else ()
