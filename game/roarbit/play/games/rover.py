"""Rover on the screen: name a room's picture, and the rover drives there."""

from dataclasses import replace
from itertools import pairwise

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import Flight, Tween, smooth, springy
from roarbit.play.games.cave_map import KEYS, CaveMap
from roarbit.play.games.mini_game import FIELD, HUNG_CARD, MiniGame, Spot
from roarbit.play.games.tally import PointsPlate
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Effort
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.games import caves
from roarbit.world.games.caves import Room
from roarbit.world.games.rover import SPARE_MOVES, Rover, Search, crystals_of
from roarbit.world.manner import Manner

_SKINS = ("#8fdc45", "#ff9f3d", "#7590ff", "#ff6f9f", "#3fdcc0", "#c58cff")
_DRIVE_S = {Effort.TRIED: 0.62, Effort.NEARER: 0.52, Effort.GOOD: 0.42}
_WIND_UP_S, _SLIDE_S = 0.14, 0.22
_NEW_RULES = {caves.ICE_FROM: "rover.ice", caves.WARPS_FROM: "rover.warp", caves.DARK_FROM: "rover.dark"}


class RoverGame(MiniGame):
    rules = Rover
    backdrop = "cave"
    moves_under_speech = True
    round: Rover

    def __init__(self, show: Show, player: Player, dealt: Rover) -> None:
        super().__init__(show, player, dealt)
        self._older = self.manner is Manner.OLDER
        self._tally = PointsPlate(self.clock, "rover/crystal")
        self._tilt, self._squash, self._size = Tween(self.clock), Tween(self.clock), Tween(self.clock, 1.0)
        self._faces_left = False
        self._way: list[Point] = []
        """Shown as dots, since `_way_s`."""
        self._way_s = self._pulled_s = -9.0
        self._party_s: float | None = None
        self._enter(dealt.search, 0)
        self.settle()

    def _enter(self, search: Search, number: int) -> None:
        self._shown, self._number = search, number
        self._map = CaveMap(search.cave, self.round.seed % 12 + number, older=self._older)
        self.card_size = (
            min(HUNG_CARD[0], self._map.pitch.x - 22),
            min(HUNG_CARD[1], self._map.pitch.y - 22),
        )
        self._rover = Flight(self.clock, self._map.centre(search.at))
        self._lost = [Flight(self.clock, self._map.centre(room)) for room in search.lost]

    def settle(self) -> None:
        round_ = self.round
        self._enter(round_.search, len(round_.done) - round_.finished)
        self._found = sum(len(search.cave.lost) for search in round_.done[: self._number])
        self._tally.show(round_.points)
        self._way = []
        for tween, rest in ((self._tilt, 0), (self._squash, 0), (self._size, 1)):
            tween.to(rest, 0.12)

    def spots(self) -> list[Spot]:
        centres = {room: self._map.centre(room) for room in self.round.moves()}
        return [Spot(room, box(at, self._map.radius * 2.3), at) for room, at in centres.items()]

    def introduce(self) -> Story[None]:
        search = self._shown
        walk, ahead = [search.at], search
        for move in search.cave.shortest_way(search.at, search.keys, search.cave.lost) or ():
            ahead = ahead.drive(move, Effort.TRIED)
            walk += ahead.route
        self._way, self._way_s = [self._map.centre(room) for room in walk], self.clock.now_s
        yield from self.say(
            "rover.intro", *["rover.keys"] * bool(search.cave.doors), *["rover.ice"] * bool(search.cave.ice)
        )
        self._way = []

    def animate(self, before: Rover, move: Room, effort: Effort, turn: Turn) -> Story[None]:
        start, number = before.search, len(before.done)
        end = self.round.done[number] if len(self.round.done) > number else self.round.search
        self._enter(start, number)
        self._tally.show(before.points)
        yield from self._drive(start, end, effort)
        yield from self._arrive(start, end, effort)
        if end.lost:
            yield from self._call(start, end)
        elif not self.round.finished:
            yield from self._next_cave(number + 1)

    def _drive(self, start: Search, end: Search, effort: Effort) -> Story[None]:
        show, centre, cave = self.show, self._map.centre, start.cave
        first = end.route[0]
        self._faces_left = first[0] < start.at[0] if first[0] != start.at[0] else self._faces_left
        self._rover.to(between(centre(start.at), centre(first), -0.09), _WIND_UP_S)
        self._squash.to(0.14, _WIND_UP_S)
        yield from wait(self.clock, _WIND_UP_S)
        self._squash.to(-0.05, 0.1)
        self._tilt.to(12 if first[1] <= start.at[1] else -14, 0.12)
        show.narrator.effect("rover-zoom" if effort is Effort.GOOD else "rover-putt")
        show.particles.puffs(self._rover.at, 4 + 3 * effort)
        for at, (last, room) in enumerate(pairwise((start.at, *end.route))):
            if at and cave.warps.get(last) == room:
                yield from self._warp(room)
                continue
            if at:
                show.narrator.effect("rover-slide")
            seconds = _SLIDE_S if at else _DRIVE_S[effort]
            self._rover.to(centre(room), seconds, arc=26 * (effort is Effort.GOOD and not at))
            yield from wait(self.clock, seconds)
        self._tilt.to(0, 0.15)
        self._squash.to(0.13, 0.06)

    def _warp(self, room: Room) -> Story[None]:
        self.show.narrator.effect("rover-warp")
        self._size.to(0, 0.25)
        yield from wait(self.clock, 0.25)
        self._rover = Flight(self.clock, self._map.centre(room))
        self._size.to(1, 0.25)
        yield from wait(self.clock, 0.25)

    def _arrive(self, start: Search, end: Search, effort: Effort) -> Story[None]:
        show, centre, here = self.show, self._map.centre, self._map.centre(end.at)
        still_lost = start.lost if not end.lost else [room for room in start.lost if room not in end.route]
        self._shown = replace(end, lost=tuple(still_lost))
        self._lost = [Flight(self.clock, centre(room)) for room in still_lost]
        if effort is Effort.GOOD:
            self._pulled_s = self.clock.now_s
        taken = start.crystals - end.crystals
        for room in taken:
            self._tally.send(centre(room), 1)
        if taken:
            show.narrator.effect("rover-crystal")
        if len(still_lost) < len(start.lost):
            show.narrator.effect("rover-found")
            show.particles.confetti(here, 16)
        yield from wait(self.clock, 0.08)
        self._squash.to(0, 0.16)
        if end.keys != start.keys:
            yield from self._unlock(start, end)
        if not end.lost:
            yield from self._rescue(end)
        self._tally.send(here, crystals_of(end) - crystals_of(start) - len(taken))
        yield from wait(self.clock, 0.1 if end.lost else 0.7)

    def _unlock(self, start: Search, end: Search) -> Story[None]:
        self.show.narrator.effect("rover-unlock")
        for tunnel, shape in end.cave.doors.items():
            if shape in end.keys - start.keys:
                self.show.particles.puffs(self._map.door_at(tunnel), 12, KEYS[shape]["paint"])
        yield from wait(self.clock, 0.35)

    def _rescue(self, end: Search) -> Story[None]:
        x, y = self._map.centre(end.at)
        self._shown = end
        for flight in self._lost:
            flight.to((x, y - self._map.radius * 1.05), 0.45, arc=70)
        self.show.narrator.effect("rover-found")
        yield from wait(self.clock, 0.45)
        self.show.particles.confetti((x, y), 36)
        if end.moves <= end.cave.par:
            yield from self.say("rover.shortest")

    def _call(self, start: Search, end: Search) -> Story[None]:
        """Once the spare moves are used up, the lost come to meet the rover."""
        if not start.spare:
            del self._lost[len(end.lost) :]
            for flight, room in zip(self._lost, end.lost, strict=True):
                flight.to(self._map.centre(room), 0.6, arc=60)
            yield from wait(self.clock, 0.6)
        elif not end.spare and all(search.spare for search in self.round.done):
            yield from self.say("rover.coming")

    def _next_cave(self, number: int) -> Story[None]:
        cave = self.round.search.cave
        self.show.narrator.effect("whoosh")
        for flight in (self._rover, *self._lost):
            flight.to((flight.at[0], -200), 0.45)
        yield from wait(self.clock, 0.45)
        self.settle()
        x, y = self._rover.at
        self._rover = Flight(self.clock, (x, -120)).to((x, y), 0.45)
        yield from wait(self.clock, 0.45)
        self.show.particles.puffs((x, y + 30))
        difficulty = self.round.difficulty
        if number == 1 and (
            line := "rover.keys" if cave.doors and not difficulty else _NEW_RULES.get(difficulty)
        ):
            yield from self.say(line)

    def celebrate(self) -> Story[None]:
        self._party_s = self.clock.now_s
        self.show.narrator.effect("fanfare")
        self.show.particles.confetti(FIELD.center)
        yield from self.say("rover.done")
        yield from wait(self.clock, 0.3)

    def _skin(self, number: int) -> str:
        return _SKINS[(self.round.seed + number) % len(_SKINS)]

    def draw(self, canvas: Canvas) -> None:
        search, map_ = self._shown, self._map
        map_.draw_ground(canvas, search, 40 * self.sway(5))
        for room in search.crystals | search.cave.keys.keys():
            self._draw_find(canvas, room, map_.centre(room), 1)
        map_.draw_fog(canvas, search)
        self._draw_doors(canvas)
        shown = self.clock.since(self._way_s, 2.6) * len(self._way)
        for start, end in pairwise(self._way[: round(shown)]):
            canvas.dots(start, end, "accent", gap=24, radius=7)
        if (pull := self.clock.since(self._pulled_s, 0.4)) < 1:
            canvas.ring(map_.centre(search.at), 40 + pull * min(map_.pitch), 10 * (1 - pull), "#6fe8ff")
        covered = self.round.moves() if self.hung else ()
        for number, flight in enumerate(self._lost):
            if not search.lost or number >= len(search.lost) or search.lost[number] not in covered:
                self._draw_lost(canvas, number, flight.at, map_.radius * 1.45)

    def _draw_doors(self, canvas: Canvas) -> None:
        search = self._shown
        for tunnel, shape in search.cave.doors.items():
            if shape not in search.keys and tunnel & search.lit:
                canvas.art("rover/door", self._map.door_at(tunnel), 54, **KEYS[shape])

    def _draw_find(self, canvas: Canvas, room: Room, at: Point, size: float) -> None:
        search, radius = self._shown, self._map.radius * size
        at = (at[0], at[1] + 4 * self.sway(2.2, room[0] * 0.3 + room[1] * 0.2))
        shape = search.cave.keys.get(room)
        if room in search.crystals:
            canvas.art("rover/crystal", at, radius * 0.8)
        elif shape is not None and shape not in search.keys:
            canvas.art("rover/key", at, radius * 1.5, angle=20, **KEYS[shape])

    def _draw_lost(self, canvas: Canvas, number: int, at: Point, width: float) -> None:
        search = self._shown
        found = self._found + len(search.cave.lost) - len(self._lost) + number
        hop = 8 * abs(self.sway(1.3, number / 3))
        drawing = "rover/lost" if search.lost and search.spare else "rover/found"
        canvas.art(drawing, (at[0], at[1] - hop), width, skin=self._skin(found))

    def draw_spot(self, canvas: Canvas, spot: Spot, *, picked: bool) -> None:
        if self.picked is not None and not picked:
            return
        zoom = 1 if picked else 1 + 0.04 * self.sway(1.2)
        canvas.panel(spot.rect.inflate(7, 7), "", radius=200, edge=15, zoom=zoom)
        canvas.panel(spot.rect, "", radius=200, edge=8, line="gold", zoom=zoom)
        if picked:
            canvas.dots(self._rover.at, spot.rect.center, "accent", gap=22, radius=7)

    def draw_in_front(self, canvas: Canvas) -> None:
        """What a card would hide is pinned to its corner."""
        search = self._shown
        for room in self.round.moves() if self.hung else ():
            card = box(self._map.centre(room), *self.card_size)
            at = (card.right - 8, card.top + 12)
            if room in search.lost:
                self._draw_lost(canvas, search.lost.index(room), at, 62)
            elif room in search.cave.ice or room in search.cave.warps:
                canvas.art("rover/ice" if room in search.cave.ice else "rover/warp", at, 48)
            else:
                self._draw_find(canvas, room, at, 52 / self._map.radius)
        if self.hung:
            self._draw_doors(canvas)
        self._draw_rover(canvas)
        self._draw_dashboard(canvas)
        if self._party_s is not None:
            self._draw_party(canvas, self._party_s)
        self._tally.draw(canvas)

    def _draw_rover(self, canvas: Canvas) -> None:
        width, zoom, (x, y) = self._map.radius * 2.1, self._size.value, self._rover.at
        unit, side = width / 200 * zoom, -1 if self._faces_left else 1
        squash, tilt = self._squash.value, self._tilt.value * side
        canvas.art(
            "rover/body",
            (x, y + unit * (2 * self.sway(0.5) + 60 * squash - 12)),
            width,
            angle=tilt,
            zoom=zoom,
            squash=squash,
            mirrored=self._faces_left,
            paint="#e8ecff" if self._older else "warm",
            skin="#3fdcc0",
        )
        for axle in (-56, 0, 56):
            at = (x + axle * unit, y + unit * (50 - axle * tilt / 57))
            canvas.art("rover/wheel", at, width * 0.28, angle=round(-(x + y) / 5) * 10 % 90, zoom=zoom)

    def _draw_dashboard(self, canvas: Canvas) -> None:
        """A bolt for each move that still earns crystals, and the friends who are safe."""
        search = self._shown
        bolts = search.cave.par + SPARE_MOVES
        plate = FRect(322, 26, 250 if self._older else 28 + 25 * bolts, 56)
        canvas.panel(plate, "night", edge=0, alpha=0.7)
        if self._older:
            canvas.text(f"Moves {search.moves}", (396, 54), 28, "paper")
            canvas.text(f"Par {search.cave.par}", (514, 54), 28, "gold")
        for at in range(0 if self._older else bolts):
            left = at < search.spare
            canvas.art(
                "rover/bolt", (348 + 25 * at, 54), 28 if left else 16, paint="gold" if left else "faint"
            )
        safe = self._found + len(search.cave.lost) - len(self._lost)
        for number in range(safe):
            canvas.art("rover/found", (972 - 46 * number, 52), 52, skin=self._skin(number))

    def _draw_party(self, canvas: Canvas, since_s: float) -> None:
        canvas.veil(0.6 * self.clock.since(since_s, 0.3, smooth))
        friends = sum(len(search.cave.lost) for search in self.round.done)
        for number in range(friends):
            x = FIELD.centerx + (number - (friends - 1) / 2) * min(190, 880 / friends)
            zoom = self.clock.since(since_s + 0.12 * number, 0.35, springy)
            hop = abs(self.clock.wave(0.9, number * 0.2))
            canvas.art("rover/found", (x, 390 - 60 * hop), 160, zoom=zoom, skin=self._skin(number))


GAME = RoverGame
