"""A cave as it is drawn: its rooms and tunnels, and what lies in them."""

import math
import random
from typing import Any

from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, between
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.practice import Effort
from roarbit.world.games.caves import Cave, Room
from roarbit.world.games.rover import Search

_AREA = FRect(318, 98, 940, 584)
_DRAWING = FRect(308, 80, 960, 620)
"""Where rover/cave.svg lies on the stage."""
_ROCKS = (("#ffdca8", "#b8689c"), ("#c4f0d4", "#4f8fb0"), ("#ffd0dc", "#8f62d0"), ("#e2dcff", "#c9705f"))
_OLDER_ROCKS = (("#6f7fb8", "#2f8fa8"), ("#5f8f9a", "#6f5fc0"), ("#8a76ad", "#b0587f"))
"""The colours of a floor and its rim."""
KEYS: tuple[dict[str, Any], ...] = (
    {"paint": "#ffd23f", "shape": "M-19 0 A19 19 0 1 1 19 0 A19 19 0 1 1 -19 0Z"},
    {"paint": "#ff6f9f", "shape": "M0 -22 L21 15 H-21Z"},
    {"paint": "#35d68a", "shape": "M-17 -17 H17 V17 H-17Z"},
)
"""A key and its doors share a shape as well as a colour."""


class CaveMap:
    def __init__(self, cave: Cave, number: int, *, older: bool) -> None:
        self.cave = cave
        self.pitch = Vector2(_AREA.width / cave.columns, _AREA.height / cave.rows)
        self.radius = min(self.pitch) * 0.35
        rocks = _OLDER_ROCKS if older else _ROCKS
        floor, rim = rocks[number % len(rocks)]
        self._tokens: dict[str, Any] = {"floor": floor, "rim": rim, **self._outlines(random.Random(number))}

    def centre(self, room: Room) -> Point:
        return _AREA.left + (room[0] + 0.5) * self.pitch.x, _AREA.top + (room[1] + 0.5) * self.pitch.y

    def door_at(self, tunnel: frozenset[Room]) -> Point:
        one, other = tunnel
        return between(self.centre(one), self.centre(other), 0.5)

    def _outlines(self, rng: random.Random) -> dict[str, str]:
        def text(point: Vector2) -> str:
            return f"{point.x - _DRAWING.left:.0f} {point.y - _DRAWING.top:.0f}"

        rooms, tunnels, pebbles = [], [], []
        for room, ways in self.cave.ways.items():
            centre = Vector2(self.centre(room))
            spokes = [Vector2(self.radius * rng.uniform(1, 1.16), 0).rotate(45 * at) for at in range(8)]
            corners = [centre + Vector2(spoke.x * 1.06, spoke.y) for spoke in spokes]
            middles = [corner.lerp(corners[at - 7], 0.5) for at, corner in enumerate(corners)]
            curves = " ".join(f"Q{text(a)} {text(b)}" for a, b in zip(corners, middles, strict=True))
            rooms.append(f"M{text(middles[-1])} {curves}Z")
            tunnels += [f"M{text(centre)} L{text(Vector2(self.centre(way)))}" for way in ways if way > room]
            pebbles += [
                f"M{text(centre + spoke * rng.uniform(0.4, 0.75))} h5" for spoke in rng.sample(spokes, 3)
            ]
        return {"rooms": " ".join(rooms), "tunnels": " ".join(tunnels), "pebbles": " ".join(pebbles)}

    def draw_ground(self, canvas: Canvas, search: Search, swirl: float) -> None:
        canvas.art("rover/cave", _DRAWING.center, _DRAWING.width, **self._tokens)
        for room in self.cave.ice:
            canvas.art("rover/ice", self.centre(room), self.radius * 1.85)
        for room in self.cave.warps:
            canvas.art("rover/warp", self.centre(room), self.radius * 1.7, angle=round(swirl / 10) * 10)
        for number, (room, effort) in enumerate(search.plants):
            earlier = sum(each == room for each, _ in search.plants[:number])
            turn = math.radians(135 + 90 * earlier + 25 * (earlier // 4))
            x, y = self.centre(room)
            at = (x + self.radius * 0.92 * math.cos(turn), y + self.radius * 0.8 * math.sin(turn) - 8)
            if effort is Effort.GOOD:
                canvas.art("rover/toadstool", at, 46, paint=PARTY_COLOURS[number % len(PARTY_COLOURS)])
            else:
                canvas.art("rover/sprout", at, 36)

    def draw_fog(self, canvas: Canvas, search: Search) -> None:
        for room in self.cave.ways:
            if room not in search.lit:
                canvas.art("rover/fog", self.centre(room), max(self.pitch) * 1.2)
