"""A goal and its figures, in sentences for a parent."""

from collections.abc import Sequence

from roarbit.clinic.review.counts import Count
from roarbit.clinic.review.courses import Course
from roarbit.clinic.review.days import long_day, span
from roarbit.clinic.review.goals import GoalStep
from roarbit.clinic.review.sessions import usual_level
from roarbit.clinic.review.wording import HELP_GIVEN
from roarbit.phrasing import count_of, listed
from roarbit.practice import Goal, Kind, Level, Support
from roarbit.practice.patterns import patterns
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.practice.progress.counting import is_spoken
from roarbit.records import Tally
from roarbit.records.tables.clinical import EntrySource
from roarbit.records.tables.tallies import DayTally
from roarbit_scoring.phonetics.sounds import goal_labels

_HELP = {Support.CUED: "", Support.IMITATED: " after hearing it", Support.INDEPENDENT: " with no help"}


def _correct(count: Count) -> str:
    return f"{count.percent}% correct ({count.good:,} of {count.n:,})"


def _where(level: Level | None) -> str:
    return (
        "by itself"
        if level == Level.SOUND
        else f"in {(level or Level.SYLLABLE).label}".replace("the child's", "their")
    )


def _what(goal: Goal) -> str:
    if goal.pattern:
        return patterns()[goal.pattern].plain.format(listed([f'"{each}"' for each in goal.sounds]))
    contexts = listed([goal_labels(goal.sound)[each] for each in goal.contexts])
    return f'the "{goal.sound}" sound' + f" ({contexts})" * bool(contexts)


def _judged(steps: Sequence[GoalStep]) -> str:
    count = Count.total(step.count for step in steps)
    who = "the SLP" if count.by_slp == count.n else "an adult" if count.by_grown_up == count.n else "the game"
    return f"{_correct(count)}, as judged by {who}, {span(steps[0].first, steps[-1].last)}"


def practice_sentence(name: str, tallies: Sequence[DayTally]) -> str:
    spoken = [each for each in tallies if each.judged and is_spoken(each.strand)]
    days = count_of(len({each.day for each in spoken}), "day")
    times = count_of(sum(each.judged for each in spoken), "time")
    return f"In this period {name} spoke {times} in the Roarbit game, on {days}." if spoken else ""


class GoalReport:
    def __init__(self, name: str, course: Course, lately: Sequence[Tally], comment: str) -> None:
        """`lately` are the tallies of the child's latest sessions."""
        self.course, self.comment, self._name = course, comment, name
        self._lately = [each for each in lately if each.judged and each.sound in course.goal.sounds]

    @property
    def aim(self) -> str:
        goal = self.course.goal
        by = f", by {long_day(goal.due)}" if goal.due else ""
        where = _where(goal.level) if goal.level else "in speech"
        learning = f"{self._name} is learning to say {_what(goal)} {where}{_HELP[goal.support]}."
        return f"{learning} The goal is {goal}{by}."

    @property
    def baseline(self) -> str:
        course = self.course
        if course.goal.baseline is not None:
            return f"{course.goal.baseline}% correct, as judged by the SLP."
        if course.baseline:
            return f"{_judged([course.baseline])}."
        if (began := course.beginning) and began.level:
            return f"Began {_where(began.level)}, at {_correct(began.count)}, on {long_day(began.day)}."
        return f"Was still finding the sound on {long_day(began.day)}." if began else "Not measured."

    @property
    def now(self) -> str:
        course = self.course
        own, at_home = course.own.history[-1:], course.at_home[-course.goal.sessions :]
        told = [f"{_judged(own)}."] if own else []
        told += [f"In practice: {_judged(at_home)}."] if at_home else []
        return " ".join(told) or self._on_the_way

    @property
    def _on_the_way(self) -> str:
        goal = self.course.goal
        by_slp = (each for each in self.course.entries if each.source is not EntrySource.HOMEWORK)
        for entry in [each for each in by_slp if each.trials >= LEAST_GOAL_TRIES][-1:]:
            done = f"{_correct(Count(entry.good, entry.trials))} {_where(entry.work.level)}"
            return f"Working up to it: {done}, {HELP_GIVEN[entry.work.support]}, on {long_day(entry.day)}."
        near = [each for each in self._lately if goal.covers(each.sound, each.narrow_context)]
        if level := usual_level(near):
            count = Count.of_tallies(
                each for each in near if (each.strand, each.level) == (Kind.PRACTICE, level)
            )
            return f"Working up to it: lately {_correct(count)} {_where(level)}, in the game."
        is_shaping = any(each.strand == Kind.SHAPING for each in self._lately)
        return "Still learning how to make the sound." if is_shaping else "Not measured yet."

    @property
    def outcome(self) -> str:
        course = self.course
        if not course.met_on:
            return f"Ended {long_day(course.ended_on)}" if course.ended_on else "Not met yet"
        by = " by the game's scores" * (course.deciding is course.practice)
        return f"Met {long_day(course.met_on)}{by}" + ", and needs more practice to keep" * course.has_slipped
