from collections import Counter
from datetime import date, datetime, timedelta
from random import Random

import pytest

from roarbit.practice import WORD_LEVELS, Attempt, Coach, Focus, Goal, Level, Plan, Profile, built_in
from roarbit.practice.content.catalogue import holds_gfta_word
from roarbit.practice.selection import carry_over
from roarbit_scoring.phonetics.sounds import taught_sounds, teaching_of
from roarbit_scoring.results import Result, Verdict

START = datetime(2027, 3, 1, 9)
STEPS = (Focus.STORY, Focus.RETELLING, Focus.TALK)


class Child:
    def __init__(self, plan=None, profile=None, chance=1.0):
        self.coach = Coach(profile or Profile(9), plan or Plan(), (), rng=Random(0))
        self.now, self.asked, self._chance, self._rng = START, [], chance, Random(1)

    def attempt(self, ask, good=None):
        good = self._rng.random() < self._chance if good is None else good
        self.now += timedelta(seconds=7)
        self.asked.append(ask)
        return Attempt.of(ask, Result("", Verdict.GOOD if good else Verdict.NOT_YET, 50), self.now)

    def play(self, focus, length=None):
        mission = self.coach.mission(focus, self.now.date(), length=length)
        while asks := mission.offer():
            mission.answer(asks[0], self.attempt(asks[0]))

    def days(self, count):
        for _ in range(count):
            self.play(Focus.PRACTICE, 100)
            self.now += timedelta(1)

    @property
    def open(self):
        return [focus for focus in STEPS if self.coach.is_open(focus)]


def test_the_ladder_leads_to_stories_then_retelling_and_then_talk():
    child = Child()
    child.play(Focus.PRACTICE, 30)
    assert child.open == []
    child.days(10)
    assert child.open == [Focus.STORY]
    child.play(Focus.STORY)
    child.play(Focus.STORY)
    assert child.open == [Focus.STORY, Focus.RETELLING]
    assert Focus.RETELLING in child.coach.due(child.now.date(), None)
    coach, levels = (
        child.coach,
        {name: rung.level for name, rung in child.coach.progress.ladder.rungs.items()},
    )
    asks = carry_over.to_listen_for(coach.syllabus, carry_over.latest_tale(coach.syllabus, coach.progress))
    for good in (False, True):
        assert Focus.TALK not in child.open
        for ask in asks * 4:
            coach.note(child.attempt(ask, good))
    assert child.open == list(STEPS)
    assert {name: rung.level for name, rung in coach.progress.ladder.rungs.items()} == levels


def test_a_goal_for_talk_opens_every_step_once_the_child_has_the_sound():
    child = Child(Plan(goals=(Goal("r", level=Level.TALK),)))
    assert child.open == []
    child.play(Focus.PRACTICE, 12)
    assert child.open == list(STEPS)


def test_where_an_adult_judges_there_is_no_retelling():
    child = Child(Plan("th", level=Level.SENTENCE))
    child.play(Focus.STORY)
    child.play(Focus.STORY)
    assert child.open == [Focus.STORY, Focus.TALK]


def test_no_story_comes_again_before_the_others_or_holds_a_retests_word():
    child = Child(Plan(level=Level.SENTENCE), Profile(6, gfta_retest=True))
    tales = carry_over.tales_for(child.coach.syllabus)
    for _ in tales:
        child.play(Focus.STORY)
    read = [ask.prompt for ask in child.asked if not ask.retry]
    assert len(tales) >= 5
    assert len(read) == len(set(read))
    assert not any(map(holds_gfta_word, read))


def test_a_line_outside_the_plans_contexts_is_heard_and_not_asked():
    syllabus = Coach(Profile(9), Plan(contexts=("blend",)), ()).syllabus
    tale = next(each for each in carry_over.tales_for(syllabus) if not syllabus.places(each.lines[0]))
    first = carry_over.reading(syllabus, tale)[0]
    assert (*first.lead_in, first.prompt) == tale.lines[: len(first.lead_in) + 1]
    assert first.lead_in


@pytest.mark.parametrize("age", [6, 10])
@pytest.mark.slow
def test_in_a_month_of_sentences_none_is_asked_over_15_times(age):
    child = Child(Plan(level=Level.SENTENCE), Profile(age), chance=0.85)
    child.days(30)
    counts = Counter(ask.prompt.text for ask in child.asked if ask.level == Level.SENTENCE and not ask.retry)
    assert max(counts.values()) <= 15
    not_for_them = teaching_of("r").younger_sentences if age > 7 else teaching_of("r").older_sentences
    assert not counts.keys() & set(not_for_them)


@pytest.mark.parametrize("sound", ["r", "k", "th"])
@pytest.mark.slow
def test_no_word_is_over_2_percent_of_three_weeks(sound):
    child = Child(Plan(sound), Profile(6), chance=0.7)
    child.days(21)
    counts = Counter(ask.prompt.text for ask in child.asked if ask.level in WORD_LEVELS)
    assert max(counts.values()) <= 0.02 * len(child.asked)


def test_practice_varies_only_once_it_goes_well():
    varied = {}
    for chance in (0.5, 0.95):
        child = Child(Plan(level=Level.WORD), chance=chance)
        child.days(3)
        varied[chance] = [line for ask in child.asked for line in ask.lines_after if line.startswith("vary.")]
    assert len(varied[0.5]) < 5 < 15 < len(varied[0.95])
    assert len(set(varied[0.95])) == 4


def test_the_mission_for_real_life_lasts_a_week():
    missions = [carry_over.errand_of_the_week(date(2027, 3, day)) for day in range(1, 9)]
    assert len(set(missions[:7])) == 1 < len(set(missions))


@pytest.mark.parametrize("sound", taught_sounds())
def test_every_sound_has_stories_for_both_ages(sound):
    counts = [len(carry_over.tales_for(Coach(Profile(age), Plan(sound), ()).syllabus)) for age in (6, 9)]
    assert 3 <= counts[0] < counts[1]


def test_vocalic_r_words_are_found_by_their_place_in_the_word():
    def words(context, position):
        return {
            each.text for each in built_in("r", contexts=[context], positions=[position], levels=WORD_LEVELS)
        }

    assert (
        "arm" in words("ar", "initial"),
        "barn" in words("ar", "medial"),
        "car" in words("ar", "final"),
    ) == (True,) * 3
    assert (
        "car" not in words("ar", "medial")
        and "girl" in words("rl", "final")
        and "early" in words("rl", "initial")
    )
    for context in ("ar", "or", "air", "ear", "ire", "stressed_er"):
        assert all(words(context, position) for position in ("initial", "medial", "final")), context
