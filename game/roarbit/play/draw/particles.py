"""Sparks, confetti and puffs of smoke."""

import random
from collections import deque
from dataclasses import dataclass

from pygame import Vector2

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.motion import Clock

PARTY_COLOURS = ("#ff6f9f", "#ffd23f", "#3fdcc0", "#5fc9ff", "#b48cff", "#ff9f3d")
_MOST_PARTICLES = 140


@dataclass(frozen=True)
class _Particle:
    shape: str
    ink: str
    start: Point
    velocity: Vector2
    gravity: float
    width: int
    spin: float
    born_s: float
    life_s: float


class Particles:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._random = random.Random(0)
        self._alive: deque[_Particle] = deque(maxlen=_MOST_PARTICLES)

    def sparks(self, at: Point, count: int = 18) -> None:
        self._burst(at, count, "spark", ("gold", "paper", "#fff08a"), speed=380, gravity=200, life_s=0.8)

    def confetti(self, at: Point, count: int = 50) -> None:
        self._burst(at, count, "confetti", PARTY_COLOURS, speed=620, gravity=420, life_s=1.7, spin=400)

    def puffs(self, at: Point, count: int = 8, ink: str = "mist") -> None:
        self._burst(at, count, "puff", (ink,), speed=170, gravity=-60, life_s=0.6)

    def _burst(
        self,
        at: Point,
        count: int,
        shape: str,
        inks: tuple[str, ...],
        *,
        speed: float,
        gravity: float,
        life_s: float,
        spin: float = 0,
    ) -> None:
        if self._clock.reduced_motion:
            return
        choose, uniform = self._random.choice, self._random.uniform
        for _ in range(count):
            velocity = Vector2(speed * uniform(0.35, 1), 0).rotate(uniform(0, 360))
            looks = (choose((22, 30, 38)), spin * uniform(-1, 1))
            life = (self._clock.now_s, life_s * uniform(0.7, 1))
            self._alive.append(_Particle(shape, choose(inks), at, velocity, gravity, *looks, *life))

    def draw(self, canvas: Canvas) -> None:
        for particle in list(self._alive):
            age_s = self._clock.now_s - particle.born_s
            share = age_s / particle.life_s
            if share >= 1:
                self._alive.remove(particle)
                continue
            x, y = particle.velocity * age_s * (1 - share / 2) + particle.start
            canvas.art(
                f"bits/{particle.shape}",
                (x, y + particle.gravity * age_s**2 / 2),
                particle.width,
                angle=round(particle.spin * age_s / 30) * 30 % 180,
                zoom=min(1.0, 2.5 * (1 - share)),
                ink=particle.ink,
            )


def twinkle(canvas: Canvas, clock: Clock, lowest: float) -> None:
    """Draws a few twinkling stars over a backdrop's still ones, no lower than `lowest`."""
    places = random.Random(7)
    for _ in range(14):
        at = (places.uniform(170, 1110), places.uniform(110, lowest))
        glint = clock.wave(places.uniform(2.5, 5), places.random())
        canvas.art("bits/spark", at, 18, zoom=0.55 + 0.45 * glint, alpha=0.8, ink="paper")
