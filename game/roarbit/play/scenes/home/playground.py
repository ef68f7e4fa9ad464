"""Toys that wake one another: rain makes the plant fruit, which feeds the dragon, who lights the rocket."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from roarbit.play.draw.canvas import Canvas, Point, between
from roarbit.play.draw.things import ThingPose
from roarbit.play.shell.scene import Show
from roarbit.world.data import data
from roarbit.world.home import Thing

_BUSY_S, _BEFORE_SENDING_S, _FLIGHT_S = 2.6, 0.6, 0.7
_MOST_WOKEN = 2
"""One toy wakes at most this many. It picks the nearest, so a child can steer play by moving things."""


@dataclass(frozen=True)
class _Gift:
    what: str
    start: Point
    end: Point
    sent_s: float


class Playground:
    def __init__(self, show: Show) -> None:
        self.woken_s: dict[str, float] = {}
        """When each thing wakes, or did, by its id."""
        self._show = show
        self._clock = show.clock
        self._gifts: list[_Gift] = []
        self._awaiting_sound: list[_Gift] = []

    def settle(self) -> None:
        self.woken_s, self._gifts, self._awaiting_sound = {}, [], []

    def wake(self, first: Thing, standing: Sequence[tuple[Thing, Point]]) -> None:
        """Plans the whole chain from `first`. No toy wakes twice, so the chain always ends."""
        self.settle()
        places = {thing.id: at for thing, at in standing}
        self.woken_s[first.id], chain = self._clock.now_s, [first]
        for giver in chain:
            if not (giver.toy and (what := giver.toy.gives)):
                continue
            (x, y), sent_s = places[giver.id], self.woken_s[giver.id] + _BEFORE_SENDING_S
            takers = [
                thing for thing, _ in standing if thing.toy and thing.toy.takes == what and thing not in chain
            ]
            takers = sorted(takers, key=lambda thing: math.dist((x, y), places[thing.id]))[:_MOST_WOKEN]
            for taker in takers:
                self.woken_s[taker.id] = sent_s + _FLIGHT_S
                chain.append(taker)
            ends = [places[taker.id] for taker in takers] or [(x, y - 130)]
            self._gifts += [_Gift(what, (x, y - 30), end, sent_s) for end in ends]
            self._awaiting_sound.append(self._gifts[-1])

    @property
    def is_playing(self) -> bool:
        return any(self._clock.now_s < at_s + _BUSY_S for at_s in self.woken_s.values())

    def update(self) -> None:
        due = [gift for gift in self._awaiting_sound if self._clock.now_s >= gift.sent_s]
        self._awaiting_sound = [gift for gift in self._awaiting_sound if gift not in due]
        for what in {gift.what for gift in due}:
            self._show.narrator.effect(data("toys")["sounds"][what])

    def pose(self, thing: Thing) -> ThingPose:
        share = (self._clock.now_s - self.woken_s.get(thing.id, math.inf)) / _BUSY_S
        if not (thing.toy and 0 <= share < 1):
            return ThingPose()
        swell, beat = math.sin(math.pi * share) * (not self._clock.reduced_motion), self._clock.wave(0.5)
        return {
            "float": ThingPose(True, up=36 * swell),
            "stretch": ThingPose(True, grown=1 + swell * (0.3 + 0.06 * beat)),
            "hop": ThingPose(True, up=40 * abs(beat) * swell),
            "fly": ThingPose(True, up=260 * swell**2, angle=6 * beat * swell),
            "rock": ThingPose(True, angle=14 * beat * swell),
            "drive": ThingPose(True, right=110 * math.sin(2 * math.pi * share) * swell, up=4 * abs(beat)),
        }[thing.toy.motion]

    def draw(self, canvas: Canvas) -> None:
        for gift in self._gifts:
            for behind in range(3):
                share = (self._clock.now_s - gift.sent_s - 0.09 * behind) / _FLIGHT_S
                if 0 < share < 1:
                    along = 0.3 + 0.2 * behind if self._clock.reduced_motion else share
                    canvas.art(
                        f"home/{gift.what}", between(gift.start, gift.end, along, arc=90), 54 - 10 * behind
                    )
