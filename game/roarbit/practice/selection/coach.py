"""The rules' front door: which missions are open to a child, and starting one."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from msgspec import structs

from roarbit.errors import UserError
from roarbit.practice.content.catalogue import built_in
from roarbit.practice.content.prompts import Level, Prompt
from roarbit.practice.content.wording import make_prompt
from roarbit.practice.plan import Feedback, Plan
from roarbit.practice.profile import Profile
from roarbit.practice.progress.attempts import Kind
from roarbit.practice.progress.history import Try
from roarbit.practice.progress.ladder import BLOCK, SENTENCES_TO_PASS, WORDS_TO_PASS, Progress, progress_of
from roarbit.practice.selection.asks import Ask
from roarbit.practice.selection.lessons import Lessons
from roarbit.practice.selection.mission import Focus, Mission
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.lexicon import words_of
from roarbit_scoring.results import Verdict

# After this much practice the ladder knows more than a first flight would.
TRIES_THAT_REPLACE_THE_FLIGHT = 100
# A child whose weakest context is at listening gets one listening mission in this many tries, at least.
TRIES_BETWEEN_LISTENING = 40

_OPENINGS = {
    Focus.FIRST_FLIGHT: "teach.first_flight",
    Focus.PROBE: "teach.probe",
    Focus.LISTENING: "teach.listen",
}


class Coach:
    """Holds one child's history, and adds to it the tries of the missions that it starts."""

    def __init__(
        self,
        profile: Profile,
        plan: Plan,
        tries: Iterable[Try],
        *,
        listed: Sequence[Prompt] = (),
        session: str = "",
        rng: random.Random | None = None,
    ) -> None:
        self.profile = profile
        self.plan = plan
        self._tries = sorted(tries)
        self._listed = listed
        self._session = session
        self._rng = rng or random.Random()
        self._progress: dict[str, Progress] = {}
        self._syllabuses: dict[str, Syllabus] = {}

    def progress(self, sound: str | None = None) -> Progress:
        sound = sound or self.plan.sound
        if sound not in self._progress:
            self._progress[sound] = progress_of(self._tries, self.profile, sound)
        return self._progress[sound]

    @property
    def resting(self) -> bool:
        """Whether the game has turned to listening, so that an adult should be shown `REST_NOTE`."""
        return self.plan.rest_when_stuck and self.progress().resting

    def done_today(self, now: datetime) -> int:
        """Judged tries and listening trials, to set against the plan's daily dose."""
        day = now.date().isoformat()
        return sum(Verdict(each.verdict).judged for each in self._tries if each.day == day)

    def choices(self, now: datetime, sound: str | None = None) -> tuple[Focus, ...]:
        """The missions that are open, the recommended one first. Listening always is."""
        syllabus = self._syllabus(sound)
        lessons = self._lessons(syllabus, now, random.Random(0))
        due = [focus for focus in (Focus.FIRST_FLIGHT, Focus.PROBE) if self._is_due(focus, syllabus)]
        speaking = [Focus.LADDER, Focus.PAIRS, Focus.GFTA]
        if not syllabus.listed and syllabus.plan.level in (None, Level.SOUND):
            speaking.append(Focus.HOLD)
        practice = (
            [Focus.LISTENING, *speaking] if self._listens_first(syllabus) else [*speaking, Focus.LISTENING]
        )
        return tuple(focus for focus in (*due, *practice) if next(_asks(focus, lessons, syllabus), None))

    def mission(
        self, focus: Focus, now: datetime, *, sound: str | None = None, length: int = BLOCK
    ) -> Mission:
        """A focus that is not open gives the recommended practice instead; `Mission.focus` says which."""
        syllabus = self._syllabus(sound)
        choices = self.choices(now, sound)
        if focus not in choices:
            focus = next(each for each in choices if each not in (Focus.FIRST_FLIGHT, Focus.PROBE))
        lessons = self._lessons(syllabus, now, self._rng)
        if focus == Focus.PROBE:
            length = len(lessons.probe())
        elif focus == Focus.FIRST_FLIGHT:
            length = WORDS_TO_PASS * len(syllabus.contexts) + SENTENCES_TO_PASS
        return self._start(Focus(focus), _asks(focus, lessons, syllabus), length, lessons, now)

    def words(self, texts: Sequence[str], now: datetime, sound: str | None = None) -> Mission:
        """Just these words, once each, in order, whatever the plan's contexts. No turn needs a click."""
        sound = sound or self.plan.sound
        stage = Feedback.RIGHT_WRONG if self.plan.feedback == Feedback.SELF_RATING else self.plan.feedback
        syllabus = Syllabus(
            self.profile, structs.replace(self.plan, contexts=(), feedback=stage or Feedback.CUES), (), sound
        )
        known = {prompt.key: prompt for prompt in (*built_in(sound), *self._listed) if prompt.sound == sound}
        prompts = [known.get(" ".join(words_of(text))) or make_prompt(text, sound=sound) for text in texts]
        for prompt in prompts:
            if not syllabus.places(prompt):
                raise UserError(
                    f'"{prompt.text}" has no {sound} in this child\'s accent, so it cannot be judged.'
                )
        lessons = self._lessons(syllabus, now, self._rng)
        return self._start(Focus.WORDS, map(lessons.ask, prompts), len(prompts), lessons, now)

    def _start(
        self, focus: Focus, asks: Iterator[Ask], length: int, lessons: Lessons, now: datetime
    ) -> Mission:
        return Mission(
            focus,
            _with_opening(focus, asks),
            length=length,
            plan=self.plan,
            notebook=_Notebook(self._tries, self._progress, self._session, now),
            may_repeat=lessons.may_repeat,
        )

    def _syllabus(self, sound: str | None) -> Syllabus:
        sound = sound or self.plan.sound
        if sound not in self._syllabuses:
            self._syllabuses[sound] = Syllabus(self.profile, self.plan, self._listed, sound)
        return self._syllabuses[sound]

    def _lessons(self, syllabus: Syllabus, now: datetime, rng: random.Random) -> Lessons:
        return Lessons(syllabus, partial(self.progress, syllabus.sound), now.date().isoformat(), rng)

    def _is_due(self, focus: Focus, syllabus: Syllabus) -> bool:
        state = self.progress(syllabus.sound)
        last = state.last_of_kind.get(Kind.PROBE if focus == Focus.PROBE else Kind.PLACEMENT)
        if last and last[1] == self._session:
            return False
        if focus == Focus.FIRST_FLIGHT:
            return not syllabus.is_led and state.practice_tries < TRIES_THAT_REPLACE_THE_FLIGHT
        since = len(state.sessions_since_probe - {self._session})
        return self.plan.probe_every > 0 and (not last or since >= self.plan.probe_every)

    def _listens_first(self, syllabus: Syllabus) -> bool:
        """Listening takes turns with speaking, so that a poor listener is never kept from speaking."""
        state = self.progress(syllabus.sound)
        listened, spoke = (
            state.last_of_kind.get(kind, (0, ""))[0] for kind in (Kind.LISTENING, Kind.PRACTICE)
        )
        at_listening = [state.levels.get(context) == Level.LISTENING for context in syllabus.contexts]
        if syllabus.is_led or not state.placed or not any(at_listening):
            return False
        return listened <= spoke if all(at_listening) else spoke - listened >= TRIES_BETWEEN_LISTENING


def _asks(focus: Focus, lessons: Lessons, syllabus: Syllabus) -> Iterator[Ask]:
    match focus:
        case Focus.FIRST_FLIGHT:
            return lessons.first_flight()
        case Focus.PROBE:
            return iter(lessons.probe())
        case Focus.PAIRS:
            return lessons.drill(syllabus.pairs)
        case Focus.GFTA:
            return lessons.drill(syllabus.gfta)
        case Focus.HOLD:
            return lessons.hold()
        case Focus.LISTENING:
            return lessons.listening()
    return lessons.ladder()


def _with_opening(focus: Focus, asks: Iterator[Ask]) -> Iterator[Ask]:
    """Puts the mission's instruction before its first prompt."""
    for first in asks:
        line = "teach.few" if first.cue else _OPENINGS.get(focus, "teach.say")
        if focus == Focus.HOLD and not first.cue and first.prompt.sound == "r":
            line = "teach.hold"
        yield replace(first, lines=(line, *first.lines))
        yield from asks


class _Notebook:
    def __init__(self, tries: list[Try], states: dict[str, Progress], session: str, now: datetime) -> None:
        self._tries = tries
        self._states = states
        self._session = session
        self._now = now

    def note(self, ask: Ask, verdict: Verdict) -> int:
        # The log will hold the true time. Here only the order matters, even if the clock has jumped back.
        at = max(self._now.timestamp(), self._tries[-1].at + 0.001 if self._tries else 0.0)
        self._tries.append(ask.as_try(verdict, at, self._now.date().isoformat(), self._session))
        for state in self._states.values():
            state.add(self._tries[-1])
        return len(self._tries)

    def strike_last(self) -> None:
        self._tries.pop()
        self._states.clear()
