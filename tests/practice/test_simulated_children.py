"""Made-up children, who always take the suggested mission."""

from collections import Counter
from datetime import date
from itertools import groupby, pairwise

import pytest

from roarbit.practice import (
    Coach,
    Effort,
    Feedback,
    Focus,
    Kind,
    Level,
    Plan,
    Profile,
    gfta_words,
    holds_gfta_word,
    make_prompt,
    syllables_in,
)
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.content.speech import line_variants
from roarbit.practice.plan import Goal, Support
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.sounds import find_places
from tests.support.simulate import simulate_in_memory

pytestmark = pytest.mark.slow

SEEDS = range(3)
ONSETS = ("onset_front", "onset_back", "blend")


def play(chance, **options):
    coach, turns = simulate_in_memory(chance, **options)
    praise = set(line_variants("teach.good"))
    for _, turn in turns:
        assert turn.reply.effort is not None
        if turn.reply.praise or praise & set(turn.reply.lines):
            assert turn.attempt.verdict == "good"
            assert not turn.ask.choices
    return coach, turns


def spoken(turns, days=None):
    return [turn for day, turn in turns if turn.ask.kind != Kind.LISTENING and (days is None or day in days)]


def everyday(turns, days=None):
    return [turn for turn in spoken(turns, days) if turn.seat.mission.focus in (Focus.PRACTICE, Focus.PAIRS)]


def share(turns, holds):
    return sum(map(holds, turns)) / len(turns)


def levels(coach):
    return {context: rung.level or Level.SOUND for context, rung in coach.progress.ladder.rungs.items()}


def at_words_or_above(turn):
    return turn.ask.kind != Kind.SHAPING and RUNG[turn.ask.level] >= RUNG[Level.WORD]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_child_who_is_never_right_is_taught_every_day(seed):
    coach, turns = play(0, seed=seed, profile=Profile(6))
    for day in range(1, 40):
        today = spoken(turns, [day])
        assert len(today) >= 100
        assert share(today, lambda turn: turn.ask.kind == Kind.SHAPING) >= 0.85
    assert share([turn for _, turn in turns], lambda turn: turn.ask.kind == Kind.LISTENING) < 0.1
    assert len({turn.ask.guide for turn in spoken(turns)} - {""}) >= 14
    assert 0.05 < share(spoken(turns), lambda turn: turn.reply.effort == Effort.NEARER) < 0.4
    assert not coach.progress.ladder.has_sound


def test_the_first_minutes_are_a_sweep_a_lesson_and_play_with_no_more_test_words():
    _, turns = play(0, days=1)
    kinds = [turn.ask.kind for turn in spoken(turns)]
    assert kinds[:24] == [Kind.SHAPING, Kind.PLACEMENT] * 5 + [Kind.SHAPING] * 14
    assert Counter(kinds)[Kind.PLACEMENT] == 5


@pytest.mark.parametrize("chance", [0, 0.5, 1])
def test_placement_asks_easy_words_and_never_two_in_a_row(chance):
    _, turns = play(chance, days=6)
    placing = [turn.ask.kind == Kind.PLACEMENT and at_words_or_above(turn) for turn in spoken(turns)]
    assert max(len(list(run)) for is_placing, run in groupby(placing) if is_placing) == 1
    words = [turn.ask.prompt for turn, is_placing in zip(spoken(turns), placing, strict=True) if is_placing]
    assert max(syllables_in(word.pronunciation) for word in words) <= 2


@pytest.mark.parametrize("sound", ["r", "s"])
def test_tip_up_and_the_other_shape_are_not_taught_on_the_same_day(sound):
    _, turns = play(0, days=5, plan=Plan(sound))
    tips = [
        frozenset(turn.ask.cue.aim.tip for turn in spoken(turns, [day]) if turn.ask.cue)
        for day in range(1, 5)
    ]
    assert (set(map(len, tips)), len(set(tips))) == ({1}, 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_child_at_60_percent_on_vocalic_r_practises_vocalic_words(seed):
    _, turns = play(lambda ask, _: 0.95 if ask.context in ONSETS else 0.6, seed=seed, profile=Profile(9))
    tries = spoken(turns)
    assert share(tries, lambda turn: turn.ask.context not in ONSETS and at_words_or_above(turn)) >= 0.6
    assert share(tries, lambda turn: turn.ask.level == Level.SOUND) <= 0.02
    assert 0.6 <= share(tries, lambda turn: turn.attempt.verdict == "good") <= 0.8


@pytest.mark.parametrize("seed", SEEDS)
def test_a_child_whom_the_judge_passes_85_times_in_100_reaches_phrases_everywhere(seed):
    coach, turns = play(0.85, seed=seed, days=20)
    assert min(map(RUNG.get, levels(coach).values())) >= RUNG[Level.PHRASE]
    assert {Level.LONG_SENTENCE, Level.OWN_SENTENCE} <= {turn.ask.level for turn in spoken(turns)}
    assert {turn.attempt.judge for turn in spoken(turns) if turn.ask.level == Level.OWN_SENTENCE} == {
        "grown_up"
    }


def test_a_child_is_held_where_they_succeed_60_to_80_percent_of_the_time():
    by_level = {
        Level.SYLLABLE: 0.95,
        Level.WORD: 0.9,
        Level.LONGER_WORD: 0.75,
        Level.COMPETING: 0.6,
        Level.PHRASE: 0.4,
    }
    _, turns = play(lambda ask, _: by_level.get(ask.level, 0.9 if ask.level == Level.SOUND else 0.2))
    tries = [turn for turn in spoken(turns, range(10, 40)) if turn.ask.kind == Kind.PRACTICE]
    assert 0.6 <= share(tries, lambda turn: turn.attempt.verdict == "good") <= 0.8


@pytest.mark.parametrize(("seed", "guide"), [(0, "from_l"), (1, "sides"), (2, "from_sh")])
def test_the_one_guide_that_helps_is_found_and_kept(seed, guide):
    coach, turns = play(0, close=lambda ask, _: 0.9 if guide in ask.helps else 0.1, seed=seed)
    for day in range(4, 40):
        assert Counter(turn.ask.guide for turn in spoken(turns, [day])).most_common(1)[0][0] == guide
    assert share(spoken(turns, range(4, 40)), lambda turn: turn.ask.guide == guide) >= 0.7
    assert coach.progress.guides.best().name == guide


@pytest.mark.parametrize("seed", SEEDS)
def test_a_change_either_way_is_followed_within_two_days(seed):
    _, turns = play(lambda _, day: 0.9 if 10 <= day < 25 else 0.2, seed=seed)
    assert share(spoken(turns, range(2, 10)), at_words_or_above) < 0.2
    assert share(spoken(turns, [11, 12]), at_words_or_above) > 0.5
    assert share(spoken(turns, [24]), at_words_or_above) > 0.8
    assert share(spoken(turns, [26, 27]), lambda turn: turn.ask.kind == Kind.SHAPING) > 0.7


def test_a_child_with_good_onsets_climbs_in_them_and_is_led_from_them_to_er():
    coach, turns = play(lambda ask, _: 0.95 if ask.context in ONSETS else 0.03, days=20)
    assert all(
        (RUNG[level] >= RUNG[Level.PHRASE]) == (context in ONSETS) for context, level in levels(coach).items()
    )
    assert (
        Counter(turn.ask.guide for turn in spoken(turns) if turn.ask.kind == Kind.SHAPING).most_common(1)[0][
            0
        ]
        == "bridge"
    )


def test_practice_is_in_a_few_contexts_a_day_and_all_get_their_turn():
    _, turns = play(0.7, days=20)
    chief = set()
    for day in range(2, 20):
        counts = Counter(
            turn.ask.context for turn in spoken(turns, [day]) if turn.seat.mission.focus == Focus.PRACTICE
        )
        assert sum(count for _, count in counts.most_common(3)) >= 0.65 * counts.total()
        chief |= {context for context, _ in counts.most_common(3)}
    assert len(chief) == 11


def test_two_misses_step_down_inside_the_word_and_back_up():
    car = make_prompt("car", sound="r")
    _, turns = play(0, days=1, plan=Plan(level=Level.WORD, probe_every=0), listed=[car], tries=5)
    assert [turn.ask.prompt.text for turn in spoken(turns)] == ["car", "car", "are", "car", "car"]


def test_known_words_are_named_and_old_ones_come_back():
    _, turns = play(0.8, days=15, profile=Profile(5))
    tries = [turn for turn in spoken(turns) if turn.ask.kind != Kind.PROBE]
    good = Counter()
    for turn in tries:
        assert turn.ask.model or turn.ask.retry or turn.ask.needs_adult or good[turn.ask.prompt.text] >= 2
        good[turn.ask.prompt.text] += turn.attempt.verdict == "good"
    assert share(tries, lambda turn: not turn.ask.model) > 0.05
    days = {}
    for day, turn in turns:
        days.setdefault(turn.ask.prompt.text, set()).add(day)
    assert sum(max(each) - min(each) >= 5 for each in days.values()) > 60


def test_only_a_child_who_can_read_is_given_sentences_with_no_model():
    def read(age):
        _, turns = play(0.9, days=15, profile=Profile(age))
        return [turn for turn in spoken(turns) if turn.ask.level == Level.SENTENCE and not turn.ask.model]

    assert (len(read(9)) > 50, read(6)) == (True, [])


def test_a_small_child_is_spared_words_that_only_a_reader_would_know():
    def words(age):
        return {each.text for each in Syllabus(Profile(age), Plan()).everything_practised()}

    assert {"prior", "pyre"} <= words(9) - words(5)


def test_the_gfta_words_are_a_mission_of_their_own_every_three_weeks():
    _, turns = play(0.8)
    days = sorted({day for day, turn in turns if turn.ask.game == "gfta"})
    assert days[0] == 0
    assert {later - earlier for earlier, later in pairwise(days)} == {21}
    assert share(everyday(turns), lambda turn: turn.ask.prompt in gfta_words("r")) < 0.12
    assert len({turn.ask.prompt.text for turn in everyday(turns)}) > 350


def test_probes_come_at_the_start_and_then_every_few_sessions_on_words_never_practised():
    _, turns = play(0.9, days=15)
    probes = [(day, turn) for day, turn in turns if turn.ask.kind == Kind.PROBE]
    assert sorted({day for day, _ in probes}) == [0, 5, 10]
    assert all(not turn.ask.written and turn.reply.verdict is None for _, turn in probes)
    practised = {
        word for _, turn in turns if turn.ask.kind != Kind.PROBE for word in turn.ask.prompt.key.split()
    }
    assert not practised & {turn.ask.prompt.key for _, turn in probes}


def test_before_a_retest_the_gfta_words_are_never_asked():
    _, turns = play(0.95, profile=Profile(7, gfta_retest=True))
    assert {turn.ask.kind for _, turn in turns if holds_gfta_word(turn.ask.prompt)} == set()


@pytest.mark.parametrize(("probe_every", "has_tests"), [(0, False), (5, True)])
def test_nothing_is_asked_outside_the_goals_and_no_test_once_probes_are_off(probe_every, has_tests):
    vocalic = ("ar", "or", "air", "ear")
    plan = Plan(contexts=vocalic, probe_every=probe_every, goals=(Goal("r", vocalic),))
    asks = [turn.ask for _, turn in play(0.9, days=6, plan=plan)[1] if turn.ask.kind != Kind.SHAPING]
    assert all(set(ask.prompt.contexts) & set(vocalic) for ask in asks)
    assert any(ask.game == "gfta" or ask.kind == Kind.PROBE for ask in asks) == has_tests


def test_without_the_r_in_car_only_an_r_before_a_vowel_is_judged():
    _, turns = play(0.95, profile=Profile(7, rhotic=False), days=20)
    judged = [
        place
        for turn in spoken(turns)
        for place in find_places(turn.ask.prompt.pronunciation, "r")
        if place.index in turn.ask.taught and turn.ask.kind != Kind.SHAPING
    ]
    assert len(judged) > 1000
    assert all(place.before_vowel or place.kind == "held" for place in judged)


def test_a_plans_level_contexts_strictness_and_feedback_reach_the_prompts():
    plan = Plan(level=Level.PHRASE, contexts=("ar", "or"), strictness=1, feedback=Feedback.RIGHT_WRONG)
    _, turns = play(0.7, plan=plan, days=3)
    asks = [turn.ask for turn in everyday(turns) if not turn.ask.retry]
    assert {(ask.level, ask.context, ask.strictness, ask.feedback) for ask in asks} == {
        (Level.PHRASE, context, 1, Feedback.RIGHT_WRONG) for context in ("ar", "or")
    }


@pytest.mark.parametrize("level", [None, Level.WORD, Level.PHRASE, Level.SENTENCE])
def test_a_therapists_list_is_never_passed_over_for_built_in_words(level):
    listed = [make_prompt(text, sound="r") for text in ("rain", "carrot", "a red car")]
    _, turns = play(0.9, plan=Plan(level=level), listed=listed, days=6)
    asked = {turn.ask.prompt for turn in everyday(turns) if at_words_or_above(turn)}
    assert asked
    assert asked <= set(listed)


def test_k_is_taught_by_the_same_rules():
    coach, turns = play(lambda _, day: 0.9 * (day > 1), plan=Plan(sound="k"), days=10)
    assert {turn.ask.prompt.sound for _, turn in turns} == {"k"}
    assert min(map(RUNG.get, levels(coach).values())) >= RUNG[Level.WORD]


def test_a_goal_for_independent_speech_brings_tries_with_no_model():
    def unmodelled(support):
        _, turns = play(
            0.8,
            plan=Plan(contexts=("ar",), goals=(Goal("r", ("ar",), Level.WORD, support),)),
            days=3,
            profile=Profile(6),
        )
        return share(
            [turn for turn in everyday(turns) if turn.ask.kind == Kind.PRACTICE],
            lambda turn: not turn.ask.model,
        )

    assert unmodelled(Support.INDEPENDENT) > max(0.5, unmodelled(Support.CUED))


def test_a_short_list_is_offered_across_its_contexts():
    listed = [make_prompt(text, sound="r") for text in ("ring", "tiger", "star")]
    coach = Coach(Profile(7), Plan(level=Level.WORD), (), listed=listed)
    assert {ask.prompt for ask in coach.mission(Focus.PRACTICE, date.today()).offer(3)} == set(listed)
