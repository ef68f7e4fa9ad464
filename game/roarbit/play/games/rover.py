"""Rover on the screen: tap the next chamber, and the try drives the rover there."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import Flight, Tween, smooth, springy
from roarbit.play.games.cave_map import KEYS, CaveMap
from roarbit.play.games.mini_game import FIELD, MiniGame, Spot
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Effort
from roarbit.turns.player import Player
from roarbit.world.games import caves
from roarbit.world.games.caves import Room
from roarbit.world.games.rover import SPARE_MOVES, Rover, Search, gems_of
from roarbit.world.manner import Manner

_SKINS = ("#8fdc45", "#ff9f3d", "#7590ff", "#ff6f9f", "#3fdcc0", "#c58cff")
_DRIVE_S = {Effort.TRIED: 0.62, Effort.NEARER: 0.52, Effort.GOOD: 0.42}
_WIND_UP_S, _SLIDE_S, _WAY_S = 0.14, 0.22, 2.0
_NEW_RULES = {caves.ICE_FROM: "rover.ice", caves.WARPS_FROM: "rover.warp", caves.DARK_FROM: "rover.dark"}


class RoverGame(MiniGame):
    rules = Rover
    backdrop = "cave"
    hangs_cards = False
    round: Rover

    def __init__(self, show: Show, player: Player, dealt: Rover) -> None:
        super().__init__(show, player, dealt)
        self._older = self.manner is Manner.OLDER
        self._tilt, self._squash, self._size = Tween(self.clock), Tween(self.clock), Tween(self.clock, 1.0)
        self._faces_left = False
        self._way: list[Point] = []
        """The shortest way through the cave, drawn as dots from the time `_way_s`."""
        self._way_s = self._pulled_s = -9.0
        self._celebrated_s: float | None = None
        self._enter_cave(dealt.search, 0)
        self.settle()

    def _enter_cave(self, search: Search, number: int) -> None:
        self._shown, self._number = search, number
        self._map = CaveMap(search.cave, self.round.seed % 12 + number, older=self._older)
        self._rover = Flight(self.clock, self._map.centre(search.at))
        self._lost = [Flight(self.clock, self._map.centre(room)) for room in search.lost]

    def settle(self) -> None:
        round_ = self.round
        self._enter_cave(round_.search, len(round_.done) - round_.finished)
        self._found = _rescued(round_.done[: self._number])
        self.points_plate.show(round_.points)
        self._way = []
        for tween, rest in ((self._tilt, 0), (self._squash, 0), (self._size, 1)):
            tween.to(rest, 0.12)

    def spots(self) -> list[Spot]:
        centres = {room: self._map.centre(room) for room in self.round.moves()}
        return [Spot(room, box(at, *(self._map.pitch * 0.98)), at) for room, at in centres.items()]

    def _show_the_way(self) -> None:
        search = Search.begin(self._shown.cave)
        walk = [search.at]
        for move in search.cave.shortest_way(search.at, search.keys, search.cave.lost) or ():
            search = search.drive(move, Effort.TRIED)
            walk += search.route
        self._way, self._way_s = [self._map.centre(room) for room in walk], self.clock.now_s

    def introduce(self) -> Story[None]:
        search = self._shown
        self._show_the_way()
        yield from self.say(
            "rover.intro", *["rover.keys"] * bool(search.cave.doors), *["rover.ice"] * bool(search.cave.ice)
        )
        self._way = []

    def animate(self, before: Rover, move: Room, effort: Effort) -> Story[None]:
        start, number = before.search, len(before.done)
        end = self.round.done[number] if len(self.round.done) > number else self.round.search
        self._enter_cave(start, number)
        self.points_plate.show(before.points)
        yield from self._drive(start, end, effort)
        yield from self._arrive(start, end, effort)
        if end.lost and end.is_over:
            yield from self._show_empty_battery()
        if end.is_over and not self.round.finished:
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
        still_lost = end.lost or start.lost
        self._shown = replace(end, lost=tuple(still_lost))
        self._lost = [Flight(self.clock, centre(room)) for room in still_lost]
        if effort is Effort.GOOD:
            self._pulled_s = self.clock.now_s
        taken = start.gems - end.gems
        for room in taken:
            self.points_plate.send(centre(room), 1)
        if taken:
            show.narrator.effect("gem")
        if len(still_lost) < len(start.lost):
            show.narrator.effect("rover-found")
            show.particles.confetti(here, 16)
        yield from wait(self.clock, 0.08)
        self._squash.to(0, 0.16)
        if end.keys != start.keys:
            yield from self._unlock(start, end)
        if not end.lost:
            yield from self._rescue(end)
        self.points_plate.send(here, gems_of(end) - gems_of(start) - len(taken))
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

    def _show_empty_battery(self) -> Story[None]:
        """The search ends with friends still lost, so the shortest way is shown to learn from."""
        self.show.narrator.effect("tower-fall")
        self._squash.to(0.16, 0.5)
        self._show_the_way()
        is_first = sum(bool(search.lost) for search in self.round.done) == 1
        yield from together(self.say(*["rover.flat"] * is_first), wait(self.clock, _WAY_S))
        self._way = []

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
        if not _rescued(self.round.done):
            return (yield from self.say("rover.next_time"))
        self._celebrated_s = self.clock.now_s
        self.show.narrator.effect("fanfare")
        self.show.particles.confetti(FIELD.center)
        yield from self.say("rover.done")
        return (yield from wait(self.clock, 0.3))

    def _skin(self, number: int) -> str:
        return _SKINS[(self.round.seed + number) % len(_SKINS)]

    def draw(self, canvas: Canvas) -> None:
        search, map_ = self._shown, self._map
        map_.draw_ground(canvas, search, 40 * self.sway(5))
        for room in search.gems | search.cave.keys.keys():
            self._draw_gem_or_key(canvas, room)
        map_.draw_fog(canvas, search)
        self._draw_doors(canvas)
        shown = self.clock.since(self._way_s, _WAY_S - 0.4) * len(self._way)
        for start, end in pairwise(self._way[: round(shown)]):
            canvas.dots(start, end, "accent", gap=24, radius=7)
        if (pull := self.clock.since(self._pulled_s, 0.4)) < 1:
            canvas.ring(map_.centre(search.at), 40 + pull * min(map_.pitch), 10 * (1 - pull), "#6fe8ff")
        for number, flight in enumerate(self._lost):
            self._draw_lost(canvas, number, flight.at, map_.radius * 1.25)

    def _draw_doors(self, canvas: Canvas) -> None:
        search = self._shown
        for tunnel, shape in search.cave.doors.items():
            if shape not in search.keys and tunnel & search.lit:
                canvas.art("rover/door", self._map.door_at(tunnel), 54, **KEYS[shape])

    def _draw_gem_or_key(self, canvas: Canvas, room: Room) -> None:
        search, radius, (x, y) = self._shown, self._map.radius, self._map.centre(room)
        at = (x, y + radius * 0.2 + 4 * self.sway(2.2, room[0] * 0.3 + room[1] * 0.2))
        shape = search.cave.keys.get(room)
        if room in search.gems:
            canvas.art("bits/gem", at, radius * 0.8)
        elif shape is not None and shape not in search.keys:
            canvas.art("rover/key", at, radius * 1.5, angle=20, **KEYS[shape])

    def _draw_lost(self, canvas: Canvas, number: int, at: Point, width: float) -> None:
        search = self._shown
        found = self._found + len(search.cave.lost) - len(self._lost) + number
        hop = 8 * abs(self.sway(1.3, number / 3))
        drawing = "rover/lost" if search.lost else "rover/found"
        canvas.art(drawing, (at[0], at[1] - hop), width, skin=self._skin(found))

    def draw_spot(self, canvas: Canvas, spot: Spot, *, picked: bool) -> None:
        if self.picked is not None and not picked:
            return
        here, there = Vector2(self._map.centre(self.round.search.at)), Vector2(spot.rect.center)
        way = (there - here).normalize()
        x, y = here.lerp(there, 0.58) + way * 5 * self.sway(1.2) + (0, 0.3 * self._map.radius * abs(way.x))
        canvas.art("rover/arrow", (x, y), 60, angle=way.angle_to((1, 0)), paint="go" if picked else "gold")

    def draw_in_front(self, canvas: Canvas) -> None:
        self._draw_rover(canvas)
        self._draw_dashboard(canvas)
        if self._celebrated_s is not None:
            self._draw_celebration(canvas, self._celebrated_s)

    def _draw_rover(self, canvas: Canvas) -> None:
        width, zoom, (x, y) = self._map.radius * 1.85, self._size.value, self._rover.at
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
        """The battery has a cell for each move, and beside it are the friends who are safe."""
        search = self._shown
        cells = search.cave.par + SPARE_MOVES
        battery = FRect(326, 30, 44 + 24 * cells, 48)
        canvas.panel(FRect(battery.right - 6, 42, 16, 24), "paper", radius=5, edge=0)
        canvas.panel(battery, "night", radius=12, edge=4, line="paper")
        canvas.art("rover/bolt", (battery.left + 21, battery.centery), 26, paint="paper")
        for at in range(search.spare):
            paint = "go" if search.spare > SPARE_MOVES else "warm"
            canvas.panel(FRect(battery.left + 38 + 24 * at, 38, 20, 32), paint, radius=4, edge=0)
        if self._older:
            canvas.text(f"Par {search.cave.par}", (battery.right + 70, 54), 26, "gold", plate="night")
        safe = self._found + len(search.cave.lost) - len(self._lost)
        for number in range(safe):
            canvas.art("rover/found", (972 - 46 * number, 52), 52, skin=self._skin(number))

    def _draw_celebration(self, canvas: Canvas, since_s: float) -> None:
        canvas.veil(0.6 * self.clock.since(since_s, 0.3, smooth))
        friends = _rescued(self.round.done)
        for number in range(friends):
            x = FIELD.centerx + (number - (friends - 1) / 2) * min(190, 880 / friends)
            zoom = self.clock.since(since_s + 0.12 * number, 0.35, springy)
            hop = abs(self.clock.wave(0.9, number * 0.2))
            canvas.art("rover/found", (x, 390 - 60 * hop), 160, zoom=zoom, skin=self._skin(number))


def _rescued(searches: Sequence[Search]) -> int:
    return sum(len(search.cave.lost) - len(search.lost) for search in searches)


GAME = RoverGame
