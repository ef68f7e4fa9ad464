"""Blocks that stand, topple and fly. Lengths are stage units, with y up from the ground.

Each move is simulated afresh from where the blocks lie, so the same move always ends the same way.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import pymunk
from pymunk import Vec2d

from roarbit.practice import Effort

STEP_S = 1 / 60
GRAVITY = 1400
BALL_RADIUS = 24
_MOST_STEPS, _STEPS_PER_CHECK = 160, 4
_STILL_SPEED, _STILL_SPIN = 14, 0.15
_OUT_OF_SIGHT = -170
_BALL_COLLISION_TYPE = 1
_LEVEL_WITHIN = 30
_KNOCKED_BY = 30
"""How far a gem must move to be won, unless the ball touches it."""
_POPS_AT_SPEED, _POP_REACH, _POP_SPEED = 70, 230, 620


class Material(StrEnum):
    WOOD = "wood"
    STONE = "stone"
    GEM = "gem"
    POPPER = "popper"
    """It bursts when it is knocked."""
    HOUSE = "house"
    """What the child builds with."""


_DENSITIES = {Material.STONE: 0.002, Material.GEM: 0.0004}
_RUBBLE = (Material.WOOD, Material.STONE)
_CRUMBLES_UNDER_SPEED = 160
"""Rubble crumbles as it comes to rest on the ground, so that it never buries a gem."""
_USUAL_DENSITY = 0.0006


@dataclass(frozen=True)
class Brick:
    stuff: Material
    width: int
    height: int
    x: float = 0
    y: float = 0
    degrees: float = 0
    fixed: bool = False
    effort: Effort = Effort.TRIED
    """The effort of the try that earned this brick."""
    paint: int = 0

    @property
    def half_span(self) -> tuple[float, float]:
        """Half the width and height of an upright box around it."""
        cos, sin = (abs(of(math.radians(self.degrees))) for of in (math.cos, math.sin))
        return (self.width * cos + self.height * sin) / 2, (self.width * sin + self.height * cos) / 2

    @property
    def top(self) -> float:
        return self.y + self.half_span[1]

    @property
    def peak(self) -> tuple[float, float]:
        """Where one could stand: the middle of its top or, if it is tilted, its highest corner."""
        corners = (Vec2d(x * self.width / 2, y * self.height / 2) for x in (-1, 1) for y in (-1, 1))
        *_, second, first = sorted(
            (each.rotated_degrees(self.degrees) for each in corners), key=lambda at: at.y
        )
        x, y = (first + second) / 2 if first.y - second.y < _LEVEL_WITHIN else first
        return self.x + x, self.y + y

    def distance_to(self, x: float, y: float) -> float:
        along, across = Vec2d(x - self.x, y - self.y).rotated_degrees(-self.degrees)
        return math.hypot(max(0, abs(along) - self.width / 2), max(0, abs(across) - self.height / 2))


@dataclass(frozen=True)
class Ball:
    start: tuple[float, float]
    velocity: tuple[float, float]
    mass: float

    def at(self, seconds: float) -> tuple[float, float]:
        """Where the ball is after this long, if nothing is in its way."""
        (x, y), (speed_x, speed_y) = self.start, self.velocity
        return x + speed_x * seconds, y + speed_y * seconds - GRAVITY * seconds * (seconds - STEP_S) / 2


class Simulation:
    """One move's physics. The rules `finish` one at once, and the screen steps through another like it."""

    def __init__(
        self, ground: tuple[float, float], blocks: Sequence[Brick], ball: Ball | None = None
    ) -> None:
        """`ground` is where the island begins and ends."""
        self.gone: list[Brick] = []
        """Gems that were won, and blocks that burst, crumbled or fell off, each where that happened."""
        self._touched: set[pymunk.Body] = set()
        self._space = pymunk.Space()
        self._space.gravity, self._space.iterations = (0, -GRAVITY), 14
        floor = pymunk.Poly.create_box_bb(self._space.static_body, pymunk.BB(ground[0], -60, ground[1], 0))
        floor.friction, floor.elasticity = 0.9, 0.5
        self._space.add(floor)
        self._bodies = {self._add(block): block for block in blocks}
        self._ball = self._throw(ball) if ball else None

    def _add(self, block: Brick) -> pymunk.Body:
        body = pymunk.Body(body_type=pymunk.Body.STATIC if block.fixed else pymunk.Body.DYNAMIC)
        body.position, body.angle = (block.x, block.y), math.radians(block.degrees)
        shape = pymunk.Poly.create_box(body, (block.width, block.height))
        shape.density = _DENSITIES.get(block.stuff, _USUAL_DENSITY)
        shape.friction, shape.elasticity = 0.8, 0.8 if block.fixed and block.stuff is Material.STONE else 0
        self._space.add(body, shape)
        return body

    def _throw(self, ball: Ball) -> pymunk.Body:
        body = pymunk.Body(ball.mass, pymunk.moment_for_circle(ball.mass, 0, BALL_RADIUS))
        body.position, body.velocity = ball.start, ball.velocity
        shape = pymunk.Circle(body, BALL_RADIUS)
        shape.friction, shape.elasticity, shape.collision_type = 0.5, 0.6, _BALL_COLLISION_TYPE
        self._space.add(body, shape)
        touched = self._touched
        self._space.on_collision(
            _BALL_COLLISION_TYPE, begin=lambda arbiter, *_: touched.update(arbiter.bodies)
        )
        return body

    @property
    def ball(self) -> tuple[Vec2d, Vec2d] | None:
        """The ball's position and velocity."""
        return (self._ball.position, self._ball.velocity) if self._ball else None

    @property
    def blocks(self) -> tuple[Brick, ...]:
        return tuple(map(self._current_brick, self._bodies))

    def _current_brick(self, body: pymunk.Body) -> Brick:
        x, y = body.position
        return replace(self._bodies[body], x=x, y=y, degrees=math.degrees(body.angle))

    def steps(self) -> Iterator[None]:
        """Yields after each `STEP_S`, until the blocks are still. A ball may yet be rolling."""
        still = 0
        for step in range(1, _MOST_STEPS + 1):
            self._space.step(STEP_S)
            yield
            if step % _STEPS_PER_CHECK == 0:
                still = 0 if self._check() else still + 1
                if still == 3:
                    return

    def finish(self) -> "Simulation":
        for _ in self.steps():
            pass
        return self

    def _check(self) -> bool:
        """Takes out what is gone, and says whether anything is still going on."""
        ball = self.ball
        busy = bool(ball and ball[0].y > 2 * BALL_RADIUS and ball[0].x < 700 and ball[1].length > 60)
        busy = busy or bool(ball and ball[0].y > 0 and ball[1].x > 250 and ball[0].x < 500)
        for body, block in list(self._bodies.items()):
            speed = body.velocity.length
            hit = block.stuff in (Material.GEM, Material.POPPER) and body in self._touched
            if not hit and speed < _STILL_SPEED and (busy or abs(body.angular_velocity) < _STILL_SPIN):
                continue
            busy, at = True, body.position
            moved = at.get_distance((block.x, block.y))
            won = block.stuff is Material.GEM and (hit or moved > _KNOCKED_BY)
            crumbles = (
                block.stuff in _RUBBLE and moved > _KNOCKED_BY and speed < _CRUMBLES_UNDER_SPEED and at.y < 60
            )
            bursts = block.stuff is Material.POPPER and (hit or speed > _POPS_AT_SPEED)
            if won or bursts or crumbles or at.y < _OUT_OF_SIGHT:
                self.gone.append(self._current_brick(body))
                del self._bodies[body]
                self._space.remove(body, *body.shapes)
            if bursts:
                self._burst(at)
        return busy

    def _burst(self, at: Vec2d) -> None:
        for body, block in self._bodies.items():
            away = body.position - at
            if away.length < _POP_REACH and not block.fixed:
                body.velocity += away.normalized() * _POP_SPEED * (1 - away.length / _POP_REACH / 2)
