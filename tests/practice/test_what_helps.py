"""How soon a guide that helps is named, and how seldom one that does not."""

import random
from datetime import datetime, timedelta

import pytest

from roarbit.practice import Attempt, Plan, Profile
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.shaping import Shaping
from roarbit.practice.selection.syllabus import Syllabus
from roarbit_scoring.phonetics.sounds import teaching_of
from tests.support.simulate import Speaker, simulate_in_memory

pytestmark = pytest.mark.slow

GUIDES = [name for name, guide in teaching_of("r").guides.items() if not guide.needs]
TRIES_A_DAY = 88


def named_each_day(chance, days, seed):
    """For a child who stays in lessons. `chance` takes a try's route and cue, and the day's number."""
    progress, syllabus = Progress(Plan()), Syllabus(Profile(7), Plan())
    speaker = Speaker(lambda ask, day: chance(ask.helps, day), rng=random.Random(seed))
    shaping = Shaping(syllabus, progress)
    for day in range(days):
        now = datetime(2027, 1, 1, 9).astimezone() + timedelta(seed + day)
        progress.begin_day(now.date().isoformat())
        for _ in range(TRIES_A_DAY):
            ask = shaping.ask(syllabus.contexts)
            progress.add(Attempt.of(ask, speaker.answer(ask, day).result, now))
        yield (best := progress.guides.best()) and best.name


def test_a_guide_that_helps_is_named_within_a_week_for_nine_children_in_ten_and_stays_named():
    in_time = 0
    for seed, helpful in enumerate(GUIDES * 3):
        named = list(named_each_day(lambda helps, _, it=helpful: 0.35 if it in helps else 0.05, 14, seed))
        in_time += named[6] == helpful
        assert named == sorted(named, key=bool)
        assert set(named) <= {None, helpful}
    assert in_time >= 0.9 * 3 * len(GUIDES)


def test_when_nothing_helps_one_is_named_for_at_most_one_child_in_fifty():
    assert sum(any(named_each_day(lambda *_: 0.05, 40, seed)) for seed in range(50)) <= 1


def test_a_childs_own_progress_is_put_down_to_no_guide():
    assert not any(any(named_each_day(lambda _, day: day / 40, 20, seed)) for seed in range(10))


def test_a_guide_with_hundreds_of_good_tries_is_named_in_the_real_game():
    coach, _ = simulate_in_memory(lambda ask, _: 0.5 if ask.guide == "from_sh" else 0.05, days=14, seed=4)
    assert coach.progress.guides.best().name == "from_sh"
