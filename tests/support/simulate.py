"""A made-up child who follows the game's own suggestions, through the real rules, turns, world and log.

It shows that the rules do what they are meant to. It says nothing of how a real child learns.
"""

import argparse
import random
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import partial

from msgspec.structs import replace

from roarbit.play.games.registry import GAMES
from roarbit.play.games.scene import MOST_CHOICES
from roarbit.practice import Coach, Focus, Plan, Profile
from roarbit.practice.plan import errors_of
from roarbit.records import Child, Records
from roarbit.turns.live_scorer import Answer
from roarbit.turns.player import Player
from roarbit.world.manner import Manner
from roarbit.world.places import suggestions
from roarbit.world.state import World
from roarbit_scoring import Result, SoundScore, Verdict
from roarbit_scoring.naming import can_tell_apart
from roarbit_scoring.phonetics.sounds import context_labels, playable_sounds, sound_named
from tests.support.table import Memory, Table

_SCORES = {Verdict.GOOD: (70, 99), Verdict.CLOSE: (40, 69), Verdict.NOT_YET: (5, 39)}
_NEARNESS = {Verdict.GOOD: (78, 98), Verdict.CLOSE: (42, 68), Verdict.NOT_YET: (8, 36)}


@dataclass(frozen=True)
class Blank:
    """A round with no game in it, which is far quicker where only the teaching is under test."""

    tries_left: int = 20
    points, keepsake = 0, ()

    @classmethod
    def deal(cls, _seed, _difficulty):
        return cls()

    def moves(self):
        return range(MOST_CHOICES)

    def apply(self, _move, _effort):
        return Blank(self.tries_left - 1)

    @property
    def finished(self):
        return not self.tries_left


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
        is_weak = verdict is Verdict.CLOSE and sound_named(sound).formants
        heard = sound if verdict is Verdict.GOOD else "vowel" if is_weak else errors_of(sound)[0]
        formants = (1300, 3600 - 14 * score) if sound_named(sound).formants else (None, None)
        places = tuple(
            SoundScore(context, True, score, verdict, heard, 0.36, 0.5, *formants, nearness=nearness)
            for context in ask.prompt.contexts
        )
        return Answer(
            ask,
            Result(ask.prompt.text, verdict, score, heard, None, places, (260, 3400), "simulated", nearness),
        )


class Sitting:
    """One day's play. The child takes the first suggestion, or one with an adult, who is always there."""

    def __init__(
        self, table, player, speaker, day, *, tries=None, samples=None, save=lambda *_: None, rules=None
    ):
        self.table, self.player, self.speaker, self.day = table, player, speaker, day
        self.tries, self.samples, self.rules = tries, samples, rules
        self.world = World(player.world, table.now.date(), save)
        self.session = player.session
        self.suggested = set()

    def play(self):
        """Up to the daily dose, or to `tries`. Yields each finished turn."""
        world, coach = self.world, self.player.coach
        while chapter := world.new_chapter:
            world.note_shown(chapter)
        while not self._is_over():
            offered = suggestions(world, coach, self.session)
            self.suggested.update(offered)
            offered = [each for each in offered if each.focus not in (Focus.RETELLING, Focus.TALK)]
            yield from self._visit(offered[-1] if offered[-1].needs_adult else offered[0])
        world.note_practice(coach)
        if coach.share_of_day(world.today) >= 1:
            world.end_day()

    def _is_over(self):
        coach, today = self.player.coach, self.world.today
        return coach.share_of_day(today) >= 1 or bool(self.tries and coach.dose(today) >= self.tries)

    def _visit(self, place):
        world, rng = self.world, self.speaker.rng
        seat = self.table.seat(self.player, place.mission(self.player.coach, world))
        difficulty = world.difficulty(place.id, Manner.of(self.player.child.profile))
        rules = place.id in GAMES and (self.rules or GAMES[place.id].rules)
        dealt = rules.deal(rng.getrandbits(32), difficulty) if rules else None
        while not (dealt and dealt.finished):
            moves = dealt.moves() if dealt else [None]
            asks = seat.mission.offer(len(moves) if len(moves) <= MOST_CHOICES else 1, can_tell_apart)
            if not asks:
                break
            if self.tries and self._is_over():
                return
            turn = self._take_turn(seat, asks)
            yield turn
            if dealt and turn.reply.effort is not None:
                dealt = dealt.apply(rng.choice(moves), turn.reply.effort)
        place.note_round(world, self.table.now, dealt)

    def _take_turn(self, seat, asks):
        speaker = self.speaker
        answer = speaker.answer(speaker.rng.choice(asks), self.day)
        hears_right = speaker.rng.random() < speaker.ears
        turn = self.table.take_turn(seat, asks, answer, hears_right=hears_right, samples=self.samples)
        self.session = turn.attempt.session
        return turn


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
            save = partial(records.world.put, child)
            list(
                Sitting(
                    Table(records, now), player, speaker, day, tries=tries, samples=samples, save=save
                ).play()
            )


def sittings_in_memory(chance, *, days=40, close=0.3, seed=0, profile=None, plan=None, listed=(), **options):
    """Each is to be played before the next is taken."""
    speaker, memory = Speaker(chance, close, rng=random.Random(seed)), Memory()
    child = Child("made-up", "Mia", "Mia", profile or Profile(7))
    coach = Coach(child.profile, plan or Plan(), (), listed=listed, rng=speaker.rng)
    player = Player(child, coach, None, {}, [])
    for day, now in enumerate(_mornings(days, date(2027, 3, 1))):
        yield Sitting(Table(memory, now), player, speaker, day, **options)


def simulate_in_memory(chance, **options):
    """The coach at the end, and every turn with the number of its day."""
    turns = []
    for sitting in sittings_in_memory(chance, rules=Blank, **options):
        turns += [(sitting.day, turn) for turn in sitting.play()]
    return sitting.player.coach, turns


def _options(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--child", required=True, metavar="NAME")
    add("--age", type=int, required=True)
    add("--days", type=int, required=True)
    add("--chance", action="append", required=True, metavar="[CONTEXT=]P", help="that a try is good")
    add("--close", type=float, default=0.3, metavar="P", help="the share of misses that are close")
    add("--seed", type=int, default=0)
    add("--sound", choices=playable_sounds(), help="sets the plan's sound from the first day")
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
        if helped and guide in ask.helps:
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
