"""Each sound through the real rules and the real screens."""

import pytest

from roarbit.errors import UserError
from roarbit.play.scenes.grown_ups.set_up import SetUp
from roarbit.practice import WORD_LEVELS, Kind, Level, Plan, Profile, make_prompt
from roarbit.practice.plan import Goal
from roarbit.practice.selection.syllabus import Syllabus
from roarbit.turns.states import State
from roarbit_scoring.phonetics.lexicon import PromptError
from roarbit_scoring.phonetics.sounds import playable_sounds, sound_named, taught_sounds
from tests.support.simulate import sittings_in_memory
from tests.support.speech import spoken

BY_EAR = [sound for sound in playable_sounds() if sound not in taught_sounds()]


def asks_of(sound, chance, days):
    sittings = sittings_in_memory(chance, days=days, plan=Plan(sound), tries=60)
    return [turn.ask for sitting in sittings for turn in sitting.play()]


@pytest.mark.parametrize("sound", taught_sounds())
@pytest.mark.slow
def test_a_child_who_has_the_sound_climbs_and_one_who_lacks_it_gets_lessons(sound):
    able, unable = asks_of(sound, 0.95, 4), asks_of(sound, 0, 2)
    assert {ask.prompt.sound for ask in able + unable} == {sound}
    assert {Kind.PROBE, Kind.LISTENING} <= {ask.kind for ask in able}
    assert {Level.LONGER_WORD, Level.COMPETING} & {ask.level for ask in able if ask.kind == Kind.PRACTICE}
    assert len({ask.guide for ask in unable if ask.guide.startswith("from_")}) >= 2


@pytest.mark.parametrize("sound", taught_sounds())
def test_pairs_follow_each_usual_error(sound):
    for error in sound_named(sound).usual_errors:
        pairs = Syllabus(Profile(7), Plan(sound, error)).listening
        assert len(pairs) >= 2, error
        assert all(error in {twin.heard for twin in pair.twins} for pair in pairs), error


@pytest.mark.parametrize("sound", taught_sounds())
@pytest.mark.slow
def test_the_games_own_words_win_a_real_round(stage, records, mia, sound):
    """The scorer chose these takes, so this tests the way from microphone to log, not the scorer."""
    records.children.set_plan(mia, Plan(sound, level=Level.WORD))
    stage.start_game(mia, "tower", real_scorer=True)
    stage.finish_mission()
    attempts = records.log.attempts(mia)
    assert len(attempts) >= 5
    assert [(each.word, each.sound, each.standing) for each in attempts] == [
        (each.word, sound, "good") for each in attempts
    ]


@pytest.mark.parametrize("sound", BY_EAR)
@pytest.mark.slow
def test_a_sound_with_no_lessons_stays_with_words_however_it_goes(sound):
    asks = asks_of(sound, 0, 1)
    assert len(asks) == 60
    assert {(ask.kind, ask.level in WORD_LEVELS) for ask in asks} == {(Kind.PRACTICE, True)}


def test_an_adult_judges_a_list_for_another_consonant_and_nothing_is_recorded(stage, records, mia):
    words = [make_prompt(text, sound="zh") for text in ("garage", "measure")]
    records.children.set_plan(mia, Plan("zh", lists=(records.lists.save("zh", words).id,)))
    scene = stage.start_game(mia, "tower", real_scorer=True)
    while ask := stage.choose():
        assert (scene.turns.state, scene.turns.recording) == (State.JUDGING, False)
        stage.try_out(ask, "good" if ask.prompt.text == "garage" else "not_yet")
    assert {(each.word, each.standing, each.judge, each.score) for each in records.log.attempts(mia)} == {
        ("garage", "good", "grown_up", None),
        ("measure", "not_yet", "grown_up", None),
    }


def test_the_scorer_refuses_a_sound_that_only_an_adult_judges(scorer):
    with pytest.raises(PromptError, match='does not judge "p"'):
        scorer.score(spoken("pear"), "pear", sound="p")
    with pytest.raises(UserError, match="no listening trials for p"):
        Plan(level=Level.LISTENING, goals=(Goal("p"),))


def test_set_up_offers_the_other_consonants_behind_one_button(stage, records):
    stage.journey.begin()
    stage.reach(SetUp)
    stage.type("Leo")
    for name in ("age 5", "Next"):
        stage.tap(name)
    assert [name for name in stage.names() if name.startswith("sound ")] == [
        f"sound {s}" for s in taught_sounds()
    ]
    for name in ("other sound", "sound voiced th", "instead d", "Next", "Play"):
        stage.tap(name)
    stage.until(records.children.all)
    assert records.children.plan(records.children.all()[0]) == Plan("voiced th", "d")
