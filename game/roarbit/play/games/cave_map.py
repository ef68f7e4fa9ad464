"""A cave seen from the side: chambers, the tunnels and shafts between them, and what grows there."""

import random
from typing import Any

from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, between
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.practice import Effort
from roarbit.world.games.caves import Cave, Room
from roarbit.world.games.rover import Search

_AREA = FRect(318, 98, 940, 584)
_DRAWING = FRect(300, 80, 976, 620)
"""Where rover/cave.svg lies on the stage."""
_ROCKS = (("#ffd9a0", "#a8609a"), ("#bdf0d6", "#4f7fb0"), ("#ffcbd8", "#8f5cc8"), ("#d9d2ff", "#b8685f"))
_OLDER_ROCKS = (("#6f86c4", "#2f6f94"), ("#5f9a9f", "#5f4fb0"), ("#9279b8", "#9a4a72"))
"""The colours of a chamber's far wall, and of the rock around it."""
KEYS: tuple[dict[str, Any], ...] = (
    {"paint": "#ffd23f", "shape": "M-19 0 A19 19 0 1 1 19 0 A19 19 0 1 1 -19 0Z"},
    {"paint": "#ff6f9f", "shape": "M0 -22 L21 15 H-21Z"},
    {"paint": "#35d68a", "shape": "M-17 -17 H17 V17 H-17Z"},
)
"""A key and its doors share a shape as well as a colour."""
_VAULT = (
    (-1.1, 0.72),
    (-1.25, 0),
    (-1, -0.65),
    (-0.45, -1),
    (0.3, -1.05),
    (0.95, -0.7),
    (1.25, 0),
    (1.1, 0.72),
)
"""A chamber's outline, in radii, from one end of its floor to the other."""
_STONE = ((-0.24, 0.1), (-0.1, -0.14), (0.2, -0.1), (0.26, 0.12))
_FLOOR, _TUNNEL_ROOF, _SHAFT = 0.72, -0.12, 0.34


class CaveMap:
    def __init__(self, cave: Cave, number: int, *, older: bool) -> None:
        self.cave = cave
        self.pitch = Vector2(_AREA.width / cave.columns, _AREA.height / cave.rows)
        self.radius = min(self.pitch.x * 0.33, self.pitch.y * 0.4)
        rocks = _OLDER_ROCKS if older else _ROCKS
        wall, rock = rocks[number % len(rocks)]
        self._tokens: dict[str, Any] = {"wall": wall, "rock": rock, **self._outlines(random.Random(number))}

    def centre(self, room: Room) -> Point:
        return _AREA.left + (room[0] + 0.5) * self.pitch.x, _AREA.top + (room[1] + 0.5) * self.pitch.y

    def on_the_floor(self, room: Room, right: float, height: float) -> Point:
        """The centre of a thing of this `height` on the floor, `right` radii from the chamber's middle."""
        x, y = self.centre(room)
        return x + right * self.radius, y + _FLOOR * self.radius - height / 2

    def door_at(self, tunnel: frozenset[Room]) -> Point:
        one, other = tunnel
        x, y = between(self.centre(one), self.centre(other), 0.5)
        return x, y + self.radius * (0.3 if one[1] == other[1] else -0.14)

    def _outlines(self, rng: random.Random) -> dict[str, str]:
        paths: dict[str, list[str]] = {
            name: [] for name in ("hollows", "spikes", "ladders", "floors", "stones")
        }
        across, down = self.pitch / self.radius
        for room, ways in self.cave.ways.items():

            def add(name: str, *corners: Point, rough: float = 0, room: Room = room) -> None:
                origin = Vector2(self.centre(room)) - _DRAWING.topleft
                jolts = (Vector2(rng.uniform(-1, 1), rng.uniform(-1, 1) * (y != _FLOOR)) for _, y in corners)
                points = (
                    origin + (at + rough * jolt) * self.radius
                    for at, jolt in zip(corners, jolts, strict=True)
                )
                paths[name].append("M" + " L".join(f"{x:.0f} {y:.0f}" for x, y in points) + "Z")

            add("hollows", *_VAULT, rough=0.12)
            add("floors", (-0.95, _FLOOR), (0.95, _FLOOR))
            for x in (rng.uniform(-0.8, -0.55), rng.uniform(0.52, 0.75)):
                add("spikes", (x - 0.16, -0.95), (x + 0.16, -0.95), (x, rng.uniform(-0.45, -0.2)))
            add("stones", *((across / 2 + x, down / 2 + y - 0.3) for x, y in _STONE), rough=0.08)
            if (room[0] + 1, room[1]) in ways:
                roof = ((across * step / 4, _TUNNEL_ROOF) for step in range(5))
                add("hollows", (0, _FLOOR), *roof, (across, _FLOOR), rough=0.09)
                add("floors", (0, _FLOOR), (across, _FLOOR))
            if (room[0], room[1] + 1) in ways:
                add("hollows", (-_SHAFT, down), (-_SHAFT, 0), (_SHAFT, 0), (_SHAFT, down), rough=0.05)
                for x in (-0.2, 0.2):
                    add("ladders", (x, _FLOOR), (x, down + _FLOOR))
                for rung in range(1, round(down * 4)):
                    add("ladders", (-0.2, _FLOOR + rung / 4), (0.2, _FLOOR + rung / 4))
        return {name: " ".join(each) for name, each in paths.items()}

    def draw_ground(self, canvas: Canvas, search: Search, swirl: float) -> None:
        canvas.art("rover/cave", _DRAWING.center, _DRAWING.width, **self._tokens)
        for room in self.cave.ice:
            canvas.art("rover/ice", self.on_the_floor(room, 0, self.radius * 1.4), self.radius * 2.2)
        for room in self.cave.warps:
            canvas.art("rover/warp", self.centre(room), self.radius * 1.4, angle=round(swirl / 10) * 10)
        for number, (room, effort) in enumerate(search.plants):
            earlier = sum(each == room for each, _ in search.plants[:number])
            at = self.on_the_floor(room, (0.92 - 0.22 * (earlier // 2)) * (-1) ** earlier, 34)
            if effort is Effort.GOOD:
                canvas.art("rover/toadstool", at, 40, paint=PARTY_COLOURS[number % len(PARTY_COLOURS)])
            else:
                canvas.art("rover/sprout", at, 32)

    def draw_fog(self, canvas: Canvas, search: Search) -> None:
        for room in self.cave.ways:
            if room not in search.lit:
                canvas.art("rover/fog", self.centre(room), max(self.pitch) * 1.2)
