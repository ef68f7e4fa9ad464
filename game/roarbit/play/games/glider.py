"""The Glider. A held sound lifts the ship live; the try then drops it through one, two or three rings."""

import math

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Flight, Tween, springy
from roarbit.play.draw.nearness import Needle
from roarbit.play.games.mini_game import MiniGame, Spot
from roarbit.play.games.tally import PointsPlate
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Effort
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.games.glider import FLIGHTS, IN_SIGHT, KITE_POINTS, KITE_TAIL, RAINBOW, Glide
from roarbit.world.manner import Manner

_HOME = (400, 404)
_GAP = 160
_CLOUD_Y, _SHAPE_Y, _CARD_Y = 456, 412, 590
_RING_YS = (332, 268, 204)
_RING_PAINTS = ("mist", "info", "gold")
_HIGHEST_Y = _RING_YS[-1] - 34
_UP_S, _RING_S, _SCROLL_S = 0.35, 0.11, 0.35


def _tail_at(slot: int) -> Point:
    return _HOME[0], 520 + 44 * slot


def _kite_at(number: int) -> Point:
    return 560 + 92 * number, 110


class Glider(MiniGame):
    rules = Glide
    backdrop = "sky"
    moves_under_speech = True
    round: Glide

    def __init__(self, show: Show, player: Player, dealt: Glide) -> None:
        super().__init__(show, player, dealt)
        self.lift = Needle(self.clock)
        self._tally = PointsPlate(self.clock, "glider/gem")
        self._kite_s = self._caught_s = -math.inf
        self._pointer: Flight | None = None
        self._showing_lift = False
        self.settle()

    def settle(self) -> None:
        self._shown = self.round
        self._tail = self.round.tail
        self._camera = Tween(self.clock, self.round.at)
        self._ship = Flight(self.clock, _HOME)
        self._flying_to: int | None = None
        self._rings_left = set(range(len(_RING_YS)))
        self._pointer, self._showing_lift = None, False
        self._tally.show(self.round.points)

    def spots(self) -> list[Spot]:
        places = ((move, _HOME[0] + _GAP * move) for move in self.round.moves())
        return [Spot(move, box((x, 430), 150, 134), (x, _CARD_Y)) for move, x in places]

    def introduce(self) -> Story[None]:
        narrator = self.show.narrator
        yield from together(narrator.say("glider.pick"), self._point_at_matches())
        self._showing_lift = True
        yield from narrator.say("glider.lift")
        self._showing_lift = False

    def _point_at_matches(self) -> Story[None]:
        ahead = self.round.clouds[1 : IN_SIGHT + 1]
        common = max(ahead, key=ahead.count)
        self._pointer = Flight(self.clock, _HOME)
        for move in (move for move, shape in enumerate(ahead, 1) if shape == common):
            self._pointer.to((_HOME[0] + _GAP * move + 8, _SHAPE_Y + 62), arc=40)
            yield from wait(self.clock, 1.3)
            self._tail, self._caught_s = (*self._tail, common), self.clock.now_s
        yield from wait(self.clock, 1)
        self._tail, self._pointer = self.round.tail, None

    def animate(self, before: Glide, move: int, effort: Effort, turn: Turn) -> Story[None]:
        clock, narrator, x = self.clock, self.show.narrator, _HOME[0] + _GAP * move
        self._shown, self._tail, self._flying_to = before, before.tail, move
        self._camera, self._ship = Tween(clock, before.at), Flight(clock, self._ship_at())
        self._tally.show(before.points)
        self._ship.to((x, _RING_YS[effort] - 40), _UP_S, arc=40)
        narrator.effect("whoosh")
        yield from wait(clock, _UP_S)
        self._ship.to((x, _HOME[1]), _RING_S * (effort + 2))
        for ring in range(effort, -1, -1):
            yield from wait(clock, _RING_S)
            self._rings_left.discard(ring)
            self._tally.send((x, _RING_YS[ring]), before.ring_worth(move))
        yield from wait(clock, _RING_S)
        self.show.particles.puffs((x, _CLOUD_Y), 5)
        self._tail, self._caught_s, self._flying_to = before.tail_after(move), clock.now_s, None
        if before.tail and self._tail[:-1] != before.tail != self._tail:
            self.show.particles.puffs(_tail_at(1))
        self._camera.to(self.round.at, _SCROLL_S)
        self._ship.to(_HOME, _SCROLL_S)
        yield from wait(clock, _SCROLL_S)
        if len(self.round.kites) > len(before.kites):
            self._shown, self._tail, self._kite_s = self.round, (), clock.now_s
            self._rings_left = set(range(len(_RING_YS)))
            self._tally.send(_tail_at(1), KITE_POINTS)
            narrator.effect("launch")
            yield from wait(clock, 0.5) if before.kites else self.say("glider.kite")

    def celebrate(self) -> Story[None]:
        self.show.narrator.effect("fanfare")
        self._ship.to((780, 280), 1.0, arc=140)
        for number in range(len(self.round.kites)):
            self.show.particles.confetti(_kite_at(number), 20)
        yield from wait(self.clock, 1.0)
        if self.round.kites or self.manner is Manner.OLDER:
            yield from self.show.narrator.say("glider.done")

    def _ship_at(self) -> Point:
        x, y = self._ship.at
        return (x, y + (_HIGHEST_Y - y) * self.lift.value / 100) if self._ship.target == _HOME else (x, y)

    def draw(self, canvas: Canvas) -> None:
        self.lift.follow(95 if self._showing_lift else self.nearness)
        self._draw_route(canvas)
        self._draw_clouds(canvas)
        if self._camera.target == self._shown.at and not self._shown.finished:
            self._draw_rings(canvas)
        self._draw_tail(canvas)
        x, y = self._ship_at()
        if self.lift.value > 3 and self._flying_to is None:
            canvas.dots((x + 60, y + 10), (x + _GAP * (self.picked or 1) - 60, y + 10), "paper", gap=14)
            canvas.art(
                "props/flame", (x, y + 58), 42, zoom=0.5 + self.lift.value / 160 + 0.06 * self.sway(0.2)
            )
        canvas.art("bits/saucer", (x, y + 3 * self.sway(2)), 132, angle=-10 * (self._flying_to is not None))
        self._draw_kites(canvas)
        if self._pointer:
            canvas.art("bits/pointer", self._pointer.at, 64)

    def draw_in_front(self, canvas: Canvas) -> None:
        self._tally.draw(canvas)

    def _draw_route(self, canvas: Canvas) -> None:
        for flight in range(FLIGHTS):
            canvas.disc(
                (372 + 31 * flight, 34), *((7, "paper") if flight < self.round.flown else (4, "calm"))
            )
        canvas.art("bits/flag", (372 + 31 * FLIGHTS, 32), 26)

    def _draw_clouds(self, canvas: Canvas) -> None:
        camera, shown = self._camera.value, self._shown
        for number in range(int(camera), min(int(camera) + IN_SIGHT + 2, len(shown.clouds))):
            ahead = number - camera
            x, bob = _HOME[0] + _GAP * ahead, 4 * self.sway(3.2, number / 5)
            alpha = min(1 + 2 * ahead, 1, 1 + 2 * (IN_SIGHT - ahead))
            canvas.art("glider/cloud", (x, _CLOUD_Y + bob), 146, alpha=alpha)
            if (shape := shown.clouds[number]) and number > self._camera.target:
                grows = shown.wanted and shape in (shown.wanted, RAINBOW)
                if grows and self.manner is Manner.YOUNG:
                    canvas.art("bits/glow", (x, _SHAPE_Y + bob), 150, ink="paper", alpha=alpha)
                canvas.art(f"glider/{shape}", (x, _SHAPE_Y + bob), 74, alpha=alpha)

    def _draw_rings(self, canvas: Canvas) -> None:
        chosen = self._flying_to or self.picked
        for move in [chosen] if chosen else self._shown.moves():
            x, worth = _HOME[0] + _GAP * move, self._shown.ring_worth(move)
            for ring in self._rings_left:
                y = _RING_YS[ring] + 3 * self.sway(2.4, ring / 4 + move / 3)
                canvas.art("glider/ring", (x, y), 140 if chosen else 124, paint=_RING_PAINTS[ring])
                for gem in range(worth):
                    canvas.art("glider/gem", (x + 26 * (gem - (worth - 1) / 2), y - 10), 30)

    def _draw_tail(self, canvas: Canvas) -> None:
        canvas.panel(box((_HOME[0], 586), 68, 190), "sheet", edge=4, radius=34)
        wanted = next((shape for shape in self._tail if shape != RAINBOW), None)
        for slot in range(KITE_TAIL):
            at = _tail_at(slot)
            if slot < len(self._tail):
                zoom = self.clock.since(self._caught_s, 0.3, springy) if slot == len(self._tail) - 1 else 1
                canvas.art(f"glider/{self._tail[slot]}", at, 48, zoom=zoom)
            elif wanted:
                canvas.art(f"glider/{wanted}", at, 34, alpha=0.28)
            else:
                canvas.disc(at, 7, "mist")

    def _draw_kites(self, canvas: Canvas) -> None:
        kites = self._shown.kites
        for number, shape in enumerate(kites):
            risen = self.clock.since(self._kite_s, 0.7) if number == len(kites) - 1 else 1
            x, y = (a + (b - a) * risen for a, b in zip(_tail_at(1), _kite_at(number), strict=True))
            x += 6 * self.sway(2.8, number / 3)
            canvas.art("glider/kite", (x, y), 72)
            canvas.art(f"glider/{shape}", (x, y - 24), 38)


GAME = Glider
