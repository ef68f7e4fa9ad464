"""A made-up child who follows the game's own suggestions, through the real rules, turns, world and log.

It shows that the rules do what they are meant to. It says nothing of how a real child learns.
"""

import argparse
import random
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from msgspec.structs import replace

from roarbit.practice import Coach, Focus, Plan, Profile
from roarbit.records import Child, Records
from roarbit.turns.hearing import Answer
from roarbit.turns.player import Player
from roarbit_scoring import Result, SoundScore, Verdict
from roarbit_scoring.naming import can_tell_apart
from roarbit_scoring.phonetics.sounds import context_labels, sound_named, taught_sounds, teaching_of
from tests.support.table import Memory, Table

ROUND = 20
_SCORES = {Verdict.GOOD: (70, 99), Verdict.CLOSE: (40, 69), Verdict.NOT_YET: (5, 39)}
_NEARNESS = {Verdict.GOOD: (78, 98), Verdict.CLOSE: (42, 68), Verdict.NOT_YET: (8, 36)}


@dataclass
class Speaker:
    chance: object
    """Of a good try: a number, or a function of the ask and the day's number."""
    close: object = 0.3
    """The share of misses that are close, likewise."""
    ears: float = 0.9
    rng: random.Random = field(default_factory=random.Random)

    def answer(self, ask, day):
        rng, sound = self.rng, ask.prompt.sound
        chance, close = (each(ask, day) if callable(each) else each for each in (self.chance, self.close))
        verdict = (
            Verdict.GOOD
            if rng.random() < chance
            else Verdict.CLOSE
            if rng.random() < close
            else Verdict.NOT_YET
        )
        score, nearness = (round(rng.uniform(*ranges[verdict]), 1) for ranges in (_SCORES, _NEARNESS))
        heard = sound if verdict is Verdict.GOOD else teaching_of(sound).competing[0].lower()
        formants = (1300, 3600 - 14 * score) if sound_named(sound).formants else (None, None)
        places = tuple(
            SoundScore(context, True, score, verdict, heard, 0.36, 0.5, *formants)
            for context in ask.prompt.contexts
        )
        return Answer(
            ask,
            Result(ask.prompt.text, verdict, score, heard, None, places, (260, 3400), "simulated", nearness),
        )


def play_day(table, player, speaker, day, *, tries=None, samples=None):
    """Up to the daily dose, or to `tries`. Yields each finished turn."""
    coach, today, session = player.coach, table.now.date(), player.session

    def is_over():
        return coach.share_of_day(today) >= 1 or bool(tries and coach.dose(today) >= tries)

    while not is_over():
        seat = table.seat(player, coach.mission(coach.suggest(today, session), today, length=ROUND))
        while (asks := seat.mission.offer(3, can_tell_apart)) and not (tries and is_over()):
            ask = speaker.rng.choice(asks)
            hears_right = speaker.rng.random() < speaker.ears
            turn = table.take_turn(
                seat, asks, speaker.answer(ask, day), hears_right=hears_right, samples=samples
            )
            session = turn.attempt.session
            yield turn
            if seat.mission.focus == Focus.PRACTICE and is_over():
                break


def _mornings(days, until):
    return (
        datetime.combine((until or date.today()) - timedelta(days - 1 - day), time(0, 5))
        for day in range(days)
    )


def simulate(records, child, *, days, chance, close=0.3, seed=0, tries=None, until=None, samples=None):
    """Into the records, a sitting a day up to `until` or today. `tries` cuts each sitting short."""
    speaker = Speaker(chance, close, rng=random.Random(seed))
    for day, now in enumerate(_mornings(days, until)):
        with records.database.transaction():
            player = Player.load(records, child, now, speaker.rng)
            list(play_day(Table(records, now), player, speaker, day, tries=tries, samples=samples))


def simulate_in_memory(chance, *, days=40, close=0.3, seed=0, profile=None, plan=None, listed=(), tries=None):
    """The coach at the end, and every turn with the number of its day."""
    speaker, memory, turns = Speaker(chance, close, rng=random.Random(seed)), Memory(), []
    child = Child("made-up", "Mia", "Mia", profile or Profile(7))
    coach = Coach(child.profile, plan or Plan(), (), listed=listed, rng=speaker.rng)
    player = Player(child, coach, None, {}, [])
    for day, now in enumerate(_mornings(days, date(2027, 3, 1))):
        turns += [(day, turn) for turn in play_day(Table(memory, now), player, speaker, day, tries=tries)]
    return coach, turns


def _options(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--child", required=True, metavar="NAME")
    add("--age", type=int, required=True)
    add("--days", type=int, required=True)
    add("--chance", action="append", required=True, metavar="[CONTEXT=]P", help="that a try is good")
    add("--close", type=float, default=0.3, metavar="P", help="the share of misses that are close")
    add("--seed", type=int, default=0)
    add("--sound", choices=taught_sounds(), help="sets the plan's sound from the first day")
    add("--tries", type=int, metavar="N", help="ends each day's sitting after this many")
    add("--learns", type=float, metavar="P", help="the chance on the last day, reached evenly")
    add("--helped-by", metavar="GUIDE=P", help="the chance under one route or cue")
    add("--until", type=date.fromisoformat, metavar="DAY", help="the last day, if not today")
    return parser, parser.parse_args(arguments)


def main(arguments=None):
    parser, options = _options(arguments)
    chances = {name: float(value) for name, _, value in (each.rpartition("=") for each in options.chance)}
    guide, _, helped = (options.helped_by or "").partition("=")

    def chance(ask, day):
        if helped and ask.guide == guide:
            return float(helped)
        first = chances.get(ask.context, chances.get("", 0.0))
        return (
            first
            if options.learns is None
            else first + (options.learns - first) * day / max(options.days - 1, 1)
        )

    with (
        Records.open() as records,
        nullcontext(records.children.find_or_add(options.child, options.age)) as child,
    ):
        plan = records.children.plan(child)
        if unknown := chances.keys() - {"", *context_labels(options.sound or plan.sound)}:
            parser.error(f"there is no context {', '.join(unknown)}")
        if options.sound and options.sound != plan.sound:
            first = next(_mornings(options.days, options.until)) - timedelta(minutes=1)
            records.children.set_plan(child, replace(plan, sound=options.sound, contexts=()), first)
        simulate(
            records,
            child,
            days=options.days,
            chance=chance,
            close=options.close,
            seed=options.seed,
            tries=options.tries,
            until=options.until,
        )


if __name__ == "__main__":
    main()
