"""The aliens who live on one land, and what they do with the things there."""

import random
from collections.abc import Callable, Sequence

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Point
from roarbit.play.draw.motion import Flight
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.world.home import Thing

_WALK_S, _THROW_S = 0.6, 0.45


class Residents:
    """Only one alien plays at a time."""

    def __init__(self, show: Show, aliens: Sequence[Alien]) -> None:
        self.aliens = aliens
        self.toy: tuple[Thing, Flight] | None = None
        """The thing that is being played with, and where it is."""
        self.swallowed = False
        self._show = show
        self._clock = show.clock
        self._turn = 0

    def settle(self) -> None:
        self.toy, self.swallowed = None, False
        for alien in self.aliens:
            alien.feel(Mood.CALM)
            alien.feet.to(alien.home, _WALK_S, arc=30 * (alien.feet.target != alien.home))

    def next_player(self) -> Alien:
        self._turn += 1
        return self.aliens[self._turn % len(self.aliens)]

    def play_with(self, alien: Alien, thing: Thing, at: Point) -> Story[None]:
        """The thing's seed picks the trick, except that Munch always swallows it."""
        side = 1 if at[0] < 640 else -1
        alien.feel(Mood.WAVING)
        alien.feet.to((at[0] + 100 * side, at[1] + 50), _WALK_S, arc=70)
        yield from wait(self._clock, _WALK_S)
        toy = Flight(self._clock, at)
        self.toy = thing, toy
        tricks: tuple[Callable[[Alien, Flight], Story[None]], ...] = (self._toss, self._wear, self._ride)
        yield from (self._gulp if alien.name == "munch" else tricks[thing.seed % len(tricks)])(alien, toy)
        toy.to(at, _THROW_S, arc=80)
        yield from wait(self._clock, _THROW_S)
        self._show.particles.puffs((at[0], at[1] + 36), 4)
        self.settle()

    def cheer(self, goes_on: Callable[[], bool]) -> Story[None]:
        while goes_on():
            self.next_player().feel(Mood.HAPPY, hops=2)
            yield from wait(self._clock, 0.7)
        self.settle()

    def idle(self, things: Callable[[], list[tuple[Thing, Point]]]) -> Story[None]:
        """The aliens play silently with random things, unless motion is reduced."""
        while True:
            yield from wait(self._clock, random.uniform(2.5, 5))
            if (standing := things()) and not self._clock.reduced_motion:
                yield from self.play_with(self.next_player(), *random.choice(standing))

    def _lift(self, alien: Alien, toy: Flight) -> Story[None]:
        alien.feel(Mood.CARRYING)
        toy.to(alien.overhead, _THROW_S, arc=50)
        yield from wait(self._clock, _THROW_S)

    def _toss(self, alien: Alien, toy: Flight) -> Story[None]:
        yield from self._lift(alien, toy)
        for height in (70, 150):
            toy.to(toy.target, 0.6, arc=height)
            yield from wait(self._clock, 0.6)

    def _wear(self, alien: Alien, toy: Flight) -> Story[None]:
        yield from self._lift(alien, toy)
        alien.feel(Mood.HAPPY)
        for step in (40, -80, 40):
            for flight in (alien.feet, toy):
                flight.to((flight.target[0] + step, flight.target[1]), 0.4, arc=24)
            yield from wait(self._clock, 0.4)

    def _ride(self, alien: Alien, toy: Flight) -> Story[None]:
        x, y = toy.target
        alien.feel(Mood.HAPPY)
        alien.feet.to((x, y - 26), _THROW_S, arc=70)
        yield from wait(self._clock, _THROW_S)
        for step in (60, -60, 0):
            alien.feet.to((x + step, y - 26), 0.45, arc=46)
            toy.to((x + step, y), 0.45, arc=34)
            yield from wait(self._clock, 0.45)

    def _gulp(self, alien: Alien, toy: Flight) -> Story[None]:
        alien.feel(Mood.HUNGRY)
        toy.to(alien.mouth_at, _THROW_S, arc=70)
        yield from wait(self._clock, _THROW_S)
        self.swallowed = True
        alien.feel(Mood.HAPPY, hops=1)
        yield from wait(self._clock, 0.7)
        alien.feel(Mood.PUZZLED)
        yield from wait(self._clock, 0.7)
        self.swallowed = False
