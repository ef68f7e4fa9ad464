"""What the tutor answers to each thing that it hears, and how a lesson moves."""

import random
from datetime import datetime, timedelta
from itertools import groupby, pairwise

import pytest

from roarbit.practice import Attempt, Coach, Effort, Focus, Level, Plan, Profile, line_text, make_prompt
from roarbit.practice.asks import GROWN_UP, SWEEP
from roarbit.practice.causes import cause_of
from roarbit.practice.plan import SLUSHY
from roarbit.practice.progress.impasse import impasse_of
from roarbit.practice.selection.card import card_for
from roarbit_scoring import Result, SoundScore, Verdict
from roarbit_scoring.phonetics.sounds import sound_named, taught_sounds, teaching_of
from roarbit_scoring.phonetics.teaching import mouth_of
from roarbit_scoring.results import Probabilities

GOOD = Result("", Verdict.GOOD, 90, nearness=90)
UNHEARD = Result("", Verdict.UNUSABLE)


def miss(heard, nearness=10, f2_hz=1700, *, verdict=Verdict.NOT_YET, chances=None):
    place = SoundScore("", True, 20, verdict, heard, 0, 1, f2_hz, 3400, nearness=nearness)
    believed = Probabilities(1, 1, chances or {heard: 0.95}, 1)
    return Result("", verdict, 20, heard, sounds=(place,), nearness=nearness, probabilities=believed)


class Pupil:
    def __init__(self, plan=None, *, swept=True):
        self.coach = Coach(Profile(6), plan or Plan(), (), rng=random.Random(0))
        self.now, self.attempts, self.mission = datetime(2027, 3, 1, 9).astimezone(), [], None
        while swept and self.ask().game == SWEEP:
            self.say(miss("", chances={"": 0}))

    def ask(self):
        if not (self.mission and self.mission.offer()):
            self.mission = self.coach.mission(Focus.LESSON, self.now.date())
        return self.mission.offer()[0]

    def say(self, result):
        ask = self.ask()
        self.now += timedelta(seconds=8)
        self.attempts.append(Attempt.of(ask, result, self.now))
        return ask, self.mission.answer(ask, self.attempts[-1])

    def says(self, result, count):
        return [self.say(result) for _ in range(count)]

    def sleep(self):
        self.now, self.mission = self.now + timedelta(1), None


def test_the_first_w_is_told_to_smile_and_the_mouth_goes_from_round_to_smiling():
    _, reply = Pupil(swept=False).say(miss("w"))
    assert list(map(line_text, reply.lines)) == [
        "I think your lips went round.",
        "Smile, and don't let your lips go round.",
    ]
    assert (reply.cue.start.rounding, reply.cue.aim.rounding, reply.cue.aim.smile) == (1, 0, 1)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (miss("vowel"), "flat_tongue"),
        (miss("vowel", f2_hz=1000), "round_lips"),
        (miss("vowel", f2_hz=2700), "too_far_forward"),
        (miss("vowel", nearness=55), "weak"),
        (miss("l"), "tip_touches"),
        (miss("l", f2_hz=1000), "round_lips"),
        (miss("w", chances={"w": 0.4, "y": 0.3, "r": 0.3}), ""),
        (miss("w", f2_hz=1000, chances={"w": 0.4, "vowel": 0.3, "r": 0.3}), "round_lips"),
        (GOOD, ""),
    ],
)
def test_the_error_and_the_formants_give_the_cause(result, cause):
    assert cause_of(result, "r") == cause


@pytest.mark.parametrize("sound", taught_sounds())
def test_every_error_that_the_judge_can_hear_gets_a_cue_of_its_own_cause(sound):
    for heard in (*sound_named(sound).rival_names, "nothing"):
        _, reply = Pupil(Plan(sound), swept=False).say(miss(heard))
        [cause] = [each for each in teaching_of(sound).causes.values() if heard in each.heard]
        assert (reply.lines[0], reply.cue.guide) == (cause.line, cause.cues[0]), heard
        assert reply.cue.start != reply.cue.aim, heard


def test_when_the_judge_is_unsure_nothing_is_claimed():
    turns = Pupil(swept=False).says(miss("w", chances={"w": 0.3, "l": 0.3, "r": 0.4}), 30)
    assert not any(line.startswith("cause.") for _, reply in turns for line in reply.lines)
    assert {reply.cue.start for _, reply in turns if reply.cue} == {mouth_of("r").pose("rest")}


def test_one_odd_try_does_not_turn_the_tutor_from_a_known_error_but_two_do():
    pupil = Pupil()
    pupil.says(miss("w"), 4)
    first, second = (reply.cue for _, reply in pupil.says(miss("y"), 2))
    assert (first.guide, first.claim, second.guide) == ("lips", "", "root")


def test_an_adults_miss_of_a_slushy_s_shows_the_groove():
    _, reply = Pupil(Plan("s", SLUSHY), swept=False).say(Result("", Verdict.NOT_YET))
    assert (reply.cue.part, reply.cue.start.groove, reply.cue.aim.groove) == ("groove", 0, 1)


def test_a_lasting_error_changes_the_cue_then_the_route_then_brings_a_grown_up_and_then_the_slp():
    pupil = Pupil()
    turns = pupil.says(miss("w"), 40)
    cues, routes = [ask.after_cue for ask, _ in turns], [ask.guide for ask, _ in turns]
    assert cues[:8] == ["", *["smile"] * 3, *["lips"] * 3, ""]
    assert [len(list(run)) for _, run in groupby(routes)][:3] == [7, 7, 7]
    [helped_at] = [at for at, (_, reply) in enumerate(turns) if reply.by_hand]
    assert helped_at >= 7 and cues[helped_at + 1 : helped_at + 4] == [GROWN_UP] * 3
    assert "mirror" in turns[helped_at][1].by_hand
    assert turns[helped_at][1].by_hand in card_for(pupil.coach, pupil.now.date()).how_to_help
    for _ in range(2):
        assert impasse_of(pupil.attempts, "r") is None
        pupil.sleep()
        assert not any(reply.by_hand for _, reply in pupil.says(miss("w"), 40))
    told = impasse_of(pupil.attempts, "r")
    assert (told.cause.name, told.days, told.days_helped, len(told.routes)) == ("round_lips", 3, 1, 6)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("sound", ["r", "s", "k"])
def test_no_line_is_said_twice_running_and_each_miss_is_answered(sound, seed):
    rng, pupil, said = random.Random(seed), Pupil(Plan(sound), swept=False), []
    errors = [miss(heard) for heard in rng.sample(sound_named(sound).rival_names, 1 + seed % 2)]
    for _ in range(120):
        result = rng.choice([*errors * 6, GOOD, UNHEARD])
        ask, reply = pupil.say(result)
        said += [(pupil.mission, line) for line in (*ask.lines, *reply.lines)]
        assert result not in errors or (reply.cue and reply.lines)
    assert [line for line, then in pairwise(said) if line == then] == []


def test_cues_shrink_and_then_go_as_the_sound_comes():
    def lines_after(good_tries):
        pupil = Pupil()
        pupil.says(GOOD, good_tries)
        return [line for line in pupil.say(miss("w"))[1].lines if not line.startswith("part.")]

    assert lines_after(0) == ["cause.round_lips", "cue.smile.1"]
    assert lines_after(6) == ["cue.smile.2"]
    assert lines_after(9) == []


def test_a_step_is_left_upwards_on_two_good_tries_and_back_on_three_misses():
    pupil = Pupil()
    tries = [miss("w"), GOOD, miss("w"), GOOD, *[miss("w")] * 3, GOOD, GOOD, GOOD, GOOD, GOOD]
    asked = [pupil.say(each)[0].prompt.text for each in tries]
    assert asked == [*["lll-rrr"] * 4, *["rrr"] * 3, *["lll-rrr"] * 2, *["rrr"] * 2, asked[-1]]
    assert pupil.ask().level == Level.SYLLABLE


def test_a_step_that_the_judge_cannot_hear_is_passed_by():
    asked = [ask.prompt.text for ask, _ in Pupil().says(UNHEARD, 12)]
    assert max(len(list(run)) for _, run in groupby(asked)) == 3


def test_warmer_compares_tries_at_one_prompt_and_never_follows_a_plain_substitute():
    def efforts(*results):
        pupil = Pupil()
        return [pupil.say(each)[1].effort for each in results]

    weak = miss("vowel", 60)
    assert efforts(miss("w"), miss("w"), weak)[-1] is Effort.NEARER
    assert efforts(miss("w"), miss("w"), miss("w", 60))[-1] is Effort.TRIED
    unsure = miss("w", 60, verdict=Verdict.CLOSE, chances={"w": 0.45, "r": 0.55})
    assert efforts(miss("w"), miss("w"), unsure)[-1] is Effort.TRIED
    assert efforts(miss("w"), miss("w"), GOOD, GOOD, weak)[-1] is Effort.TRIED


def test_the_sweep_takes_turns_between_routes_and_easy_words_and_lessons_start_at_the_nearest():
    pupil, asks = Pupil(swept=False), []
    while (ask := pupil.ask()).game == SWEEP:
        asks.append(ask)
        pupil.say(miss("vowel", 60) if ask.guide == "from_sh" else miss("w"))
    assert [ask.prompt.text for ask in asks[1:10:2]] == ["run", "rain", "tree", "bird", "car"]
    assert (len(asks), ask.guide) == (12, "from_sh")


def test_a_child_who_has_the_sound_goes_from_the_sweep_to_play_and_a_broken_sweep_goes_on():
    pupil = Pupil(swept=False)
    first = [ask.prompt.text for ask, _ in pupil.says(GOOD, 5)]
    pupil.mission = None
    rest = [ask.prompt.text for ask, _ in pupil.says(GOOD, 7)]
    assert len({*first, *rest}) == 12
    assert pupil.mission.offer() == ()


def test_a_part_is_named_once_and_only_with_a_cue_that_speaks_of_it():
    lines = [
        line
        for ask, reply in Pupil(swept=False).says(miss("vowel"), 60)
        for line in (*ask.lines, *reply.lines)
    ]
    parts = [line for line in lines if line.startswith("part.")]
    assert lines[lines.index("part.sides") + 1] == "cue.sides.1"
    assert len(parts) == len(set(parts))


@pytest.mark.parametrize(
    ("word", "part"),
    [
        *(("fire", "ire"), ("chair", "ehr"), ("deer", "eer"), ("ear", "rrr"), ("finger", "grr")),
        *(("crown", "rau"), ("green", "gree"), ("rake", "ray"), ("corn", "ore"), ("carrot", "ehr")),
    ],
)
def test_a_step_down_is_a_part_of_the_word(word, part):
    coach = Coach(Profile(7), Plan(), ())
    drill = coach.drill(datetime.now().date())
    assert drill.step_down(drill.ask(make_prompt(word, sound="r"))).prompt.text == part


def test_an_r_after_a_stressed_vowel_belongs_to_that_vowel():
    words = ("carrot", "mirror", "zero", "orange", "pirate", "fairy", "giraffe")
    contexts = [make_prompt(word, sound="r").contexts[0] for word in words]
    assert contexts == ["air", "ear", "ear", "or", "ire", "air", "onset_front"]
