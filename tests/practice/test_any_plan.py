"""Whatever plan, list and accent the pages allow, every open mission has something fit to ask."""

import random
from collections import Counter
from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from roarbit.errors import UserError
from roarbit.practice import Coach, Focus, Goal, Level, Plan, Profile, built_in, holds_gfta_word
from roarbit.practice.content.catalogue import probe_words
from roarbit.practice.content.prompts import CARRY_OVER_LEVELS
from roarbit.practice.plan import errors_of
from roarbit.practice.selection.card import card_for
from roarbit.practice.selection.dose import plan_for_mission
from roarbit.records import Child
from roarbit.turns.player import Player
from roarbit_scoring.phonetics.sounds import goal_labels, playable_sounds, taught_sounds
from tests.support.simulate import Speaker, simulate_in_memory
from tests.support.table import Memory, Table

NOW = datetime(2027, 3, 1, 9)
_TURNS = 10


def any_coach(rng):
    sound = rng.choice([*taught_sounds(), rng.choice(playable_sounds()), *["r"] * 6])

    def maybe(choices):
        return rng.choice(list(choices)) if rng.random() < 0.5 else None

    contexts = tuple(rng.sample(list(goal_labels(sound)), rng.choice((0, 1, 2))))
    goal = Goal(sound, contexts, maybe(each for each in Level if each != Level.LISTENING))
    refused = (*CARRY_OVER_LEVELS, *[Level.LISTENING] * (sound not in taught_sounds()))
    level = maybe(each for each in Level if each not in refused)
    plan = Plan(sound, maybe(errors_of(sound)), contexts=contexts, level=level, goals=(goal,))
    prompts = built_in(sound, levels=[rng.choice(list(Level))], pairs=rng.random() < 0.2)
    listed = rng.sample(prompts, min(len(prompts), rng.choice((0, 1, 4))))
    profile = Profile(rng.choice((None, 4, 9)), rng.random() < 0.5, rng.random() < 0.5)
    return Coach(profile, plan, (), listed=listed, rng=rng)


def seat_for(table, coach, focus):
    player = Player(Child("made-up", "Mia", "Mia", coach.profile), coach, None, {}, [])
    return table.seat(player, coach.mission(focus, table.now.date(), length=_TURNS))


def play(memory, plan, focus, profile, now=NOW):
    """One mission with every try good. Gives the coach."""
    rng, table = random.Random(0), Table(memory, now)
    plan = plan_for_mission(plan, profile, memory.attempts, now.date())
    coach = Coach(profile, plan, memory.attempts, rng=rng)
    seat = seat_for(table, coach, focus)
    while asks := seat.mission.offer():
        table.take_turn(seat, asks, Speaker(1, rng=rng).answer(asks[0], 0))
    return coach


@pytest.mark.parametrize("seed", range(30))
def test_every_open_mission_can_be_played(seed):
    rng = random.Random(seed)
    coach, speaker, table = any_coach(rng), Speaker(rng.choice((0, 0.5, 1)), rng=rng), Table(Memory(), NOW)
    is_taught = coach.plan.sound in taught_sounds()
    assert all(map(coach.is_open, coach.due(NOW.date(), None)))
    for focus in [each for each in Focus if each != Focus.WORDS] * 2:
        if not coach.is_open(focus):
            continue
        seat = seat_for(table, coach, focus)
        assert seat.mission.offer(), focus
        while seat.mission.done < _TURNS and (asks := seat.mission.offer(3)):
            table.take_turn(seat, asks, speaker.answer(rng.choice(asks), 0))
            for ask in asks:
                assert ask.taught or ask.choices
                spoils_a_retest = is_taught and holds_gfta_word(ask.prompt)
                assert not (coach.profile.gfta_retest and spoils_a_retest), ask.prompt.text
        assert card_for(coach, NOW.date()).how_to_help


@pytest.mark.parametrize(("context", "level"), [("ar", None), ("stressed_er", None), ("blend", Level.SOUND)])
def test_a_goal_whose_contexts_are_never_asked_does_not_take_every_mission(context, level):
    plan, memory = Plan(level=level, goals=(Goal("r", (context,)), Goal("r"), Goal("k"))), Memory()
    for _ in range(6):
        play(memory, plan, Focus.PRACTICE, Profile(7, rhotic=False))
    assert Counter(each.sound for each in memory.attempts) == {"r": 40, "k": 20}


def test_a_plan_for_listening_alone_comes_to_each_sound_and_ends_the_day():
    plan, memory = Plan(level=Level.LISTENING, daily_dose=16, goals=(Goal("r"), Goal("k"))), Memory()
    shares = [play(memory, plan, Focus.LISTENING, Profile(7)).share_of_day(NOW.date()) for _ in range(2)]
    assert (Counter(each.sound for each in memory.attempts), shares) == ({"r": 8, "k": 8}, [0.5, 1])


def test_listening_has_trials_when_only_the_slps_list_has_a_pair_for_the_childs_error():
    for sound in taught_sounds():
        for error in errors_of(sound):
            [word, *_] = built_in(sound, pairs=True)
            listed = [replace(word, twins=(replace(word.twins[0], heard=error),))]
            for profile in (Profile(4, True, False), Profile(9)):
                coach = Coach(profile, Plan(sound, error), (), listed=listed)
                assert coach.mission(Focus.LISTENING, NOW.date()).offer(), (sound, error)


def test_a_day_with_the_clock_a_year_ahead_puts_nothing_off():
    plan, memory, profile = Plan(level=Level.WORD), Memory(), Profile(7)
    for focus in (Focus.LISTENING, Focus.GFTA, Focus.PRACTICE):
        play(memory, plan, focus, profile, NOW + timedelta(365))
    for _ in range(3):
        coach = play(memory, plan, Focus.PRACTICE, profile)
    assert {Focus.LISTENING, Focus.GFTA} <= set(coach.due(NOW.date(), None))


def test_the_best_try_is_played_only_after_a_block_with_some_gain():
    stops = [
        sum(turn.reply.ends_block for _, turn in simulate_in_memory(p, close=0, days=2)[1]) for p in (0, 0.3)
    ]
    assert stops[0] == 0 and 4 <= stops[1] <= 25


def test_without_the_r_in_car_a_goal_for_er_is_not_one_word_all_day():
    coach = Coach(Profile(7, rhotic=False), Plan(contexts=("stressed_er", "ar")), ())
    assert coach.syllabus.contexts == ("onset_front", "onset_back", "blend")


def test_a_sound_with_no_pairs_is_never_held_at_listening():
    with pytest.raises(UserError, match="no listening trials for v"):
        Plan("v", level=Level.LISTENING)
    assert Plan(level=Level.LISTENING).with_sound("v").level is None


@pytest.mark.parametrize("sound", playable_sounds())
def test_every_sound_has_something_to_ask_before_a_retest(sound):
    coach = Coach(Profile(7, gfta_retest=True), Plan(sound), ())
    assert coach.mission(Focus.PRACTICE, NOW.date()).offer()[0].prompt.sound == sound


def test_practice_for_one_goal_leaves_another_sounds_probe_words_alone():
    def practised(*goals):
        words = Coach(Profile(7), Plan("r", goals=goals), ()).syllabus.everything_practised()
        return {word for prompt in words for word in prompt.text.casefold().split()}

    assert "frog" in {word.text for word in probe_words("g")} & practised(Goal("r"))
    assert not {word.text for word in probe_words("g")} & practised(Goal("r"), Goal("g"))
