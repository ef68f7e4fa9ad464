"""Glider on the screen. The voice lifts the ship as it sounds, and it then glides down through rings."""

import math
from collections import deque

import numpy as np
from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, between
from roarbit.play.draw.captain import draw_ship
from roarbit.play.draw.curves import stroke
from roarbit.play.draw.motion import Tween, springy
from roarbit.play.draw.nearness import SmoothedMeter
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.play.games.landscape import draw_landscape
from roarbit.play.games.mini_game import MiniGame, Spot
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Effort
from roarbit.turns.player import Player
from roarbit.world.games.glider import FLIGHTS, GEMS_IN_RINGS, CloudKind, Glide, Leg
from roarbit.world.manner import Manner

_SHIP_X, _CRUISING_Y, _HIGHEST_BY_VOICE_Y = 560, 470, 215
_GATES = {Effort.GOOD: (840, 150), Effort.NEARER: (1000, 300), Effort.TRIED: (1160, 455)}
"""Where the two rings and the chosen leg are, keyed by the least effort that reaches each."""
_PAST_THE_GATES = 760
_SIGNS = [FRect(470 + 220 * at, 560, 200, 112) for at in range(3)]
_GLIDE_S, _SINKS_S = 1.25, 1.1
_CRUISING_SPEED, _LISTENING_SPEED, _FULL_VOICE_SPEED = 70, 14, 520
_TRAIL = 260


class Glider(MiniGame):
    rules = Glide
    backdrop = "sky"
    hangs_cards = False
    follows_the_voice = True
    round: Glide

    def __init__(self, show: Show, player: Player, dealt: Glide) -> None:
        super().__init__(show, player, dealt)
        self.lift = SmoothedMeter(self.clock, falls_s=_SINKS_S)
        self.ship_y = float(_CRUISING_Y)
        self._outfit = player.world_today.outfit
        self._distance = self._tilt = 0.0
        self._trail: deque[Point] = deque([(0.0, self.ship_y)], maxlen=240)
        """The ship's recent path, as (distance, height) points."""
        self._gates_came_s = -math.inf
        self._showing_lift = False
        self._homecoming = Tween(self.clock)
        self._explained = {CloudKind.BIRDS, CloudKind.GEMS}
        if player.world_today.rounds("glider")[12:]:
            self._explained |= set(CloudKind)
        self.settle()

    def settle(self) -> None:
        self._shown = self.round
        self._leg: Leg | None = None
        self._glide: tuple[float, float, Effort] | None = None
        """The glide under way: its start time, its start height and the try's effort."""
        self._passed: set[Effort] = set()
        self._showing_lift = False
        self.points_plate.show(self.round.gems)

    def spots(self) -> list[Spot]:
        return [Spot(leg, sign, sign.center) for leg, sign in zip(self.round.moves(), _SIGNS, strict=True)]

    def introduce(self) -> Story[None]:
        self._showing_lift = True
        yield from self.say("glider.lift")
        self._showing_lift = False
        yield from self.say("glider.birds")

    def prepare(self) -> Story[None]:
        for kind in {leg.kind for leg in self.round.moves()} - self._explained:
            self._explained.add(kind)
            yield from self.say(*[f"glider.{kind}"] * (not self.round.finished))

    def animate(self, before: Glide, move: Leg, effort: Effort) -> Story[None]:
        self._shown, self._leg, self._passed = before, move, set()
        self._glide = self.clock.now_s, self.ship_y, effort
        self.points_plate.show(before.gems)
        self.show.narrator.effect("launch" if effort is Effort.GOOD else "whoosh")
        for least, (x, y) in _GATES.items():
            yield from wait(self.clock, self._glide[0] + _GLIDE_S * _share_at(x) - self.clock.now_s)
            if effort >= least:
                self._passed.add(least)
                self._collect((_SHIP_X, y), GEMS_IN_RINGS.get(least, before.gems_of(move)))
        self._show_leg_outcome(move, before)
        yield from wait(self.clock, self._glide[0] + _GLIDE_S - self.clock.now_s)
        self.lift.value, self._gates_came_s = 0, self.clock.now_s
        self.settle()

    def _collect(self, at: Point, gems: int) -> None:
        if gems:
            self.points_plate.send(at, gems)
            self.show.narrator.effect("gem")

    def _show_leg_outcome(self, leg: Leg, before: Glide) -> None:
        for bird in range(*sorted((before.birds, self.round.birds))):
            self.show.particles.puffs(self._bird_at(bird), 4, PARTY_COLOURS[bird % len(PARTY_COLOURS)])
        sounds = {CloudKind.BIRDS: "rover-found", CloudKind.STORM: "comic-zap", CloudKind.BUBBLE: "comic-pop"}
        if leg.kind in sounds:
            self.show.narrator.effect(sounds[leg.kind])
        self._shown = self.round

    def celebrate(self) -> Story[None]:
        self._homecoming.to(1, 1.2)
        self.show.narrator.effect("fanfare")
        yield from wait(self.clock, 1.2)
        self.points_plate.send(self._bird_at(0), self.round.points - self.round.gems)
        self.show.particles.confetti((860, 400))
        yield from together(self.say("glider.done"), wait(self.clock, 1.2))

    @property
    def _glided(self) -> float:
        return self.clock.since(self._glide[0], _GLIDE_S, float) if self._glide else 0

    def update(self) -> None:
        """The live voice never lifts the ship to the top ring: only a good verdict does."""
        voice = 60 + 40 * self.clock.wave(1.6) if self._showing_lift else self.nearness
        elapsed_s, was_y = min(0.1, self.lift.follow(voice)), self.ship_y
        speed = _LISTENING_SPEED if self.hearing else _CRUISING_SPEED * (1 - self._homecoming.value)
        if self._glide:
            self.ship_y, speed = (
                _height_in_a_glide(self._glided, *self._glide[1:]),
                _PAST_THE_GATES / _GLIDE_S,
            )
        else:
            self.ship_y = _CRUISING_Y + (_HIGHEST_BY_VOICE_Y - _CRUISING_Y) * self.lift.value / 100
            speed += _FULL_VOICE_SPEED * (0.3 * (voice is not None) + 0.7 * self.lift.value / 100)
        if elapsed_s and not self.clock.reduced_motion:
            self._distance += speed * elapsed_s
            slope = math.degrees(math.atan2(was_y - self.ship_y, max(speed, 300) * elapsed_s))
            self._tilt += (0.5 * slope - self._tilt) * min(1, 12 * elapsed_s)
        if self._distance - self._trail[-1][0] > 6:
            self._trail.append((self._distance, self.ship_y))

    def _height_behind(self, by: float) -> float:
        distances, heights = zip(*self._trail, (self._distance + 1, self.ship_y), strict=True)
        return float(np.interp(self._distance - by, distances, heights))

    def _bird_at(self, number: int) -> Point:
        behind, aside = 100 + 30 * (number // 2), (30 + 16 * (number // 2)) * (-1) ** (number + 1)
        flying = _SHIP_X - behind, self._height_behind(behind) + aside + 5 * self.sway(0.9, number / 5)
        return between(flying, (760 + 40 * number, 392 - 26 * (number % 2)), self._homecoming.value, arc=150)

    def draw(self, canvas: Canvas) -> None:
        draw_landscape(canvas, self._distance, older=self.manner is Manner.OLDER)
        if self._homecoming.value:
            canvas.art("glider/nest", (1600 - 680 * self._homecoming.value, 470), 520)
        self._draw_gates(canvas, "back")
        behinds = np.linspace(_TRAIL, 40, 16)
        stroke(canvas, np.array([(_SHIP_X - by, self._height_behind(by) + 12) for by in behinds]), "mist", 6)
        for bird in range(self._shown.birds):
            self._draw_bird(canvas, bird, self._bird_at(bird), 54)
        at = (_SHIP_X, self.ship_y + 4 * self.sway(2))
        if thrust := self.lift.value / 100 * (self.nearness is not None or self._showing_lift):
            canvas.art("props/flame", (at[0] - 84, at[1] + 20), 44, angle=-70, zoom=0.5 + thrust)
        draw_ship(canvas, self._outfit, at, 150, angle=self._tilt)
        if self._shown.has_bubble:
            canvas.art("glider/bubble", at, 190)
        self._draw_gates(canvas, "front")
        self._draw_route(canvas)
        if not (self._glide or self._shown.finished):
            for spot in self.spots():
                canvas.panel(spot.rect, "sheet", radius=24, edge=4, lip=7)
                self._draw_leg(canvas, spot.move, (spot.rect.centerx, spot.rect.centery - 4), 1)

    def _draw_gates(self, canvas: Canvas, half: str) -> None:
        """The ship passes between the two halves of a ring."""
        if self.round.finished and not self._glide:
            return
        shift = 520 * (1 - self.clock.since(self._gates_came_s, 0.6)) - _PAST_THE_GATES * self._glided
        for least, (x, y) in _GATES.items():
            at, is_taken = (x + shift, y + 4 * self.sway(2.4, x / 400)), least in self._passed
            alpha = min(1, (at[0] - 300) / 120)
            if least in GEMS_IN_RINGS:
                paint = "gold" if least is Effort.GOOD else "calm"
                canvas.art(f"glider/ring-{half}", at, 80, alpha=alpha, paint=paint)
                for gem in range(GEMS_IN_RINGS[least] * (half == "back" and not is_taken)):
                    lower = 40 * (gem - (GEMS_IN_RINGS[least] - 1) / 2)
                    canvas.art("bits/gem", (at[0], at[1] + lower), 40, alpha=alpha)
            elif half == "back" and not is_taken and (leg := self._leg or self.picked):
                self._draw_leg(canvas, leg, at, 1.1)

    def _draw_bird(self, canvas: Canvas, number: int, at: Point, width: float) -> None:
        flap = "1" if self.sway(0.4, number / 3) >= 0 or self.hearing else "-1"
        canvas.art("glider/bird", at, width, paint=PARTY_COLOURS[number % len(PARTY_COLOURS)], flap=flap)

    def _draw_leg(self, canvas: Canvas, leg: Leg, at: Point, scale: float) -> None:
        """Draws each bird or gem of a leg, so that a child who knows no numerals can count them."""
        x, y = at
        zoom = self.clock.since(self._gates_came_s, 0.3, springy)
        if leg.kind is CloudKind.BUBBLE:
            canvas.art("glider/bubble", at, 92 * scale, zoom=zoom)
            self._draw_bird(canvas, 0, at, 48 * scale)
        for bird in range(leg.size * (leg.kind is CloudKind.BIRDS)):
            place = (x + 76 * scale * (bird - (leg.size - 1) / 2), y)
            self._draw_bird(canvas, self._shown.birds + bird, place, 80 * scale)
        if leg.kind is CloudKind.STORM:
            canvas.art("glider/storm", (x, y - 16 * scale), 130 * scale, zoom=zoom)
        for gem in range(leg.size * (leg.kind in (CloudKind.GEMS, CloudKind.STORM))):
            if leg.kind is CloudKind.STORM:
                right, down, width = 17 * (gem - (leg.size - 1) / 2), 26 + 8 * (gem % 2), 28
            else:
                right, down, width = (
                    27 * (gem - (leg.size - 1) / 2),
                    (32 * (gem % 2) - 16) * (leg.size > 1),
                    48,
                )
            canvas.art("bits/gem", (x + right * scale, y + down * scale), width * scale, zoom=zoom)

    def _draw_route(self, canvas: Canvas) -> None:
        canvas.panel(FRect(322, 26, 420, 56), "night", edge=0, alpha=0.7)
        canvas.dots((350, 54), (690, 54), "calm")
        canvas.art("glider/nest", (700, 56), 64)
        here = (356 + 300 * self._shown.flown / FLIGHTS, 54)
        canvas.art(f"ships/{self._outfit['ship']}", here, 54, paint=self._outfit["paint"])
        canvas.art("glider/cloud", (156, 712), 230)


def _share_at(gate_x: float) -> float:
    return (gate_x - _SHIP_X) / _PAST_THE_GATES


def _height_in_a_glide(share: float, start_y: float, effort: Effort) -> float:
    """The ship's y on a path through every gate that the effort has earned, and under the others."""
    marks = [(0.0, start_y)]
    marks += [(_share_at(x), _GATES[min(least, effort)][1]) for least, (x, _) in _GATES.items()]
    shares, heights = zip(*marks, (1.0, _CRUISING_Y), strict=True)
    rounded = np.clip(share + np.linspace(-0.07, 0.07, 5) * min(1, 8 * share, 8 * (1 - share)), 0, 1)
    return float(np.interp(rounded, shares, heights).mean())


GAME = Glider
