"""Simulated children, who always take the recommended mission."""

import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from roarbit.practice import Coach, Kind, Level, Plan, Profile, holds_gfta_word
from roarbit.practice.content.prompts import RUNG
from roarbit.practice.selection.lessons import MISSES_A_DAY_AT_REST
from roarbit_scoring import Verdict
from roarbit_scoring.phonetics.sounds import find_places


def eight_weeks(chance, profile=None, *, seed=0, days=40):
    """The coach at the end, and every turn as (day, ask, verdict, reply). `chance(ask, tries so far)`."""
    rng, tries, turns = random.Random(seed), [], []
    for day in range(days):
        now = datetime(2027, 1, 4, 17) + timedelta(day // 5 * 7 + day % 5)
        coach = Coach(profile or Profile(7), Plan(), tries, session=str(day), rng=rng)
        while coach.done_today(now) < coach.plan.daily_dose:
            mission = coach.mission(coach.choices(now)[0], now)
            assert mission.ask, "the child has nothing to do"
            while ask := mission.ask:
                right = rng.random() < (0.9 if ask.choices else chance(ask, len(tries)))
                verdict = Verdict.GOOD if right else Verdict.NOT_YET
                turns.append((day, ask, verdict, mission.answer(verdict, None if right else "w")))
                at = now.timestamp() + len(tries) / 100
                tries.append(ask.as_try(verdict, at, now.date().isoformat(), str(day)))
    assert all(reply.effort for *_, reply in turns)
    assert all(
        verdict is Verdict.GOOD and not ask.choices for _, ask, verdict, reply in turns if reply.praise
    )
    return coach, turns


def test_a_child_who_is_never_right_listens_and_rehearses_only_a_few_errors_a_day():
    coach, turns = eight_weeks(lambda *_: 0)
    practised = Counter(day for day, ask, *_ in turns if ask.kind == Kind.PRACTICE and day > 0)
    assert coach.progress().resting
    assert set(practised.values()) == {MISSES_A_DAY_AT_REST}
    assert len(practised) == 39
    assert all(ask.cued for day, ask, *_ in turns if ask.kind == Kind.PRACTICE and day > 0)


def test_a_quick_child_reaches_sentences_everywhere():
    coach, _ = eight_weeks(lambda *_: 0.95)
    assert set(coach.progress().levels.values()) == {Level.SENTENCE}


def test_a_slow_child_comes_out_of_rest_and_reaches_words():
    coach, turns = eight_weeks(lambda _, tries: min(0.9, max(0.0, tries - 300) / 1500))
    assert any(ask.cue for _, ask, *_ in turns)
    assert not coach.progress().resting
    assert max(map(RUNG.get, coach.progress().levels.values())) >= RUNG[Level.WORD]


def test_a_child_who_has_one_context_climbs_in_that_one_only():
    coach, _ = eight_weeks(lambda ask, _: 0.95 if ask.context == "blend" else 0.05)
    levels = dict(coach.progress().levels)
    assert RUNG[levels.pop("blend")] >= RUNG[Level.PHRASE]
    assert max(map(RUNG.get, levels.values())) <= RUNG[Level.SYLLABLE]


@pytest.mark.parametrize("seed", range(3))
def test_a_child_who_is_right_by_luck_is_not_promoted(seed):
    coach, _ = eight_weeks(lambda *_: 0.35, seed=seed)
    assert max(map(RUNG.get, coach.progress().levels.values())) <= RUNG[Level.SYLLABLE]


def test_probes_come_at_the_start_and_then_every_few_sessions_on_words_never_practised():
    _, turns = eight_weeks(lambda *_: 0.9, days=15)
    probes = [(day, ask, reply) for day, ask, _, reply in turns if ask.kind == Kind.PROBE]
    assert sorted({day for day, *_ in probes})[:2] in ([0, 5], [0, 6])
    assert all(not ask.model and reply.verdict is None for _, ask, reply in probes)
    practised = {word for _, ask, *_ in turns if ask.kind != Kind.PROBE for word in ask.prompt.key.split()}
    assert not practised & {ask.prompt.key for _, ask, _ in probes}


def test_before_a_retest_the_gfta_words_appear_only_as_probes():
    _, turns = eight_weeks(lambda *_: 0.95, Profile(7, gfta_retest=True))
    assert {ask.kind for _, ask, *_ in turns if holds_gfta_word(ask.prompt)} == {Kind.PROBE}


def test_without_the_r_in_car_only_an_r_before_a_vowel_is_judged():
    _, turns = eight_weeks(lambda *_: 0.95, Profile(7, rhotic=False), days=20)
    judged = [
        place
        for _, ask, *_ in turns
        for place in find_places(ask.prompt.pronunciation, "r")
        if place.index in ask.taught
    ]
    assert len(judged) > 1000
    assert all(place.before_vowel or place.kind == "held" for place in judged)
