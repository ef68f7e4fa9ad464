"""The entry point to the rules: suggests what one child should do next, and starts that mission."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import product

from msgspec import structs

from roarbit.errors import UserError
from roarbit.practice.asks import SWEEP, Ask, Kind
from roarbit.practice.content.catalogue import built_in
from roarbit.practice.content.prompts import RUNG, Level, Prompt
from roarbit.practice.content.wording import make_prompt
from roarbit.practice.plan import Feedback, Plan
from roarbit.practice.profile import Profile
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.counting import is_days_work, towards_dose
from roarbit.practice.progress.summary import SUBTLEST, Progress
from roarbit.practice.selection import assessment, carry_over
from roarbit.practice.selection.drill import Drill
from roarbit.practice.selection.listening import listening_trials
from roarbit.practice.selection.mission import Focus, Mission
from roarbit.practice.selection.sweep import sweep
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.lexicon import words_of
from roarbit_scoring.phonetics.sounds import teaching_of

LISTENING_TRIALS = 8
OWN_SENTENCES = 5
LINES_TRIED_AGAIN = 2
LESSON_TRIES, TRIES_AFTER_THE_SWEEP = 14, 7
# The first minutes are a lesson and play. The tests wait for this many tries.
_PROBE_FROM, _GFTA_FROM = 24, 60
_DAYS_BETWEEN_GFTAS = 21
_TRIES_BETWEEN_LESSONS = 40
_EXTRAS_FROM = 30
"""Listening and other extras wait for this many tries, so they stay a small share of even a short day."""
_DAYS_BETWEEN_EXTRAS = 3
_OPENINGS = {
    Focus.LESSON: "teach.sweep",
    Focus.PROBE: "teach.probe",
    Focus.GFTA: "teach.gfta",
    Focus.OWN_SENTENCES: "teach.own_sentences",
    Focus.STORY: "teach.story",
    Focus.WORDS: "teach.say",
}


class Coach:
    """Holds one child's attempts, in order, and adds those of the missions that it starts."""

    def __init__(
        self,
        profile: Profile,
        plan: Plan,
        attempts: Iterable[Attempt],
        *,
        listed: Sequence[Prompt] = (),
        rng: random.Random | None = None,
    ) -> None:
        self.profile = profile
        self.plan = plan
        self.syllabus = Syllabus(profile, plan, listed)
        self._listed = listed
        self._rng = rng or random.Random(random.getrandbits(64))
        self._attempts = {attempt.id: attempt for attempt in attempts}
        self._recount()

    def _recount(self) -> None:
        self.progress = Progress(self.plan, self._attempts.values())
        self._tries = Counter(
            (each.day, each.kind, each.sound) for each in self._attempts.values() if each.counts
        )

    def _count(self, day: date, rule: Callable[[Plan, str, str], bool]) -> int:
        return sum(
            self._tries[day.isoformat(), kind, sound]
            for kind, sound in product(Kind, self.plan.sounds)
            if rule(self.plan, kind, sound)
        )

    def note(self, attempt: Attempt) -> None:
        """Takes in a new attempt, or an old one that has been overruled."""
        is_new = attempt.id not in self._attempts
        self._attempts[attempt.id] = attempt
        if is_new:
            self.progress.add(attempt)
            self._tries[attempt.day, attempt.kind, attempt.sound] += attempt.counts
        else:
            self._recount()

    def dose(self, day: date) -> int:
        """The number of the day's tries that count towards the plan's daily dose."""
        return self._count(day, towards_dose)

    def share_of_day(self, day: date) -> float:
        """How much of the day's practice is done, from 0 to 1."""
        self.progress.begin_day(day.isoformat())
        return min(1.0, self._count(day, is_days_work) / self.plan.daily_dose)

    def drill(self, day: date) -> Drill:
        self.progress.begin_day(day.isoformat())
        return self._drill()

    def _drill(self) -> Drill:
        return Drill(self.syllabus, self.progress, self._rng)

    def due(self, day: date, session: str | None) -> list[Focus]:
        """What should come before more practice, the most pressing first. `session` is the one under way."""
        if self.plan.level == Level.LISTENING:
            return [Focus.LISTENING]
        progress, shaping = self.progress, bool(self.drill(day).to_shape())

        def days_since(name: str) -> float:
            mark = progress.last.get(name)
            return progress.days_since(mark.day if mark else None)

        lesson = progress.last.get(Focus.LESSON) or progress.last.get(SWEEP)
        lesson_due = (
            progress.days_since(lesson.day if lesson else None) != 0
            or progress.turn - (lesson.turn if lesson else 0) >= _TRIES_BETWEEN_LESSONS
        )
        has_sound = progress.ladder.has_sound or self.plan.level is not None
        has_mastered_listening = has_sound and progress.listening.stage == SUBTLEST
        due = {
            Focus.LESSON: shaping and lesson_due,
            Focus.PROBE: self._probe_is_due(session),
            Focus.GFTA: has_sound
            and progress.turn >= _GFTA_FROM
            and days_since(Focus.GFTA) >= _DAYS_BETWEEN_GFTAS,
            Focus.STORY: self.dose(day) >= _EXTRAS_FROM and days_since(Focus.STORY) >= 1,
            Focus.RETELLING: days_since(Focus.STORY) == 0 and days_since(Focus.RETELLING) >= 1,
            Focus.TALK: self.dose(day) >= _EXTRAS_FROM and days_since(Focus.TALK) >= _DAYS_BETWEEN_EXTRAS,
            Focus.LISTENING: self.dose(day) >= _EXTRAS_FROM
            and days_since(Kind.LISTENING) >= (_DAYS_BETWEEN_EXTRAS if has_mastered_listening else 1),
            Focus.OWN_SENTENCES: self.dose(day) >= _EXTRAS_FROM
            and days_since(Focus.OWN_SENTENCES) >= _DAYS_BETWEEN_EXTRAS,
        }
        return [focus for focus, is_due in due.items() if is_due and self.is_open(focus)]

    def _probe_is_due(self, session: str | None) -> bool:
        progress = self.progress
        if Kind.PROBE not in progress.last:
            return progress.turn >= _PROBE_FROM
        return len(progress.sessions_since_probe - {session}) >= self.plan.probe_every

    def is_open(self, focus: Focus) -> bool:
        """Whether a mission can be started. Games always can, and so can a taught sound's lessons."""
        match focus:
            case Focus.LESSON:
                return bool(teaching_of(self.plan.sound).guides)
            case Focus.LISTENING:
                return bool(self.syllabus.listening or self.syllabus.distorted)
            case Focus.PAIRS:
                return bool(teaching_of(self.plan.sound).pairs) or any(
                    word.twins for word in self.syllabus.listed
                )
            case Focus.PROBE:
                return self.plan.probe_every > 0 and bool(self.syllabus.probes(self.progress.practised))
            case Focus.GFTA:
                return bool(self.syllabus.gfta)
            case Focus.OWN_SENTENCES:
                return bool(self._ready_for_own_sentences())
            case Focus.STORY | Focus.RETELLING | Focus.TALK:
                return self._has_reached(Level(focus))
        return True

    def _has_reached(self, level: Level) -> bool:
        """A story level opens when the one before goes well, or at once if a goal names it or a later one.

        Only the scorer can find words in a retelling, so where an adult judges, talk follows stories.
        """
        is_named = any(
            goal.sound == self.plan.sound and goal.level and RUNG[goal.level] >= RUNG[level]
            for goal in self.plan.parts
        )
        if not (self._ready_for_own_sentences() or (is_named and self.progress.ladder.has_sound)):
            return False
        has_tales = bool(carry_over.tales_for(self.syllabus))
        possible = {
            Level.STORY: has_tales,
            Level.RETELLING: has_tales and not self.plan.needs_adult(self.plan.sound),
            Level.TALK: True,
        }
        before = [each for each in possible if possible[each] and RUNG[each] < RUNG[level]][-1:]
        return possible[level] and (is_named or self.progress.carry_over.passed.issuperset(before))

    def errand(self, day: date) -> str | None:
        """The line of this week's mission for real life, for a child who has the sound in sentences."""
        return carry_over.errand_of_the_week(day) if self._ready_for_own_sentences() else None

    def _ready_for_own_sentences(self) -> list[str]:
        rungs = self.progress.ladder.rungs
        levels = {
            c: self.plan.level or (rungs[c].level if c in rungs else None) for c in self.syllabus.contexts
        }
        return [context for context, level in levels.items() if level and RUNG[level] >= RUNG[Level.SENTENCE]]

    def mission(self, focus: Focus, day: date, *, game: str = "", length: int | None = None) -> Mission:
        """`game` names the mini-game for the log. The other missions go by their focus."""
        if focus == Focus.LESSON:
            script = sweep(self.syllabus, self.progress, self.drill(day).shaping)
            length = len(script) + TRIES_AFTER_THE_SWEEP if script else LESSON_TRIES
            return self._start(focus, day, game or focus, script, length)
        if focus == Focus.STORY:
            lines = carry_over.reading(self.syllabus, carry_over.next_tale(self.syllabus, self.progress))
            return self._start(focus, day, game or focus, lines, len(lines) + LINES_TRIED_AGAIN)
        fixed = self._script(focus)
        return self._start(focus, day, game or focus, fixed or [], length if fixed is None else len(fixed))

    def _script(self, focus: Focus) -> list[Ask] | None:
        match focus:
            case Focus.PROBE:
                return assessment.probe(self.syllabus, self.progress)
            case Focus.GFTA:
                return assessment.gfta(self.syllabus)
            case Focus.LISTENING:
                return listening_trials(
                    self.syllabus, self.progress.listening.stage, LISTENING_TRIALS, self._rng
                )
            case Focus.OWN_SENTENCES:
                words = {w: c for c in self._ready_for_own_sentences() for w in self.syllabus.words(c)}
                return [
                    replace(
                        self.syllabus.ask(word, Kind.PRACTICE, words[word]),
                        level=Level.OWN_SENTENCE,
                        model=False,
                        feedback=Feedback.RIGHT_WRONG,
                    )
                    for word in self._rng.sample(list(words), min(OWN_SENTENCES, len(words)))
                ]
        return None

    def words(self, texts: Sequence[str], day: date) -> Mission:
        """Just these words, once each, in order, whatever the plan's contexts. No turn needs a click."""
        sound = self.plan.sound
        stage = Feedback.RIGHT_WRONG if self.plan.feedback == Feedback.SELF_RATING else self.plan.feedback
        syllabus = Syllabus(self.profile, structs.replace(self.plan, contexts=()))
        known = {prompt.key: prompt for prompt in (*built_in(sound), *self._listed) if prompt.sound == sound}
        prompts = [known.get(" ".join(words_of(text))) or make_prompt(text, sound=sound) for text in texts]
        for prompt in prompts:
            if not syllabus.places(prompt):
                raise UserError(
                    f'"{prompt.text}" has no {sound} in this child\'s accent, so it cannot be judged.'
                )
        script = [
            replace(syllabus.ask(each, Kind.PRACTICE), feedback=stage or Feedback.CUES) for each in prompts
        ]
        return self._start(Focus.WORDS, day, Focus.WORDS, script, len(script))

    def _start(self, focus: Focus, day: date, game: str, script: list[Ask], length: int | None) -> Mission:
        opening = (_OPENINGS[focus],) if focus in _OPENINGS and script else ()
        self.progress.begin_day(day.isoformat())
        return Mission(focus, game, self._drill, self.note, script=script, length=length, opening=opening)
