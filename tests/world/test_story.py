"""Eight weeks of a made-up child who follows the suggestions, on a small dose to keep it quick."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import pytest

from roarbit.practice import Coach, Focus, Level, Plan, Profile
from roarbit.practice.content.speech import all_lines
from roarbit.world.data import data
from roarbit.world.home import LANDS
from roarbit.world.manner import Manner
from roarbit.world.places import open_places, places, suggestions
from roarbit.world.state import World
from roarbit.world.story import chapters, gift_days
from roarbit.world.toys import built_toys
from tests.support.simulate import sittings_in_memory

TODAY = date(2027, 3, 1)
GAMES = {place.id for place in places() if place.is_game}


def on_day(number):
    """With a week between one day of practice and the next."""
    return World({f"day/{TODAY - timedelta(7 * ago)}": True for ago in range(1, number)}, TODAY)


@pytest.fixture(scope="module", params=[(5, 0.0), (11, 0.8)], ids=["never right", "mostly right"])
def weeks(request):
    age, chance = request.param
    days = []
    for sitting in sittings_in_memory(chance, days=56, profile=Profile(age), plan=Plan(daily_dose=40)):
        new = sitting.world.new_chapter
        days.append((new, list(sitting.play()), sitting))
    return days


@pytest.mark.slow
def test_there_is_a_new_chapter_at_least_every_third_day_whatever_the_accuracy(weeks):
    told = [(day, new) for day, (new, _, _) in enumerate(weeks, 1) if new]
    assert [new for _, new in told] == list(chapters())
    assert (told[0][0], told[-1][0]) == (1, 56)
    assert max(later - earlier for (earlier, _), (later, _) in pairwise(told)) == 3


@pytest.mark.slow
def test_every_game_is_suggested_and_played_and_none_has_over_30_percent_of_the_tries(weeks):
    tries = Counter(turn.attempt.game for _, turns, _ in weeks for turn in turns)
    assert {place.id for _, _, sitting in weeks for place in sitting.suggested} >= GAMES
    assert all(0.01 < tries[game] / tries.total() <= 0.3 for game in GAMES), tries


@pytest.mark.slow
def test_each_day_has_its_ending_and_two_treasures(weeks):
    assert all(sitting.world.ended for _, _, sitting in weeks)
    assert weeks[-1][2].world.treasures == 112


def test_an_adult_is_asked_for_last_and_on_one_day_in_three():
    coach = Coach(Profile(9), Plan(level=Level.SENTENCE), ())
    coach.due = lambda *_: [Focus.OWN_SENTENCES]
    asked = [[place.needs_adult for place in suggestions(on_day(day), coach, None)] for day in (3, 4, 5)]
    assert asked == [[False, False, True], [False] * 3, [False] * 3]


def test_the_first_day_has_games_a_lesson_free_play_and_listening():
    coach = Coach(Profile(4), Plan(), ())
    opened = {place.id for place in open_places(on_day(1), coach)}
    assert opened == {"lesson", "free_play", "listening", "twin_dock", "rover", "tower", "glider"}
    assert [place.id for place in suggestions(on_day(1), coach, None)] == ["lesson", "rover", "tower"]


def test_a_plan_for_listening_alone_suggests_nothing_else():
    coach = Coach(Profile(6), Plan(level=Level.LISTENING), ())
    assert [place.id for place in suggestions(on_day(9), coach, None)] == ["listening"]


def test_every_gift_and_panel_names_something_that_exists():
    things = {
        "place": [place.id for place in places()],
        "land": LANDS,
        "keepsake": built_toys(),
        **data("wardrobe"),
    }
    gifts = [gift.split("/") for gift in gift_days() if not gift.startswith("crew/")]
    assert [name for kind, name in gifts if name not in things[kind]] == []
    lines = {chapter.line(at) for chapter in chapters() for at in range(len(chapter.panels))}
    assert lines == {line for line in all_lines() if line.startswith("story.")}


def test_the_older_manner_starts_at_8_and_only_rewords_lines_that_exist():
    assert [Manner.of(Profile(age)) for age in (None, 7, 8)] == ["young", "young", "older"]
    assert [manner.line("resting") for manner in Manner] == ["resting", "older.resting"]
    assert Manner.OLDER.line("too_loud") == "too_loud"
    older = {line.removeprefix("older.") for line in all_lines() if line.startswith("older.")}
    assert older <= all_lines().keys()
