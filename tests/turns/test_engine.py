import random
from concurrent.futures import Future
from datetime import date, datetime

import pytest

from roarbit.audio.listener import Microphone
from roarbit.errors import UserError
from roarbit.practice import Effort, Feedback, Focus, Goal, Level, Plan, Support, make_prompt
from roarbit.records import Cueing, DiskFullError
from roarbit.turns.live_scorer import Answer
from roarbit.turns.player import Player
from roarbit.turns.states import TRANSITIONS, Event, State, after
from roarbit.turns.worker import Worker
from roarbit_scoring import Result, Verdict
from roarbit_scoring.results import Reason
from tests.support.speech import spoken
from tests.support.table import InstantWorker, Table


class SlowWorker(InstantWorker):
    """Does nothing until it is told to."""

    def __init__(self, records):
        super().__init__(records)
        self.waiting = []

    def submit(self, job):
        self.waiting.append((job, Future()))
        return self.waiting[-1][1]

    def finish(self, error=None):
        job, future = self.waiting.pop(0)
        future.set_exception(error) if error else future.set_result(job(self._records))


@pytest.fixture
def worker(records):
    return SlowWorker(records)


@pytest.fixture
def table(records, worker):
    return Table(records, datetime.now(), worker)


def seat_for(table, records, name="Mia", **plan):
    child = records.children.add(name, 7)
    records.children.set_plan(child, Plan(**{"level": Level.WORD} | plan))
    player = Player.load(records, child, table.now, random.Random(0))
    return table.seat(player, player.coach.mission(Focus.PRACTICE, date.today()))


def listen(table, seat, count=1):
    asks = seat.mission.offer(count)
    table.turns.begin(seat, asks)
    table.turns.prompted()
    return asks


def said(ask, verdict, **options):
    return Answer(ask, Result(ask.prompt.text, verdict, 50.0 if verdict.judged else None), **options)


def play(table, worker, seat, verdict, **options):
    table.speak(said(listen(table, seat)[0], verdict, **options))
    worker.finish()
    table.turns.poll()


def log(records, seat):
    return [(each.verdict, each.standing) for each in records.log.attempts(seat.player.child)]


def test_an_event_in_the_wrong_state_is_an_error(table):
    with pytest.raises(ValueError, match="DONE cannot happen while IDLE"):
        table.turns.done()


def test_every_state_can_be_reached_and_left_for_idle():
    def reach(start):
        found = {start}
        for _ in State:
            found |= {after(state, event) for state in found for event in TRANSITIONS[state]}
        return found

    assert all(reach(state) == set(State) for state in State)


def test_nothing_is_answered_while_the_save_is_in_progress(table, worker, records):
    seat = seat_for(table, records)
    table.speak(said(listen(table, seat)[0], Verdict.GOOD))
    table.turns.poll()
    assert (table.turns.state, table.turns.turn.reply, log(records, seat)) == (State.SAVING, None, [])
    worker.finish()
    table.turns.poll()
    assert (table.turns.turn.reply.praise, log(records, seat)) == (True, [("good", "good")])


def test_a_pause_during_a_save_keeps_the_answer_for_afterwards(table, worker, records):
    seat = seat_for(table, records)
    table.speak(said(listen(table, seat)[0], Verdict.GOOD))
    table.turns.pause()
    worker.finish()
    table.turns.poll()
    assert (table.turns.state, table.listener.expectation) == (State.PAUSED, None)
    table.turns.resume()
    table.turns.poll()
    assert (table.turns.state, seat.mission.done, len(log(records, seat))) == (State.REPLYING, 1, 1)


def test_a_failed_save_is_reported_and_tried_again_with_the_same_try(table, worker, records, home):
    seat = seat_for(table, records)
    table.speak(said(listen(table, seat)[0], Verdict.GOOD))
    worker.finish(DiskFullError(home))
    with pytest.raises(DiskFullError):
        table.turns.poll()
    assert (table.turns.state, seat.mission.done) == (State.FAILED, 0)
    table.turns.resume()
    worker.finish()
    table.turns.poll()
    assert (table.turns.turn.reply.praise, log(records, seat)) == (True, [("good", "good")])


def test_the_turn_reports_which_of_three_prompts_was_said(table, worker, records):
    seat = seat_for(table, records)
    asks = listen(table, seat, 3)
    assert len({ask.prompt for ask in asks}) == 3
    table.speak(said(asks[2], Verdict.NOT_YET))
    worker.finish()
    table.turns.poll()
    assert table.turns.turn.ask == asks[2]
    assert [each.word for each in records.log.attempts(seat.player.child)] == [asks[2].prompt.text]


def test_children_take_turns_each_on_their_own_plan_and_record(table, worker, records):
    mia, leo = seat_for(table, records), seat_for(table, records, "Leo", sound="k")
    for seat, verdict in ((mia, Verdict.GOOD), (leo, Verdict.NOT_YET), (mia, Verdict.CLOSE)):
        play(table, worker, seat, verdict)
        table.turns.done()
    assert [each.sound for each in records.log.attempts(leo.player.child)] == ["k"]
    assert [verdict for verdict, _ in log(records, mia)] == ["good", "close"]


@pytest.mark.parametrize("remark_is_saved", [True, False])
def test_an_overrule_reaches_the_miss_and_not_a_parents_remark_after_it(
    table, worker, records, remark_is_saved
):
    seat = seat_for(table, records)
    play(table, worker, seat, Verdict.NOT_YET)
    table.turns.done()
    table.speak(said(listen(table, seat)[0], Verdict.OTHER_WORD))
    if not remark_is_saved:
        table.turns.overrule()
    worker.finish()
    table.turns.poll()
    if remark_is_saved:
        table.turns.overrule()
    worker.finish()
    table.turns.poll()
    assert log(records, seat) == [("not_yet", "good"), ("other_word", "other_word")]
    assert (table.turns.turn.reply.effort, seat.mission.done) == (Effort.GOOD, 1)
    assert not seat.mission.offer()[0].retry


def test_a_cough_is_no_try_and_the_microphone_stays_open(table, worker, records):
    seat = seat_for(table, records)
    listen(table, seat)
    table.speak(None)
    assert table.listener.expectation
    worker.finish()
    table.turns.poll()
    assert (table.turns.state, log(records, seat)) == (State.LISTENING, [])


def test_a_scorer_that_raises_costs_one_try_and_play_goes_on(table, worker, records, monkeypatch):
    seat = seat_for(table, records)
    monkeypatch.setattr(table.scorer, "answer", lambda *_: 1 / 0)
    play(table, worker, seat, Verdict.GOOD)
    assert (table.turns.turn.reply.effort, table.turns.turn.reason) == (None, "the scorer failed")


def test_a_try_in_another_voice_does_not_move_the_ladder_or_the_dose(table, worker, records):
    seat = seat_for(table, records)
    play(table, worker, seat, Verdict.GOOD, other_voice=True)
    assert (seat.player.coach.dose(date.today()), seat.player.coach.progress.turn) == (0, 0)


def test_the_childs_rating_is_saved_before_the_verdict_and_outlasts_a_pause(table, worker, records):
    seat = seat_for(table, records, feedback=Feedback.SELF_RATING)
    play(table, worker, seat, Verdict.NOT_YET)
    table.turns.pause()
    table.turns.resume()
    assert (table.turns.state, table.turns.turn.reply) == (State.RATING, None)
    table.turns.rate(True)
    worker.finish()
    table.turns.poll()
    assert table.turns.turn.reply.lines == ("teach.rate_not_yet",)


def test_a_lost_microphone_stops_the_turn_and_the_same_prompt_comes_back(table, records):
    seat = seat_for(table, records)
    asks = listen(table, seat)
    table.listener.microphone = Microphone.MISSING
    table.turns.poll()
    assert table.turns.state is State.NO_MICROPHONE
    table.turns.resume()
    assert table.turns.can(Event.BEGIN)
    assert seat.mission.offer() == asks


def test_a_background_save_that_fails_is_reported_once_and_can_be_retried(home):
    worker, outcomes = Worker(), [DiskFullError(home), None]

    def job(_):
        if error := outcomes.pop(0):
            raise error

    worker.save(job)
    worker.submit(id).result()
    with pytest.raises(DiskFullError):
        worker.check()
    worker.check()
    worker.retry()
    worker.close()
    assert outcomes == []


def judge_live(table, worker, seat, verdict, *heard):
    [ask] = listen(table, seat)
    answers = iter([said(ask, each) for each in heard])
    table.scorer.answer = lambda *_: next(answers)
    for _ in heard:
        table.speak(None, spoken("ring"))
    assert (table.turns.state, table.turns.hearing) == (State.JUDGING, False)
    table.turns.judge(verdict)
    worker.finish()
    table.turns.poll()
    return table.turns.turn.attempt


def test_the_slps_verdict_stands_and_the_sound_and_the_scorers_are_kept(table, worker, records):
    seat = seat_for(table, records)
    seat.cueing = Cueing.SOME
    attempt = judge_live(table, worker, seat, Verdict.NOT_YET, Verdict.GOOD, Verdict.OTHER_WORD)
    assert (attempt.verdict, attempt.standing, attempt.standing_judge) == ("good", "not_yet", "slp")
    assert (attempt.cueing, attempt.has_recording, table.turns.turn.reply.praise) == ("some", True, False)
    table.turns.overrule()
    worker.finish()
    assert [(each.standing, each.standing_judge) for each in records.log.attempts(seat.player.child)] == [
        ("good", "slp")
    ]


def test_no_sound_is_kept_when_the_adult_may_have_said_the_word_too(table, worker, records):
    seat = seat_for(table, records)
    seat.cueing = Cueing.FULL
    attempt = judge_live(table, worker, seat, Verdict.CLOSE, Verdict.GOOD, Verdict.NOT_YET)
    assert (attempt.standing, attempt.standing_judge, attempt.has_recording) == ("close", "slp", False)


def test_a_verdict_given_as_the_word_ends_waits_for_its_sound(table, worker, records):
    seat = seat_for(table, records)
    seat.cueing = Cueing.NONE
    [ask] = listen(table, seat)
    table.listener.in_word = True
    table.turns.judge(Verdict.GOOD)
    assert table.turns.state is State.JUDGING
    table.listener.in_word = False
    table.speak(said(ask, Verdict.GOOD), spoken("ring"))
    worker.finish()
    assert [each.has_recording for each in records.log.attempts(seat.player.child)] == [True]


def test_an_error_in_the_listener_is_reported_once_and_play_goes_on(table, records):
    seat = seat_for(table, records)
    listen(table, seat)
    table.listener.failure = RuntimeError("bad block")
    with pytest.raises(UserError, match="bad block"):
        table.turns.poll()
    table.turns.resume()
    listen(table, seat)
    table.turns.poll()
    assert table.turns.state is State.LISTENING


def seat_that_asked_for_the_model(table, records):
    seat = seat_for(table, records, goals=(Goal("r", support=Support.INDEPENDENT),))
    records.children.update(seat.player.child, age=9)
    player = Player.load(records, seat.player.child, table.now, random.Random(0))
    seat = table.seat(player, player.coach.mission(Focus.PRACTICE, date.today()))
    assert not listen(table, seat)[0].model
    table.turns.replay_prompt()
    return seat


@pytest.mark.parametrize("verdict", [Verdict.NOT_YET, Verdict.OTHER_WORD])
def test_a_word_that_the_child_asked_to_hear_has_its_model_again_after_a_miss(
    table, worker, records, verdict
):
    seat = seat_that_asked_for_the_model(table, records)
    table.turns.prompted()
    table.speak(said(table.turns.turn.ask, verdict))
    worker.finish()
    table.turns.poll()
    assert seat.mission.offer()[0].model


def test_a_word_that_was_heard_before_a_pause_is_not_logged_as_independent(table, worker, records):
    seat = seat_that_asked_for_the_model(table, records)
    table.turns.pause()
    table.turns.resume()
    play(table, worker, seat, Verdict.GOOD)
    assert [each.modelled for each in records.log.attempts(seat.player.child)] == [True]


def test_a_damaged_model_in_a_list_does_not_keep_the_child_from_playing(table, records):
    word = make_prompt("ring", sound="r", recording=records.lists.add_media(b"fLaC, cut short"))
    seat = seat_for(table, records, lists=(records.lists.save("Ours", [word]).id,))
    assert (seat.mission.offer()[0].prompt, seat.player.recording(word)) == (word, None)


def test_named_words_are_asked_for_their_own_sound_whichever_goals_turn_it_is(table, records):
    child = seat_for(table, records, goals=(Goal("r"), Goal("k"))).player.child
    sounds = [
        Player.load(records, child, table.now, words=words).sound for words in (["key"], ["ring", "red"])
    ]
    assert sounds == ["k", "r"]


def test_an_adult_is_told_of_a_microphone_that_cannot_carry_the_sound(table, worker, records):
    seat = seat_for(table, records, sound="s")
    for _ in range(2):
        [ask] = listen(table, seat)
        table.speak(
            Answer(ask, Result(ask.prompt.text, Verdict.UNUSABLE, reason=Reason.NARROW)), spoken("sun")
        )
        worker.finish()
        table.turns.poll()
        table.turns.done()
    listen(table, seat)
    with pytest.raises(UserError, match="Bluetooth"):
        table.turns.poll()
