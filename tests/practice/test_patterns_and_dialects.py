"""Goals across sounds, errors that differ by place, and a dialect's own forms."""

from datetime import date

import pytest

from roarbit.errors import UserError
from roarbit.practice import WORD_LEVELS, Coach, Goal, Level, Plan, Profile
from roarbit.practice.dialects import dialects, variants
from roarbit.practice.patterns import patterns
from roarbit.practice.selection.dose import plan_for, plan_for_mission
from roarbit.practice.selection.homework import exercises
from roarbit.practice.selection.syllabus import Syllabus
from roarbit.practice.short_form import OTHERWISE, RIGHT_SOUND, advice, questions, start_from
from roarbit.world.places import suggestions
from roarbit.world.state import World
from roarbit_scoring.phonetics.sounds import playable_sounds
from tests.support.practised import days_ago, review_of, sitting
from tests.support.simulate import simulate

FRONTING = Goal("k", level=Level.WORD, pattern="fronting", others=("g",))
STOPS_S = Goal("s", ("initial", "final"), instead="t")
REDUCES_S = Goal("s", ("blend",), instead="nothing")


@pytest.fixture
def mia(records):
    return records.children.add("Mia", 7)


def paired(syllabus):
    return [
        word for context in syllabus.contexts for word in syllabus.words(context) if syllabus.has_twin(word)
    ]


@pytest.mark.parametrize("name", patterns())
def test_every_pattern_has_minimal_pairs_for_its_own_error(name):
    sound, *others = patterns()[name].parts
    plan = Plan().with_goals([Goal(sound, pattern=name, others=tuple(others))])
    own = [
        word.text
        for part in plan.parts
        for word in paired(Syllabus(Profile(), plan_for(plan, part)))
        if word.twin_for(part.instead).heard == part.instead
    ]
    assert len(own) >= 6


@pytest.mark.parametrize(
    "slip", [{"pattern": "lisping"}, {"others": ("r",)}, {"others": ("k",)}, {"contexts": ("final",)}]
)
def test_a_pattern_that_makes_no_sense_is_refused(slip):
    with pytest.raises(UserError, match="no such pattern"):
        Goal(**{"sound": "k", "pattern": "fronting"} | slip)


def test_a_patterns_sounds_take_turns_and_count_toward_one_goal(records, mia):
    plan = Plan().with_goals([FRONTING])
    records.children.set_plan(mia, plan, now=days_ago(1))
    for sound, word in (("k", "key"), ("g", "go")):
        assert plan_for_mission(plan, mia.profile, records.log.attempts(mia), date.today()).sound == sound
        sitting(records, mia, 4, of=5, word=word, sound=sound)
    assert review_of(records, mia, sound="g").goals[0].practice.history[0].count.fraction == "8/10"


def test_twin_dock_is_the_first_game_for_a_pattern(records, mia):
    records.children.set_plan(mia, plan := Plan().with_goals([FRONTING]), now=days_ago(9))
    simulate(records, mia, days=1, chance=0.8, tries=20)
    coach, world = (
        Coach(mia.profile, plan, records.log.attempts(mia)),
        World({}, date.today(), lambda *_: None),
    )
    assert next(place for place in suggestions(world, coach, None) if place.is_game).id == "twin_dock"


def test_one_sound_has_each_places_own_error_and_pairs():
    plan = Plan().with_goals([STOPS_S, REDUCES_S]).with_sound("k").with_sound("s")
    for goal, pair in ((STOPS_S, "sea"), (REDUCES_S, "stop")):
        own = plan_for(plan, goal)
        words = paired(Syllabus(Profile(), own))
        assert (own.instead, pair in [each.text for each in words]) == (goal.instead, True)
        assert {word.twin_for(goal.instead).heard for word in words} == {goal.instead}


def test_words_avoid_the_childs_other_errors():
    def with_k(*goals):
        words = Syllabus(Profile(), Plan().with_goals(goals)).words("initial")
        return [each.text for each in words if {"K", "G"} & set(each.pronunciation.split())]

    assert {"sock", "sick", "sink"} < set(with_k(STOPS_S))
    assert with_k(STOPS_S, FRONTING) == ["six"]  # which makes up the fewest that a level needs


@pytest.mark.parametrize("sound", playable_sounds())
@pytest.mark.parametrize("profile", dialects().profiles)
@pytest.mark.slow
def test_no_form_of_a_dialect_is_drilled_while_the_plan_has_anything_else(profile, sound):
    child = Profile(7, dialect=dialects().profiles[profile])
    plan = Plan().with_goals([Goal(sound), Goal("f", ("initial",))])
    syllabus = Syllabus(child, plan_for_mission(plan, child, [], date.today()))
    prompts = syllabus.everything_practised()
    assert prompts
    for prompt in prompts:
        assert not any(
            variants(child.dialect, prompt.pronunciation, at.index) for at in syllabus.places(prompt)
        )


def test_african_american_english_keeps_th_at_the_start_only():
    child = Profile(dialect=dialects().profiles["African American English"])
    assert Syllabus(child, Plan("th")).contexts[0] == "initial"
    assert not {"medial", "final"} & set(Syllabus(child, Plan("th")).contexts)


def test_homework_follows_the_plan_and_the_slps_last_level_and_is_new_each_week():
    plan = Plan().with_goals([Goal("r", ("ar",), Level.PHRASE, id="r"), FRONTING])
    monday, friday, next_week = (
        exercises(Profile(), plan, [], (), {"r": Level.PHRASE}, date(2027, 1, day)) for day in (4, 8, 11)
    )
    assert monday == friday != next_week
    assert [each.sound for each in monday] == ["r", "k", "g"]
    assert all(each.level == Level.PHRASE and "ar" in each.contexts for each in monday[0].prompts)
    assert all(each.level in WORD_LEVELS for each in monday[1].prompts)


def test_the_short_form_starts_with_the_earliest_sound_that_is_always_wrong():
    def said(**wrong):
        return [wrong.get(each.word, RIGHT_SOUND) for each in questions()]

    assert start_from(said()) is None
    assert start_from(answers := said(key="t", sock=OTHERWISE, sun="th", rabbit="w", rocket="w")) == (
        "s",
        "th",
    )
    assert "speech-language pathologist" in " ".join(advice(answers, 7))
    for each in questions():
        assert Plan(each.sound, each.instead).instead
